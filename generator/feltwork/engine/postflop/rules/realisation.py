"""What a hand is worth when a street ends, in the rule model (P6, P9, P13, P14)."""

from fractions import Fraction

import numpy as np

from ....table.setup import IP
from ...shares import Floats, total
from ..showdowns import Chances
from ..situation import Situation
from .assumptions import RuleAssumptions


def passive_ev(situation: Situation, assumptions: RuleAssumptions) -> Floats:
    """P1: each combo's EV if the hero checks or calls."""
    chances, bet = situation.against_villain.chances, situation.state.top_bet
    if bet:
        return onward(situation, assumptions, chances, bet) - situation.fold_worth
    checked = onward(
        situation, assumptions, chances, bet, _future_after_a_check(situation, assumptions)
    )
    return (checked - situation.fold_worth) * (1 - check_discount(situation, assumptions))


def called_worth(
    situation: Situation, assumptions: RuleAssumptions, callers: Chances, bet: Fraction
) -> Floats:
    """The worth of the hero's bet or raise against the hands that call it."""
    future = assumptions.deep_bet_future if is_deep(situation, assumptions, bet) else 1.0
    return onward(situation, assumptions, callers, bet, future)


def onward(
    situation: Situation,
    assumptions: RuleAssumptions,
    chances: Chances,
    bet: Fraction,
    future: float = 1.0,
) -> Floats:
    """The hero's worth against part of a range, once the street ends with `bet` from each."""
    payoff = situation.payoff(situation.hero, bet)
    if not situation.plays_on(bet):
        return chances.worth(payoff)
    pots = assumptions.flop_future if situation.on_flop else assumptions.turn_future
    later = future * situation.assumptions.future_value * min(situation.pots_behind(bet), pots)
    equity = chances.equity
    share = equity * realisation(situation, assumptions) + later * np.maximum(2 * equity - 1, 0.0)
    return chances.met * (payoff.lose + share * (payoff.win - payoff.lose))


def realisation(situation: Situation, assumptions: RuleAssumptions) -> Floats:
    """P6: the share of its equity that each of the hero's combos collects."""
    draw, made, weak = (
        assumptions.in_position if situation.hero == IP else assumptions.out_of_position
    )
    is_weak = situation.against_villain.equity < assumptions.weak_equity
    return np.where(situation.hero_draws, draw, np.where(is_weak, weak, made))


def check_discount(situation: Situation, assumptions: RuleAssumptions) -> float:
    """P9: the share of its worth that a check gives up."""
    if not situation.on_flop:
        return 0.0 if situation.on_river else assumptions.turn_check
    if situation.hero == IP:
        return assumptions.flop_check_behind
    by_pot = {"limped": assumptions.limped_check, "3bet": assumptions.three_bet_check}
    return by_pot.get(situation.conditions.spot.pot_type, assumptions.flop_check)


def is_deep(situation: Situation, assumptions: RuleAssumptions, bet: Fraction) -> bool:
    """P14: whether many pots are left behind a bet."""
    state = situation.state
    return state.effective_to - bet > assumptions.deep_pots * state.called_pot


def _future_after_a_check(situation: Situation, assumptions: RuleAssumptions) -> float:
    """P13: air pays later only by bluffing."""
    air = total(situation.villain_deals * (situation.against_hero.equity < assumptions.air_equity))
    lost = air * (1.0 if situation.hero == IP else assumptions.air_out_of_position)
    return (1 - lost) * (
        assumptions.deep_check_future if is_deep(situation, assumptions, Fraction(0)) else 1.0
    )
