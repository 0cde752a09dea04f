"""Sharing out the solver's one block of memory, and writing a game into it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...compiled.machine import Machine
from . import fields as f
from .boards import Board, Boards, Order
from .fields import LANES
from .game import PLAYERS, DecisionNode, Game, Ints
from .nodes import Placed, StreetSize, Survey, place_nodes
from .schedule import STEPS_AT_ONCE
from .terms import node_table

# The lines that cross to a street together should have rows that fit a core's own cache.
_GROUP_WORDS = 128 * 1024
# A last street with more regrets than this, over all its boards, is packed.
_MOST_UNPACKED = 1 << 21
_TABLE_WORDS_PER_HAND = (f.HAND_SIZE + f.SLOT_SIZE + f.LEVEL_SIZE + 1) // 2 + 1


def _whole_vectors(words: int) -> int:
    return -(-words // LANES) * LANES


class Frame(NamedTuple):
    address: int
    record: dict[int, int]


class Layout:
    """Where everything goes. Making one allocates nothing, so its `size` is also the estimate."""

    def __init__(self, game: Game, threads: int) -> None:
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
        self._tables = self._take(len(self._widths) * (hand_count + 8) * _TABLE_WORDS_PER_HAND)
        self._locks = {
            board: self._take_rows(board, lambda s: s.lock_rows) for board in self.boards
        }

        # All that changes as a solve goes on lies from `stored` to the end: plain regrets, then
        # plain averages, then the packed boards.
        packed = dict.fromkeys(self._boards_to_pack())
        plain = [board for board in self.boards if board not in packed]
        self.stored = self.words
        regrets = {board: self._take_rows(board, lambda s: s.rows) for board in plain}
        self.averages = self.words
        averages = {board: self._take_rows(board, lambda s: s.rows) for board in plain}
        self.packed = self.words
        both = {board: self._take_rows(board, lambda s: s.rows) for board in packed}
        self._regrets, self._averages = regrets | both, averages | both

    @property
    def size(self) -> int:
        """In bytes."""
        return 4 * self.words

    def _take(self, words: int) -> int:
        start = self.words
        self.words += _whole_vectors(words)
        return start

    def _boards_to_pack(self) -> list[Board]:
        """Packing halves the memory, and pays for itself once a solve outgrows the cache."""
        last = [board for board in self.boards if board.runout and not board.later]
        rows = self.survey.streets[-1].rows
        regrets = sum(rows[p] * self._widths[board][p] for board in last for p in PLAYERS)
        return last if regrets > _MOST_UNPACKED else []

    def _take_rows(self, board: Board, count: Callable[[StreetSize], tuple[int, int]]) -> list[int]:
        """For each player, the address of that many rows as wide as his side of a board."""
        rows = count(self._street(len(board.runout)))
        return [self._take(rows[player] * self._widths[board][player]) for player in PLAYERS]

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
        """Set up a machine's blank memory, and return its nodes: see `place_nodes`."""
        header = {
            f.ROW_SIZE: self.row_size,
            f.SHEET_SIZE: self._sheet_size,
            f.PARKING_SIZE: self.parking_size,
            f.CARDS: self.boards.hands[0].card_count,
            f.ZERO_ROW: self._zero_row,
            f.RANGE_ROWS: self.range_rows,
            f.SCHEDULE: self.schedule,
        }
        machine.write(0, _record(header))
        for frames in (self.frames, *self.thread_frames):
            for frame in frames:
                machine.write(frame.address, _record(frame.record))
        placed = place_nodes(self.game, self._nodes)
        machine.write(self._nodes, node_table(placed, self.game.sample is not None))
        locked = [p for p in placed if isinstance(p.node, DecisionNode) and p.node.locks]
        _BoardWriter(self, machine, self._tables, locked).write(self.boards.root, None)
        return placed

    def side(self, board: Board, player: int) -> dict[int, int]:
        """The fields of a board's side that say where its regrets, averages and locks are."""
        return {
            f.WIDTH: self._widths[board][player],
            f.REGRETS: self._regrets[board][player] // LANES,
            f.AVERAGES: self._averages[board][player] // LANES,
            f.LOCKS: self._locks[board][player],
        }


