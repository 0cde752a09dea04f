"""Where the preset `default` chooses its bets, calls and folds, on every street (B1, B3)."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ....table.state import CALL, FOLD, Action
from ...shares import NONE, Floats, mean, ratio
from ..appraisal import Appraisal, Response
from ..decision import Decision
from ..situation import Situation
from ..terms import Terms
from ..wager_range import WagerRange, with_shares
from .assumptions import CfrAssumptions
from .grounds import CfrGrounds
from .solution import SolvedNode
from .solving import solve_subgame

# A share is a whole number of these parts.
_STEPS = 1000


@dataclass(frozen=True)
class CfrPolicy:
    """A `Policy` that solves the rest of a street once, and follows the line down its solution."""

    assumptions: CfrAssumptions
    node: SolvedNode | None = None  # where the line has led, while the solution still holds

    def decide(self, situation: Situation, faced: WagerRange | None) -> Decision:
        node = self.node or solve_subgame(situation, self.assumptions)
        passive_ev = _passive_ev(node, situation)
        appraisals = {
            a: _appraise(node, situation, a, passive_ev) for a in node.actions if a.is_wager
        }
        strategy = _in_steps(_with_the_nuts(situation, node.strategy, passive_ev))
        if not faced and appraisals:
            size = max(appraisals, key=lambda action: mean(strategy[action], situation.hero_deals))
            strategy = {a: s for a, s in strategy.items() if a == size or not a.is_wager}
        wagers = {a: with_shares(each, strategy.get(a, NONE)) for a, each in appraisals.items()}
        return Decision(replace(self, node=node), situation, strategy, wagers, passive_ev, faced)

    def after(self, action: Action) -> CfrPolicy:
        return replace(self, node=self.node and self.node.after(action))

    def afresh(self) -> CfrPolicy:
        return replace(self, node=None)

    def appraise(self, situation: Situation, action: Action) -> Appraisal:
        node = solve_subgame(situation, self.assumptions, unplayed=action)
        return _appraise(node, situation, action, _passive_ev(node, situation))

    def read_unexpected(self, decision: Decision, action: Action) -> tuple[WagerRange, CfrPolicy]:
        situation, node = decision.situation, self.node
        if not node or decision.painted.any() or action not in node.unplayed:
            node = solve_subgame(situation, self.assumptions, unplayed=action)
        appraisal = _appraise(node, situation, action, _passive_ev(node, situation))
        return with_shares(appraisal, node.unplayed[action]), replace(self, node=node)

    def grounds(self, decision: Decision) -> CfrGrounds:
        return CfrGrounds(decision, self.assumptions, self.node.bent if self.node else {})


def _with_the_nuts(
    situation: Situation, shares: dict[Action, Floats], call_ev: Floats
) -> dict[Action, Floats]:
    """Whatever a player's habits, the nuts never fold."""
    if FOLD not in shares:
        return shares
    moved = shares[FOLD] * (situation.hero_now.unbeaten & (call_ev > 0))
    return shares | {FOLD: shares[FOLD] - moved, CALL: shares[CALL] + moved}


def _passive_ev(node: SolvedNode, situation: Situation) -> Floats:
    state = situation.state
    if state.to_call and not situation.plays_on(state.top_bet):
        return situation.showdown_ev
    return node.worth[state.passive] - situation.fold_worth


def _appraise(
    node: SolvedNode, situation: Situation, action: Action, passive_ev: Floats
) -> Appraisal:
    reply = node.after(action)
    responses = reply.strategy if reply else {}
    raising = sum((shares for a, shares in responses.items() if a.is_wager), NONE)
    response = Response(np.minimum(raising + responses.get(CALL, NONE), 1.0), raising)
    opposition = situation.against_villain
    continuing = opposition.part(response.continues)
    ev = node.worth[action] - situation.fold_worth
    return Appraisal(
        Terms(situation, action),
        response,
        ev,
        gain=ev - (np.maximum(passive_ev, 0.0) if situation.state.to_call else passive_ev),
        folds=np.maximum(1 - continuing.met, 0.0),
        raises=opposition.part(raising).met if raising.any() else NONE,
        called_equity=ratio(continuing.equity * continuing.met, continuing.met, opposition.equity),
    )


def _in_steps(shares: dict[Action, Floats]) -> dict[Action, Floats]:
    running = np.cumsum(list(shares.values()), axis=0)
    running[-1] += running[-1] == 0
    steps = np.diff(np.rint(running / running[-1] * _STEPS), axis=0, prepend=0.0)
    return dict(zip(shares, steps / _STEPS, strict=True))
