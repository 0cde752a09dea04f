"""The engine's advice, for a person at a terminal."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction

from ...cards.deck import COMBO_NAMES
from ...cards.ranges import Range
from ...engine.advice import Advice, ComboAdvice
from ...engine.explain.numbers import hundredths, percent
from ...engine.hand_record import HandRecord
from ...formats.numbers import decimal_text
from ..output import console, plain_table
from .grid import strategy_text

# A group that is a smaller share of the range than this gets no row.
_SMALLEST_GROUP = 0.005


def print_hand(record: HandRecord, listed: Range | None) -> None:
    """A whole hand's advice; where the preflop betting or the engine's play ends, the ranges."""
    stack, pot = (decimal_text(Fraction(chips)) for chips in (record["stack"], record["pot"]))
    after = f", after {record['line']}" if record["line"] else ""
    title = f"{record['players']} players with {stack} bb{after}. Pot {pot}. Heuristic."
    console.print(title, style="bold")
    if record["header"]:
        console.print(f"{record['street'].capitalize()}: {record['header']}", style="bold")
    _print_play(record, listed)
    for seat, held in record["ranges"].items():
        if held["equity"] is not None:
            console.print(f"\n{seat}: {held['share']:.1%} of hands, {held['equity']:.1%} equity")
            console.print(held["range"], soft_wrap=True)
    if record["next"] == "cards":
        cards = "the flop, as in Ks7h2d" if record["cards_due"] == 3 else "the next card"
        console.print(f"\nTo go on, add {cards} to the line.")


def print_advice(advice: Advice, listed: Range | None) -> None:
    """A spot's advice."""
    after = f", after {advice['line']}" if advice["line"] else ""
    console.print(f"{advice['board']}{after}. The engine's rules: heuristic.", style="bold")
    _print_play(advice, listed)


def _print_play(advice: Advice, listed: Range | None) -> None:
    """The summary and the grid; then each `listed` hand, or else one for each kind of hand."""
    for sentence in advice["summary"]:
        console.print(sentence)
    hands = advice["hands"]
    if not hands:
        return
    weights = [hands[name]["weight"] if name in hands else 0.0 for name in COMBO_NAMES]
    strategy = {
        token: [hands[n]["strategy"].get(token, 0.0) if n in hands else 0.0 for n in COMBO_NAMES]
        for token in advice["actions"]
    }
    console.print()
    console.print(strategy_text(weights, strategy))
    console.print()
    if listed:
        names = [COMBO_NAMES[combo] for combo in reversed(listed.combos)]
        held = {name: hands[name] for name in names if name in hands}
        _print_combos(held if advice["board"] else {hand["hand"]: hand for hand in held.values()})
        return
    table = plain_table(
        "Hand" if advice["board"] else "Play", "Of range", "Such as", "Why", labels=4
    )
    for kind, share, name in _typical_combos(hands, _made_hand if advice["board"] else _role):
        example = name if advice["board"] else hands[name]["hand"]
        table.add_row(kind, f"{share:.1%}", example, hands[name]["why"])
    console.print(table)
    console.print('\nFor the EVs and reasons of chosen hands, add --hand "AQs,77-55".')


def _print_combos(hands: dict[str, ComboAdvice]) -> None:
    for name, hand in hands.items():
        plays = ", ".join(f"{token} {share:.0%}" for token, share in hand["strategy"].items())
        title = name if name == hand["hand"] else f"{name}, {hand['hand']}"
        console.print(f"{title}, {percent(hand['equity'])} equity: {plays}", style="bold")
        console.print("  EV in bb: " + ", ".join(_ev(hand, token) for token in hand["ev"]))
        console.print(f"  {hand['why']}")
    if not hands:
        console.print("None of those combos is in the range here.")


def _ev(hand: ComboAdvice, token: str) -> str:
    error = hand.get("ev_error", {}).get(token)
    return f"{token} {hundredths(hand['ev'][token]) / 100:.2f}" + (
        f" ± {error:.2f}" if error else ""
    )


def _made_hand(hand: ComboAdvice) -> str:
    return hand["hand"]


def _role(hand: ComboAdvice) -> str:
    return hand["role"].capitalize()


def _typical_combos(
    hands: dict[str, ComboAdvice], kind_of: Callable[[ComboAdvice], str]
) -> Iterator[tuple[str, float, str]]:
    """For each kind of hand and way to play it, strongest first: its share and middle combo."""
    groups = defaultdict(list)
    for name in sorted(hands, key=lambda name: -hands[name]["equity"]):
        hand = hands[name]
        groups[kind_of(hand), hand["compares"][0]].append(name)
    whole = sum(hand["weight"] for hand in hands.values())
    for (kind, _), names in groups.items():
        share = sum(hands[name]["weight"] for name in names) / whole
        if share >= _SMALLEST_GROUP:
            yield kind, share, names[len(names) // 2]
