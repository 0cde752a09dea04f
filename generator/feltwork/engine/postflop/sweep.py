"""Showdowns on one board as it stands, for the hundreds of ranges that a decision looks at.

It counts what `cards.matchups.Matchups` does, in one sweep that only a single board allows.
"""

from collections.abc import Sequence

import numpy as np

from ...cards.evaluator import combo_strengths
from ...cards.matchups import Ints, Tally
from ...cards.tables import COMBO_CARDS

# A row of the sweep has a column for each card, and a last one for all the hands together.
_COLUMNS = 53


class Sweep:
    """One board's combos in order of strength."""

    def __init__(self, board: Sequence[int]) -> None:
        strengths = combo_strengths(board)
        self._live = (strengths > 0).astype(np.int64)
        rung = np.unique(strengths, return_inverse=True)[1].astype(np.intp)
        self._rungs = int(rung.max()) + 1
        everyone = np.full(len(rung), _COLUMNS - 1, dtype=np.intp)
        columns = np.stack([everyone, *COMBO_CARDS.T.astype(np.intp)])
        self._cells = rung * _COLUMNS + columns
        self._top_cells = (self._rungs - 1) * _COLUMNS + columns

    def showdown(self, villain: Ints) -> Tally:
        """The weight that each combo beats, ties and meets, given 1,326 whole weights."""
        weights = villain * self._live
        level = np.bincount(self._cells.ravel(), np.tile(weights, 3), self._rungs * _COLUMNS)
        level = level.astype(np.int64)
        up_to = np.cumsum(level.reshape(-1, _COLUMNS), axis=0).ravel()

        def compatible(counts: Ints) -> Ints:
            # A combo's own weight is taken off once for each of its cards, which is once too often.
            weight: Ints = (counts[0] - counts[1] - counts[2] + weights) * self._live
            return weight

        ties = compatible(level[self._cells])
        return Tally(
            compatible(up_to[self._cells]) - ties, ties, compatible(up_to[self._top_cells])
        )
