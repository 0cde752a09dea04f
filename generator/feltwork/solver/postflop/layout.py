"""Sharing out the solver's one block of memory, and writing a game into it."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...compiled.machine import Machine
from . import fields as f
from .boards import Board, Boards
from .fields import LANES
from .game import PLAYERS, Game
from .nodes import Placed, StreetSize, Survey, place_nodes
from .schedule import STEPS_AT_ONCE
from .terms import node_table

# The lines that cross to a street together should have rows that fit a core's own cache.
_GROUP_WORDS = 160 * 1024
# A last street with more regrets than this is packed. That halves the memory, and pays for its
# arithmetic once a solve outgrows the cache.
_MOST_UNPACKED = 1 << 21
_TABLE_WORDS_PER_HAND = (f.HAND_SIZE + f.SLOT_SIZE + f.LEVEL_SIZE + 1) // 2 + 1

_Count = Callable[[StreetSize], tuple[int, int]]
_rows: _Count = attrgetter("rows")
_lock_rows: _Count = attrgetter("lock_rows")


def _whole_vectors(words: int) -> int:
    return -(-words // LANES) * LANES


class Frame(NamedTuple):
    address: int
    record: dict[int, int]


class Layout:
    """Where everything goes. Making one allocates nothing, so its `size` is also the estimate.

    `pack` says whether the last street's boards are packed. By default, their size decides.
    """

    def __init__(self, game: Game, threads: int, pack: bool | None = None) -> None:
        self.game, self.survey = game, Survey(game)
        self.boards = Boards(game, self.survey.locks)
        self.words = 0
        self._widths = {
            board: [_whole_vectors(self.boards.slot_count(board, player)) for player in PLAYERS]
            for board in self.boards
        }
        widest = max(map(max, self._widths.values()))
        # An odd number of vectors, so that rows do not compete for one set of the cache.
        self.row_size = (widest // LANES | 1) * LANES
        self._sheet_size = (widest + 1) * LANES
        streets = self.survey.streets

        self._take(f.HEADER_SIZE)
        self.schedule = self._take(STEPS_AT_ONCE * f.STEP_SIZE)
        self._zero_row = self._take(self.row_size)
        self.range_rows = self._take(2 * self.row_size)
        self.query_row = self._take(self.row_size)
        self._nodes = self._take(sum(street.nodes + 1 for street in streets) * f.NODE_SIZE)
        self._first_board = self._take(len(self._widths) * f.BOARD_SIZE)
        side_by_side = [self.boards.root, *(b for board in self.boards for b in board.later)]
        self.address = {b: self._first_board + i * f.BOARD_SIZE for i, b in enumerate(side_by_side)}

        self.frames = self._frames(0)
        self.thread_frames = [self._frames(1) for _ in range(threads if threads > 1 else 0)]
        self.parking_size = self._sheets_after(0) if self.thread_frames else 0
        self.parking = self._take(self.parking_size * len(self.boards.root.later))

        hand_count = sum(map(len, self.boards.hands))
        table_size = (hand_count + 8) * _TABLE_WORDS_PER_HAND
        self.tables = {board: self._take(table_size) for board in self.boards}
        self._locks = {board: self._take_rows(board, _lock_rows) for board in self.boards}

        # All that changes as a solve goes on lies from `stored` to the end: plain regrets, then
        # plain averages, then the packed boards.
        last = [board for board in self.boards if board.runout and not board.later]
        self.is_packed = self._regret_count(last) > _MOST_UNPACKED if pack is None else pack
        packed = dict.fromkeys(last if self.is_packed else ())
        plain = [board for board in self.boards if board not in packed]
        self.stored = self.words
        regrets = {board: self._take_rows(board, _rows) for board in plain}
        self.averages = self.words
        averages = {board: self._take_rows(board, _rows) for board in plain}
        self.packed = self.words
        both = {board: self._take_rows(board, _rows) for board in packed}
        self._regrets, self._averages = regrets | both, averages | both

    @property
    def size(self) -> int:
        """In bytes."""
        return 4 * self.words

    def _take(self, words: int) -> int:
        start = self.words
        self.words += _whole_vectors(words)
        return start

    def _regret_count(self, boards: Sequence[Board]) -> int:
        return sum(sum(self._sizes(board, _rows)) for board in boards)

    def _sizes(self, board: Board, count: _Count) -> tuple[int, int]:
        """For each player, the words in that many rows as wide as his side of a board."""
        rows, widths = count(self._street(len(board.runout))), self._widths[board]
        return rows[0] * widths[0], rows[1] * widths[1]

    def spans(self, board: Board) -> list[tuple[int, int]]:
        """The address and the words of a board's regrets and, unless it is packed, its averages."""
        starts = dict.fromkeys((self._regrets[board][0], self._averages[board][0]))
        return [(start, sum(self._sizes(board, _rows))) for start in starts]

    def _take_rows(self, board: Board, count: _Count) -> list[int]:
        return [self._take(size) for size in self._sizes(board, count)]

    def _street(self, index: int) -> StreetSize:
        return self.survey.streets[index] if index < len(self.survey.streets) else StreetSize()

    def _group(self, index: int) -> int:
        """How many lines arrive at a street together."""
        street = self._street(index)
        fitting = _GROUP_WORDS * street.lines // max(1, street.nodes * self.row_size)
        return max(1, min(LANES, street.lines, fitting))

    def _sheets_after(self, index: int) -> int:
        return -(-self._street(index + 1).lines // self._group(index + 1)) * self._sheet_size

    def _frames(self, first: int) -> list[Frame]:
        """One thread's frames for each street from `first` on."""
        frames: list[Frame] = []
        for index in range(first, len(self.survey.streets)):
            street = self._street(index)
            nodes = min(street.nodes, self._group(index) * street.most_nodes)
            masses = self._group(index) + min(nodes, self._street(index + 1).lines)
            sizes = {
                f.TASKS: nodes * f.TASK_SIZE,
                f.ROWS: (nodes + masses) * self.row_size,
                f.LINES: self._street(index + 1).lines,
                f.DOWN: self._sheets_after(index),
                f.UP: self._sheets_after(index),
                f.REACH_SHEET: self._sheet_size,
                f.VALUE_SHEET: self._sheet_size,
                f.BLOCK: LANES * LANES,
                f.CARD_SUMS: self.boards.hands[0].card_count * LANES,
                f.SPARE_ROW: self.row_size,
                f.SOURCES: LANES,
                f.TARGETS: LANES,
                f.FOLD_TARGETS: LANES,
                f.LANE_PAYOFFS: 4 * LANES,
            }
            address = self._take(f.FRAME_SIZE)
            if frames:
                frames[-1].record[f.NEXT_FRAME] = address
            record = {field: self._take(size) for field, size in sizes.items()}
            frames.append(Frame(address, record | {f.GROUP: self._group(index + 1)}))
        return frames

    def write(self, machine: Machine) -> list[Placed]:
        """Set up a machine's blank memory, but for the boards, and return `place_nodes`."""
        header = {
            f.ROW_SIZE: self.row_size,
            f.SHEET_SIZE: self._sheet_size,
            f.PARKING_SIZE: self.parking_size,
            f.CARDS: self.boards.hands[0].card_count,
            f.ZERO_ROW: self._zero_row,
            f.RANGE_ROWS: self.range_rows,
            f.SCHEDULE: self.schedule,
        }
        machine.write(0, as_record(header))
        for frames in (self.frames, *self.thread_frames):
            for frame in frames:
                machine.write(frame.address, as_record(frame.record))
        placed = place_nodes(self.game, self._nodes)
        machine.write(self._nodes, node_table(placed, self.game.sample is not None))
        return placed

    def side(self, board: Board, player: int) -> dict[int, int]:
        """The fields of a board's side that say where its regrets, averages and locks are."""
        return {
            f.WIDTH: self._widths[board][player],
            f.REGRETS: self._regrets[board][player] // LANES,
            f.AVERAGES: self._averages[board][player] // LANES,
            f.LOCKS: self._locks[board][player],
        }


def as_record(fields: dict[int, int]) -> NDArray[np.uint32]:
    return np.array([fields.get(field, 0) for field in range(max(fields) + 1)], dtype=np.uint32)
