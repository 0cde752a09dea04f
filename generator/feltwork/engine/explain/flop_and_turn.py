"""Why a combo plays a flop or a turn as it does. It speaks of the action that it takes most."""

from ...table.state import CALL, FOLD
from ..postflop.decision import Decision
from ..postflop.grounds import RuleCodes, rule_if
from ..postflop.wager_range import WagerRange
from .numbers import compared, percent
from .phrases import AIR, STRONG, earns, fold_odds, for_balance, main_action, when_called
from .reason import Reason, Role


def flop_or_turn_reason(decision: Decision, combo: int) -> Reason:
    action = main_action(decision, combo)
    share = float(decision.strategy[action][combo])
    if action.is_wager:
        role, words = _wager(decision, decision.wagers[action], combo)
    elif decision.faced:
        role, words = _call_or_fold(decision, combo, calls=action == CALL)
    else:
        role, words = _check(decision, decision.taken[0], combo)
    return Reason(role, words, _rules(decision, combo), share)


def _wager(decision: Decision, wager: WagerRange, combo: int) -> tuple[Role, str]:
    situation, appraisal = decision.situation, wager.appraisal
    equity, gain = _equity(decision, combo), earns(decision, wager, combo)
    if appraisal.is_strong[combo]:
        role = Role.VALUE_RAISE if decision.faced else Role.VALUE
        return role, f"{when_called(wager, combo)}, and {gain}"
    if not appraisal.can_bluff[combo]:
        called, folds = when_called(wager, combo, short=True), percent(appraisal.folds[combo])
        denial = f"he folds {folds}, which then cannot outdraw it"
        return Role.PROTECTION, f"{equity} and {called}, but {denial}; it {gain}"
    words = f"{equity}, and {fold_odds(wager, combo)}"
    if round(appraisal.gain[combo], 2) < 0:
        words += f"; it {gain}, the price of getting value hands paid"
    if situation.hero_draws[combo]:
        return Role.SEMI_BLUFF, words
    return Role.BLUFF_RAISE if decision.faced else Role.BLUFF, words


def _check(decision: Decision, wager: WagerRange, combo: int) -> tuple[Role, str]:
    situation, appraisal = decision.situation, wager.appraisal
    equity, a_bet = situation.against_villain.equity[combo], earns(decision, wager, combo)
    if equity >= STRONG:
        words = f"{_equity(decision, combo)}, but a checking range needs strong hands too"
        return Role.SLOW_PLAY, f"{words}; a bet {a_bet}"
    if not appraisal.can_bluff[combo]:
        called = when_called(wager, combo, short=True)
        return Role.CHECK, f"{_equity(decision, combo)} and {called}; a bet {a_bet}"
    words = f"{_equity(decision, combo)}, and {fold_odds(wager, combo)}"
    if situation.profiles[situation.villain].range == "loose":
        words += "; a loose player is not bluffed"
    elif round(appraisal.gain[combo], 2) > 0:
        words += "; other bluffs go first"
    elif situation.hero_draws[combo]:
        words += "; it sees the next card more cheaply by checking"
    return Role.GIVE_UP if equity < AIR else Role.CHECK, words


def _call_or_fold(decision: Decision, combo: int, calls: bool) -> tuple[Role, str]:
    situation, ev = decision.situation, decision.passive_ev[combo]
    equity = situation.against_villain.equity[combo]
    price = decision.faced.appraisal.terms.price if decision.faced else 0.0
    words = f"{_equity(decision, combo)} where the price is {percent(price)}"
    if situation.plays_on(situation.state.top_bet) and percent(equity) != percent(price):
        if equity > price and round(ev, 2) < 0:
            words += ", but later bets push it off much of that"
        elif equity < price and round(ev, 2) > 0:
            words += ", but it wins more on later streets"
    words += f"; a call {compared(ev, 'a fold')}"
    if (habit := situation.profiles[situation.hero].range) and calls != (ev > 0):
        words += f"; a {habit} player continues with his best {percent(decision.defence)}"
    elif decision.grounds.balances(-ev if calls else ev):
        words += for_balance(calls)
    if not calls:
        return Role.FOLD, words
    best = max(decision.taken, key=lambda wager: wager.appraisal.ev[combo], default=None)
    if best and equity >= STRONG and not decision.strategy[FOLD][combo]:
        return Role.SLOW_PLAY, f"{words}, and a raise {earns(decision, best, combo)}"
    return Role.DRAW if situation.hero_draws[combo] else Role.CALL, words


def _equity(decision: Decision, combo: int) -> str:
    situation = decision.situation
    words = f"has {percent(situation.against_villain.equity[combo])} equity at showdown"
    if situation.hero_draws[combo]:
        words += f" (it is ahead now against {percent(situation.hero_now.equity[combo])})"
    return words


def _rules(decision: Decision, combo: int) -> RuleCodes:
    situation = decision.situation
    return (
        "P1",
        *rule_if(situation.hero_draws[combo], "P7"),
        *rule_if(any(profile.traits for profile in situation.profiles), "R3"),
        *decision.grounds.flop_or_turn_rules(combo),
    )
