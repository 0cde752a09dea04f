"""One size of bet or raise, weighed: what it earns each combo (P1), and which take it (P11)."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..table.state import Action
from .answers import Answer, Terms, expected_answer
from .futures import called_worth, onward, passive_ev
from .profiles import BALANCED, Profile
from .shares import ALL, NONE, TINY, Flags, Floats, Ranking, mean, ratio, total
from .situation import Situation

# With less equity than this when called, a river bet is a bluff, however good the hand.
_THINNEST_VALUE = 0.25


@dataclass(frozen=True)
class Appraisal:
    """A wager against one answer, for each of the hero's combos."""

    terms: Terms
    answer: Answer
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
        weak = situation.against_villain.equity <= situation.rules.bluff_equity + TINY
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


@dataclass(frozen=True)
class Plan:
    """The hands that make a wager, as shares of each combo."""

    appraisal: Appraisal
    value: Floats
    carriers: Floats  # strong hands that gain too little, and join to carry the bluffs
    bluffs: Floats

    @cached_property
    def action(self) -> Action:
        return self.appraisal.terms.action

    @cached_property
    def shares(self) -> Floats:
        return self.value + self.carriers + self.bluffs

    @cached_property
    def earnings(self) -> float:
        """P12: what it gains on average, over the hero's whole range."""
        return mean(self.shares * self.appraisal.gain, self.appraisal.terms.situation.hero_deals)


def plan_wager(situation: Situation, action: Action, free: Floats = ALL) -> Plan:
    """Weigh one size. `free` is the share of each combo that may take it."""
    terms, rules = Terms(situation, action), situation.rules
    share = terms.minimum_defence * terms.defence
    factor = situation.profiles[situation.villain].defence(rules)
    return choose_hands(_appraise(terms, expected_answer(terms, share, factor)), free)


def choose_hands(appraisal: Appraisal, free: Floats = ALL) -> Plan:
    """The value hands and bluffs of a wager, between the two players as they are."""
    situation = appraisal.terms.situation
    hero, villain = (situation.profiles[seat] for seat in (situation.hero, situation.villain))
    return _choose(appraisal, free, hero, villain)


def with_shares(appraisal: Appraisal, shares: Floats) -> Plan:
    """A wager whose hands are given. A medium hand is a bluff only if no call can suit it."""
    weak = appraisal.can_bluff
    if appraisal.terms.situation.on_river:
        weak = weak | (appraisal.called_equity < _THINNEST_VALUE)
    return Plan(appraisal, shares * ~weak, NONE, shares * weak)


def as_a_surprise(plan: Plan) -> Plan:
    """B3: a wager that no hand wants is read as the best few, with their bluffs."""
    situation = plan.appraisal.terms.situation
    strength, deals = situation.against_villain.ranking, situation.hero_deals
    amount = situation.rules.surprise_share
    value = strength.top(deals, amount)
    bluffs = strength.bottom(
        deals * (1 - value), amount * _bluffs_per_value(plan.appraisal, BALANCED)
    )
    return replace(plan, value=value, carriers=NONE, bluffs=bluffs * (1 - value))


def _appraise(terms: Terms, answer: Answer) -> Appraisal:
    situation = terms.situation
    called = situation.against_villain.part(answer.continues - answer.raises)
    worth = called_worth(situation, called, terms.action.to)
    won, raises = called.win + called.tie / 2, NONE
    if terms.reraise:
        raised = situation.against_villain.part(answer.raises)
        raises = raised.met
        calling = onward(situation, raised, terms.reraise.action.to)
        worth = worth + np.maximum(calling, raises * terms.called.lose)
        won = won + raised.win + raised.tie / 2
    continues = called.met + raises
    folds = np.maximum(1 - continues, 0.0)
    ev = worth + folds * terms.uncalled.win - situation.fold_worth
    gain = ev - np.maximum(passive_ev(situation), 0.0)
    called_equity = ratio(won, continues, otherwise=situation.against_villain.equity)
    return Appraisal(terms, answer, ev, gain, folds, raises, called_equity)


def _choose(appraisal: Appraisal, free: Floats, hero: Profile, villain: Profile) -> Plan:
    situation = appraisal.terms.situation
    rules, deals, pot = situation.rules, situation.hero_deals, situation.pot_bb
    strength, gain = situation.against_villain.ranking, appraisal.gain / pot
    # A strong hand bets even where no call is expected: it has nothing to lose by asking.
    value = free * (appraisal.is_strong & (gain > -TINY))
    if villain.range == "loose":
        return Plan(appraisal, value, NONE, NONE)

    per_value = _bluffs_per_value(appraisal, hero)
    candidates = free * (appraisal.can_bluff & (gain >= -rules.bluff_cost))
    profitable = candidates * (gain > TINY)
    lacking = total(profitable * deals) / per_value - total(value * deals)
    spare = (free - value) * (appraisal.is_strong & (gain >= -rules.carry_cost))
    carriers = spare * strength.top(spare * deals, lacking)

    wanted = per_value * total((value + carriers) * deals)
    if hero.air(rules) < 1:
        # Where a balanced player runs out of bluffs, a passive one still has fewer.
        wanted = min(wanted, hero.air(rules) * total(candidates * deals))
    bluffs = candidates * _bluffing_order(appraisal).bottom(candidates * deals, wanted)
    if villain.range == "tight":
        bluffs = np.maximum(bluffs, profitable * min(hero.air(rules), 1.0))
    return Plan(appraisal, value, carriers, bluffs)


def _bluffing_order(appraisal: Appraisal) -> Ranking:
    """P11, P16: draws go first, the best of them before the others, and then the weakest hands."""
    situation = appraisal.terms.situation
    equity = situation.against_villain.equity
    # A raise bluffs with the hands that it costs least, which counts blockers.
    score = -appraisal.gain / situation.pot_bb if situation.state.top_bet else equity
    return Ranking(np.where(situation.hero_draws, score.min() - 1 - equity, score))


def _bluffs_per_value(appraisal: Appraisal, hero: Profile) -> float:
    share, rules = appraisal.terms.bluff_share, appraisal.terms.situation.rules
    return max(share / (1 - share) * hero.air(rules), TINY)
