"""Counting heads-up showdowns in NumPy alone, which is all that the browser has.

On each board the combos stand on a ladder, a rung for each strength, and a combo beats the weight
below its rung. That also counts hands that share a card with it. Such pairs are few, so they are
compared one by one, 64 boards to a machine word, and taken off.
"""

import numpy as np
from numpy.typing import NDArray

from .evaluator import combo_strengths
from .tables import CARD_COMBOS, STRENGTHS

Ints = NDArray[np.int64]

# Combos are looked up this many at a time, which keeps the temporary arrays in cache.
_CHUNK = 64


class Ladders:
    """The work on a set of boards that does not depend on the ranges."""

    def __init__(self, boards: NDArray[np.uint8]) -> None:
        self._rungs = rungs_of(combo_strengths(boards))
        self._height = int(self._rungs.max()) + 1
        self._starts = np.arange(len(boards), dtype=np.intp) * self._height
        self._beats, self._ties = _compare_neighbours(self._rungs)

    def tally(self, weights: Ints, wanted: NDArray[np.bool_]) -> tuple[Ints, Ints]:
        """The weight that each wanted combo beats and ties, summed over the boards."""
        level = np.zeros((len(self._starts), self._height), dtype=np.int64)
        for combos in self._chunks(weights != 0):
            cells = (self._rungs[combos] + self._starts).ravel()
            np.add.at(level.ravel(), cells, np.repeat(weights[combos], len(self._starts)))
        level[:, 0] = 0
        lower = np.cumsum(level, axis=1) - level

        counts = np.zeros((2, len(weights)), dtype=np.int64)
        for combos in self._chunks(wanted):
            cells = self._rungs[combos] + self._starts
            counts[:, combos] = lower.take(cells).sum(axis=1), level.take(cells).sum(axis=1)
        for count, pairs in zip(counts, (self._beats, self._ties), strict=True):
            shared = (pairs * weights[CARD_COMBOS][:, None, :]).sum(axis=2)
            np.subtract.at(count, CARD_COMBOS.ravel(), shared.ravel())
        # A combo's tie with itself was taken off once for each of its cards.
        counts[1] += weights * np.count_nonzero(self._rungs, axis=1)
        return counts[0] * wanted, counts[1] * wanted

    def _chunks(self, chosen: NDArray[np.bool_]) -> list[NDArray[np.intp]]:
        combos = np.flatnonzero(chosen)
        size = _CHUNK if len(self._starts) > _CHUNK else len(chosen)
        return [combos[start : start + size] for start in range(0, len(combos), size)]


def rungs_of(strengths: NDArray[np.int16]) -> NDArray[np.uint8]:
    """[combo, board]: the place among that board's strengths. Blocked combos are on rung 0."""
    rungs = np.empty(strengths.shape, dtype=np.uint8)
    rung_of = np.zeros(STRENGTHS + 1, dtype=np.uint8)
    counting = np.arange(256, dtype=np.uint8)
    for row, values in zip(rungs, strengths, strict=True):
        at = values.astype(np.intp)
        occurs = np.zeros(STRENGTHS + 1, dtype=np.bool_)
        occurs[at] = occurs[0] = True
        found = occurs.nonzero()[0]
        rung_of[found] = counting[: len(found)]
        row[:] = rung_of[at]
    return np.ascontiguousarray(rungs.T)


def _compare_neighbours(rungs: NDArray[np.uint8]) -> tuple[Ints, Ints]:
    """[card, i, j]: on how many boards the card's i-th combo beats, and ties, its j-th."""
    padded = np.pad(rungs, ((0, 0), (0, -rungs.shape[1] % 64)))
    # One bit of the rung, for 64 boards in each word: [word, combo].
    planes = [
        np.packbits(padded & np.uint8(1 << bit), axis=1).view(np.uint64).T
        for bit in range(int(rungs.max()).bit_length())
    ]
    beats, meets = np.zeros((2, 52, 51, 51), dtype=np.int64)
    for word in range(padded.shape[1] // 64):
        higher = np.zeros((52, 51, 51), dtype=np.uint64)
        live = np.zeros((52, 51), dtype=np.uint64)
        for plane in planes:
            bits = plane[word][CARD_COMBOS]
            mine, not_his = bits[:, :, None], ~bits[:, None, :]
            # From the lowest bit up, a bit that differs overrules those below it.
            higher &= mine | not_his
            higher |= mine & not_his
            live |= bits
        beats += np.bitwise_count(higher & live[:, None, :])
        meets += np.bitwise_count(live[:, :, None] & live[:, None, :])
    return beats, meets - beats - beats.transpose(0, 2, 1)
