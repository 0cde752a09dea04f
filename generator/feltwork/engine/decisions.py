"""What the player to act does with each combo."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..table.state import CALL, CHECK, FOLD, Action
from .conventions import bets_whole_range, checks_to_aggressor
from .futures import passive_ev
from .plans import Plan, choose_hands, plan_wager, with_shares
from .shares import ALL, NONE, TINY, Flags, Floats, Ranking, mean, total
from .situation import Situation
from .sizes import offered_wagers
from .weighing import Place


@dataclass(frozen=True)
class Decision:
    """A strategy, with the working that the reasons quote."""

    situation: Situation
    strategy: Mapping[Action, Floats]  # each combo's shares, which add up to 1
    plans: Mapping[Action, Plan]  # for every size on offer, taken or not
    passive_ev: Floats  # of a check or a call
    faced: Plan | None = None  # the villain's bet or raise, as the hero reads it
    painted: Flags = field(default_factory=lambda: NONE > 0)  # R4: the combos that the user changed
    place: Place | None = None  # B1: where it lies in the weighing that it comes from

    @cached_property
    def ev(self) -> dict[Action, Floats]:
        """P1: each combo's EV for each option, in big blinds from this decision."""
        passive = self.passive_ev
        quiet = {FOLD: NONE, CALL: passive} if self.faced else {CHECK: passive}
        return quiet | {action: plan.appraisal.ev for action, plan in self.plans.items()}

    @cached_property
    def taken(self) -> list[Plan]:
        """The plans of the strategy: the one size of bet, or each size of raise."""
        return [self.plans[action] for action in self.strategy if action.is_wager]

    @cached_property
    def beats_only_bluffs(self) -> Flags:
        """The combos that beat next to none of the hands that the villain bets for value."""
        value = self.faced.value + self.faced.carriers if self.faced else NONE
        against_value = self.situation.against_villain.part(value)
        return (against_value.equity < 0.02) & (against_value.met > 0)

    @cached_property
    def extra_bluffs(self) -> Floats:
        """How much likelier each combo's cards make it that the villain is bluffing."""
        bluffs = self.situation.against_villain.part(self.faced.bluffs if self.faced else NONE).met
        return bluffs - mean(bluffs, self.situation.hero_deals)

    @cached_property
    def defence(self) -> float:
        """The share of the range that does not fold."""
        return 1 - mean(self.strategy.get(FOLD, NONE), self.situation.ranges[self.situation.hero])

    def repainted(self, strategy: Mapping[Action, Floats]) -> Decision:
        """R4: this decision with the user's strategy, which may hold any legal actions."""
        actions = {*strategy, *self.strategy}
        changes = [abs(strategy.get(a, NONE) - self.strategy.get(a, NONE)) for a in actions]
        painted = (np.max(changes, axis=0) > TINY) & (self.situation.hero_deals > 0)
        if not painted.any():
            return self
        ordered = sorted(actions, key=lambda action: (action != FOLD, action.to))
        shares = {action: strategy.get(action, NONE) for action in ordered}
        plans = dict(self.plans)
        for action in (action for action in ordered if action.is_wager):
            weighed = plans.get(action) or plan_wager(self.situation, action)
            plans[action] = with_shares(weighed.appraisal, shares[action])
        plans = dict(sorted(plans.items(), key=lambda entry: entry[0].to))
        return replace(self, strategy=shares, plans=plans, painted=self.painted | painted)

    def takes(self, action: Action) -> bool:
        """Whether any hand of the range does."""
        return bool((self.strategy.get(action, NONE) * self.situation.hero_deals).any())


def decide_by_rules(situation: Situation, faced: Plan | None = None) -> Decision:
    """The hero's strategy. `faced` is the bet or raise before him, if there is one."""
    plans = {
        action: plan_wager(situation, action)
        for action in offered_wagers(situation.state, situation.rules)
    }
    return _answer(situation, plans, faced) if faced else _open(situation, plans)


def _open(situation: Situation, plans: dict[Action, Plan]) -> Decision:
    if checks_to_aggressor(situation):
        return Decision(situation, {CHECK: ALL}, plans, passive_ev(situation))
    if bets_whole_range(situation):
        small = with_shares(next(iter(plans.values())).appraisal, ALL)
        strategy = {CHECK: NONE, small.action: ALL}
        return Decision(situation, strategy, plans | {small.action: small}, passive_ev(situation))
    best = _best(situation, plans)
    strategy = {CHECK: 1 - best.shares, best.action: best.shares}
    return Decision(situation, strategy, plans, passive_ev(situation))


def _best(situation: Situation, plans: dict[Action, Plan]) -> Plan:
    """P12: the size that earns most. Of equals, the one that most hands take, then the smallest."""
    return max(
        plans.values(),
        key=lambda plan: (
            round(plan.earnings / situation.pot_bb, 5),
            round(mean(plan.shares, situation.hero_deals), 5),
        ),
    )


def _answer(situation: Situation, plans: dict[Action, Plan], faced: Plan) -> Decision:
    raises = _raises(situation, plans)
    quiet = np.maximum(1 - sum((plan.shares for plan in raises.values()), NONE), 0.0)
    continues = _continues(situation, faced)
    strategy = {FOLD: quiet * (1 - continues), CALL: quiet * continues}
    strategy |= {action: plan.shares for action, plan in raises.items()}
    return Decision(situation, strategy, raises, passive_ev(situation), faced)


def _continues(situation: Situation, faced: Plan) -> Floats:
    """Calling against folding: by EV (P1), or by habit as often as R3 asks."""
    edge = call_edge(situation, passive_ev(situation))
    before = faced.appraisal.terms.situation
    share = total(faced.appraisal.answer.continues * before.villain_deals)
    # Strength holds up whatever he bets, and the edge counts the blockers to what he should bet.
    best = Ranking(before.against_hero.equity + edge).top(before.villain_deals, share)
    if not situation.profiles[situation.hero].range:
        best = np.where(abs(edge) > TINY, edge > 0, best)
    return np.maximum(best, situation.hero_now.unbeaten & (passive_ev(situation) >= 0))


def call_edge(situation: Situation, call_ev: Floats) -> Floats:
    """How far each combo's equity lies above what it needs to call."""
    showdown = situation.payoff(situation.hero, situation.state.top_bet)
    return call_ev / max(showdown.win - showdown.lose, TINY)


def _raises(situation: Situation, plans: dict[Action, Plan]) -> dict[Action, Plan]:
    """P16: strong hands go all-in only where that earns clearly more. Each size has its bluffs."""
    if len(plans) < 2:
        return plans
    usual, all_in = (plan.appraisal for plan in plans.values())
    clearly_more = all_in.ev > usual.ev + situation.rules.almost_all_in * situation.pot_bb
    jams = all_in.is_strong & (clearly_more | ~usual.is_strong | (usual.gain <= -TINY))
    first = choose_hands(usual, free=ALL * ~jams)
    second = choose_hands(all_in, free=(1 - first.shares) * (jams | ~all_in.is_strong))
    return {plan.action: plan for plan in (first, second)}
