"""What the kinds about prize money share: their limits, and bounties."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from ...formats.errors import InputError
from ...formats.records import Amount
from ...icm.bounties import (
    KNOCKOUT_RULES,
    MODEL_RULES,
    Bounties,
    BountyModel,
    Knockout,
    bounties_on,
)
from ..kind import Fixture
from ..page.tags import Ref, value_of

MAX_PLAYERS = 9
LONGEST_NAME = 20
# Python will not write a whole number of more than 4,300 digits.
MAX_FRACTION_DIGITS = 4000


@dataclass(frozen=True, kw_only=True)
class WithBounties(Fixture):
    """The keys of a fixture whose players may have bounties on their heads."""

    bounties: tuple[Amount, ...] = ()  # one for each stack or one for all; or the mystery ones left
    knockout: Knockout = "regular"

    def heads(self, stacks: Sequence[Fraction]) -> Bounties | None:
        if self.bounties:
            return bounties_on(stacks, self.bounties, self.knockout)
        if self.knockout != "regular":
            raise InputError("says how bounties are paid, so give the bounties too", "knockout")
        return None


@dataclass(frozen=True)
class Hunt:
    """The bounties, as a record holds them."""

    knockout: Knockout
    model: BountyModel | None  # None on a sheet that shows both
    heads: tuple[Fraction, ...]
    pool: Fraction
    power: Fraction  # the chips that one unit of money is worth


def hunt_of(
    bounties: Bounties,
    stacks: Sequence[Fraction],
    payouts: Sequence[Fraction],
    model: BountyModel | None = None,
) -> Hunt:
    power = bounties.power(stacks, payouts)
    return Hunt(bounties.knockout, model, bounties.heads, bounties.pool, power)


def bounty_rules(hunt: Ref) -> str:
    """How a record's bounties are paid, and valued if by one model. Nothing if it has none."""
    if not hunt:
        return ""
    model = MODEL_RULES.get(value_of(hunt.model), "")
    return f"{KNOCKOUT_RULES[value_of(hunt.knockout)]} {model}".strip()


def bounty_layout(r: Ref) -> dict[str, object]:
    return {"bounty_rules": bounty_rules(r.hunt)}


def check_table(stacks: Sequence[Fraction], payouts: Sequence[Fraction]) -> None:
    """Refuse a table that a sheet cannot hold, or at which nothing is left to play for."""
    if not 2 <= len(stacks) <= MAX_PLAYERS:
        raise InputError(f"must hold 2 to {MAX_PLAYERS} stacks, not {len(stacks)}", "stacks")
    if any(lower > higher for higher, lower in pairwise(payouts)):
        raise InputError("must run from first place down, and never rise", "payouts")
    if not payouts or (len(payouts) >= len(stacks) and payouts[0] == payouts[len(stacks) - 1]):
        raise InputError("must pay first place more than last", "payouts")


def check_length(values: Iterable[Fraction]) -> None:
    """Refuse exact results that are too long to write down."""
    if max(value.denominator for value in values) >= 10**MAX_FRACTION_DIGITS:
        cause = (
            f"give fractions of over {MAX_FRACTION_DIGITS:,} digits; round them to fewer figures"
        )
        raise InputError(cause, "stacks")
