"""Bounties, in exact fractions: who is paid for a knockout, and the two models of their worth.

Bounty power turns money into chips at one rate. The proportional model adds to a stack's ICM value
the cash that it has won, and its share of the chips times the bounties that are left.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ..formats.errors import InputError
from .exact import Amounts

Knockout = Literal["regular", "progressive", "mystery"]
BountyModel = Literal["proportional", "power"]

KNOCKOUT_RULES = {
    "regular": "A knockout pays the whole bounty.",
    "progressive": "A knockout pays half of the bounty, and adds half to the winner's own.",
    "mystery": "Each mystery bounty counts as the mean of those left.",
}
MODEL_RULES = {
    "proportional": "By the proportional model, a stack is worth its ICM value, any cash that it "
    "has won, and its share of the chips times the bounties left.",
    "power": "By the model of bounty power, every chip is worth an equal part of all the prizes "
    "and bounties left, and any cash won comes on top.",
}


@dataclass(frozen=True)
class Bounties:
    """What is on each player's head."""

    heads: tuple[Fraction, ...]
    knockout: Knockout

    @property
    def pool(self) -> Fraction:
        return sum(self.heads, Fraction())

    def cash(self, player: int) -> Fraction:
        """What knocking a player out pays at once. The rest goes on the winner's own head."""
        return self.heads[player] / (2 if self.knockout == "progressive" else 1)

    def power(self, stacks: Amounts, payouts: Amounts) -> Fraction:
        """The chips that one unit of money is worth.

        >>> bounties_on([50, 30, 20], [10, 10, 20]).power([50, 30, 20], [50, 30, 20])
        Fraction(5, 7)
        """
        return sum(stacks) / (self.pool + sum(payouts[: sum(map(bool, stacks))]))

    def worth(self, stacks: Amounts, busts: Sequence[tuple[int, int]] = ()) -> list[Fraction]:
        """What the proportional model adds to each ICM value, after (winner, loser) knockouts.

        >>> bounties = bounties_on([50, 30, 20], [10, 10, 20], "progressive")
        >>> [int(money) for money in bounties.worth([70, 30, 0], [(0, 2)])]
        [31, 9, 0]
        """
        won = [Fraction()] * len(stacks)
        for winner, loser in busts:
            won[winner] += self.cash(loser)
        per_chip = (self.pool - sum(won)) / sum(stacks)
        return [cash + stack * per_chip for cash, stack in zip(won, stacks, strict=True)]


def bounties_on(stacks: Amounts, listed: Amounts, knockout: Knockout = "regular") -> Bounties:
    """From one bounty for each player or one for all, or from the mystery bounties left.

    >>> [int(head) for head in bounties_on([5, 3, 2], [100, 10, 10], "mystery").heads]
    [40, 40, 40]
    """
    for position, amount in enumerate(listed, start=1):
        if amount < 0:
            raise InputError(f"entry {position} is negative", "bounties")
    if not any(listed):
        raise InputError("are all 0; leave them out if there are none", "bounties")
    if len(listed) == 1 or knockout == "mystery":
        mean = Fraction(sum(listed), len(listed))
        return Bounties(tuple(mean * bool(stack) for stack in stacks), knockout)
    if len(listed) != len(stacks):
        cause = f"lists {len(listed):,} for {len(stacks):,} players; give one each, or one for all"
        raise InputError(cause, "bounties")
    for player, (stack, head) in enumerate(zip(stacks, listed, strict=True), start=1):
        if head and not stack:
            cause = f"player {player} has no chips, so his bounty has been won; make it 0"
            raise InputError(cause, "bounties")
    return Bounties(tuple(map(Fraction, listed)), knockout)


def needed_by_power(call: Fraction, pot: Fraction, cash: Fraction, power: Fraction) -> Fraction:
    """The equity that a call needs, if winning the final `pot` also pays a `cash` bounty.

    >>> needed_by_power(Fraction(12), Fraction("27.5"), Fraction(50), Fraction("0.191"))
    Fraction(80, 247)
    """
    return call / (pot + cash * power)
