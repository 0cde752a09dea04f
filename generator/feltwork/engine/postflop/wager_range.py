"""The hands that make one size of bet or raise: value hands and bluffs."""

from dataclasses import dataclass, replace
from functools import cached_property

from ...table.state import Action
from ..profiles import BALANCED, Profile
from ..shares import NONE, TINY, Floats, mean
from .appraisal import Appraisal
from .terms import Terms

# With less equity than this when called, a river bet is a bluff, however good the hand.
_THINNEST_VALUE = 0.25


@dataclass(frozen=True)
class WagerRange:
    """The hands that make a wager, as shares of each combo."""

    appraisal: Appraisal
    value: Floats
    thin_value: Floats  # strong hands that gain too little, and join to carry the bluffs
    bluffs: Floats

    @cached_property
    def action(self) -> Action:
        return self.appraisal.terms.action

    @cached_property
    def shares(self) -> Floats:
        return self.value + self.thin_value + self.bluffs

    @cached_property
    def earnings(self) -> float:
        """P12: what it gains on average, over the hero's whole range."""
        return mean(self.shares * self.appraisal.gain, self.appraisal.terms.situation.hero_deals)


def with_shares(appraisal: Appraisal, shares: Floats) -> WagerRange:
    """A wager whose hands are given. A medium hand is a bluff only if no call can suit it."""
    weak = appraisal.can_bluff
    if appraisal.terms.situation.on_river:
        weak = weak | (appraisal.called_equity < _THINNEST_VALUE)
    return WagerRange(appraisal, shares * ~weak, NONE, shares * weak)


def as_a_surprise(wager: WagerRange) -> WagerRange:
    """B3: a wager that no hand wants is read as the best few, with their bluffs."""
    situation = wager.appraisal.terms.situation
    strength, deals = situation.against_villain.ranking, situation.hero_deals
    amount = situation.assumptions.surprise_share
    value = strength.top(deals, amount)
    bluffs = strength.bottom(
        deals * (1 - value), amount * bluffs_per_value(wager.appraisal.terms, BALANCED)
    )
    return replace(wager, value=value, thin_value=NONE, bluffs=bluffs * (1 - value))


def bluffs_per_value(terms: Terms, hero: Profile) -> float:
    share = terms.bluff_share
    return max(share / (1 - share) * hero.air(terms.situation.assumptions), TINY)
