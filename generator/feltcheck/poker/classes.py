"""The 169 hand classes, for the checkers of preflop sheets."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..audit import ROUNDING, Audit
from ..reading import UnreadableError
from .cards import CLASSES
from .grids import expect_grid
from .ranges import HOLDINGS, hand_class

CLASS_OF = {combo: hand_class(combo) for combo in HOLDINGS}

ByClass = Mapping[str, float]


def class_named(text: str) -> str:
    """
    >>> class_named(" aKS")
    'AKs'
    """
    return text.strip()[:2].upper() + text.strip()[2:].lower()


def by_class(text: str) -> dict[str, float]:
    """A line of solution.json: one number for each class, in grid order."""
    numbers = [float(word) for word in text.split()]
    if len(numbers) != len(CLASSES):
        raise UnreadableError(f"a line of solution.json has {len(numbers)} numbers, not 169")
    return dict(zip(CLASSES, numbers, strict=True))


def mean(values: ByClass, weights: ByClass) -> float:
    """The average over the combos of a range."""
    hands = CLASS_OF.values()
    return sum(values[h] * weights[h] for h in hands) / sum(weights[h] for h in hands)


def expect_chart(audit: Audit, chart: int, weights: ByClass, shares: Mapping[str, ByClass]) -> None:
    """The shares must be a strategy, and the chart's grid must show it."""
    for hand in CLASSES:
        parts = [row[hand] for row in shares.values()]
        whole = min(parts) >= 0 and abs(sum(parts) - 1) < ROUNDING
        audit.require(whole, f"the shares of {hand} in chart {chart} do not make a whole")

    def spread(values: ByClass) -> dict[str, float]:
        return {combo: values[hand] for combo, hand in CLASS_OF.items()}

    strategy = {token: spread(row) for token, row in shares.items()}
    expect_grid(audit, f"results.charts.{chart}.grid", spread(weights), strategy)


def plays(
    chart: int, weights: ByClass, shares: Mapping[str, ByClass], evs: Mapping[str, ByClass]
) -> Sequence[dict[str, Any]]:
    """The record's rows for the classes of a range."""
    return [play(chart, hand, weights, shares, evs) for hand in CLASSES if weights[hand]]


def play(
    chart: int,
    hand: str,
    weights: ByClass,
    shares: Mapping[str, ByClass],
    evs: Mapping[str, ByClass],
) -> dict[str, Any]:
    return {
        "chart": chart,
        "hand": hand,
        "weight": weights[hand],
        "share": {token: row[hand] for token, row in shares.items()},
        "ev": {token: row[hand] for token, row in evs.items()},
    }
