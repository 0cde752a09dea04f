"""Preflop solutions, for a person at a terminal."""

from pathlib import Path

from ...icm.bounties import KNOCKOUT_RULES, MODEL_RULES
from ...solver.preflop.classes import CLASS_OF_COMBO
from ...solver.preflop.push_fold import PushFoldRecord
from ...solver.preflop.solution import Point, Solution
from ..output import console, plain_table
from .grid import strategy_text


def print_push_fold(record: PushFoldRecord, point: Point) -> None:
    """The seats, every first jam and first call, and the grid of one decision."""
    seats = plain_table("seat", "stack, bb", f"value, {record.unit}", "best response gains")
    for seat in record.seats:
        seats.add_row(
            seat.seat, f"{float(seat.stack):.4g}", f"{seat.value:+.4f}", f"{seat.gain:.4f}"
        )
    console.print(seats, "", sep="\n")
    ranges = plain_table("seat", "does", "with", "hands", labels=4)
    for choice in record.decisions:
        if len(choice.facing) < 2:
            does = f"calls {choice.facing[0]}" if choice.facing else "jams"
            does += "" if choice.reached else " (unreached)"
            ranges.add_row(choice.seat, does, f"{choice.pct:.1f}%", choice.hands)
    console.print(ranges, "", sep="\n")
    if len(point.tokens) > 1:
        actor = point.state.actor or 0
        after = f"after {point.line}" if point.line else "first to act"
        console.print(f"{point.state.names[actor]}, {after}", style="bold")
        strategy = dict(zip(point.tokens, point.strategy[:, CLASS_OF_COMBO].tolist(), strict=True))
        console.print(strategy_text(point.reach[actor, CLASS_OF_COMBO].tolist(), strategy), "")
    else:
        console.print(f"No choice after {point.line}: {point.left_out or 'the betting is over'}.")
    for note in record.notes:
        console.print(f"Note: {note}")
    if record.label == "bounded":
        console.print("Equities are exact, so the gains above bound the error.")
    else:
        console.print(
            "Heuristic: at most three players go all-in, and three-way pots and the cards of "
            'those who fold are modelled. For another grid, add --line "f a".'
        )


def solved_record(solution: Solution) -> dict[str, object]:
    """The JSON of `preflop solve`."""
    size = {"decisions": len(solution.actor), "iterations": solution.summary.iterations}
    unit = "prize money" if solution.event else "bb"
    return {"format": 1, "label": "heuristic", **size, "unit": unit, "seats": _seats(solution)}


def print_solved(solution: Solution, file: Path) -> None:
    event = solution.event
    headings = ["value, bb", "best response gains", *["worth", "a bb is worth"] * bool(event)]
    table = plain_table("seat", *headings)
    for name, seat in _seats(solution).items():
        value, *rest = seat.values()
        table.add_row(name, f"{value:+.4f}", *(f"{figure:,.4f}" for figure in rest))
    console.print(table)
    if event:
        console.print("Every EV is money, counted in what a big blind is worth to its player.")
    if event and event.bounties:
        console.print(f"{KNOCKOUT_RULES[event.knockout]} {MODEL_RULES[event.bounty_model]}")
    console.print(f"{len(solution.actor):,} decisions, solved within a model: heuristic.")
    console.print(f'Read it with: feltwork advise --solution "{file}"', soft_wrap=True)


def _seats(solution: Solution) -> dict[str, dict[str, float]]:
    summary, prizes, seats = solution.summary, solution.prizes, {}
    for seat, name in enumerate(solution.root.state.names):
        figures = {"value_bb": summary.values[seat], "gain_bb": summary.gains[seat]}
        seats[name] = {key: round(figure, 4) for key, figure in figures.items()}
        if prizes:
            money = {"worth": prizes.before[seat], "bb_worth": prizes.units[seat]}
            seats[name] |= {key: round(float(figure), 6) for key, figure in money.items()}
    return seats
