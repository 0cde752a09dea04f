"""P1: what one bet or raise earns each combo, against the response that a policy expects."""

from dataclasses import dataclass
from functools import cached_property

from ..shares import ALL, TINY, Flags, Floats, mean, ratio
from .terms import Terms


@dataclass(frozen=True)
class Response:
    """For each of the villain's combos, how often it continues, and how often as a raise."""

    continues: Floats
    raises: Floats
    rules: tuple[str, ...] = ()  # the codes of any rules that shaped it at this size only


@dataclass(frozen=True)
class Appraisal:
    """A wager against one response, for each of the hero's combos."""

    terms: Terms
    response: Response
    ev: Floats
    gain: Floats  # over checking, or over the better of calling and folding
    folds: Floats  # how often the villain folds
    raises: Floats
    called_equity: Floats  # against the hands that continue

    @cached_property
    def is_strong(self) -> Flags:
        """The combos that would bet for value, if at all."""
        return self.called_equity > 0.5 + TINY

    @cached_property
    def can_bluff(self) -> Flags:
        """P11: the combos with too little showdown value to need a check."""
        situation = self.terms.situation
        weak = situation.against_villain.equity <= situation.assumptions.bluff_equity + TINY
        return weak & ~self.is_strong

    @cached_property
    def extra_folds(self) -> Floats:
        """How much likelier each combo's cards make it that the villain folds."""
        return self.folds - mean(self.folds, self.terms.situation.hero_deals)

    @cached_property
    def break_even(self) -> Floats:
        """How often the villain must fold for the wager to gain nothing."""
        pot = self.terms.uncalled.win - self.terms.situation.fold_worth
        lost = self.terms.swing * ALL
        per_fold = ratio(pot - self.ev, 1 - self.folds - TINY, otherwise=lost)
        return self.folds - ratio(self.gain, per_fold)
