"""River equity between two ranges, by comparing every pair of holdings."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm

from .cards import Strength, strength
from .ranges import Weights


def strengths(holdings: Iterable[str], board: Sequence[str]) -> dict[str, Strength]:
    """The strength of each holding on this board."""
    return {holding: strength([holding[:2], holding[2:], *board]) for holding in holdings}


def showdowns(
    holdings: Iterable[str], against: Weights, board: Sequence[str]
) -> dict[str, tuple[Fraction, Fraction]]:
    """For each holding: the weight that it beats, ties counting half, and the weight that it meets.

    It does not meet a holding with which it shares a card. Equity is the first over the second.

    >>> from .ranges import read_range
    >>> showdowns(["KhKd"], read_range("AA:0.25,QQ"), ["2c", "3d", "7h", "8s", "Jc"])
    {'KhKd': (Fraction(6, 1), Fraction(15, 2))}
    """
    # Whole numbers over one denominator: a million additions of fractions would take seconds.
    unit = lcm(*(weight.denominator for weight in against.values()))
    rivals = [
        ({holding[:2], holding[2:]}, theirs, int(against[holding] * unit))
        for holding, theirs in strengths(against, board).items()
    ]
    result = {}
    for holding, ours in strengths(holdings, board).items():
        halves_won = met = 0
        for cards, theirs, weight in rivals:
            if holding[:2] not in cards and holding[2:] not in cards:
                met += weight
                halves_won += 2 * weight if ours > theirs else weight if ours == theirs else 0
        result[holding] = (Fraction(halves_won, 2 * unit), Fraction(met, unit))
    return result


def range_equity(ours: Weights, theirs: Weights, board: Sequence[str]) -> Fraction:
    """The first range's share of the pot. Each deal counts by the product of its two weights."""
    results = showdowns(ours, theirs, board)
    won = sum((ours[holding] * results[holding][0] for holding in ours), Fraction(0))
    met = sum((ours[holding] * results[holding][1] for holding in ours), Fraction(0))
    if not met:
        raise ValueError("the two ranges cannot be dealt together")
    return won / met
