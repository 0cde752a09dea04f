"""What the preflop kinds share: a decision's grid and marks."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...cards.deck import CLASS_NAMES
from ...solver.preflop.classes import CLASS_OF_COMBO
from ...solver.preflop.solution import Point
from .grid import PLACES, Grid, strategy_grid


@dataclass(frozen=True)
class ChartHand:
    """One class at one decision. Each mapping is by token, and EVs count from the decision."""

    chart: int
    hand: str
    weight: float
    share: dict[str, float]
    ev: dict[str, float]


def point_grid(point: Point) -> Grid:
    weights = point.reach[point.state.actor or 0, CLASS_OF_COMBO].tolist()
    shares = point.strategy[:, CLASS_OF_COMBO].tolist()
    return strategy_grid(weights, dict(zip(point.tokens, shares, strict=True)))


def plays(chart: int, point: Point, unit: float = 1.0) -> dict[int, ChartHand]:
    """The classes of the actor's range, in grid order. Each EV is multiplied by `unit`."""
    held = np.flatnonzero(point.reach[point.state.actor or 0]).tolist()
    return {hand: play(chart, point, hand, unit) for hand in held}


def play(chart: int, point: Point, hand: int, unit: float = 1.0) -> ChartHand:
    def by_token(column: list[float]) -> dict[str, float]:
        return {t: round(x, PLACES) + 0.0 for t, x in zip(point.tokens, column, strict=True)}

    return ChartHand(
        chart,
        CLASS_NAMES[hand],
        round(float(point.reach[point.state.actor or 0, hand]), PLACES),
        by_token(point.strategy[:, hand].tolist()),
        by_token((unit * point.ev[:, hand]).tolist()),
    )


def spaced(numbers: ArrayLike) -> str:
    """A number for each class as one line of text, which keeps an attachment short."""
    rounded = (round(number, PLACES) + 0.0 for number in np.asarray(numbers).tolist())
    return " ".join(f"{number:.10g}" for number in rounded)
