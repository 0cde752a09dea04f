"""Prize equity (ICM) by counting whom each player outlasts.

In the Malmuth-Harville model, a player finishes ahead of everyone in a group of rivals with
chance stack ÷ (stack + their stacks). Inclusion and exclusion turns those chances into that of
beating exactly so many rivals, which is a finishing place.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import comb


def place_chances(stacks: Sequence[Fraction], player: int) -> list[Fraction]:
    """One player's chance of first place, of second, and so on.

    >>> [str(c) for c in place_chances([Fraction(5), Fraction(3), Fraction(2)], 0)]
    ['1/2', '19/56', '9/56']
    """
    own, busted = stacks[player], list(stacks).count(Fraction(0))
    if not own:
        return [Fraction(0)] * (len(stacks) - busted) + [Fraction(1, busted)] * busted
    rivals = [stack for other, stack in enumerate(stacks) if other != player and stack]
    sizes = range(len(rivals) + 1)
    ahead_of = [sum(own / (own + sum(group)) for group in combinations(rivals, n)) for n in sizes]
    beats_exactly = [
        Fraction(sum((-1) ** (n - beaten) * comb(n, beaten) * ahead_of[n] for n in sizes[beaten:]))
        for beaten in sizes
    ]
    return beats_exactly[::-1] + [Fraction(0)] * busted


def prize_equity(stacks: Sequence[Fraction], payouts: Sequence[Fraction], player: int) -> Fraction:
    """What one player wins on average."""
    places = zip(place_chances(stacks, player), payouts, strict=False)
    return sum((chance * prize for chance, prize in places), Fraction(0))
