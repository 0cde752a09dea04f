"""A holding's equity against a range with cards still to come, over every runout."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from math import comb, nan
from operator import gt

from .cards import DECK, SUITS, five_card_strength
from .ranges import Weights


def equity(holding: str, against: Weights, board: Sequence[str]) -> float:
    """
    >>> from fractions import Fraction
    >>> round(44 * equity("AhKh", {"QsQd": Fraction(1)}, ["Jh", "7h", "2c", "3d"]))
    15
    """
    table, runouts = _table(tuple(board)), comb(48 - len(board), 5 - len(board))
    ours, won, met = table.strengths(holding), 0.0, 0.0
    for rival, weight in against.items():
        if holding[:2] not in (rival[:2], rival[2:]) and holding[2:] not in (rival[:2], rival[2:]):
            theirs = table.strengths(rival)
            lead = sum(map(gt, ours, theirs)) - sum(map(gt, theirs, ours))
            won, met = won + float(weight) * (1 + lead / runouts) / 2, met + float(weight)
    return won / met


class _Table:
    """Each holding's strength on each finished board, or NaN where the two share a card."""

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
        self.strengths, self._unsuited = cache(self._strengths), cache(self._without_suits)

    def _strengths(self, holding: str) -> list[float]:
        cards, row = (holding[:2], holding[2:]), list(self._unsuited(holding[::2]))
        for suit in SUITS:
            own = _in_suit(cards, suit)
            for at, ranks in self._flushes[suit]:
                # Seven cards that hold a flush hold no full house and no quads.
                if len(ranks + own) >= 5:
                    row[at] = _strength(ranks + own, is_flush=True)
        for at in self._with[cards[0]] + self._with[cards[1]]:
            row[at] = nan
        return row

    def _without_suits(self, own: str) -> list[float]:
        return [_strength(ranks + own, is_flush=False) for ranks in self._ranks]


_table = lru_cache(maxsize=4)(_Table)


def _in_suit(cards: Sequence[str], suit: str) -> str:
    return "".join(card[0] for card in cards if card[1] == suit)


@cache
def _strength(ranks: str, is_flush: bool) -> float:
    if (ordered := "".join(sorted(ranks))) != ranks:
        return _strength(ordered, is_flush)
    if max(map(ranks.count, ranks)) > (1 if is_flush else 4):
        return nan  # a card stands twice
    if len(ranks) > 5:
        return max(_strength(ranks[:at] + ranks[at + 1 :], is_flush) for at in range(len(ranks)))
    cards = [rank + SUITS[0 if is_flush else at % 4] for at, rank in enumerate(ranks)]
    parts = enumerate(five_card_strength(cards))
    return float(sum(part * 15 ** (5 - place) for place, part in parts))
