"""The boards that a solve keeps, and each one's hands in order of strength.

Runouts that differ only by a renaming of suits are one board, and on a board, hands that differ
only by one are one slot. Both are exact: the ranges and locks must be unchanged by the renaming.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .game import PLAYERS, Floats, Game, Ints, Lock, Runout
from .hands import Hands, as_bits


@dataclass(eq=False)
class Board:
    runout: Runout
    symmetries: tuple[int, ...]  # the renamings that keep each card of the runout
    copies: int = 1  # how many cards this board's last card stands for
    chance: float = 1  # of each of them, given both hands
    # For each next card: the board that stands for it, and the renaming that leads there.
    deals: dict[int, tuple[Board, int]] = field(default_factory=dict)
    later: list[Board] = field(default_factory=list)
    sampled: Floats | None = None  # each card's share of a sample of the next cards

    @cached_property
    def family(self) -> list[Board]:
        """This board and all that follow it, in the order of a walk."""
        return [self, *(board for later in self.later for board in later.family)]


class Order(NamedTuple):
    """One player's hands on one board, weakest first."""

    hands: Ints  # every hand that the board allows
    leaders: Ints  # for each slot, the hand that stands for it
    slot_of: Ints  # for each of the player's hands, its slot or -1
    sizes: Ints  # for each slot, its number of hands
    strengths: Ints  # of all the player's hands


class Boards:
    """Every board of a game, from its `root`."""

    def __init__(self, game: Game, locks: Sequence[tuple[int, Lock]]) -> None:
        self._game = game
        self.hands = Hands(game, 0), Hands(game, 1)
        offered = np.array(game.symmetries or [range(game.card_count)], dtype=np.int64)
        self._renamings = np.array([each for each in offered if self._keeps(each, locks)])
        self._images = [np.array([h.renamed(each) for each in self._renamings]) for h in self.hands]
        self._leaders: dict[tuple[int, tuple[int, ...]], Ints] = {}
        self._leader_bits: dict[tuple[int, tuple[int, ...]], int] = {}
        self.root = Board((), tuple(range(len(self._renamings))))
        self._deal(self.root)

    def __iter__(self) -> Iterator[Board]:
        """Boards in the order in which a walk visits them."""
        return iter(self.root.family)

    def _keeps(self, renaming: Ints, locks: Sequence[tuple[int, Lock]]) -> bool:
        images = [hands.renamed(renaming) for hands in self.hands]
        return all(
            image.min() >= 0 and np.array_equal(hands.weights[image], hands.weights)
            for hands, image in zip(self.hands, images, strict=True)
        ) and all(
            np.array_equal(lock.shares[:, images[player]], lock.shares)
            and all(card is None or renaming[card] == card for card in lock.runout)
            for player, lock in locks
        )

    def _deal(self, board: Board) -> None:
        game = self._game
        if len(board.runout) == game.cards_to_come:
            return
        cards = [card for card in game.deck if card not in board.runout]
        held = game.hands[0].shape[1]
        if game.sample:
            board.sampled = np.zeros(self.hands[0].card_count, dtype=np.float64)
        drawn = game.sample(board.runout) if game.sample else cards
        images = self._renamings[list(board.symmetries)].T.tolist()
        for card in cards:
            alike = set(images[card])
            times = sum(other in alike for other in drawn)
            if card != min(alike) or not times:
                continue
            kept = tuple(
                s for s, to in zip(board.symmetries, images[card], strict=True) if to == card
            )
            later = Board((*board.runout, card), kept, len(alike), 1 / (len(cards) - 2 * held))
            if board.sampled is not None:
                share = times / len(alike) / len(drawn)
                board.sampled[sorted(alike)] = share
                # With the boosts, this makes a sample of every card equal to the whole deck.
                later.chance *= share * (len(cards) - held) ** 2 / len(cards)
            for other in alike:
                board.deals[other] = later, board.symmetries[images[other].index(card)]
            board.later.append(later)
            self._deal(later)

    def boosts(self, board: Board, player: int) -> Floats:
        """For each hand, what makes up for the sampled next cards that it holds itself."""
        hands = self.hands[player]
        if board.sampled is None:
            return np.ones(len(hands), dtype=np.float64)
        boosts: Floats = 1 / (1 - board.sampled[hands.cards].sum(axis=1))
        return boosts

    def _leader_of(self, board: Board, player: int) -> Ints:
        key = player, board.symmetries
        if key not in self._leaders:
            self._leaders[key] = self._images[player][list(board.symmetries)].min(axis=0)
        return self._leaders[key]

    def slot_count(self, board: Board, player: int) -> int:
        """A flop asks this of thousands of boards, so it works on sets of hands as bits."""
        key = player, board.symmetries
        if key not in self._leader_bits:
            leader_of = self._leader_of(board, player)
            self._leader_bits[key] = as_bits(leader_of == np.arange(len(leader_of)))
        leaders = self._leader_bits[key]
        for card in board.runout:
            leaders &= ~self.hands[player].holding[card]
        return leaders.bit_count()

    def orders(self, board: Board) -> tuple[Order, Order]:
        """Both players' hands on a board. Before the last card, all count as equally strong."""
        if len(board.runout) == self._game.cards_to_come:
            strengths = [np.asarray(s, dtype=np.int64) for s in self._game.strengths(board.runout)]
        else:
            strengths = [np.zeros(len(hands), dtype=np.int64) for hands in self.hands]
        first, second = (self._order(board, player, strengths[player]) for player in PLAYERS)
        return first, second

    def _order(self, board: Board, player: int, strengths: Ints) -> Order:
        live = np.flatnonzero(self.hands[player].live(board.runout)).astype(np.int64)
        hands = live[np.argsort(strengths[live], kind="stable")]
        leader_of = self._leader_of(board, player)
        leaders = hands[leader_of[hands] == hands]
        slot_of = np.full(len(leader_of), -1, dtype=np.int64)
        slot_of[leaders] = np.arange(len(leaders))
        slot_of = slot_of[leader_of]
        sizes = np.bincount(slot_of[hands].astype(np.intp), minlength=len(leaders))
        return Order(hands, leaders, slot_of, sizes.astype(np.int64), strengths)

    def _follow(self, runout: Runout) -> tuple[Board, list[int], Ints]:
        """The board that stands for a runout, the renamings on the way, and all of them in one."""
        board, steps, renaming = self.root, [], self._renamings[0]
        for card in runout:
            board, step = board.deals[int(renaming[card])]
            steps.append(step)
            renaming = self._renamings[step][renaming]
        return board, steps, renaming

    def next_cards(self, runout: Runout) -> tuple[int, ...]:
        board, _, renaming = self._follow(runout)
        return tuple(card for card, to in enumerate(renaming.tolist()) if to in board.deals)

    def find(self, runout: Runout) -> tuple[Board, list[Ints]]:
        """The board that stands for a runout, and which hand there stands for each hand."""
        board, steps, _ = self._follow(runout)
        stand_ins = [images[0] for images in self._images]
        for step in steps:
            stand_ins = [self._images[player][step][stand_ins[player]] for player in PLAYERS]
        return board, stand_ins
