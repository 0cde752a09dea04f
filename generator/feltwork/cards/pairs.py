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

# A byte counts this many boards before it is emptied, and eight bytes are added as one word.
_BYTE, _WORD = 255, 8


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
    count, width = len(rungs), len(rungs) + -len(rungs) % _WORD
    by_board = np.ascontiguousarray(rungs.T)
    # Rung 0 wraps round to the top, where nothing beats it.
    beneath = np.pad(by_board, ((0, 0), (0, width - count))) - np.uint8(1)
    steps = np.arange(int(rungs.max()) + 1, dtype=np.uint8)[:, None] - np.uint8(1)
    steps[0] = 0
    wins = np.zeros((count, width), dtype=np.uint16)
    rows = np.empty((count, width // _WORD), dtype=np.uint64)
    for first in range(0, len(by_board), _BYTE):
        sums = np.zeros_like(rows)
        for board in range(first, min(first + _BYTE, len(by_board))):
            mine = by_board[board]
            beaten = (steps[: int(mine.max()) + 1] > beneath[board]).view(np.uint64)
            sums += beaten.take(mine, axis=0, out=rows, mode="clip")
        wins += sums.view(np.uint8)
    return wins[:, :count]
