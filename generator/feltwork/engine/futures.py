"""What a hand is worth when a street ends, by the plain rules (P6, P9, P13, P14)."""

from fractions import Fraction
from functools import lru_cache

import numpy as np

from ..table.setup import IP
from .shares import Floats, total
from .showdowns import Chances
from .situation import Situation


@lru_cache(maxsize=4)
def passive_ev(situation: Situation) -> Floats:
    """P1: each combo's EV if the hero checks or calls."""
    chances, bet = situation.against_villain.chances, situation.state.top_bet
    if bet:
        return onward(situation, chances, bet) - situation.fold_worth
    checked = onward(situation, chances, bet, _future_after_a_check(situation))
    return (checked - situation.fold_worth) * (1 - check_discount(situation))


def called_worth(situation: Situation, callers: Chances, bet: Fraction) -> Floats:
    """The worth of the hero's bet or raise against the hands that call it."""
    future = situation.rules.deep_bet_future if is_deep(situation, bet) else 1.0
    return onward(situation, callers, bet, future)


def onward(situation: Situation, chances: Chances, bet: Fraction, future: float = 1.0) -> Floats:
    """The hero's worth against part of a range, once the street ends with `bet` from each."""
    payoff, rules = situation.payoff(situation.hero, bet), situation.rules
    if not situation.plays_on(bet):
        return chances.worth(payoff)
    pots = rules.flop_future if situation.on_flop else rules.turn_future
    later = future * rules.future_value * min(situation.pots_behind(bet), pots)
    equity = chances.equity
    share = equity * realisation(situation) + later * np.maximum(2 * equity - 1, 0.0)
    return chances.met * (payoff.lose + share * (payoff.win - payoff.lose))


def realisation(situation: Situation) -> Floats:
    """P6: the share of its equity that each of the hero's combos collects."""
    rules = situation.rules
    draw, made, weak = rules.in_position if situation.hero == IP else rules.out_of_position
    is_weak = situation.against_villain.equity < rules.weak_equity
    return np.where(situation.hero_draws, draw, np.where(is_weak, weak, made))


def check_discount(situation: Situation) -> float:
    """P9: the share of its worth that a check gives up."""
    rules = situation.rules
    if not situation.on_flop:
        return 0.0 if situation.on_river else rules.turn_check
    if situation.hero == IP:
        return rules.flop_check_behind
    by_pot = {"limped": rules.limped_check, "3bet": rules.three_bet_check}
    return by_pot.get(situation.setting.spot.pot_type, rules.flop_check)


def is_deep(situation: Situation, bet: Fraction) -> bool:
    """P14: whether many pots are left behind a bet."""
    state = situation.state
    return state.effective_to - bet > situation.rules.deep_pots * state.called_pot


def _future_after_a_check(situation: Situation) -> float:
    """P13: air pays later only by bluffing."""
    rules = situation.rules
    air = total(situation.villain_deals * (situation.against_hero.equity < rules.air_equity))
    lost = air * (1.0 if situation.hero == IP else rules.air_out_of_position)
    return (1 - lost) * (rules.deep_check_future if is_deep(situation, Fraction(0)) else 1.0)
