"""Taking up a checkpoint of format 1, whose solver kept its numbers in another way.

For each board and player it has all the regrets and then all the averages, as float32. A locked
decision has one row more. A hand's shares went by its regrets, not by their squares, and
iteration t weighed (t / 256)⁴ in the averages.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from . import fields as f
from .game import PLAYERS, DecisionNode, Ints
from .schedule import average_weight
from .solver import Solver

_Singles = NDArray[np.float32]


class FirstFormat:
    """The file's pieces, one for each side of a board: their `sizes` in words, and their use."""

    def __init__(self, solver: Solver, iterations: int) -> None:
        self._solver, layout = solver, solver.layout
        last = max(1, iterations)
        self._scale = np.float32(average_weight(last) * (256**4 / last**4))
        self._sides = [
            (len(board.runout), player, layout.side(board, player))
            for board in layout.boards
            for player in PLAYERS
        ]
        self._shape = cache(self._find_shape)
        self.sizes = [
            2 * f.LANES * len(self._shape(s, p, side[f.WIDTH])[0]) for s, p, side in self._sides
        ]

    def _find_shape(self, street: int, player: int, width: int) -> tuple[NDArray[np.bool_], Ints]:
        """Which of a side's vectors are not a lock's, and how those group into actions."""
        kept: list[bool] = []
        groups: list[int] = []
        own = [p for p in self._solver.placed if (p.street, p.kind) == (street, player)]
        for place in sorted(own, key=lambda place: place.rows_before):
            assert isinstance(place.node, DecisionNode)
            actions, runs = len(place.children), width // f.LANES
            kept += [True] * actions * runs + [False] * bool(place.node.locks) * runs
            groups += [actions] * runs
        return np.array(kept, dtype=np.bool_), np.array(groups, dtype=np.int64)

    def take(self, index: int, piece: _Singles) -> None:
        """Write a piece into the solver, so that both its strategies stay what they were."""
        if not piece.size:
            return
        street, player, side = self._sides[index]
        kept, groups = self._shape(street, player, side[f.WIDTH])
        regrets, averages = piece.reshape(2, -1, f.LANES)[:, kept]
        with np.errstate(all="ignore"):  # a damaged file is refused once it has all been read
            gains = np.maximum(regrets, np.float32(0))
            totals = np.add.reduceat(gains, groups.cumsum() - groups).repeat(groups, axis=0)
            regrets = np.where(regrets > 0, np.sqrt(gains * totals), regrets)
            averages = averages * self._scale
        if side[f.REGRETS] == side[f.AVERAGES]:
            self._solver.machine.write(side[f.REGRETS] * f.LANES, _packed(regrets, averages))
        else:
            self._solver.machine.write(side[f.REGRETS] * f.LANES, regrets)
            self._solver.machine.write(side[f.AVERAGES] * f.LANES, averages)


def _packed(regrets: _Singles, averages: _Singles) -> NDArray[np.uint32]:
    """As `kernels/cells.py` packs them, rounded to the nearest."""
    raised = (averages + np.float32(f.PACKED_ZERO)).view(np.uint32) + (1 << f.AVERAGE_SHIFT - 1)
    high = (regrets.view(np.uint32) + (1 << 15)) & f.REGRET_BITS
    return (high | (raised >> f.AVERAGE_SHIFT) & f.AVERAGE_BITS).astype(np.uint32)
