"""The equity of one range against another as an exact fraction, on any street.

Before the flop there are too many boards to visit. So they are first counted by their ranks, as if
no flush could come. Then each suit's boards that do make a flush put that count right.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from math import comb, lcm, prod

from .cards import RANKS, SUITS
from .ranges import Weights, without
from .runouts import are_apart, rank_strength, runouts


def exact_equity(ours: Weights, theirs: Weights, board: Sequence[str]) -> Fraction:
    """
    >>> one = Fraction(1)
    >>> str(exact_equity({"AhKh": one}, {"QsQd": one}, ["Jh", "7h", "2c", "3d"]))
    '15/44'
    """
    ours, theirs = without(ours, board), without(theirs, board)
    boards = comb(48 - len(board), 5 - len(board))
    unit = lcm(*(weight.denominator for weight in theirs.values()))
    whole = {rival: int(weight * unit) for rival, weight in theirs.items()}
    halves = met = Fraction(0)
    for holding, weight in ours.items():
        rivals = [rival for rival in whole if are_apart(holding, rival)]
        if board:
            # A share is a whole number of half pots over the boards, so it rounds back to that.
            shares = runouts(tuple(board)).shares(holding, rivals)
            won = [round(2 * boards * share) for share in shares]
        else:
            won = [boards + _lead(holding, rival) for rival in rivals]
        halves += weight * sum(whole[rival] * n for rival, n in zip(rivals, won, strict=True))
        met += weight * sum(whole[rival] for rival in rivals)
    return halves / (2 * boards * met)


def _lead(ours: str, theirs: str) -> int:
    """The boards that a holding wins, less those that it loses."""
    flushes = (_by_flushes(*_parted(ours, suit), *_parted(theirs, suit)) for suit in SUITS)
    return _by_ranks(ours[::2], theirs[::2]) + sum(flushes)


def _parted(holding: str, suit: str) -> tuple[str, str]:
    """Its ranks in this suit, and its others."""
    cards = list(zip(holding[::2], holding[1::2], strict=True))
    return "".join(r for r, s in cards if s == suit), "".join(r for r, s in cards if s != suit)


@cache
def _by_ranks(ours: str, theirs: str) -> int:
    mine, his = _strengths(ours), _strengths(theirs)
    deals = _deals(5, 4, "".join(sorted(ours + theirs)))
    return sum(ways * _sign(mine[board], his[board]) for board, ways in deals)


@cache
def _by_flushes(our_suited: str, our_rest: str, their_suited: str, their_rest: str) -> int:
    """What one suit's flushes change."""
    mine, his = _strengths(our_suited + our_rest), _strengths(their_suited + their_rest)
    left = [rank for rank in RANKS if rank not in our_suited + their_suited]
    change = 0
    for size in range(5 - max(len(our_suited), len(their_suited)), 6):
        others = _deals(5 - size, 3, "".join(sorted(our_rest + their_rest)))
        for suited in map("".join, combinations(left, size)):
            ours, theirs, base = (
                _flush(suited + our_suited),
                _flush(suited + their_suited),
                _code(suited),
            )
            for rest, ways in others:
                a, b = mine[base + rest], his[base + rest]
                change += ways * (_sign(max(a, ours), max(b, theirs)) - _sign(a, b))
    return change


@lru_cache(maxsize=256)
def _deals(size: int, copies: int, held: str) -> list[tuple[int, int]]:
    """Each set of ranks, and the ways to deal it from so many suits less the cards held."""
    deals = (
        (code, prod(comb(copies - held.count(rank), n) for rank, n in counts.items()))
        for code, counts in _rank_sets(size).items()
    )
    return [(code, ways) for code, ways in deals if ways]


@cache
def _rank_sets(size: int) -> dict[int, Counter[str]]:
    return {
        _code("".join(ranks)): Counter(ranks)
        for ranks in combinations_with_replacement(RANKS, size)
    }


@cache
def _strengths(own: str) -> dict[int, int]:
    """By the board's ranks, with no flush."""
    boards = _rank_sets(5).items()
    return {code: rank_strength("".join(ranks.elements()) + own, False) for code, ranks in boards}


def _flush(ranks: str) -> int:
    return rank_strength(ranks, True) if len(ranks) >= 5 else 0


@cache
def _code(ranks: str) -> int:
    """A number for a set of ranks, such that two sets' numbers add."""
    return sum(1 << 3 * RANKS.index(rank) for rank in ranks)


def _sign(ours: int, theirs: int) -> int:
    return (ours > theirs) - (ours < theirs)
