"""The engine's advice, for a person at a terminal."""

from collections import defaultdict
from collections.abc import Iterator

from ..cards.deck import COMBO_NAMES
from ..cards.ranges import Range
from ..engine.advice import Advice, HandAdvice
from .grid import strategy_grid
from .output import console, plain_table

# A group that is a smaller share of the range than this gets no row.
_SMALLEST_GROUP = 0.005


def print_advice(advice: Advice, listed: Range | None) -> None:
    """The summary and the grid; then each `listed` combo, or else one for each kind of hand."""
    after = f", after {advice['line']}" if advice["line"] else ""
    console.print(f"{advice['board']}{after}. The engine's rules: heuristic.", style="bold")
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
    console.print(strategy_grid(weights, strategy))
    console.print()
    if listed:
        _print_combos(hands, [COMBO_NAMES[combo] for combo in reversed(listed.combos)])
    else:
        table = plain_table("Hand", "Of range", "Such as", "Why", labels=4)
        for share, name in _typical_combos(hands):
            table.add_row(hands[name]["hand"], f"{share:.1%}", name, hands[name]["why"])
        console.print(table)
        console.print('\nFor the EVs and reasons of chosen combos, add --hand "AQs,KhJh".')


def _print_combos(hands: dict[str, HandAdvice], names: list[str]) -> None:
    held = [name for name in names if name in hands]
    for name in held:
        hand = hands[name]
        plays = ", ".join(f"{token} {share:.0%}" for token, share in hand["strategy"].items())
        console.print(f"{name}, {hand['hand']}, {hand['equity']:.1%} equity: {plays}", style="bold")
        console.print("  EV in bb: " + ", ".join(f"{t} {ev:.2f}" for t, ev in hand["ev"].items()))
        console.print(f"  {hand['why']}")
    if not held:
        console.print("None of those combos is in the range here.")


def _typical_combos(hands: dict[str, HandAdvice]) -> Iterator[tuple[float, str]]:
    """For each made hand and way to play it, strongest first: its share, and its middle combo."""
    groups = defaultdict(list)
    for name in sorted(hands, key=lambda name: -hands[name]["equity"]):
        hand = hands[name]
        groups[hand["hand"], max(hand["strategy"], key=hand["strategy"].__getitem__)].append(name)
    whole = sum(hand["weight"] for hand in hands.values())
    for names in groups.values():
        share = sum(hands[name]["weight"] for name in names) / whole
        if share >= _SMALLEST_GROUP:
            yield share, names[len(names) // 2]
