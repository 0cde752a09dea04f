"""What the preflop kinds share: hand classes in a fixture, and a decision's grid and marks."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike

from ...cards.deck import CLASS_NAMES
from ...formats.errors import InputError, quoted
from ...formats.records import Parsed
from ...solver.preflop.classes import CLASS_OF_COMBO
from ...solver.preflop.solution import Point
from .grid import PLACES, Grid, strategy_grid

_CLASSES = {name.lower(): index for index, name in enumerate(CLASS_NAMES)}


def _hand_class(text: str) -> int:
    if text.strip().lower() not in _CLASSES:
        raise InputError(f"{quoted(text)} is not a hand such as AKs, T9o or 77")
    return _CLASSES[text.strip().lower()]


HandClass = Annotated[int, Parsed(_hand_class, CLASS_NAMES.__getitem__)]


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


def plays(chart: int, point: Point) -> dict[int, ChartHand]:
    """The classes of the actor's range, in grid order."""
    reach = point.reach[point.state.actor or 0]

    def by_token(column: list[float]) -> dict[str, float]:
        return {t: round(x, PLACES) + 0.0 for t, x in zip(point.tokens, column, strict=True)}

    return {
        hand: ChartHand(
            chart,
            CLASS_NAMES[hand],
            round(float(reach[hand]), PLACES),
            by_token(point.strategy[:, hand].tolist()),
            by_token(point.ev[:, hand].tolist()),
        )
        for hand in np.flatnonzero(reach).tolist()
    }


def spaced(numbers: ArrayLike) -> str:
    """A number for each class as one line of text, which keeps an attachment short."""
    rounded = (round(number, PLACES) + 0.0 for number in np.asarray(numbers).tolist())
    return " ".join(f"{number:.10g}" for number in rounded)
