"""Preflop advice and jam-or-fold solutions, for a person at a terminal."""

from ..cards.deck import COMBO_NAMES
from ..cards.ranges import Range
from ..engine.preflop import PreflopAdvice
from ..formats.numbers import decimal_text, parse_number
from ..solver.preflop.classes import CLASS_OF_COMBO
from ..solver.preflop.push_fold import PushFoldRecord
from ..solver.preflop.solution import Point
from .grid import strategy_grid
from .output import console, plain_table


def print_preflop_advice(advice: PreflopAdvice, listed: Range | None) -> None:
    """The summary, then the actor's grid and each `listed` hand, or the ranges at the end."""
    after = f", after {advice['line']}" if advice["line"] else ""
    stack, pot = (decimal_text(parse_number(chips)) for chips in (advice["stack"], advice["pot"]))
    title = f"{advice['players']} players with {stack} bb{after}. Pot {pot}."
    console.print(f"{title} Solved within a model: heuristic.", style="bold")
    for sentence in advice["summary"]:
        console.print(sentence)
    if advice["hands"]:
        _print_hands(advice, listed)
    for seat, held in advice["ranges"].items():
        if held["equity"] is not None:
            console.print(f"\n{seat}: {held['share']:.1%} of hands, {held['equity']:.1%} equity")
            console.print(held["range"], soft_wrap=True)


def _print_hands(advice: PreflopAdvice, listed: Range | None) -> None:
    hands = [advice["hands"].get(name) for name in COMBO_NAMES]
    strategy = {
        token: [hand["strategy"].get(token, 0.0) if hand else 0.0 for hand in hands]
        for token in advice["actions"]
    }
    weights = [hand["weight"] if hand else 0.0 for hand in hands]
    console.print("", strategy_grid(weights, strategy), "", sep="\n")
    if not listed:
        console.print('For the EVs of chosen hands, add --hand "AQs,77-55".')
        return
    held = {hand["hand"]: hand for combo in reversed(listed.combos) if (hand := hands[combo])}
    table = plain_table("hand", "equity", *(f"EV {token}" for token in advice["options"]), "")
    table.columns[-1].justify = "left"
    for name, hand in held.items():
        evs = (f"{ev:.2f}" for ev in hand["ev"].values())
        table.add_row(name, f"{hand['equity']:.1%}", *evs, hand["why"])
    console.print(table if held else "None of those hands is in the range here.")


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
        console.print(strategy_grid(point.reach[actor, CLASS_OF_COMBO].tolist(), strategy), "")
    else:
        console.print(f"No choice after {point.line}: {point.left_out or 'the betting is over'}.")
    if record.label == "bounded":
        console.print("Equities are exact, so the gains above bound the error.")
    else:
        console.print(
            "Heuristic: at most three players go all-in, and three-way pots and the cards of "
            'those who fold are modelled. For another grid, add --line "f a".'
        )
