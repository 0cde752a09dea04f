"""Arithmetic on one number for each of the 1,326 combos.

No result here depends on the order of the combos, so swapping suits changes no bit.
"""

from math import fsum

import numpy as np
from numpy.typing import NDArray

from ..cards.deck import COMBOS

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

NONE = np.zeros(len(COMBOS), dtype=np.float64)
ALL = np.ones(len(COMBOS), dtype=np.float64)
NONE.flags.writeable = ALL.flags.writeable = False

# Numbers closer than this are equal: what parts them is rounding.
TINY = 1e-9
# Shares of a range are added as multiples of this, so that every addition is exact.
_GRID = 2.0**-48


def proportions(weights: Floats) -> Floats:
    """The same weights, adding up to 1."""
    return weights / (fsum(weights.tolist()) or 1.0)


def total(parts: Floats) -> float:
    """The sum of some parts of a range whose weights are proportions."""
    return float(np.ceil(parts / _GRID).sum()) * _GRID


def mean(values: Floats, weights: Floats) -> float:
    """The weighted mean; 0 if nothing has weight."""
    held = np.flatnonzero(weights)
    return fsum((values * weights)[held].tolist()) / (fsum(weights[held].tolist()) or 1.0)


def ratio(part: Floats, whole: Floats, otherwise: Floats = NONE) -> Floats:
    """One number over another, combo by combo, and `otherwise` where that is undefined."""
    return np.divide(part, whole, out=otherwise.copy(), where=whole > 0)


class Ranking:
    """The combos in order of a score. Combos that score alike are treated alike.

    >>> ranking, quarters = Ranking(np.array([9.0, 5.0, 5.0, 1.0])), np.full(4, 0.25)
    >>> ranking.top(quarters, 0.5).tolist(), ranking.bottom(quarters, 0.125).tolist()
    ([1.0, 0.5, 0.5, 0.0], [0.0, 0.0, 0.0, 0.5])
    """

    def __init__(self, score: Floats) -> None:
        self._rising = np.unique(np.rint(score / TINY), return_inverse=True)[1]
        self._falling = self._rising.max() - self._rising

    def top(self, parts: Floats, amount: float) -> Floats:
        """Each combo's share in the `amount` of these parts of a range that scores highest."""
        return _first(self._falling, parts, amount)

    def bottom(self, parts: Floats, amount: float) -> Floats:
        """The same, from the lowest score up."""
        return _first(self._rising, parts, amount)


def _first(places: NDArray[np.intp], parts: Floats, amount: float) -> Floats:
    at_place = np.bincount(places, np.ceil(parts / _GRID))
    left = amount / _GRID - (np.cumsum(at_place) - at_place)
    shares = np.minimum(np.maximum(left / np.maximum(at_place, 1.0), 0.0), 1.0)
    # Rounding must not leave a combo a sliver short of all or of nothing.
    by_combo: Floats = (np.rint(shares * 2**20) / 2**20)[places]
    return by_combo
