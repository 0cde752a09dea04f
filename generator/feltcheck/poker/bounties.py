"""Bounties: what is on each head, and a stack's worth by each of the two models."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..audit import Audit
from ..reading import number
from .prizes import prize_equity


@dataclass(frozen=True)
class Hunt:
    heads: list[Fraction]
    is_progressive: bool
    power: Fraction  # chips for a unit of money, before the hand

    @property
    def pool(self) -> Fraction:
        return sum(self.heads, Fraction(0))

    def cash(self, player: int) -> Fraction:
        return self.heads[player] / 2 if self.is_progressive else self.heads[player]

    def worth(
        self,
        model: str,
        stacks: Sequence[Fraction],
        payouts: Sequence[Fraction],
        player: int,
        busts: Sequence[tuple[int, int]] = (),
    ) -> Fraction:
        """In money, after these (winner, loser) knockouts. Each moves a bounty, head by head.

        >>> hunt = Hunt([Fraction(10), Fraction(10), Fraction(20)], False, Fraction(5, 7))
        >>> str(hunt.worth("proportional", [Fraction(s) for s in (50, 30, 20)], [50, 30, 20], 0))
        '1635/28'
        """
        heads, won = list(self.heads), Fraction(0)
        for winner, loser in busts:
            heads[winner] += heads[loser] - self.cash(loser)
            heads[loser] = Fraction(0)
            won += self.cash(loser) * (winner == player)
        if model == "power":
            return stacks[player] / self.power + won
        return (
            prize_equity(stacks, payouts, player) + won + sum(heads) * stacks[player] / sum(stacks)
        )


def expect_hunt(
    audit: Audit,
    inputs: dict[str, Any],
    stacks: Sequence[Fraction],
    payouts: Sequence[Fraction],
    model: str | None = None,
) -> Hunt | None:
    """The fixture's bounties, which the record must hold. Players not listed have the mean."""
    listed = [number(bounty) for bounty in inputs.get("bounties", ())]
    if not listed:
        if "results.hunt" in audit.values:  # which no record of format 1 has
            audit.expect("results.hunt", None)
        return None
    knockout, mean = inputs.get("knockout", "regular"), sum(listed) / Fraction(len(listed))
    heads = [] if knockout == "mystery" else listed
    heads = heads + [mean] * (len(stacks) - len(heads))
    power = sum(stacks) / Fraction(sum(heads) + sum(payouts[: len(stacks)]))
    hunt = Hunt(heads, knockout == "progressive", power)
    facts = {"knockout": knockout, "model": model, "heads": heads, "pool": hunt.pool}
    audit.expect("results.hunt", facts | {"power": power})
    audit.recomputed("the bounties, moved head by head, and each stack's worth with them")
    return hunt
