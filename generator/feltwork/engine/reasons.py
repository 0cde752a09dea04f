"""Why a combo plays as it does, in a coach's words.

Each sentence is chosen by the numbers that it quotes, so that the two cannot disagree.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum

from ..table.state import CALL
from .decisions import Decision, bets_whole_range, call_edge, checks_to_aggressor
from .plans import Plan
from .shares import TINY
from .wording import compared, percent

# Equities: below the first a hand has no showdown value, and above the last it is strong.
_AIR, _WEAK, _STRONG = 0.1, 0.25, 0.75
# Blockers are mentioned when they move a chance by this much.
_TELLING = 0.03


class Role(Enum):
    """What a combo is for."""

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
    PAINTED = "Your choice"


@dataclass(frozen=True)
class Reason:
    role: Role
    words: str
    rules: tuple[str, ...]
    share: float = 1.0  # how often the combo takes that role

    def __str__(self) -> str:
        often = ""
        if self.share < 1:
            often = f" {percent(min(max(self.share, 0.01), 0.99))} of the time"
        return f"{self.role.value}{often}: {self.words} ({', '.join(self.rules)})."


def explain(decision: Decision, combo: int) -> Reason:
    """The reason for one of the hero's combos."""
    situation = decision.situation
    rival = situation.state.names[situation.villain]
    if decision.painted[combo]:
        return Reason(Role.PAINTED, "you set how this hand plays", ("R4",))
    if bets_whole_range(situation):
        return Reason(Role.VALUE, "the limper bets his whole range small", ("P15",))
    if checks_to_aggressor(situation):
        return Reason(Role.CHECK, f"{rival} has the initiative, so every hand checks", ("P17",))
    plan = max(decision.taken, key=lambda plan: plan.shares[combo], default=None)
    if plan and plan.bluffs[combo]:
        reason = _bluff(decision, plan, combo)
    elif plan and plan.shares[combo]:
        reason = _value(decision, plan, combo)
    elif decision.faced:
        reason = _call_or_fold(decision, combo)
    else:
        reason = _check(decision, decision.taken[0], combo)
    return replace(reason, rules=_in_order([*reason.rules, *_if(situation.stakes.in_prizes, "I4")]))


def _value(decision: Decision, plan: Plan, combo: int) -> Reason:
    rules = (*_betting_rules(decision, plan), "P16" if decision.faced else "P12")
    share = float(plan.shares[combo])
    words = f"{_when_called(plan, combo)}, and {_earns(decision, plan, combo)}"
    if plan.carriers[combo]:
        words += "; it goes in so that the range can carry more bluffs"
        return Reason(Role.THIN_VALUE, words, (*rules, "P11"), share)
    if decision.traps[combo]:
        words = (
            f"{_when_called(plan, combo)}, but checks {percent(1 - share)} of the time, since he "
            f"would bet {percent(decision.lure)} of his range if no strong hand ever checked"
        )
        return Reason(Role.TRAP, words, (*rules, "B3"))
    if not round(plan.appraisal.gain[combo], 2):
        words += "; it has nothing to lose by asking"
    if not decision.faced:
        return Reason(Role.VALUE, words, rules, share)
    largest = decision.taken[-1].appraisal
    if round(largest.ev[combo] - plan.appraisal.ev[combo], 2) > 0:
        more = "little more" if largest.is_strong[combo] else "more only as a bluff"
        words += f"; all-in earns {more}"
    return Reason(Role.VALUE_RAISE, words, rules, share)


def _bluff(decision: Decision, plan: Plan, combo: int) -> Reason:
    situation, appraisal = decision.situation, plan.appraisal
    words = f"{_showdown_value(decision, combo)}, and {_fold_odds(plan, combo)}"
    if appraisal.extra_folds[combo] >= _TELLING:
        words += ", helped by its blockers"
    if round(appraisal.gain[combo], 2) < 0:
        words += f"; it {_earns(decision, plan, combo)}, the price of getting value hands paid"
    elif plan.shares[combo] < 1:
        words += "; the value hands carry no more bluffs than that"
    rules = (
        *_betting_rules(decision, plan),
        "P16" if decision.faced else "P11",
        *_if(situation.rules.bluffs_by_ev and not decision.faced, "B5"),
        *_if(situation.profiles[situation.hero].aggression, "R3"),
    )
    role = Role.BLUFF_RAISE if decision.faced else Role.BLUFF
    return Reason(role, words, rules, float(plan.shares[combo]))