def _record(fields: dict[int, int]) -> NDArray[np.uint32]:
    return np.array([fields.get(field, 0) for field in range(max(fields) + 1)], dtype=np.uint32)


class _BoardWriter:
    """Writes each board's record, its tables one after another, and its locks."""

    def __init__(self, layout: Layout, machine: Machine, start: int, locked: list[Placed]) -> None:
        self._layout, self._machine, self._free, self._locked = layout, machine, start, locked
        self._hands = first, second = layout.boards.hands
        self._twins = second.find(first.cards), first.find(second.cards)
        # Among equal hands, neighbours should share no card: the sum for a card is slow to reuse.
        self._scattered = [np.argsort(np.ptp(h.cards, axis=1), kind="stable") for h in self._hands]

    def write(self, board: Board, earlier: Sequence[Order] | None) -> None:
        layout = self._layout
        orders = layout.boards.orders(board)
        record = {
            f.NEXT_BOARDS: len(board.later),
            f.FIRST_BOARD: layout.address[board.later[0]] if board.later else 0,
            f.CHANCE: int(np.float32(board.chance).view(np.uint32)),
        }
        for player in PLAYERS:
            side = layout.side(board, player)
            side |= self._tables(board, player, orders, (earlier or orders)[player])
            record |= {player * f.SIDE_SIZE + field: value for field, value in side.items()}
        self._machine.write(layout.address[board], _record(record))
        for place in self._locked:
            if place.street == len(board.runout):
                self._lock(place, board, orders)
        for later in board.later:
            self.write(later, orders)

    def _tables(
        self, board: Board, player: int, orders: Sequence[Order], earlier: Order
    ) -> dict[int, int]:
        own, other = orders[player], orders[1 - player]
        cards = self._hands[player].cards * LANES
        twins = self._twins[player][own.leaders]
        no_twin = self._layout.side(board, 1 - player)[f.WIDTH]
        before = earlier.slot_of[own.leaders]
        levels, sizes = np.unique(own.strengths[own.leaders], return_counts=True)
        rivals = other.strengths[other.hands]
        hands = self._scattered[player][own.slot_of[self._scattered[player]] >= 0]
        hands = hands[np.argsort(own.strengths[hands], kind="stable")]
        side = {
            f.SLOTS: len(own.leaders),
            f.HANDS: len(own.hands),
            f.LEVELS: len(levels),
            f.HAND_TABLE: self._shorts(cards[hands], own.slot_of[hands] * LANES),
            f.SLOT_TABLE: self._shorts(
                cards[own.leaders],
                np.where(twins < 0, no_twin, other.slot_of[twins]) * LANES,
                before * LANES,
                board.copies * own.sizes // earlier.sizes[before],
            ),
            f.LEVEL_TABLE: self._shorts(
                sizes.cumsum(), rivals.searchsorted(levels), rivals.searchsorted(levels, "right")
            ),
        }
        if len(board.runout) < self._layout.game.cards_to_come:
            side[f.BOOSTS] = self._free
            boosts = self._layout.boards.boosts(board, player)[own.leaders]
            self._machine.write(self._free, boosts.astype(np.float32))
            self._free += len(boosts)
        return side

    def _shorts(self, *columns: Ints | NDArray[np.intp]) -> int:
        """Write a table of 16-bit numbers, and return its address in those."""
        table, start = np.column_stack(columns).astype(np.uint16), self._free
        self._machine.write(start, table)
        self._free += (table.size + 1) // 2
        return 2 * start

    def _lock(self, place: Placed, board: Board, orders: Sequence[Order]) -> None:
        node = place.node
        assert isinstance(node, DecisionNode)
        side, leaders = self._layout.side(board, node.player), orders[node.player].leaders
        shares = np.zeros((len(node.actions), side[f.WIDTH]), dtype=np.float32)
        for lock in node.locks:
            if lock.fits(board.runout):
                named = np.flatnonzero(lock.shares[:, leaders].any(axis=0))
                shares[:, named] = lock.shares[:, leaders[named]]
        address = side[f.LOCKS] + place.lock_rows_before * side[f.WIDTH]
        self._machine.write(address, shares.reshape(len(shares), -1, LANES).transpose(1, 0, 2))
