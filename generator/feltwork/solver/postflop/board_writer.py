"""Writing boards into the solver's memory: each one's record, tables and locks."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...compiled.machine import Machine
from . import fields as f
from .boards import Board, Order
from .fields import LANES
from .game import PLAYERS, DecisionNode, Ints
from .layout import Layout, as_record
from .nodes import Placed


class BoardWriter:
    """Making one writes the first board. The others can wait until they are needed."""

    def __init__(self, layout: Layout, machine: Machine, placed: Sequence[Placed]) -> None:
        self._layout, self._machine, self._free = layout, machine, 0
        self._locked = [p for p in placed if isinstance(p.node, DecisionNode) and p.node.locks]
        self._hands = first, second = layout.boards.hands
        self._twins = second.find(first.cards), first.find(second.cards)
        # Among equal hands, neighbours should share no card: the sum for a card is slow to reuse.
        self._scattered = [np.argsort(np.ptp(h.cards, axis=1), kind="stable") for h in self._hands]
        self._first_orders = self._write(layout.boards.root, None)

    def write_family(self, board: Board, earlier: Sequence[Order] | None = None) -> None:
        """Write a board that comes straight after the first, and all that follow it."""
        orders = self._write(board, earlier or self._first_orders)
        for later in board.later:
            self.write_family(later, orders)

    def _write(self, board: Board, earlier: Sequence[Order] | None) -> Sequence[Order]:
        layout = self._layout
        orders, self._free = layout.boards.orders(board), layout.tables[board]
        record = {
            f.NEXT_BOARDS: len(board.later),
            f.FIRST_BOARD: layout.address[board.later[0]] if board.later else 0,
            f.CHANCE: int(np.float32(board.chance).view(np.uint32)),
        }
        for player in PLAYERS:
            side = layout.side(board, player)
            side |= self._tables(board, player, orders, (earlier or orders)[player])
            record |= {player * f.SIDE_SIZE + field: value for field, value in side.items()}
        self._machine.write(layout.address[board], as_record(record))
        for place in self._locked:
            if place.street == len(board.runout):
                self._lock(place, board, orders)
        return orders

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
