"""Every combo against every other on a board, counted once for all later ranges."""

from collections.abc import Sequence
from math import comb

import numpy as np
from numpy.typing import NDArray

from .evaluator import combo_strengths
from .ladders import rungs_of
from .runouts import complete_boards
from .tables import COMBO_BITS

Counts = NDArray[np.uint16]
Combos = NDArray[np.intp]

# Counts are added a word at a time. Half a byte holds so many boards, and a whole one so many.
_NIBBLE, _BYTE, _WORD = 15, 255, 8
_LOW_NIBBLES = np.uint64(0x0F0F_0F0F_0F0F_0F0F)


class Pairs:
    """The showdowns among some combos. Matrices are [mine, his], in the order of `combos`.

    >>> from .deck import COMBO_NAMES, parse_board
    >>> combos = np.array([COMBO_NAMES.index(name) for name in ("AhKh", "QsQd")])
    >>> pairs = Pairs(parse_board("Jh7h2c3d"), combos)
    >>> pairs.wins.tolist(), pairs.runouts
    ([[0, 15], [29, 0]], 44)
    """

    def __init__(self, board: Sequence[int], combos: Combos) -> None:
        self.board, self.combos = tuple(board), combos
        self.boards = complete_boards(board)
        self.rungs = rungs_of(combo_strengths(self.boards)[:, combos])
        bits = COMBO_BITS[combos]
        self.apart: NDArray[np.bool_] = (bits[:, None] & bits) == 0
        self.runouts = comb(48 - len(board), 5 - len(board))
        self.wins: Counts = _count_wins(self.rungs) * self.apart


def _count_wins(rungs: NDArray[np.uint8]) -> Counts:
    """On how many boards each combo stands above each other, where neither is blocked."""
    count, half = len(rungs), -(-len(rungs) // (2 * _WORD)) * _WORD
    wins = np.zeros((count, 2, half), dtype=np.uint16)
    rows = np.empty((count, half // _WORD), dtype=np.uint64)
    by_board = np.ascontiguousarray(rungs.T)
    for first in range(0, len(by_board), _BYTE):
        low, high = np.zeros((2, *rows.shape), dtype=np.uint64)
        for at in range(first, min(first + _BYTE, len(by_board)), _NIBBLE):
            boards, sums = by_board[at : at + _NIBBLE], np.zeros_like(rows)
            for own, beaten in zip(boards, _beaten(boards, half), strict=True):
                sums += beaten.take(own, axis=0, out=rows, mode="clip")
            low += sums & _LOW_NIBBLES
            high += sums >> 4 & _LOW_NIBBLES
        wins[:, 0] += low.view(np.uint8)
        wins[:, 1] += high.view(np.uint8)
    return wins.reshape(count, 2 * half)[:, :count]


def _beaten(rungs: NDArray[np.uint8], half: int) -> NDArray[np.uint64]:
    """[board, rung, word]: a 1 for each combo below. The second `half` are in the high nibbles."""
    marks = np.zeros((len(rungs), int(rungs.max()) + 2, half), dtype=np.uint8)
    boards = np.arange(len(rungs))[:, None]
    for mark, own in ((1, rungs[:, :half]), (1 << 4, rungs[:, half:])):
        marks[:, 1:][boards, own, np.arange(own.shape[1])] += mark
    # Nothing beats a blocked combo, which is on rung 0.
    marks[:, 1] = 0
    return np.cumsum(marks.view(np.uint64), axis=1)
