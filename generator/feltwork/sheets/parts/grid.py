"""A strategy as a record holds it for the 13 × 13 range grid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...cards.deck import CLASS_NAMES, COMBO_CLASS

PLACES = 4


@dataclass(frozen=True)
class GridAction:
    """`token` is in line notation (`f`, `x`, `c`, `b8`, `r24`, `a`); `share` is of the range."""

    token: str
    share: float


@dataclass(frozen=True)
class GridCell:
    """`weight` is the share of the hand's 4, 6 or 12 combos that the range holds."""

    hand: str
    weight: float
    shares: dict[str, float]


@dataclass(frozen=True)
class Grid:
    """Only the hands that the range holds have a cell."""

    actions: tuple[GridAction, ...]
    cells: tuple[GridCell, ...]


def strategy_grid(weights: Sequence[float], strategy: Mapping[str, Sequence[float]]) -> Grid:
    """Average over each hand's combos. Every sequence has one entry for each of the 1,326 combos.

    `strategy` gives, by action token, the share of each combo that takes it.
    """
    held = [0.0] * len(CLASS_NAMES)
    taken = {token: [0.0] * len(CLASS_NAMES) for token in strategy}
    whole, whole_taken = 0.0, dict.fromkeys(strategy, 0.0)
    for combo, hand in enumerate(COMBO_CLASS):
        if weight := float(weights[combo]):
            held[hand] += weight
            whole += weight
            for token, shares in strategy.items():
                taken[token][hand] += weight * float(shares[combo])
                whole_taken[token] += weight * float(shares[combo])
    return Grid(
        tuple(GridAction(t, round(whole_taken[t] / (whole or 1), PLACES)) for t in strategy),
        tuple(
            GridCell(
                name,
                round(held[hand] / COMBO_CLASS.count(hand), PLACES),
                {token: round(taken[token][hand] / held[hand], PLACES) for token in strategy},
            )
            for hand, name in enumerate(CLASS_NAMES)
            if held[hand]
        ),
    )
