"""One situation as the rule model sees it: how strong hands are, and what they go on to win."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from ....table.setup import IP
from ...shares import Floats, Ranking, mean, total
from ..showdowns import Chances, Opposition
from ..situation import Situation
from .advantage import range_advantage
from .assumptions import RuleAssumptions


@dataclass(frozen=True, eq=False)
class RuleModel:
    """It keeps what every size of bet at a decision has in common."""

    situation: Situation
    assumptions: RuleAssumptions

    @cached_property
    def villain_strength(self) -> Floats:
        """P3: how often each of his combos is ahead now, with a bonus for draws."""
        situation = self.situation
        ahead, in_the_end = situation.villain_now.equity, situation.against_hero.equity
        return ahead + situation.villain_draws * self.assumptions.draw_bonus * (in_the_end - ahead)

    @cached_property
    def villain_ranking(self) -> Ranking:
        return Ranking(self.villain_strength)

    @cached_property
    def advantage(self) -> float:
        """P10: the equity that the flop adds to the hero's range. It counts until someone bets."""
        situation = self.situation
        if not situation.on_flop or situation.state.top_bet:
            return 0.0
        starting = situation.conditions.ranges
        ranges = (starting[situation.hero], starting[situation.villain])
        on_board = Opposition(situation.showdowns.in_the_end(situation.hero), ranges[1])
        return range_advantage(ranges, mean(on_board.equity, ranges[0] * on_board.unblocked))

    @cached_property
    def passive_ev(self) -> Floats:
        """P1: each combo's EV if the hero checks or calls."""
        situation = self.situation
        chances, bet = situation.against_villain.chances, situation.state.top_bet
        if bet:
            return self.worth(chances, bet) - situation.fold_worth
        checked = self.worth(chances, bet, self._future_after_a_check)
        return (checked - situation.fold_worth) * (1 - self.check_discount)

    def called_worth(self, callers: Chances, bet: Fraction) -> Floats:
        """The worth of the hero's bet or raise against the hands that call it."""
        future = self.assumptions.deep_bet_future if self.is_deep(bet) else 1.0
        return self.worth(callers, bet, future)

    def worth(self, chances: Chances, bet: Fraction, future: float = 1.0) -> Floats:
        """P6, P13: against part of a range, once the street ends with `bet` from each player."""
        situation, assumptions = self.situation, self.assumptions
        payoff = situation.payoff(situation.hero, bet)
        if not situation.plays_on(bet):
            return chances.worth(payoff)
        pots = assumptions.flop_future if situation.on_flop else assumptions.turn_future
        later = future * situation.assumptions.future_value * min(situation.pots_behind(bet), pots)
        equity = chances.equity
        share = equity * self.realisation + later * np.maximum(2 * equity - 1, 0.0)
        return chances.met * (payoff.lose + share * (payoff.win - payoff.lose))

    @cached_property
    def realisation(self) -> Floats:
        """P6: the share of its equity that each of the hero's combos collects."""
        situation, assumptions = self.situation, self.assumptions
        is_last = situation.hero == IP
        draw, made, weak = assumptions.in_position if is_last else assumptions.out_of_position
        is_weak = situation.against_villain.equity < assumptions.weak_equity
        return np.where(situation.hero_draws, draw, np.where(is_weak, weak, made))

    @cached_property
    def check_discount(self) -> float:
        """P9: the share of its worth that a check gives up."""
        situation, assumptions = self.situation, self.assumptions
        if not situation.on_flop:
            return 0.0 if situation.on_river else assumptions.turn_check
        if situation.hero == IP:
            return assumptions.flop_check_behind
        by_pot = {"limped": assumptions.limped_check, "3bet": assumptions.three_bet_check}
        return by_pot.get(situation.conditions.spot.pot_type, assumptions.flop_check)

    def is_deep(self, bet: Fraction) -> bool:
        """P14: whether many pots are left behind a bet."""
        state = self.situation.state
        return state.effective_to - bet > self.assumptions.deep_pots * state.called_pot

    @property
    def _future_after_a_check(self) -> float:
        """P13: air pays later only by bluffing."""
        situation, assumptions = self.situation, self.assumptions
        is_air = situation.against_hero.equity < assumptions.air_equity
        air = total(situation.villain_deals * is_air)
        lost = air * (1.0 if situation.hero == IP else assumptions.air_out_of_position)
        return (1 - lost) * (assumptions.deep_check_future if self.is_deep(Fraction(0)) else 1.0)
