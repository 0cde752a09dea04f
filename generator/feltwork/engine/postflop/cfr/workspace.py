"""A betting tree and two sets of hands, laid out in a machine's memory as `fields.py` says."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ....compiled.machine import new_machine
from ....compiled.program import LANES
from ...shares import Floats
from . import fields as f
from .betting_tree import BettingNode, BettingTree
from .buckets import EquityTable
from .value_network import depth_scale, network

MOST_ITERATIONS = 2048

_MATRICES = range(f.SHARES, f.SPARE)
_ROWS = {
    f.WEIGHTS: 1,
    f.POTENTIALS: f.POTENTIAL_COUNT,
    f.SPARE: 5,
    f.FEATURES: f.HAND_FEATURE_COUNT,
    f.RANGE_FEATURES: 1,
    f.UNITS: f.FIRST_UNITS + f.SECOND_UNITS,
}


class Workspace:
    """The tables are the two seats'. Their memory holds zeros until it is written."""

    def __init__(self, tree: BettingTree, tables: Sequence[EquityTable]) -> None:
        self._nodes, self._words = len(tree), f.HEADER_SIZE
        self._hands = [len(table.weights) for table in tables]
        self._widths = [hands + -hands % f.BLOCK for hands in self._hands]
        self._header = np.zeros(f.HEADER_SIZE, dtype=np.uint32)
        self._header[f.NODE_COUNT] = len(tree)
        self._reserve(f.NODES, len(tree) * f.NODE_SIZE)
        self._reserve(f.STEPS, MOST_ITERATIONS * f.STEP_SIZE)
        self._reserve(f.NETWORK, f.LAST_LAYER + f.SECOND_UNITS)
        for seat in (0, 1):
            self._reserve_side(seat)

        self._machine = new_machine(f.PROGRAM, self._words)
        self.run = self._machine.run
        self._machine.write(0, self._header)
        self._machine.write(int(self._header[f.NODES]), _node_table(tree))
        for seat, table in enumerate(tables):
            for field, counts in zip((f.MEETS, f.WINS, f.AHEAD), table.counts, strict=True):
                self.write_rows(seat, field, counts)
            self.write_rows(seat, f.POTENTIALS, table.potentials)
            self.write(seat, f.WEIGHTS, table.weights)

    def _reserve(self, field: int, words: int) -> None:
        self._header[field] = start = self._words + -self._words % LANES
        self._words = start + words

    def _reserve_side(self, seat: int) -> None:
        side, width = seat * f.SIDE_SIZE, self._widths[seat]
        self._header[side + f.HANDS], self._header[side + f.WIDTH] = self._hands[seat], width
        rows = _ROWS | dict.fromkeys(_MATRICES, self._nodes)
        rows |= dict.fromkeys((f.MEETS, f.WINS, f.AHEAD), self._hands[1 - seat])
        for field, count in rows.items():
            self._reserve(side + field, count * width)
        for field in (f.PLAYED, f.AT_LEAST, f.AT_STAKE):
            self._reserve(side + field, self._nodes)

    def write(self, seat: int, field: int, numbers: ArrayLike) -> None:
        """Numbers as they are. The header's own fields count as the first seat's."""
        address = int(self._header[seat * f.SIDE_SIZE + field])
        self._machine.write(address, np.ascontiguousarray(numbers, dtype=np.float32))

    def write_rows(self, seat: int, field: int, rows: Floats) -> None:
        """[row, hand]. The last hand fills the spare lanes, where it has no weight."""
        padded = np.empty((len(rows), self._widths[seat]), dtype=np.float32)
        padded[:, : rows.shape[1]], padded[:, rows.shape[1] :] = rows, rows[:, -1:]
        self.write(seat, field, padded)

    def write_network(self, cards: int) -> None:
        self.write(0, f.NETWORK, network(cards))

    def read(self, seat: int, field: int, count: int) -> Floats:
        address = int(self._header[seat * f.SIDE_SIZE + field])
        return self._machine.read(address, count, np.float32).astype(np.float64)

    def read_rows(self, seat: int, field: int) -> Floats:
        """[row, hand]."""
        count, width = _ROWS.get(field, self._nodes), self._widths[seat]
        return self.read(seat, field, count * width).reshape(count, width)[:, : self._hands[seat]]


def _node_table(tree: BettingTree) -> NDArray[np.uint32]:
    table = np.empty((len(tree), f.NODE_SIZE), dtype=np.uint32)
    table[:, : f.DEPTH] = [
        (_actor(p), p.children.start, p.children.stop, bool(p.state and all(p.state.bets)))
        for p in tree
    ]
    behind = np.array([node.pots_behind for node in tree], dtype=np.float64)
    depths = behind / (1 + behind), behind / (5 + behind), depth_scale(behind)
    table[:, f.DEPTH :] = np.array(depths, dtype=np.float32).view(np.uint32).T
    return table


def _actor(node: BettingNode) -> int:
    if node.actor is not None:
        return node.actor
    return f.FOLD if node.folder is not None else f.LEAF if node.pots_behind else f.SHOWDOWN
