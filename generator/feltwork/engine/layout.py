"""A street and two sets of hands, laid out in a machine's memory as `fields.py` says."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..compiled.machine import new_machine
from ..compiled.program import LANES
from . import fields as f
from .kinds import Meeting
from .shares import Floats
from .street import Point, Street
from .surplus import network, room

MOST_ROUNDS = 2048

_SHEETS = range(f.SHARES, f.SPARE)
_ROWS = {
    f.WEIGHTS: 1,
    f.PROSPECTS: f.PROSPECT_COUNT,
    f.SPARE: 5,
    f.SIGNS: f.HAND_SIGN_COUNT,
    f.RANGE_SIGNS: 1,
    f.UNITS: f.FIRST_UNITS + f.SECOND_UNITS,
}


class Layout:
    """The meetings are the two seats'. Their memory holds zeros until it is written."""

    def __init__(self, street: Street, meetings: Sequence[Meeting]) -> None:
        self._points, self._words = len(street), f.HEADER_SIZE
        self._hands = [len(meeting.weights) for meeting in meetings]
        self._widths = [hands + -hands % f.BLOCK for hands in self._hands]
        self._header = np.zeros(f.HEADER_SIZE, dtype=np.uint32)
        self._header[f.POINT_COUNT] = len(street)
        self._reserve(f.POINTS, len(street) * f.POINT_SIZE)
        self._reserve(f.STEPS, MOST_ROUNDS * f.STEP_SIZE)
        self._reserve(f.NETWORK, f.LAST_LAYER + f.SECOND_UNITS)
        for seat in (0, 1):
            self._reserve_side(seat)

        self._machine = new_machine(f.PROGRAM, self._words)
        self.run = self._machine.run
        self._machine.write(0, self._header)
        self._machine.write(int(self._header[f.POINTS]), _point_table(street))
        for seat, meeting in enumerate(meetings):
            for field, counts in zip((f.MEETS, f.WINS, f.AHEAD), meeting.counts, strict=True):
                self.write_rows(seat, field, counts)
            self.write_rows(seat, f.PROSPECTS, meeting.prospects)
            self.write(seat, f.WEIGHTS, meeting.weights)

    def _reserve(self, field: int, words: int) -> None:
        self._header[field] = start = self._words + -self._words % LANES
        self._words = start + words

    def _reserve_side(self, seat: int) -> None:
        side, width = seat * f.SIDE_SIZE, self._widths[seat]
        self._header[side + f.HANDS], self._header[side + f.WIDTH] = self._hands[seat], width
        rows = _ROWS | dict.fromkeys(_SHEETS, self._points)
        rows |= dict.fromkeys((f.MEETS, f.WINS, f.AHEAD), self._hands[1 - seat])
        for field, count in rows.items():
            self._reserve(side + field, count * width)
        for field in (f.PLAYED, f.AT_LEAST, f.AT_STAKE):
            self._reserve(side + field, self._points)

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
        count, width = _ROWS.get(field, self._points), self._widths[seat]
        return self.read(seat, field, count * width).reshape(count, width)[:, : self._hands[seat]]


def _point_table(street: Street) -> NDArray[np.uint32]:
    table = np.empty((len(street), f.POINT_SIZE), dtype=np.uint32)
    table[:, : f.DEPTH] = [
        (_actor(p), p.children.start, p.children.stop, bool(p.state and all(p.state.bets)))
        for p in street
    ]
    behind = np.array([point.pots_behind for point in street], dtype=np.float64)
    depths = behind / (1 + behind), behind / (5 + behind), room(behind)
    table[:, f.DEPTH :] = np.array(depths, dtype=np.float32).view(np.uint32).T
    return table


def _actor(point: Point) -> int:
    if point.actor is not None:
        return point.actor
    return f.FOLD if point.folder is not None else f.GOES_ON if point.pots_behind else f.SHOWDOWN
