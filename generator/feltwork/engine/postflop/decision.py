"""What the player to act does with each combo."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ...table.state import CALL, CHECK, FOLD, Action
from ..shares import NONE, TINY, Flags, Floats, mean, ratio
from .appraisal import Appraisal
from .grounds import Grounds
from .policy import Policy
from .situation import Situation
from .wager_range import WagerRange, with_shares


@dataclass(frozen=True)
class Decision:
    """A strategy, with the working that the reasons quote."""

    policy: Policy  # that made it
    situation: Situation
    strategy: Mapping[Action, Floats]  # each combo's shares, which add up to 1
    wagers: Mapping[Action, WagerRange]  # for every size on offer, taken or not
    passive_ev: Floats  # of a check or a call
    faced: WagerRange | None = None  # the villain's bet or raise, as the hero reads it
    painted: Flags = field(default_factory=lambda: NONE > 0)  # R4: the combos that the user changed

    @cached_property
    def ev(self) -> dict[Action, Floats]:
        """P1: each combo's EV for each option, in big blinds from this decision."""
        passive = self.passive_ev
        quiet = {FOLD: NONE, CALL: passive} if self.faced else {CHECK: passive}
        return quiet | {action: wager.appraisal.ev for action, wager in self.wagers.items()}

    @cached_property
    def grounds(self) -> Grounds:
        return self.policy.grounds(self)

    @cached_property
    def taken(self) -> list[WagerRange]:
        """The wagers of the strategy: the one size of bet, or each size of raise."""
        return [self.wagers[action] for action in self.strategy if action.is_wager]

    @cached_property
    def played(self) -> list[Action]:
        """The actions of the strategy, without a bet that no hand takes."""
        weights = self.situation.ranges[self.situation.hero]
        idle = {a for a, shares in self.strategy.items() if not (shares * weights).any()}
        return [a for a in self.strategy if self.faced or not a.is_wager or a not in idle]

    @cached_property
    def beats_only_bluffs(self) -> Flags:
        """The combos that beat next to none of the hands that the villain bets for value."""
        value = self.faced.value + self.faced.thin_value if self.faced else NONE
        against_value = self.situation.against_villain.part(value)
        return (against_value.equity < 0.02) & (against_value.met > 0)

    @cached_property
    def extra_bluffs(self) -> Floats:
        """How much likelier each combo's cards make it that the villain is bluffing.

        That is beyond both what no cards would do, and what other bluff-catchers' do.
        """
        situation = self.situation
        bluffs = ratio(self.faced.bluffs, self.faced.shares) if self.faced else NONE
        met = situation.against_villain.part(bluffs).met
        unblocked = mean(bluffs, situation.ranges[situation.villain])
        usual = mean(met, situation.hero_deals * self.beats_only_bluffs)
        extra: Floats = met - met.clip(min(unblocked, usual), max(unblocked, usual))
        return extra

    @cached_property
    def defence(self) -> float:
        """The share of the range that does not fold."""
        return 1 - mean(self.strategy.get(FOLD, NONE), self.situation.ranges[self.situation.hero])

    def appraisal(self, action: Action) -> Appraisal:
        """Of any legal bet or raise."""
        wager = self.wagers.get(action)
        return wager.appraisal if wager else self.policy.appraise(self.situation, action)

    def repainted(self, strategy: Mapping[Action, Floats]) -> Decision:
        """R4: this decision with the user's strategy, which may hold any legal actions."""
        actions = {*strategy, *self.strategy}
        changes = [abs(strategy.get(a, NONE) - self.strategy.get(a, NONE)) for a in actions]
        painted = (np.max(changes, axis=0) > TINY) & (self.situation.hero_deals > 0)
        if not painted.any():
            return self
        ordered = sorted(actions, key=lambda action: (action != FOLD, action.to))
        shares = {action: strategy.get(action, NONE) for action in ordered}
        wagers = dict(self.wagers)
        for action in (action for action in ordered if action.is_wager):
            wagers[action] = with_shares(self.appraisal(action), shares[action])
        wagers = dict(sorted(wagers.items(), key=lambda entry: entry[0].to))
        return replace(self, strategy=shares, wagers=wagers, painted=self.painted | painted)

    def takes(self, action: Action) -> bool:
        """Whether any hand of the range does."""
        return bool((self.strategy.get(action, NONE) * self.situation.hero_deals).any())


def call_edge(situation: Situation, call_ev: Floats) -> Floats:
    """How far each combo's equity lies above what it needs to call."""
    showdown = situation.payoff(situation.hero, situation.state.top_bet)
    return call_ev / max(showdown.win - showdown.lose, TINY)
