"""Equity with cards still to come, over every runout.

Two holdings are compared on all runouts at once. A holding's strengths lie side by side in one long
integer, sixteen bits to a runout. Each strength of the other is taken from its like with a guard
bit set above it, and the guard is used up just where the other is the stronger.
"""

import sys
from array import array
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from math import comb

from .cards import DECK, RANKS, SUITS, five_card_strength
from .ranges import Weights

GUARD = 0x8000


def equity(holding: str, against: Weights, board: Sequence[str]) -> float:
    """
    >>> from fractions import Fraction
    >>> round(44 * equity("AhKh", {"QsQd": Fraction(1)}, ["Jh", "7h", "2c", "3d"]))
    15
    """
    rivals = [rival for rival in against if are_apart(holding, rival)]
    shares = runouts(tuple(board)).shares(holding, rivals)
    weights = [float(against[rival]) for rival in rivals]
    return sum(w * share for w, share in zip(weights, shares, strict=True)) / sum(weights)


def are_apart(first: str, second: str) -> bool:
    cards = second[:2], second[2:]
    return first[:2] not in cards and first[2:] not in cards


class Runouts:
    """Every way to finish a board."""

    def __init__(self, board: tuple[str, ...]) -> None:
        unseen = [card for card in DECK if card not in board]
        boards = [(*board, *runout) for runout in combinations(unseen, 5 - len(board))]
        self._ranks = ["".join(sorted(card[0] for card in cards)) for cards in boards]
        self._with = {c: [at for at, cards in enumerate(boards) if c in cards] for c in unseen}
        # The boards on which a suit can make a flush, each with its ranks of that suit.
        self._flushes = {
            suit: [
                (at, ranks)
                for at, cards in enumerate(boards)
                if len(ranks := _in_suit(cards, suit)) >= 3
            ]
            for suit in SUITS
        }
        self._played = comb(48 - len(board), 5 - len(board))
        self._guards = _side_by_side(array("H", [GUARD] * len(boards)))
        self._strengths, self._unsuited = cache(self._packed), cache(self._without_suits)

    def shares(self, holding: str, rivals: Sequence[str]) -> list[float]:
        """The holding's share of the pot against each rival; nothing if they share a card."""
        ours, ours_guarded = self._strengths(holding)
        shares = []
        for rival in rivals:
            theirs, theirs_guarded = self._strengths(rival)
            not_lost = ((ours_guarded - theirs) & self._guards).bit_count()
            not_won = ((theirs_guarded - ours) & self._guards).bit_count()
            shares.append((1 + (not_lost - not_won) / self._played) / 2 * are_apart(holding, rival))
        return shares

    def _packed(self, holding: str) -> tuple[int, int]:
        """Bare, and guarded. On a runout that it blocks, a holding neither wins nor loses."""
        cards, row = (holding[:2], holding[2:]), array("H", self._unsuited(holding[::2]))
        for suit in SUITS:
            own = _in_suit(cards, suit)
            for at, ranks in self._flushes[suit]:
                # Seven cards that hold a flush hold no full house and no quads.
                if len(ranks + own) >= 5:
                    row[at] = rank_strength(ranks + own, is_flush=True)
        highest = array("H", row)
        for at in self._with[cards[0]] + self._with[cards[1]]:
            row[at], highest[at] = 0, GUARD - 1
        return _side_by_side(row), _side_by_side(highest) | self._guards

    def _without_suits(self, own: str) -> list[int]:
        return [rank_strength(ranks + own, is_flush=False) for ranks in self._ranks]


runouts = lru_cache(maxsize=4)(Runouts)


def _side_by_side(numbers: "array[int]") -> int:
    return int.from_bytes(numbers, sys.byteorder)


def _in_suit(cards: Sequence[str], suit: str) -> str:
    return "".join(card[0] for card in cards if card[1] == suit)


@cache
def rank_strength(ranks: str, is_flush: bool) -> int:
    """The place of the best five among all hands, from 1 up."""
    if (ordered := "".join(sorted(ranks))) != ranks:
        return rank_strength(ordered, is_flush)
    if len(ranks) == 5:
        return _places().get((ranks, is_flush), 0)  # no hand holds a card twice
    return max(rank_strength(ranks[:at] + ranks[at + 1 :], is_flush) for at in range(len(ranks)))


@cache
def _places() -> dict[tuple[str, bool], int]:
    plain = [five for five in combinations_with_replacement(sorted(RANKS), 5) if five[0] != five[4]]
    hands = [("".join(five), False) for five in plain]
    hands += [("".join(five), True) for five in combinations(sorted(RANKS), 5)]

    def cards(ranks: str, is_flush: bool) -> list[str]:
        return [rank + SUITS[0 if is_flush else at % 4] for at, rank in enumerate(ranks)]

    hands.sort(key=lambda hand: five_card_strength(cards(*hand)))
    return {hand: place for place, hand in enumerate(hands, start=1)}
