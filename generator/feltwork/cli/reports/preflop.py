"""Jam-or-fold solutions, for a person at a terminal."""

from ...solver.preflop.classes import CLASS_OF_COMBO
from ...solver.preflop.push_fold import PushFoldRecord
from ...solver.preflop.solution import Point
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
