"""The engine's decision: by the plain rules, or from a weighing of the street (B1)."""

import numpy as np

from ..table.state import CALL, FOLD, Action
from .answers import Answer, Terms
from .decisions import Decision, decide_by_rules
from .futures import passive_ev
from .plans import Appraisal, Plan, with_shares
from .shares import NONE, TINY, Floats, mean, ratio
from .situation import Situation
from .weighing import Place, weigh

# A share is a whole number of these parts.
_STEPS = 200
_HALVINGS = 20


def decide(situation: Situation, faced: Plan | None = None, place: Place | None = None) -> Decision:
    """`faced` is the bet or raise before the hero, and `place` where the line has led."""
    if not situation.rules.hand_kinds:
        return decide_by_rules(situation, faced)
    place = place or weigh(situation)
    quiet = _quiet_ev(place, situation)
    weighed = {a: _appraise(place, situation, a, quiet) for a in place.actions if a.is_wager}
    shares, passive = dict(place.strategy), situation.state.passive
    if faced:
        calls = _best_calls(situation, shares[FOLD], shares[CALL], quiet)
        shares |= {FOLD: np.maximum(shares[FOLD] + shares[CALL] - calls, 0.0), CALL: calls}
    # What the rules forbid a combo, it checks or calls with instead.
    barred = {FOLD: situation.hero_now.unbeaten & (quiet > 0)} if faced else {}
    if situation.profiles[situation.villain].range == "loose":
        barred |= {action: appraisal.can_bluff for action, appraisal in weighed.items()}
    for action, combos in barred.items():
        moved = shares[action] * combos
        gives_up = moved * (quiet < 0) if faced else NONE
        shares[action], shares[passive] = shares[action] - moved, shares[passive] + moved - gives_up
        shares |= {FOLD: shares[FOLD] + gives_up} if faced else {}
    strategy = _in_steps(shares)
    if not faced and weighed:
        size = max(weighed, key=lambda action: mean(strategy[action], situation.hero_deals))
        strategy = {a: s for a, s in strategy.items() if a == size or not a.is_wager}
    plans = {a: with_shares(appraisal, strategy.get(a, NONE)) for a, appraisal in weighed.items()}
    return Decision(situation, strategy, plans, quiet, faced, place=place)


def _best_calls(situation: Situation, folds: Floats, calls: Floats, ev: Floats) -> Floats:
    """B5: as much of the range calls, but a combo that is far on the wrong side changes over.

    Calling with every combo whose EV is above 0 would let a bettor choose his bluffs to suit.
    """
    margins = ev / (situation.rules.clear_error * situation.pot_bb)

    def above(cut: float) -> Floats:
        lead = margins - cut
        shares: Floats = calls * (lead + 2).clip(0, 1) + folds * (lead - 1).clip(0, 1)
        return shares

    deals = situation.hero_deals
    wanted, low, high = mean(calls, deals) + TINY, margins.min() - 2, margins.max() + 2
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if mean(above(middle), deals) > wanted else (low, middle)
    return above(high)


def _quiet_ev(place: Place, situation: Situation) -> Floats:
    state = situation.state
    if state.to_call and not situation.plays_on(state.top_bet):
        return passive_ev(situation)
    return place.worth[state.passive] - situation.fold_worth


def _appraise(place: Place, situation: Situation, action: Action, quiet: Floats) -> Appraisal:
    reply = place.after(action)
    answers = reply.strategy if reply else {}
    raising = sum((shares for a, shares in answers.items() if a.is_wager), NONE)
    answer = Answer(np.minimum(raising + answers.get(CALL, NONE), 1.0), raising, has_a_floor=False)
    opposition = situation.against_villain
    continuing = opposition.part(answer.continues)
    ev = place.worth[action] - situation.fold_worth
    return Appraisal(
        Terms(situation, action),
        answer,
        ev,
        gain=ev - (np.maximum(quiet, 0.0) if situation.state.to_call else quiet),
        folds=np.maximum(1 - continuing.met, 0.0),
        raises=opposition.part(raising).met if raising.any() else NONE,
        called_equity=ratio(continuing.equity * continuing.met, continuing.met, opposition.equity),
    )


def _in_steps(shares: dict[Action, Floats]) -> dict[Action, Floats]:
    running = np.cumsum(list(shares.values()), axis=0)
    running[-1] += running[-1] == 0
    steps = np.diff(np.rint(running / running[-1] * _STEPS), axis=0, prepend=0.0)
    return dict(zip(shares, steps / _STEPS, strict=True))
