"""Why a combo plays a river as it does. It speaks of the action that it takes most."""

from dataclasses import replace

from ...table.state import CALL
from ..postflop.decision import Decision, call_edge
from ..postflop.grounds import rule_if
from ..postflop.wager_range import WagerRange
from .numbers import compared, percent
from .phrases import (
    AIR,
    STRONG,
    earns,
    fold_odds,
    for_balance,
    main_action,
    showdown_value,
    when_called,
)
from .reason import Reason, Role

# Blockers are mentioned when they move a chance by this much.
_TELLING = 0.03


def river_reason(decision: Decision, combo: int) -> Reason:
    action = main_action(decision, combo)
    if action.is_wager:
        wager = decision.wagers[action]
        reason = (_bluff if wager.bluffs[combo] else _value)(decision, wager, combo)
    elif decision.faced:
        reason = _call_or_fold(decision, combo, calls=action == CALL)
    else:
        reason = _check(decision, decision.taken[0], combo)
    return replace(reason, share=float(decision.strategy[action][combo]))


def _value(decision: Decision, wager: WagerRange, combo: int) -> Reason:
    rules = (*decision.grounds.wager_rules(wager), "P16" if decision.faced else "P12")
    words = f"{when_called(wager, combo)}, and {earns(decision, wager, combo)}"
    if wager.thin_value[combo]:
        words += "; it goes in so that the range can carry more bluffs"
        return Reason(Role.THIN_VALUE, words, (*rules, "P11"))
    if not wager.appraisal.is_strong[combo]:
        return Reason(Role.THIN_VALUE, f"{showdown_value(decision, combo)}; it {words}", rules)
    if not round(wager.appraisal.gain[combo], 2):
        words += "; it has nothing to lose by asking"
    if not decision.faced:
        return Reason(Role.VALUE, words, rules)
    largest = decision.taken[-1].appraisal
    if round(largest.ev[combo] - wager.appraisal.ev[combo], 2) > 0:
        more = "little more" if largest.is_strong[combo] else "more only as a bluff"
        words += f"; all-in earns {more}"
    return Reason(Role.VALUE_RAISE, words, rules)


def _bluff(decision: Decision, wager: WagerRange, combo: int) -> Reason:
    situation, appraisal = decision.situation, wager.appraisal
    words = f"{showdown_value(decision, combo)}, and {fold_odds(wager, combo)}"
    if appraisal.extra_folds[combo] >= _TELLING:
        words += ", helped by its blockers"
    if not appraisal.can_bluff[combo]:
        words += "; few worse hands would call, so it counts on the folds"
    if round(appraisal.gain[combo], 2) < 0:
        words += f"; it {earns(decision, wager, combo)}, the price of getting value hands paid"
    elif wager.shares[combo] < 1:
        words += "; the value hands carry no more bluffs than that"
    rules = (
        *decision.grounds.wager_rules(wager),
        "P16" if decision.faced else "P11",
        *rule_if(situation.profiles[situation.hero].aggression, "R3"),
    )
    role = Role.BLUFF_RAISE if decision.faced else Role.BLUFF
    return Reason(role, words, rules)


def _check(decision: Decision, wager: WagerRange, combo: int) -> Reason:
    situation, appraisal = decision.situation, wager.appraisal
    rules, method = decision.grounds.wager_rules(wager), decision.grounds.method
    equity, gain = situation.against_villain.equity[combo], round(appraisal.gain[combo], 2)
    a_bet_earns = f"a bet {earns(decision, wager, combo)}"
    verdict = f", so {a_bet_earns}" if gain <= 0 else f"; {a_bet_earns}"
    if appraisal.is_strong[combo]:
        words = when_called(wager, combo)
        if raised := round(appraisal.raises[combo], 2):
            words += f", but he raises {percent(appraisal.raises[combo])} of the time"
        acts_last = situation.state.acts_after(situation.hero, situation.villain)
        if method.slow_plays and equity >= STRONG and not acts_last:
            words += f"; a checking range needs strong hands too, and {a_bet_earns}"
            return Reason(Role.SLOW_PLAY, words, rules)
        return Reason(Role.CHECK, words + verdict, rules + (method.raised_rules if raised else ()))

    role = Role.GIVE_UP if equity < AIR else Role.CHECK
    if appraisal.can_bluff[combo] and (equity < AIR or gain >= 0):
        words = f"{showdown_value(decision, combo)}, and {fold_odds(wager, combo)}"
        if situation.profiles[situation.villain].range == "loose":
            words += "; a loose player is not bluffed"
        elif not decision.takes(wager.action):
            words += "; the range has no value bet to carry a bluff"
        elif appraisal.folds[combo] > appraisal.break_even[combo] - 0.01:
            words += "; the value bets carry no more bluffs, and other hands go first"
        elif appraisal.extra_folds[combo] <= -_TELLING:
            words += "; its cards block the hands that would fold"
        return Reason(role, words, (*rules, "P11"))
    words = f"has {percent(equity)} equity at showdown and {when_called(wager, combo, short=True)}"
    if gain > 0 and method.bluffs_only_weak_hands:
        words += f"; {a_bet_earns}, but only as a bluff, and medium hands do not bluff"
        return Reason(role, words, (*rules, "P11"))
    return Reason(role, words + verdict, rules)


def _call_or_fold(decision: Decision, combo: int, calls: bool) -> Reason:
    situation = decision.situation
    hero, villain = (situation.profiles[seat] for seat in (situation.hero, situation.villain))
    ev = decision.passive_ev[combo]
    equity = situation.against_villain.equity[combo]
    needed = min(equity - call_edge(situation, decision.passive_ev)[combo], 1.0)
    catches_bluffs = decision.beats_only_bluffs[combo] and equity >= AIR
    words = f"has {percent(equity)} equity and needs {percent(needed)}"
    rules = ("P1", decision.grounds.method.call_rule, *rule_if(villain.aggression, "R3"))

    against_its_ev = calls != (ev > 0) and round(ev, 2) != 0
    if against_its_ev or not round(ev, 2) or percent(equity) == percent(needed):
        words += f", so a call {compared(ev, 'a fold')}"
    if against_its_ev and hero.range:
        words += f"; a {hero.range} player continues with his best {percent(decision.defence)}"
        rules = ("R3",)
    elif against_its_ev:
        words += for_balance(calls)
    elif catches_bluffs and decision.extra_bluffs[combo] * (1 if calls else -1) >= _TELLING:
        words += f"; its cards block {'his value hands' if calls else 'his bluffs'}"

    words += _why_no_raise(decision, combo)
    if not calls:
        return Reason(Role.FOLD, words, rules)
    if catches_bluffs:
        return Reason(Role.BLUFF_CATCH, f"beats only bluffs, {words}", rules)
    return Reason(Role.CALL, words, (*rules, *rule_if(equity == 1, "P4")))


def _why_no_raise(decision: Decision, combo: int) -> str:
    """Said of a hand that might have been expected to raise."""
    situation = decision.situation
    best = max(decision.taken, key=lambda wager: wager.appraisal.ev[combo], default=None)
    if best and round(best.appraisal.gain[combo], 2) > 0 and not best.shares[combo]:
        loose = situation.profiles[situation.villain].range == "loose"
        limit = "a loose player is not bluffed" if loose else "other hands fill that role"
        if not loose and not decision.takes(best.action):
            limit = "no value hand takes that size"
        return f"; a raise {earns(decision, best, combo)}, but as a bluff, and {limit}"
    if best and situation.against_villain.equity[combo] >= STRONG:
        return f"; a raise {earns(decision, best, combo)}"
    return ""
