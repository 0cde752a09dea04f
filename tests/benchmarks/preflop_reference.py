"""Our action totals against other solvers', at the decisions of ../shared/reference/preflop.json.

python tests/benchmarks/preflop_reference.py

Each game is solved with its source's ante and sizes, and read again at the library's nearest line.
The model is never fitted to these. Two totals are apart by half the sum of their differences.
"""

import json
from itertools import groupby
from pathlib import Path
from statistics import mean

from feltwork.formats.records import dump
from feltwork.solver.preflop.library import library_solution
from feltwork.solver.preflop.solve import solve
from feltwork.solver.preflop.tables import table_format
from feltwork.tree.spec import load_spec, overlaid

REFERENCE = Path(__file__).parents[3] / "shared" / "reference" / "preflop.json"
ITERATIONS = 400
MOVES = {"f": "fold", "x": "call", "c": "call", "r": "raise", "a": "all_in"}
RULES = {2: "hu", 3: "mtt8", 6: "cash6-nl500", 9: "mtt8"}


def level(ip, oop):
    return {"ip": ip.split(), "oop": oop.split()}


def deep(open_, three_bet):
    return {"open": open_, "three_bet": three_bet, "four_bet": level("2.2x a", "2.2x a")}


# By players and stack: the sizes that the source's decisions show, for the rest of its tree.
SIZES = {
    (2, 40): {"three_bet": level("3x a", "3x a"), "four_bet": level("a", "a")},
    (3, 20): {"open": level("2.26bb a", "3bb a")},
    (9, 40): deep(level("2bb", "3bb"), level("3x a", "4.25x a")),
    (9, 50): deep(level("2.1bb", "3bb"), level("3.25x a", "4.25x a")),
    (9, 100): deep(
        level("2.1bb", "3.5bb") | {"seats": {"CO": ["2.2bb"], "BTN": ["2.5bb"]}},
        level("3.25x", "5x"),
    ),
}
# Nine seats are solved in minutes only with fewer players in a pot.
NINE_SEATS = {"max_flop_players": 3, "max_entering": 3}


def game(row):
    return row["players"], row["stack"]


def spec_of(rows):
    """The nearest table's tree, with the source's sizes, and just its options at each decision."""
    players, stack = game(rows[0])
    table = table_format(RULES[players])
    spec = {
        "table": {"players": players, "stack": stack, "pot": str(rows[0]["ante"])},
        "preflop": dump(table.spec(stack).preflop),
        "overrides": [],
    }
    changes = SIZES.get((players, stack), {}) | (NINE_SEATS if players == 9 else {})
    spec = overlaid(spec, {"table": {"rake": dump(table.rake)}, "preflop": changes})
    for row in sorted(rows, key=lambda row: len(row["line"])):
        ours = {action.token for action in load_spec(spec).tree().follow(row["line"]).actions}
        theirs = set(row["options"])
        edit = {"add": sorted(theirs - ours), "remove": sorted(ours - theirs)}
        spec["overrides"] += [{"line": row["line"], **edit}] if ours != theirs else []
    return load_spec(spec)


def totals(point):
    shares = point.frequencies.items()
    return {move: sum(s for t, s in shares if MOVES[t[0]] == move) for move in MOVES.values()}


def apart(ours, theirs):
    return 50 * sum(abs(ours[move] - share) for move, share in theirs.items())


def written(shares):
    return " ".join(f"{100 * shares[move]:4.0f}" for move in ("fold", "call", "raise", "all_in"))


def main():
    own, shipped, moved = [], [], []
    print(f"{'':36} {'theirs':>19}   {'ours':>19} apart   {'the library':>19} apart")
    for _, grouped in groupby(sorted(json.loads(REFERENCE.read_bytes()), key=game), game):
        rows = list(grouped)
        solution = solve(spec_of(rows), ITERATIONS)
        for row in rows:
            ours = totals(solution.at(row["line"]))
            own.append(apart(ours, row["totals"]))
            said = f"{row['id']:36} {written(row['totals'])}   {written(ours)} {own[-1]:5.1f}"
            if near := row["nearest"]:
                stored = totals(library_solution(near["players"], row["stack"]).at(near["line"]))
                shipped.append(apart(stored, row["totals"]))
                moved.append(apart(stored, ours))
                said += f"   {written(stored)} {shipped[-1]:5.1f}"
            print(said, flush=True)
    for name, found in (("With the sources' sizes", own), ("The library", shipped)):
        print(f"{name}: {mean(found):.1f} points apart on average, {max(found):.1f} at most")
    print(f"The other sizes and antes alone move our totals by {mean(moved):.1f} on average")


if __name__ == "__main__":
    main()
