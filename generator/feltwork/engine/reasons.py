"""Why a combo plays as it does, in a coach's words.

Each sentence is chosen by the numbers that it quotes, so that the two cannot disagree.
"""

from dataclasses import dataclass
from enum import Enum

from ..table.state import CALL, FOLD
from .decisions import Decision, checks_to_aggressor
from .plans import Plan
from .shares import TINY
from .wording import compared, percent

# A hand with less equity has no showdown value, and one with more might have raised.
_AIR, _STRONG = 0.1, 0.75


class Role(Enum):
    """What a combo is for, the most aggressive first."""

    VALUE = "Value bet"
    VALUE_RAISE = "Value raise"
    THIN_VALUE = "Thin value"
    TRAP = "Bet or trap"
    BLUFF = "Bluff"
    BLUFF_RAISE = "Bluff raise"
    CALL = "Call"
    BLUFF_CATCH = "Bluff-catch"
    CHECK = "Check"
    GIVE_UP = "Give up"
    FOLD = "Fold"


@dataclass(frozen=True)
class Reason:
    role: Role
    words: str
    rules: tuple[str, ...]
    share: float = 1.0  # how often the combo takes that role

    def __str__(self) -> str:
        how_often = f" {percent(self.share)} of the time" if self.share < 1 else ""
        return f"{self.role.value}{how_often}: {self.words} ({', '.join(self.rules)})."


def explain(decision: Decision, combo: int) -> Reason:
    """The reason for one of the hero's combos."""
    situation = decision.situation
    plan = max(decision.taken, key=lambda plan: plan.shares[combo], default=None)
    if checks_to_aggressor(situation):
        rival = situation.state.names[situation.villain]
        return Reason(Role.CHECK, f"{rival} has the initiative, so every hand checks", ("P17",))
    if plan and plan.shares[combo]:
        reason = _wager(decision, plan, combo)
    elif decision.faced:
        reason = _call_or_fold(decision, decision.faced, combo)
    else:
        reason = _check(decision, decision.taken[0], combo)
    rules = {*reason.rules, *["I4"] * situation.stakes.in_prizes}
    return Reason(reason.role, reason.words, _in_order(rules), reason.share)


def _in_order(rules: set[str]) -> tuple[str, ...]:
    return tuple(sorted(rules, key=lambda rule: ("PRIB".index(rule[0]), int(rule[1:]))))


def _wager(decision: Decision, plan: Plan, combo: int) -> Reason:
    situation, appraisal = decision.situation, plan.appraisal
    hero, villain = (situation.profiles[seat] for seat in (situation.hero, situation.villain))
    rules = ["P1", "P3", "P16" if decision.faced else "P12", *["R3"] * bool(villain.range)]
    share, earns = float(plan.shares[combo]), _earns(decision, plan, combo)
    if plan.bluffs[combo]:
        words = f"{_showdown_value(decision, combo)}, and {_fold_odds(plan, combo)}"
        if round(appraisal.gain[combo], 2) < 0:
            words += f"; it {earns}, which is the price of getting the value hands paid"
        elif share < 1:
            words += "; the value hands carry no more bluffs than that"
        rules += ["P11", *["R3"] * bool(hero.aggression)]
        return Reason(Role.BLUFF_RAISE if decision.faced else Role.BLUFF, words, (*rules,), share)
    words = f"{_when_called(plan, combo)}, and {earns}"
    if plan.carriers[combo]:
        words += "; it goes in so that the range can carry more bluffs"
        return Reason(Role.THIN_VALUE, words, (*rules, "P11"), share)
    if decision.traps[combo]:
        words = (
            f"{_when_called(plan, combo)}, but checks {percent(1 - share)} of the time, because "
            f"he would bet {percent(decision.lure)} of his range into checks with no strong hand"
        )
        return Reason(Role.TRAP, words, (*rules, "B3"))
    largest = list(decision.plans.values())[-1]
    if decision.faced and round(largest.appraisal.ev[combo] - appraisal.ev[combo], 2) > 0:
        words += "; all-in earns little more, or only as a bluff"
    return Reason(Role.VALUE_RAISE if decision.faced else Role.VALUE, words, (*rules,), share)


