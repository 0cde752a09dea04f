"""The order of poker hands, stated once in plain Python. The evaluator's tables come from it."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import combinations
from typing import NamedTuple


class Category(IntEnum):
    """The nine kinds of five-card hand, weakest first."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


class HandRank(NamedTuple):
    """Compares as hands do. `ranks` break ties in order: the pair first, then its kickers."""

    category: Category
    ranks: tuple[int, ...]


_WHEEL = (12, 3, 2, 1, 0)
# Keyed by the number of different ranks, and the count of the commonest.
_PAIRED = {
    (4, 2): Category.PAIR,
    (3, 2): Category.TWO_PAIR,
    (3, 3): Category.THREE_OF_A_KIND,
    (2, 3): Category.FULL_HOUSE,
    (2, 4): Category.FOUR_OF_A_KIND,
}


def rank_five(ranks: Sequence[int], *, suited: bool) -> HandRank:
    """Rank five cards from their ranks (0 is a deuce) and whether they share a suit."""
    order = tuple(sorted(sorted(set(ranks), reverse=True), key=ranks.count, reverse=True))
    if len(order) < 5:
        return HandRank(_PAIRED[len(order), ranks.count(order[0])], order)
    if order == _WHEEL or order[0] - order[4] == 4:
        top = order[1] if order == _WHEEL else order[0]
        return HandRank(Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT, (top,))
    return HandRank(Category.FLUSH if suited else Category.HIGH_CARD, order)


def best_hand(cards: Sequence[int]) -> HandRank:
    """The best five of five to seven cards.

    >>> from .deck import parse_cards
    >>> best_hand(parse_cards("As2d3c4d5hKsKd"))
    HandRank(category=<Category.STRAIGHT: 4>, ranks=(3,))
    """
    return max(
        rank_five([card // 4 for card in five], suited=len({card % 4 for card in five}) == 1)
        for five in combinations(cards, 5)
    )
