"""Exact shares of pots among hands that are all known, quickly enough for thousands of all-ins.

Before the flop there are 1.7 million boards, but only 6,188 sets of five ranks. Those settle every
board that gives nobody a flush. A flush needs three cards of a suit, which only one suit can have,
so each suit's boards are then put right by themselves.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .evaluator import hand_strengths
from .runouts import complete_boards
from .tables import tables

Ints = NDArray[np.int64]
Hole = Sequence[int]

_SHARES = 2520  # of a pot, so that up to ten players can split it
_CHOOSE = np.array([[comb(n, k) for k in range(6)] for n in range(5)], dtype=np.int64)


class _Boards(NamedTuple):
    strengths: NDArray[np.int16]  # [player, board]
    weights: Ints  # how many real boards each stands for; less than 0 to take some back


def pot_shares(
    hands: Sequence[Hole], board: Sequence[int], pots: Sequence[Sequence[int]]
) -> list[list[Fraction]]:
    """For each pot, which lists the hands that can win it, the equity of each of those.

    >>> from .deck import parse_cards
    >>> pot_shares([parse_cards("AsKd"), parse_cards("AhKh")], parse_cards("2h7h9c3s"), [[0, 1]])
    [[Fraction(35, 88), Fraction(53, 88)]]
    """
    parts = [_runouts(hands, board)] if board else list(_every_board(hands))
    strengths = np.concatenate([part.strengths for part in parts], axis=1)
    weights = np.concatenate([part.weights for part in parts])
    whole, shares = int(weights.sum()) * _SHARES, []
    for pot in pots:
        rivals = strengths[list(pot)]
        wins = rivals == rivals.max(axis=0)
        paid = weights * (_SHARES // wins.sum(axis=0, dtype=np.int16))
        shares.append([Fraction(int(paid[won].sum()), whole) for won in wins])
    return shares


def _runouts(hands: Sequence[Hole], board: Sequence[int]) -> _Boards:
    boards = complete_boards(board, [card for hand in hands for card in hand])
    sevens = (np.hstack([boards, np.tile(hand, (len(boards), 1))]) for hand in hands)
    return _Boards(np.array([*map(hand_strengths, sevens)]), np.ones(len(boards), dtype=np.int64))


def _every_board(hands: Sequence[Hole]) -> Iterator[_Boards]:
    table, is_left = tables(), np.ones((13, 4), dtype=np.int64)
    is_left.flat[[card for hand in hands for card in hand]] = 0
    left, states = is_left.sum(axis=1), _board_states()
    plain = np.array(
        [table.plain[table.step[table.step[states, a // 4], b // 4]] for a, b in hands]
    )
    yield _Boards(plain, _ways(5, left))
    for suit in range(4):
        held = np.array(
            [sum(1 << card // 4 for card in hand if card % 4 == suit) for hand in hands]
        )
        most = max(int(mask).bit_count() for mask in held)
        for suited in range(5 - most, 6):
            masks, fives = _with_a_suit(suited)
            possible = masks & held.sum() == 0
            flushes = table.flush[held[:, None] | masks[possible]]
            # The ways to fill the board from the other three suits.
            weights = np.tile(_ways(5 - suited, left - is_left[:, suit]), flushes.shape[1])
            without = plain[:, fives[possible]]
            with_flushes = np.maximum(without, flushes[:, :, None])
            yield _Boards(with_flushes.reshape(len(hands), -1), weights)
            yield _Boards(without.reshape(len(hands), -1), -weights)


def _ways(size: int, left: Ints) -> Ints:
    """For each set of so many ranks, the ways to deal it from the cards left of each rank."""
    ways: Ints = _CHOOSE[left].ravel()[_places(size)].prod(axis=0, dtype=np.int64)
    return ways


@cache
def _rank_sets(size: int) -> list[tuple[int, ...]]:
    return list(combinations_with_replacement(range(13), size))


@cache
def _places(size: int) -> Ints:
    """[size, set]: for each different rank of a set, its place in a table of [rank, count]."""
    rows = [[6 * rank + ranks.count(rank) for rank in set(ranks)] for ranks in _rank_sets(size)]
    return np.array([row + [0] * (size - len(row)) for row in rows], dtype=np.int64).T.copy()


@cache
def _board_states() -> NDArray[np.int32]:
    """The evaluator's state after each set of five ranks."""
    states = np.zeros(len(_rank_sets(5)), dtype=np.int32)
    for ranks in np.array(_rank_sets(5), dtype=np.int32).T:
        states = tables().step[states, ranks]
    return states


@cache
def _with_a_suit(suited: int) -> tuple[Ints, NDArray[np.int32]]:
    """Each choice of so many cards of a suit, as a mask; and with each set of other ranks, which
    set of five they make."""
    number = {ranks: place for place, ranks in enumerate(_rank_sets(5))}
    choices, others = list(combinations(range(13), suited)), _rank_sets(5 - suited)
    fives = [[number[tuple(sorted(ranks + rest))] for rest in others] for ranks in choices]
    masks = [sum(1 << rank for rank in ranks) for ranks in choices]
    return np.array(masks, dtype=np.int64), np.array(fives, dtype=np.int32)