def _check(decision: Decision, plan: Plan, combo: int) -> Reason:
    situation, appraisal = decision.situation, plan.appraisal
    villain = situation.profiles[situation.villain]
    rules = ("P1", "P3", *["R3"] * bool(villain.range))
    equity, gain = situation.against_villain.equity[combo], appraisal.gain[combo]
    a_bet_earns = f"a bet {_earns(decision, plan, combo)}"
    if appraisal.is_strong[combo]:
        if round(appraisal.raises[combo], 2):
            raised = f"he raises {percent(appraisal.raises[combo])} of the time"
            words = f"{_when_called(plan, combo)}, but {raised}, and {a_bet_earns}"
            return Reason(Role.CHECK, words, (*rules, "P5"))
        return Reason(Role.CHECK, f"{_when_called(plan, combo)}, and {a_bet_earns}", rules)

    role = Role.GIVE_UP if equity < _AIR else Role.CHECK
    if appraisal.can_bluff[combo] and (equity < _AIR or round(gain, 2) >= 0):
        words = f"{_showdown_value(decision, combo)}, and {_fold_odds(plan, combo)}"
        if villain.range == "loose":
            words += "; a loose player is not bluffed"
        elif appraisal.gain[combo] / situation.pot_bb > -0.02:
            words += "; the value bets carry no more bluffs"
        return Reason(role, words, (*rules, "P11"))
    words = f"has {percent(equity)} equity at showdown and {_when_called(plan, combo, verb='')}"
    if round(gain, 2) > 0:
        words += f"; {a_bet_earns}, but only as a bluff, and medium hands do not bluff"
        return Reason(role, words, (*rules, "P11"))
    never_fold = ["P4"] * appraisal.answer.has_a_floor
    return Reason(role, f"{words}, so {a_bet_earns}", (*rules, *never_fold))


def _call_or_fold(decision: Decision, faced: Plan, combo: int) -> Reason:
    situation = decision.situation
    hero, villain = (situation.profiles[seat] for seat in (situation.hero, situation.villain))
    calls, ev = float(decision.strategy[CALL][combo]), situation.passive_ev[combo]
    equity = situation.against_villain.equity[combo]
    needed = equity - situation.call_edge[combo]
    words = f"has {percent(equity)} equity and needs {percent(needed)}"
    rules = ["P1", "P8", *["R3"] * bool(villain.aggression)]

    defends = percent(decision.frequency(lambda action: action != FOLD))
    if calls != (ev > 0) and (round(ev, 2) or 0 < calls < 1):
        words += f", so a call {compared(ev, 'a fold')}"
        if hero.range:
            words += f"; a {hero.range} player continues with his best {defends}"
            rules = ["P3", "R3"]
        else:
            side = "at the edge of" if 0 < calls < 1 else "among" if calls else "not among"
            words += f"; that is close, and it is {side} the hands that keep bluffs from profiting"
            rules += ["P3", "B2"]
    elif percent(equity) == percent(needed):
        words += f", so a call {compared(ev, 'a fold')}"
    if not calls:
        return Reason(Role.FOLD, words, (*rules,))

    if decision.beats_only_bluffs[combo] and equity >= _AIR / 2:
        return Reason(Role.BLUFF_CATCH, f"loses to his value hands, {words}", (*rules,), calls)
    if decision.plans and equity >= _STRONG:
        best = max(decision.plans.values(), key=lambda plan: plan.appraisal.ev[combo])
        words += f"; a raise {_earns(decision, best, combo)}"
        if round(best.appraisal.gain[combo], 2) > 0:
            words += ", but only as a bluff"
    return Reason(Role.CALL, words, (*rules, *["P4"] * bool(equity == 1)), calls)


def _earns(decision: Decision, plan: Plan, combo: int) -> str:
    calling = decision.situation.passive_ev[combo] > 0
    instead = "a check" if not decision.faced else "a call" if calling else "a fold"
    return compared(plan.appraisal.gain[combo], instead)


def _when_called(plan: Plan, combo: int, verb: str = "has ") -> str:
    if plan.appraisal.folds[combo] > 1 - TINY:
        return "is never called"
    equity = percent(plan.appraisal.called_equity[combo])
    return f"{verb}{equity}{' equity' if verb else ''} when called"


def _showdown_value(decision: Decision, combo: int) -> str:
    equity = decision.situation.against_villain.equity[combo]
    if round(equity, 2) == 0:
        return "no showdown value"
    return f"{'only ' if equity < 0.25 else ''}{percent(equity)} equity at showdown"


def _fold_odds(plan: Plan, combo: int) -> str:
    folds, break_even = plan.appraisal.folds[combo], plan.appraisal.break_even[combo]
    if percent(folds) == percent(break_even):
        return f"he folds {percent(folds)}, which about breaks even"
    if not 0 < break_even < 1:
        return f"he folds {percent(folds)}"
    return f"he folds {percent(folds)} where {percent(break_even)} breaks even"