def _check(decision: Decision, plan: Plan, combo: int) -> Reason:
    situation, appraisal = decision.situation, plan.appraisal
    rules = _betting_rules(decision, plan)
    equity, gain = situation.against_villain.equity[combo], round(appraisal.gain[combo], 2)
    a_bet_earns = f"a bet {_earns(decision, plan, combo)}"
    if appraisal.is_strong[combo]:
        words = _when_called(plan, combo)
        if raised := round(appraisal.raises[combo], 2):
            words += f", but he raises {percent(appraisal.raises[combo])} of the time"
        return Reason(Role.CHECK, f"{words}, so {a_bet_earns}", (*rules, *_if(raised, "P5")))

    role = Role.GIVE_UP if equity < _AIR else Role.CHECK
    if appraisal.can_bluff[combo] and (equity < _AIR or gain >= 0):
        words = f"{_showdown_value(decision, combo)}, and {_fold_odds(plan, combo)}"
        if situation.profiles[situation.villain].range == "loose":
            words += "; a loose player is not bluffed"
        elif not decision.takes(plan.action):
            words += "; the range has no value bet to carry a bluff"
        elif appraisal.folds[combo] > appraisal.break_even[combo] - 0.01:
            words += "; the value bets carry no more bluffs, and other hands go first"
        elif appraisal.extra_folds[combo] <= -_TELLING:
            words += "; its cards block the hands that would fold"
        return Reason(role, words, (*rules, "P11"))
    words = f"has {percent(equity)} equity at showdown and {_when_called(plan, combo, short=True)}"
    if gain > 0:
        words += f"; {a_bet_earns}, but only as a bluff, and medium hands do not bluff"
        return Reason(role, words, (*rules, "P11"))
    return Reason(role, f"{words}, so {a_bet_earns}", rules)


def _call_or_fold(decision: Decision, combo: int) -> Reason:
    situation = decision.situation
    hero, villain = (situation.profiles[seat] for seat in (situation.hero, situation.villain))
    calls, ev = float(decision.strategy[CALL][combo]), decision.passive_ev[combo]
    equity = situation.against_villain.equity[combo]
    needed = min(equity - call_edge(situation, decision.passive_ev)[combo], 1.0)
    catches_bluffs = decision.beats_only_bluffs[combo] and equity >= _AIR
    words = f"has {percent(equity)} equity and needs {percent(needed)}"
    rules = ("P1", "P8", *_if(villain.aggression, "R3"))

    against_its_ev = 0 < calls < 1 or (calls != (ev > 0) and round(ev, 2) != 0)
    if against_its_ev or percent(equity) == percent(needed):
        words += f", so a call {compared(ev, 'a fold')}"
    if against_its_ev and hero.range:
        words += f"; a {hero.range} player continues with his best {percent(decision.defence)}"
        rules = ("P3", "R3")
    elif against_its_ev:
        side = "at the edge of" if 0 < calls < 1 else "among" if calls else "not among"
        words += f"; it is {side} the best hands, which must call or any bluff would profit"
        rules = (*rules, "P3", *_if(situation.rules.close_below, "B2"))
    elif catches_bluffs and decision.extra_bluffs[combo] * (1 if calls else -1) >= _TELLING:
        words += f"; its cards block {'his value hands' if calls else 'his bluffs'}"

    words += _why_no_raise(decision, combo)
    if not calls:
        return Reason(Role.FOLD, words, rules)
    if catches_bluffs:
        return Reason(Role.BLUFF_CATCH, f"beats only bluffs, {words}", rules, calls)
    return Reason(Role.CALL, words, (*rules, *_if(equity == 1, "P4")), calls)


def _why_no_raise(decision: Decision, combo: int) -> str:
    """Said of a hand that might have been expected to raise."""
    situation = decision.situation
    best = max(decision.taken, key=lambda plan: plan.appraisal.ev[combo], default=None)
    if best and round(best.appraisal.gain[combo], 2) > 0:
        loose = situation.profiles[situation.villain].range == "loose"
        limit = "a loose player is not bluffed" if loose else "other hands fill that role"
        if not loose and not decision.takes(best.action):
            limit = "no value hand takes that size"
        return f"; a raise {_earns(decision, best, combo)}, but as a bluff, and {limit}"
    if best and situation.against_villain.equity[combo] >= _STRONG:
        return f"; a raise {_earns(decision, best, combo)}"
    return ""


def _betting_rules(decision: Decision, plan: Plan) -> tuple[str, ...]:
    """Those behind the answer that a bet or raise expects."""
    situation = decision.situation
    return (
        "P1",
        "P3",
        *_if(plan.appraisal.answer.has_a_floor, "P4"),
        *_if(situation.profiles[situation.villain].range, "R3"),
    )


def _if(condition: object, rule: str) -> tuple[str, ...]:
    return (rule,) if condition else ()


def _in_order(rules: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(rules), key=lambda rule: ("PRIB".index(rule[0]), int(rule[1:]))))


def _earns(decision: Decision, plan: Plan, combo: int) -> str:
    calling = decision.passive_ev[combo] > 0
    instead = "a check" if not decision.faced else "a call" if calling else "a fold"
    return compared(plan.appraisal.gain[combo], instead)


def _when_called(plan: Plan, combo: int, short: bool = False) -> str:
    if plan.appraisal.folds[combo] > 1 - 1000 * TINY:
        return "would never be called"
    equity = percent(plan.appraisal.called_equity[combo])
    return f"{equity} when called" if short else f"has {equity} equity when called"


def _showdown_value(decision: Decision, combo: int) -> str:
    equity = decision.situation.against_villain.equity[combo]
    if round(equity, 2) == 0:
        return "no showdown value"
    return f"{'only ' if equity < _WEAK else ''}{percent(equity)} equity at showdown"


def _fold_odds(plan: Plan, combo: int) -> str:
    folds, break_even = plan.appraisal.folds[combo], plan.appraisal.break_even[combo]
    if percent(folds) == percent(break_even):
        return f"he folds {percent(folds)}, which about breaks even"
    if not 0 < break_even < 1:
        return f"he folds {percent(folds)}"
    return f"he folds {percent(folds)} where {percent(break_even)} breaks even"
