"""The engine's EV loss on seeded rivers, for each preset and without each of its B rules.

python tests/benchmarks/engine_river.py [SEED] [--each-rule]

The engine's numbers were tuned on seed 1, and the manual reports seed 2. A river's ranges are
those with which the solver gets there from the flop, so the engine has no hand in making them.
"""

import random
import statistics
import sys
import time
from dataclasses import replace
from fractions import Fraction

from feltwork.cards.deck import cards_text
from feltwork.cards.ranges import Range
from feltwork.engine.advice import advise
from feltwork.engine.assumptions import CLASSIC, DEFAULT, PRESETS
from feltwork.engine.grading import grade
from feltwork.formats.records import load
from feltwork.solver.flops import sample_flops
from feltwork.solver.postflop.solve import solve
from feltwork.table.setup import SPOT_SEATS
from feltwork.tree.spot import Ranges, Spot

BUTTON = "22+,A2s+,K4s+,Q6s+,J7s+,T7s+,97s+,86s+,75s+,65s,54s,A5o+,K9o+,Q9o+,J9o+,T9o"
BIG_BLIND = (
    "TT-22,AJs-A2s,KJs-K2s,Q2s+,J4s+,T6s+,96s+,85s+,74s+,63s+,53s+,43s,"
    "AJo-A3o,K8o+,Q9o+,J9o+,T8o+,98o,87o"
)
EARLY = "55+,A3s+,K9s+,Q9s+,J9s+,T9s,98s,ATo+,KJo+"
FLAT = "JJ-22,AQs-A8s,A5s,K9s+,QTs+,J9s+,T9s,98s,87s,76s,AQo,KQo:0.5"
THREE_BET = "99+,ATs+,A5s-A3s,KTs+,QTs+,JTs,T9s:0.5,65s:0.5,AJo+,KQo"
# The ranges of oop and ip, the last raiser, and the pot and stack on the flop in big blinds.
POTS = (
    (BIG_BLIND, BUTTON, "ip", 5.5, 18),
    (BIG_BLIND, BUTTON, "ip", 5.5, 97.5),
    (BIG_BLIND, EARLY, "ip", 6, 38),
    (EARLY, FLAT, "oop", 7, 58),
    (THREE_BET, FLAT, "oop", 21, 90),
)
FLOPS, RIVERS_A_FLOP, RUNOUTS = 20, 3, 6
WITHOUT = {
    "B1": {"defence_steps": 0, "never_fold": CLASSIC.never_fold},
    "B2": {"close_below": 0, "close_above": 0},
    "B3": {"trap_share": 0},
    "B4": {"read_any_size": False},
    "B5": {"bluffs_by_ev": False},
    "P11's new value": {"bluffing": 1.0},
    "P4's new values": {"never_fold": CLASSIC.never_fold},
    "P8's new values": {"mixed_in_after_bet": 0.15, "mixed_in_after_check": 0.25},
}


def street(bet):
    return {seat: {"bet": [bet], "raise": ["a"]} for seat in SPOT_SEATS}


def river_spots(seed):
    rng = random.Random(seed)
    for index, flop in enumerate(sample_flops(FLOPS, seed)):
        oop, ip, raiser, pot, stack = POTS[index % len(POTS)]
        written = {
            "board": cards_text(flop.cards),
            "pot": pot,
            "stack": stack,
            "ranges": {"oop": oop, "ip": ip},
            "initiative": raiser,
            "sizes": {"flop": street("40%"), "turn": street("70%"), "river": street("75%")},
        }
        solution = solve(load(Spot, written), target=0, max_iterations=60, runouts=RUNOUTS)
        found = {}
        while len(found) < RIVERS_A_FLOP:
            if view := play_to_river(solution.root, rng):
                found[view.line] = as_spot(view)
        yield from found.items()


def play_to_river(view, rng):
    """One hand, each action drawn by its frequency. None if it ends early."""
    while len(view.board) < 5:
        if view.next_cards:
            view = view.dealt(rng.choice(view.next_cards))
        elif view.tokens:
            view = view.after(*rng.choices(view.tokens, list(view.frequencies.values())))
        else:
            return None
    return view


def as_spot(view):
    ranges = (Range(tuple(Fraction(round(100 * w), 100) for w in reach)) for reach in view.reach)
    turn = view.line.split()[-2]
    aggressor = view.node.story.initiative if turn == "c" else None
    return Spot(
        board=view.board,
        pot=view.state.pot,
        stack=view.state.stacks[0],
        ranges=Ranges(*ranges),
        initiative=None if aggressor is None else SPOT_SEATS[aggressor],
    )


def report(name, spots, rules):
    grades = [grade(spot, assumptions=rules) for _, spot in spots]
    totals = [result.total_pct for result in grades]
    oop, ip = (
        statistics.mean(
            100 * result.loss[seat] / spot.pot
            for result, (_, spot) in zip(grades, spots, strict=True)
        )
        for seat in SPOT_SEATS
    )
    line, worst = spots[totals.index(max(totals))]
    print(
        f"{name}: mean {statistics.mean(totals):.1f}% of the pot (oop {oop:.1f}, ip {ip:.1f}), "
        f"standard error {statistics.stdev(totals) / len(totals) ** 0.5:.1f}, "
        f"median {statistics.median(totals):.1f}, "
        f"mean {statistics.mean(result.total for result in grades):.2f} bb, "
        f"largest error bar {max(result.error for result in grades):.3f} bb; worst "
        f"{max(totals):.1f}% on {cards_text(worst.board)} after {line}, "
        f"SPR {float(worst.stack / worst.pot):.1f}",
        flush=True,
    )
    return totals


def main():
    seed = next((int(word) for word in sys.argv[1:] if word.isdigit()), 2)
    spots = list(river_spots(seed))
    print(f"{len(spots)} rivers, seed {seed}")
    default, classic = (report(name, spots, rules) for name, rules in PRESETS.items())
    better = sum(ours < theirs for ours, theirs in zip(default, classic, strict=True))
    print(f"default loses less than classic on {better} of them")
    for name, deep in (("SPR up to 3", False), ("SPR over 3", True)):
        part = [(spot.stack > 3 * spot.pot) == deep for _, spot in spots]
        losses = [loss for loss, counted in zip(default, part, strict=True) if counted]
        print(f"default, {name}: mean {statistics.mean(losses):.1f}% on {len(losses)} rivers")
    if "--each-rule" in sys.argv:
        for name, changes in WITHOUT.items():
            report(f"without {name}", spots, replace(DEFAULT, **changes))

    start = time.process_time()
    for _, spot in spots:
        advise(spot)
    print(f"advise: {1000 * (time.process_time() - start) / len(spots):.0f} ms of CPU a river")


if __name__ == "__main__":
    main()
