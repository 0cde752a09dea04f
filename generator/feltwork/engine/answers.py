"""How the opponent is expected to answer a bet or raise (P3, P4, P5, P10, R3)."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from ..table.state import Action
from .shares import NONE, TINY, Flags, Floats, total
from .situation import Situation
from .sizes import offered_wagers
from .stakes import Payoff


@dataclass(frozen=True)
class Terms:
    """What one bet or raise risks and offers. A raise is a bet into the pot after calling."""

    situation: Situation
    action: Action

    @cached_property
    def size(self) -> float:
        """B ÷ P."""
        state = self.situation.state
        return float((self.action.to - state.top_bet) / state.called_pot)

    @cached_property
    def uncalled(self) -> Payoff:
        """For the hero, if the pot grows no further than a call makes it."""
        return self.situation.payoff(self.situation.hero, self.situation.state.top_bet)

    @cached_property
    def called(self) -> Payoff:
        """For the hero, if the villain calls."""
        return self.situation.payoff(self.situation.hero, self.action.to)

    @cached_property
    def swing(self) -> float:
        """What a bluff loses by being called, rather than taking the pot."""
        return max(self.uncalled.win - self.called.lose, TINY)

    @property
    def minimum_defence(self) -> float:
        """The share that must continue for a pure bluff to break even: P ÷ (P + B) in chips."""
        return (self.uncalled.win - self.uncalled.lose) / self.swing

    @cached_property
    def price(self) -> float:
        """The equity that the villain needs to call: B ÷ (P + 2B) in chips."""
        situation = self.situation
        fold = situation.payoff(situation.villain, situation.state.top_bet).lose
        call = situation.payoff(situation.villain, self.action.to)
        return min((fold - call.lose) / max(call.win - call.lose, TINY), 1 - TINY)

    @cached_property
    def reraise(self) -> Terms | None:
        """The villain's usual raise over this, if he has one."""
        situation = self.situation
        after = situation.with_state(situation.state.act(self.action))
        raises = offered_wagers(after.state, situation.rules)
        return Terms(after, raises[0]) if raises else None

    @cached_property
    def never_fold(self) -> Flags:
        """P4: the villain's combos that beat too much of the hero's range to fold."""
        beaten = _threshold(self.size, self.situation.rules.never_fold)
        # Where prizes make his call dearer than chips do, the hands that always call are fewer.
        room = (1 - beaten) * (1 - self.price) * (1 + 2 * self.size) / (1 + self.size)
        situation = self.situation
        return (situation.villain_strength >= 1 - room - TINY) | situation.villain_now.unbeaten

    @cached_property
    def is_c_bet(self) -> bool:
        situation = self.situation
        leads = situation.initiative == situation.hero and not situation.state.top_bet
        return leads and situation.on_flop

    @cached_property
    def defence(self) -> float:
        """P3, P10: the factor on the share of the villain's range that continues."""
        rules = self.situation.rules
        on_board = 1 - rules.advantage_defence * self.situation.advantage
        return rules.defence * (rules.c_bet_defence if self.is_c_bet else 1.0) * on_board

    @cached_property
    def raise_share(self) -> float:
        """P5, P10: the share of the villain's continuing hands that raise."""
        rules, (least, most) = self.situation.rules, self.situation.rules.raise_limits
        on_board = 1 - rules.advantage_raises * self.situation.advantage
        return min(rules.raise_share * min(max(on_board, least), most), 1.0)

    @cached_property
    def bluff_share(self) -> float:
        """P11, P16: bluffs make up the villain's price, and more where betting is to come."""
        situation, rules = self.situation, self.situation.rules
        if not situation.plays_on(self.action.to):
            return self.price
        factor = rules.flop_bluffs if situation.on_flop else rules.turn_bluffs
        return max(min(factor * self.price, rules.most_bluffs), self.price)


@dataclass(frozen=True)
class Answer:
    """For each of the villain's combos, how often it continues, and how often as a raise."""

    continues: Floats
    raises: Floats
    has_a_floor: bool  # whether P4 keeps in more hands than P3's share


def expected_answer(terms: Terms, share: float, factor: float = 1.0) -> Answer:
    """The villain's strongest `share` continues. A profile's `factor` scales what that comes to."""
    situation = terms.situation
    strength, deals = situation.villain_ranking, situation.villain_deals
    continues = np.maximum(strength.top(deals, share), terms.never_fold)
    has_a_floor = total(continues * deals) > share + 0.001
    # The extra hands that a loose player keeps only call.
    raising = terms.raise_share * total(continues * deals) * min(factor, 1.0)
    if factor != 1:
        scaled = strength.top(deals, factor * total(continues * deals))
        continues = np.maximum(scaled, situation.villain_now.unbeaten)
    if terms.reraise is None:
        return Answer(continues, NONE, has_a_floor)
    # He raises his best hands, and as bluffs the worst of those that continue.
    bluffing = raising * terms.reraise.price
    value = strength.top(continues * deals, raising - bluffing)
    bluffs = strength.bottom(continues * deals, bluffing)
    return Answer(continues, continues * np.minimum(value + bluffs, 1.0), has_a_floor)


def _threshold(size: float, points: tuple[tuple[float, float], ...]) -> float:
    """Straight lines between the points; beyond the last, what is left shrinks as P ÷ (P + B).

    >>> [round(_threshold(size, ((0.5, 0.5), (1, 0.6))), 2) for size in (0.25, 0.75, 3)]
    [0.5, 0.55, 0.8]
    """
    if size <= points[0][0]:
        return points[0][1]
    for (small, low), (large, high) in pairwise(points):
        if size <= large:
            return low + (high - low) * (size - small) / (large - small)
    large, high = points[-1]
    return 1 - (1 - high) * (1 + large) / (1 + size)
