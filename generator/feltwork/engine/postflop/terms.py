"""The arithmetic of one bet or raise: its size, its price and the defence that it calls for."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from ...table.state import Action
from ..shares import TINY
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
        """The share that must continue for a pure bluff to earn no more than giving up.

        In chips that is P ÷ (P + B), where B is all that the hero adds, his call included.
        """
        return (self.uncalled.win - self.situation.fold_worth) / self.swing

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
        raises = offered_wagers(after.state, situation.assumptions)
        return Terms(after, raises[0]) if raises else None

    @cached_property
    def bluff_share(self) -> float:
        """P11, P16: bluffs make up the villain's price, and more where betting is to come."""
        situation, assumptions = self.situation, self.situation.assumptions
        if not situation.plays_on(self.action.to):
            return self.price
        factor = assumptions.flop_bluffs if situation.on_flop else assumptions.turn_bluffs
        return max(min(factor * self.price, assumptions.most_bluffs), self.price)
