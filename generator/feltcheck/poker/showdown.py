"""River showdowns between two ranges, by comparing every pair of holdings."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from math import lcm
from typing import NamedTuple

from .cards import Strength, strength
from .ranges import Weights


class Tally(NamedTuple):
    """The weight of the opposing holdings that one holding beats, ties with and loses to."""

    wins: Fraction
    ties: Fraction
    losses: Fraction

    @property
    def met(self) -> Fraction:
        return self.wins + self.ties + self.losses

    @property
    def won(self) -> Fraction:
        """Equity is this over `met`."""
        return self.wins + self.ties / 2


def strengths(holdings: Iterable[str], board: Sequence[str]) -> dict[str, Strength]:
    """The strength of each holding on this board."""
    return {holding: _strength(holding, tuple(board)) for holding in holdings}


@cache
def _strength(holding: str, board: tuple[str, ...]) -> Strength:
    return strength([holding[:2], holding[2:], *board])


def showdowns(holdings: Iterable[str], against: Weights, board: Sequence[str]) -> dict[str, Tally]:
    """Each holding against a range. It does not meet a holding with which it shares a card.

    >>> from .ranges import read_range
    >>> kings = showdowns(["KhKd"], read_range("AA:0.25,QQ"), ["2c", "3d", "7h", "8s", "Jc"])
    >>> [str(weight) for weight in kings["KhKd"]]
    ['6', '0', '3/2']
    """
    # Whole numbers over one denominator: a million additions of fractions would take seconds.
    unit = lcm(*(weight.denominator for weight in against.values()))
    rivals = [
        ({holding[:2], holding[2:]}, theirs, int(against[holding] * unit))
        for holding, theirs in strengths(against, board).items()
    ]
    tallies = {}
    for holding, ours in strengths(holdings, board).items():
        counts, first, second = [0, 0, 0], holding[:2], holding[2:]
        for cards, theirs, weight in rivals:
            if first not in cards and second not in cards:
                counts[0 if ours > theirs else 1 if ours == theirs else 2] += weight
        tallies[holding] = Tally(*(Fraction(count, unit) for count in counts))
    return tallies


def range_equity(ours: Weights, theirs: Weights, board: Sequence[str]) -> Fraction:
    """The first range's share of the pot. Each deal counts by the product of its two weights."""
    tallies = showdowns(ours, theirs, board)
    won = sum((ours[holding] * tallies[holding].won for holding in ours), Fraction(0))
    met = sum((ours[holding] * tallies[holding].met for holding in ours), Fraction(0))
    if not met:
        raise ValueError("the two ranges cannot be dealt together")
    return won / met
