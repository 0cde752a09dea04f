"""The 169 hand classes as arrays: their ranks, their combos, and how they block each other."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...cards.deck import CLASS_NAMES, COMBO_CLASS
from ...cards.tables import COMBO_BITS

Floats = NDArray[np.float64]

CLASSES = len(CLASS_NAMES)
CLASS_OF_COMBO = np.array(COMBO_CLASS, dtype=np.int64)
COMBO_COUNTS = np.bincount(CLASS_OF_COMBO).astype(np.int64)
"""6 for a pair, 4 for a suited hand and 12 for an offsuit one."""

_ROW, _COLUMN = np.divmod(np.arange(CLASSES, dtype=np.int64), 13)
HIGH_RANK = 12 - np.minimum(_ROW, _COLUMN)
LOW_RANK = 12 - np.maximum(_ROW, _COLUMN)
IS_PAIR = _ROW == _COLUMN
IS_SUITED = _ROW < _COLUMN


@cache
def unblocked() -> NDArray[np.int64]:
    """[mine, his]: how many combos of his class are left when I hold one of mine.

    >>> int(unblocked()[CLASS_NAMES.index("AKs"), CLASS_NAMES.index("AA")])
    3
    """
    examples = COMBO_BITS[[COMBO_CLASS.index(mine) for mine in range(CLASSES)]]
    rows = [CLASS_OF_COMBO[COMBO_BITS & held == 0] for held in examples]
    return np.array([np.bincount(row, minlength=CLASSES) for row in rows], dtype=np.int64)


def range_share(weights: Floats | Sequence[float]) -> float:
    """The share of all 1,326 combos that a weight for each class comes to."""
    return float(np.sum(COMBO_COUNTS * np.asarray(weights))) / len(COMBO_CLASS)
