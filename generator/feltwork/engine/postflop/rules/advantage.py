"""P10: how much a flop helps one range against the other."""

import numpy as np

from ....solver.preflop.classes import CLASS_OF_COMBO, CLASSES, COMBO_COUNTS, unblocked
from ....solver.preflop.matchups import matchups
from ...shares import Floats, mean

# Weights are added as multiples of this, so that the order of the combos changes no bit.
_GRID = 2.0**-30


def range_advantage(ranges: tuple[Floats, Floats], equity_on_flop: float) -> float:
    """The first range's equity on the flop, less its equity before it."""
    mine, his = (np.bincount(CLASS_OF_COMBO, np.ceil(w / w.max() / _GRID), CLASSES) for w in ranges)
    deals = mine[:, None] * unblocked() * (his / COMBO_COUNTS)
    return equity_on_flop - mean(matchups().equity.ravel(), deals.ravel())
