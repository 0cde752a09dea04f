"""Prize equity under the Malmuth-Harville model (ICM), in exact fractions.

The model: a player's chance of first place is his share of the chips. Each later place goes the
same way among the players who are left.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import factorial, lcm, prod

from ..formats.errors import InputError

MAX_EXACT_PLAYERS = 10

Amounts = Sequence[Fraction | int]


def icm_values(stacks: Amounts, payouts: Amounts) -> tuple[Fraction, ...]:
    """What each player wins on average. Prizes beyond the last player are paid already.

    >>> [str(value) for value in icm_values([5000, 3000, 2000], [50, 30, 20])]
    ['1075/28', '131/4', '202/7']
    """
    check_tournament(stacks, payouts)
    ways, all_ways = _count_ways(stacks)
    return tuple(
        Fraction(sum(count * prize for count, prize in zip(row, payouts, strict=False)), all_ways)
        for row in ways
    )


def place_chances(stacks: Amounts) -> list[list[Fraction]]:
    """For each player, his chance of first place, of second, and so on.

    >>> [str(chance) for chance in place_chances([5000, 3000, 2000])[0]]
    ['1/2', '19/56', '9/56']
    """
    check_tournament(stacks, [1])
    ways, all_ways = _count_ways(stacks)
    return [[Fraction(count, all_ways) for count in row] for row in ways]


def _count_ways(stacks: Amounts) -> tuple[list[list[int]], int]:
    """Each player's chance of each place, as whole numbers over one common denominator."""
    players = len(stacks)
    if players > MAX_EXACT_PLAYERS:
        cause = f"exact ICM takes at most {MAX_EXACT_PLAYERS} players, not {players}"
        raise InputError(cause, field="stacks")
    scale = lcm(*(stack.denominator for stack in stacks))
    chips = [int(stack * scale) for stack in stacks]
    # A multiple of everything that the walk below divides by, so that no division rounds.
    totals = {sum(group) for size in range(players) for group in combinations(chips, size + 1)}
    all_ways = prod(totals - {0}) * factorial(chips.count(0))

    ways = [[0] * players for _ in chips]
    # The order in which the better places went does not matter, only who is still without one.
    unplaced = {frozenset(range(players)): all_ways}
    for place in range(players):
        following: dict[frozenset[int], int] = defaultdict(int)
        for group, group_ways in unplaced.items():
            shares = {player: chips[player] for player in group}
            if not any(shares.values()):
                # Players with no chips share the last places equally.
                shares = dict.fromkeys(group, 1)
            ways_per_share = group_ways // sum(shares.values())
            for player, share in shares.items():
                ways[player][place] += ways_per_share * share
                following[group - {player}] += ways_per_share * share
        unplaced = following
    return ways, all_ways


def check_tournament(
    stacks: Sequence[Fraction | float], payouts: Sequence[Fraction | float]
) -> None:
    """Refuse stacks and prizes that the model cannot value."""
    for field, amounts in (("stacks", stacks), ("payouts", payouts)):
        for position, amount in enumerate(amounts, start=1):
            if amount < 0:
                raise InputError(f"entry {position} is negative", field=field)
    if not any(stacks):
        raise InputError("at least one player needs chips", field="stacks")
    if len(payouts) == 0:
        raise InputError("at least one prize is needed", field="payouts")
