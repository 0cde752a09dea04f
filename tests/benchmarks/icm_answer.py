"""Grades the table's answer in a tournament against solves of the whole tree, with the same stacks.

    python tests/benchmarks/icm_answer.py [SEED [TABLES]] [--keep FOLDER]

The manual's figures are for seeds 18 and 19. Tune on another. `--keep` stores the solves, which
take most of the time, and reads them back on the next run.
"""

import argparse
import random
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean

from feltwork.engine.hand import Hand
from feltwork.engine.replay import replay_hand
from feltwork.formats.records import load
from feltwork.solver.preflop.library import library_solution
from feltwork.solver.preflop.solution import read_solution
from feltwork.solver.preflop.solve import solve
from feltwork.table.setup import seat_names

DEPTHS = (10, 15, 20, 25, 30, 40)
# Players left of 1,000, with 150 paid. None is the last table.
STAGES = (600, 200, 151, 100, 16, None)
MIXES = (("average",), ("average", "big"), ("short", "average"), ("short", "average", "big"))
ITERATIONS = 250
LEAST_TAKEN = 0.02  # an action is usual if the solve takes it this often
SLACK = 0.005  # by which one frequency must pass another to be more


def tables(seed, count):
    """Tables of eight and of three in turn. Twelve give each size every depth and every stage."""
    rng = random.Random(seed)
    orders = [[rng.sample(each, len(each)) for each in (DEPTHS, STAGES, MIXES)] for _ in range(2)]
    for number in range(count):
        players = (8, 3)[number % 2]
        depth, left, mix = (each[number // 2 % len(each)] for each in orders[number % 2])
        classes = {seat: rng.choice(mix) for seat in seat_names(players)}
        event = {"field": 1000, "left": left or players}
        yield {"players": players, "stack": depth, "tournament": event, "stack_classes": classes}


def frequencies(keys, line, preset):
    decision = replay_hand(load(Hand, keys | {"line": line, "preset": preset})).preflop_decision
    return decision.situation.frequencies(decision.strategy)


def lines(solution, first):
    """The first player in, each later seat against his raise or all-in, and he against theirs.

    Each comes with whether the action that it faces is a usual one.
    """
    opening = solution.at("f " * first)
    yield opening, True
    for token, share in opening.frequencies.items():
        if token != "a" and (token[0] != "r" or share < LEAST_TAKEN):
            continue
        point = opening.child(token)
        while not point.ending and point.state.actor > first:
            yield point, share >= LEAST_TAKEN
            if point.frequencies.get("a", 0) >= LEAST_TAKEN and token != "a":
                back = point.child("a")
                while back.state.actor != first:
                    back = back.child("f")
                yield back, True
            point = point.child("f")


def measures(point, shares, is_usual):
    raises = sum(share for token, share in shares.items() if token[0] in "ra")
    if set(point.path) <= {"f"}:
        return {"opening": 1 - shares["f"], "opening all-in": shares.get("a", 0)}
    if "a" in point.path:
        return {"calling an all-in" if is_usual else "calling a rare one": 1 - shares["f"]}
    return {"3-betting": raises, "calling a raise": shares.get("c", 0)}


def is_covered(point, pressure):
    shover = point.state.bets.index(point.state.top_bet)
    return pressure.size(shover) >= pressure.size(point.state.actor)


def graded(keys, file):
    """Each measure's error, and each covered call that is wider than for chips.

    The table's stacks depend on who is still to act, so the seats graded are those before the last
    of the shortest class. That leaves them one real table, which is the one solved.
    """
    hand = load(Hand, keys)
    chips, seats = library_solution(hand.game, hand.stack), range(hand.players)
    pressure = hand.pressure.seated(chips.summary.spec.table, tuple(seats))
    if file and file.exists():
        solution = read_solution(file)
    else:
        solution = solve(chips.summary.spec, ITERATIONS, pressure.prizes)
        if file:
            file.write_bytes(solution.to_bytes())
    last = max(seat for seat in seats if not pressure.prizes.kept[seat])
    for first in seats[: min(last + 1, hand.players - 1)]:
        for point, is_usual in lines(solution, first):
            solved = measures(point, point.frequencies, is_usual)
            for preset in ("default", "classic"):
                start = time.process_time()
                answer = measures(point, frequencies(keys, point.line, preset), is_usual)
                yield preset, "seconds", time.process_time() - start
                for name, share in answer.items():
                    yield preset, name, 100 * abs(share - solved[name])
                if "a" in point.path and is_covered(point, pressure):
                    most = 1 - chips.at(point.line).frequencies["f"] + SLACK
                    (own,), (right,) = answer.values(), solved.values()
                    name = "covered" if is_usual else "covered, rare"
                    yield preset, name, (own > most, right > most - SLACK)
                    if preset == "default" and own > most and right <= most - SLACK:
                        print(f"  {point.line}: {own:.1%} against the solve's {right:.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", nargs="?", type=int, default=18)
    parser.add_argument("tables", nargs="?", type=int, default=12)
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    found = defaultdict(list)
    for number, keys in enumerate(tables(options.seed, options.tables)):
        print(keys, flush=True)
        file = options.keep and options.keep / f"{options.seed}-{number}.bin"
        for preset, name, figure in graded(keys, file):
            found[preset, name].append(figure)
    for (preset, name), figures in sorted(found.items()):
        if name.startswith("covered"):
            wider, alone = sum(own for own, _ in figures), figures.count((True, False))
            words = f"{wider} wider than for chips, {alone} of them where the solve's is not"
        else:
            words = f"mean {mean(figures):.2f}, most {max(figures):.2f}"
        print(f"{preset:8} {name:18} {len(figures):4} cases: {words}")


if __name__ == "__main__":
    main()
