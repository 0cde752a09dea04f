"""Where the preset `classic` chooses its bets, calls and folds, on every street."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ....table.state import CALL, CHECK, FOLD, Action
from ...shares import ALL, NONE, TINY, Floats, Ranking, mean, total
from ..appraisal import Appraisal
from ..conventions import bets_whole_range, checks_to_aggressor
from ..decision import Decision, call_edge
from ..situation import Situation
from ..sizes import offered_wagers
from ..wager_range import WagerRange, with_shares
from .assumptions import RuleAssumptions
from .grounds import RuleGrounds
from .model import RuleModel
from .wagers import appraise_wager, choose_hands

_Wagers = dict[Action, WagerRange]
_Chosen = tuple[dict[Action, Floats], _Wagers]  # a strategy, and the hands of each size


@dataclass(frozen=True)
class RulePolicy:
    """A `Policy` that takes each decision alone, so it carries nothing along the line."""

    assumptions: RuleAssumptions

    def decide(self, situation: Situation, faced: WagerRange | None) -> Decision:
        model = RuleModel(situation, self.assumptions)
        wagers = {
            action: choose_hands(appraise_wager(model, action), self.assumptions)
            for action in offered_wagers(situation.state, situation.assumptions)
        }
        strategy, wagers = (
            _defend(model, wagers, faced) if faced else _check_or_bet(situation, wagers)
        )
        return Decision(self, situation, strategy, wagers, model.passive_ev, faced)

    def after(self, action: Action) -> RulePolicy:
        return self

    def afresh(self) -> RulePolicy:
        return self

    def appraise(self, situation: Situation, action: Action) -> Appraisal:
        return appraise_wager(RuleModel(situation, self.assumptions), action)

    def read_unexpected(self, decision: Decision, action: Action) -> tuple[WagerRange, RulePolicy]:
        return choose_hands(decision.appraisal(action), self.assumptions), self

    def grounds(self, decision: Decision) -> RuleGrounds:
        return RuleGrounds(decision, RuleModel(decision.situation, self.assumptions))


def _check_or_bet(situation: Situation, bets: _Wagers) -> _Chosen:
    if checks_to_aggressor(situation):
        return {CHECK: ALL}, bets
    if bets_whole_range(situation):
        small = with_shares(next(iter(bets.values())).appraisal, ALL)
        return {CHECK: NONE, small.action: ALL}, bets | {small.action: small}
    best = _best_size(situation, bets)
    return {CHECK: 1 - best.shares, best.action: best.shares}, bets


def _best_size(situation: Situation, bets: _Wagers) -> WagerRange:
    """P12: the size that earns most. Of equals, the one that most hands take, then the smallest."""
    return max(
        bets.values(),
        key=lambda bet: (
            round(bet.earnings / situation.pot_bb, 5),
            round(mean(bet.shares, situation.hero_deals), 5),
        ),
    )


def _defend(model: RuleModel, wagers: _Wagers, faced: WagerRange) -> _Chosen:
    raises = _raises(model, wagers)
    passive = np.maximum(1 - sum((wager.shares for wager in raises.values()), NONE), 0.0)
    continues = _continues(model, faced)
    strategy = {FOLD: passive * (1 - continues), CALL: passive * continues}
    return strategy | {action: wager.shares for action, wager in raises.items()}, raises


def _continues(model: RuleModel, faced: WagerRange) -> Floats:
    """Calling against folding: by EV (P1), or by habit as often as R3 asks."""
    situation, before = model.situation, faced.appraisal.terms.situation
    edge = call_edge(situation, model.passive_ev)
    share = total(faced.appraisal.response.continues * before.villain_deals)
    # Strength holds up whatever he bets, and the edge counts the blockers to what he should bet.
    best = Ranking(before.against_hero.equity + edge).top(before.villain_deals, share)
    if not situation.profiles[situation.hero].range:
        best = np.where(abs(edge) > TINY, edge > 0, best)
    return np.maximum(best, situation.hero_now.unbeaten & (model.passive_ev >= 0))


def _raises(model: RuleModel, wagers: _Wagers) -> _Wagers:
    """P16: strong hands go all-in only where that earns clearly more. Each size has its bluffs."""
    if len(wagers) < 2:
        return wagers
    assumptions = model.assumptions
    usual, all_in = (wager.appraisal for wager in wagers.values())
    clearly_more = all_in.ev > usual.ev + assumptions.almost_all_in * model.situation.pot_bb
    jams = all_in.is_strong & (clearly_more | ~usual.is_strong | (usual.gain <= -TINY))
    first = choose_hands(usual, assumptions, free=ALL * ~jams)
    second = choose_hands(all_in, assumptions, free=(1 - first.shares) * (jams | ~all_in.is_strong))
    return {wager.action: wager for wager in (first, second)}
