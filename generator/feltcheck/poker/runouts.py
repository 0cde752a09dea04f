"""A holding's equity against a range with cards still to come, over every runout."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from math import comb, nan
from operator import gt

from .cards import DECK, RANKS, SUITS, strength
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
        self._boards = []
        for runout in combinations(unseen, 5 - len(board)):
            cards = (*board, *runout)
            suited = ["".join(card[0] for card in cards if card[1] == suit) for suit in SUITS]
            longest = max(suited, key=len)
            ranks = "".join(sorted(card[0] for card in cards))
            self._boards.append((runout, ranks, SUITS[suited.index(longest)], longest))
        self._known: dict[str, list[float]] = {}

    def strengths(self, holding: str) -> list[float]:
        if holding not in self._known:
            cards, row = (holding[:2], holding[2:]), []
            own = {suit: "".join(c[0] for c in cards if c[1] == suit) for suit in SUITS}
            for runout, ranks, suit, suited in self._boards:
                if cards[0] in runout or cards[1] in runout:
                    row.append(nan)
                elif len(flush := suited + own[suit]) >= 5:
                    # Seven cards that hold a flush hold no full house and no quads.
                    row.append(_strength(flush, is_flush=True))
                else:
                    row.append(_strength(ranks + holding[::2], is_flush=False))
            self._known[holding] = row
        return self._known[holding]


_table = lru_cache(maxsize=4)(_Table)


@cache
def _strength(ranks: str, is_flush: bool) -> float:
    if (ordered := "".join(sorted(ranks, key=RANKS.index))) != ranks:
        return _strength(ordered, is_flush)
    cards = [rank + SUITS[0 if is_flush else at % 4] for at, rank in enumerate(ranks)]
    return float(sum(part * 15 ** (5 - place) for place, part in enumerate(strength(cards))))
