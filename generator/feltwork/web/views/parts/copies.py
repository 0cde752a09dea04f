"""The ranges of a decision as text to copy (`copyRanges` in static/parts/strategy.js)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ....cards.deck import CLASS_NAMES, COMBO_NAMES
from ....cards.ranges import CLASS_COMBOS
from .actions import ActionView

Weights = Sequence[float]

_PLACES = 3


@dataclass(frozen=True)
class RangeText:
    """A range as PioSOLVER and most other tools paste it."""

    label: str
    text: str


def range_copies(
    actions: Sequence[ActionView], ranges: Sequence[Weights], write: Callable[[Weights], str]
) -> list[RangeText]:
    """Each action's range, the most aggressive first; and before them, all that does not fold."""
    taken = [(a, weights) for a, weights in zip(actions, ranges, strict=True) if any(weights)]
    parts = [(action.label, weights) for action, weights in reversed(taken)]
    playing = [weights for action, weights in taken if action.token != "f"]
    if actions[0].token == "f" and len(playing) > 1:
        is_defence = any(action.label.startswith("Call") for action in actions)
        whole = [sum(weights) for weights in zip(*playing, strict=True)]
        parts.insert(0, ("Whole defence" if is_defence else "All that plays", whole))
    return [RangeText(label, text) for label, weights in parts if (text := write(weights))]


def classes_text(weights: Weights) -> str:
    """From a weight for each of the 169 hands.

    >>> classes_text([1, 0.25, 0.0001] + [0] * 166)
    'AA,AKs:0.25'
    """
    pairs = zip(CLASS_NAMES, weights, strict=True)
    return _text([(name, round(weight, _PLACES)) for name, weight in pairs if weight])


def combos_text(weights: Weights) -> str:
    """From a weight for each of the 1,326 combos. A hand whose combos agree is one entry."""
    entries = []
    for name, combos in CLASS_COMBOS.items():
        own = [(COMBO_NAMES[combo], round(weights[combo], _PLACES)) for combo in combos]
        entries += [(name, own[0][1])] if len({weight for _, weight in own}) == 1 else own
    return _text(entries)


def _text(entries: Sequence[tuple[str, float]]) -> str:
    return ",".join(name if w >= 1 else f"{name}:{w:g}" for name, w in entries if w)
