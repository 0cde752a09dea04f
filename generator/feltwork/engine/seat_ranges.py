"""The ranges that are in a preflop pot, with their equities once the betting ends (F3, F4)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypedDict

import numpy as np

from ..cards.equity import MIN_SAMPLES, equities
from ..formats.errors import InputError
from ..solver.preflop.classes import COMBO_COUNTS, range_share, unblocked
from ..solver.preflop.export import class_range, exported
from ..solver.preflop.matchups import matchups
from .advice import PLACES, significant
from .preflop.branches import entered_seats
from .preflop.decision import PreflopSituation
from .shares import Floats


class SeatRange(TypedDict):
    range: str  # scaled so that its heaviest hand is 1
    share: float  # of all hands, before that scaling
    equity: float | None  # once the preflop betting is over


def seat_ranges(
    situation: PreflopSituation, board: Sequence[int]
) -> tuple[dict[str, SeatRange], str]:
    """The ranges in the pot, and a sentence on their equities if they have any."""
    seats, reach = entered_seats(situation.point), situation.reach
    scaled = [reach[seat] / reach[seat].max() for seat in seats]
    shares: Sequence[float | None] = [None] * len(seats)
    how = ""
    if situation.point.ending and len(seats) > 1:
        try:
            shares, how = _equities(scaled, board)
        except InputError:
            how = "These cards leave no deal in which each player holds a hand of his range."
    return {
        situation.point.state.names[seat]: SeatRange(
            range=_written(tuple(weights.tolist())),
            share=significant(range_share(reach[seat])),
            equity=None if equity is None else round(equity, PLACES),
        )
        for seat, weights, equity in zip(seats, scaled, shares, strict=True)
    }, how


@lru_cache(maxsize=32)
def _written(weights: tuple[float, ...]) -> str:
    return exported(np.array(weights), "compact")


def _equities(ranges: list[Floats], board: Sequence[int]) -> tuple[list[float], str]:
    if len(ranges) == 2 and not board:
        deals = (ranges[0] * COMBO_COUNTS)[:, None] * unblocked() * ranges[1]
        first = float(np.sum(deals * matchups().equity) / np.sum(deals))
        return [first, 1 - first], "The equities are exact."
    result = equities([class_range(weights) for weights in ranges], board, samples=MIN_SAMPLES)
    how = f"sampled, to ±{2 * max(result.error):.1%}" if result.error else "exact"
    return [float(share) for share in result.equity], f"The equities are {how}."
