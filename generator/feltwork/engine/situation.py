"""A moment in a hand as the engine sees it: the betting, both ranges, and how they compare."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Protocol

import numpy as np

from ..cards.matchups import WEIGHT_BITS, Ints, Tally
from ..formats.errors import InputError
from ..table.setup import SPOT_SEATS
from ..table.state import State, Street
from ..tree.spot import Spot
from .assumptions import Assumptions
from .profiles import Profile
from .river import River
from .shares import TINY, Flags, Floats, Ranking, proportions, ratio
from .stakes import Payoff, Stakes


class Showdowns(Protocol):
    """A board's showdowns: `River`, or `cards.matchups.Matchups` with cards to come."""

    def showdown(self, villain: Ints) -> Tally: ...


@dataclass(frozen=True)
class Chances:
    """For each combo, the chances that it meets some part of a range and wins, ties or loses."""

    win: Floats
    tie: Floats
    lose: Floats

    @property
    def met(self) -> Floats:
        return self.win + self.tie + self.lose

    @property
    def equity(self) -> Floats:
        """Against that part alone; 0 for a combo that blocks all of it."""
        return ratio(self.win + self.tie / 2, self.met)

    def worth(self, payoff: Payoff) -> Floats:
        return self.win * payoff.win + self.tie * payoff.tie + self.lose * payoff.lose


class Opposition:
    """One player's range, as each combo that the other might hold meets it."""

    def __init__(self, matchups: Showdowns, weights: Floats) -> None:
        self._matchups = matchups
        # Whole weights count exactly, and rounding up keeps every combo in the range.
        self._whole = np.ceil(weights / weights.max() * 2.0**WEIGHT_BITS)
        tally = matchups.showdown(self._whole.astype(np.int64))
        self.unblocked: Floats = tally.total.astype(np.float64)
        self.chances = self._chances(tally)
        self.equity = self.chances.equity

    def part(self, shares: Floats) -> Chances:
        """Against the given share of each of his combos."""
        tally = self._matchups.showdown(np.rint(self._whole * shares).astype(np.int64))
        return self._chances(tally)

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.equity)

    @cached_property
    def unbeaten(self) -> Flags:
        """The combos that lose to nothing in this range."""
        return (self.chances.lose <= 0) & (self.unblocked > 0)

    def _chances(self, tally: Tally) -> Chances:
        deals = np.maximum(self.unblocked, 1.0)
        losses = tally.total - tally.wins - tally.ties
        return Chances(tally.wins / deals, tally.ties / deals, losses / deals)


@dataclass(frozen=True, eq=False)
class Situation:
    """Seats index the pairs. The hero is whoever is to act."""

    state: State
    ranges: tuple[Floats, Floats]
    initiative: int | None
    profiles: tuple[Profile, ...]
    rules: Assumptions
    matchups: Showdowns
    stakes: Stakes

    @property
    def hero(self) -> int:
        if self.state.actor is None:
            raise ValueError("nobody is to act")
        return self.state.actor

    @property
    def villain(self) -> int:
        return 1 - self.hero

    def with_state(self, state: State) -> Situation:
        return replace(self, state=state)

    @cached_property
    def against_villain(self) -> Opposition:
        """How the hero's combos fare."""
        return Opposition(self.matchups, self.ranges[self.villain])

    @cached_property
    def against_hero(self) -> Opposition:
        """How the villain's combos fare."""
        return Opposition(self.matchups, self.ranges[self.hero])

    @cached_property
    def hero_deals(self) -> Floats:
        """How often the hero holds each combo, given that the villain holds something too."""
        return proportions(self.ranges[self.hero] * self.against_villain.unblocked)

    @cached_property
    def villain_deals(self) -> Floats:
        """The same for the villain."""
        return proportions(self.ranges[self.villain] * self.against_hero.unblocked)

    @cached_property
    def pot_bb(self) -> float:
        """The pot once the hero has checked or called."""
        return float((self.state.pot + self.state.to_call) / self.state.big_blind)

    def payoff(self, seat: int, bet: Fraction) -> Payoff:
        """The end of the hand, with `bet` from each player on this street."""
        return self.stakes.payoff(seat, self.state.paid[seat] + bet)

    @cached_property
    def fold_worth(self) -> float:
        """What the hero is left with if he gives up. An EV is counted from here."""
        return self.payoff(self.hero, self.state.bets[self.hero]).lose

    @cached_property
    def passive_ev(self) -> Floats:
        """P1: each combo's EV if the hero checks or calls, and the cards are shown."""
        showdown = self.payoff(self.hero, self.state.top_bet)
        return self.against_villain.chances.worth(showdown) - self.fold_worth

    @cached_property
    def call_edge(self) -> Floats:
        """How far each combo's equity lies above what it needs to call."""
        showdown = self.payoff(self.hero, self.state.top_bet)
        return self.passive_ev / max(showdown.win - showdown.lose, TINY)


def check_street(spot: Spot) -> None:
    """Refuse a spot that the engine has no rules for."""
    if spot.street is not Street.RIVER:
        cause = (
            f"is a {spot.street.label}, and the engine plays only rivers; "
            "give five cards, or use `feltwork solve`"
        )
        raise InputError(cause, "board")


def first_situation(spot: Spot, profiles: tuple[Profile, ...], rules: Assumptions) -> Situation:
    """The start of a spot. Combos that no hand of the other range leaves possible are dropped."""
    check_street(spot)
    matchups = River(spot.board)
    oop, ip = (
        np.array(hands.without(spot.board).weights, dtype=np.float64)
        for hands in (spot.ranges.oop, spot.ranges.ip)
    )
    ranges = (
        oop * (Opposition(matchups, ip).unblocked > 0),
        ip * (Opposition(matchups, oop).unblocked > 0),
    )
    initiative = SPOT_SEATS.index(spot.initiative) if spot.initiative else None
    return Situation(spot.start(), ranges, initiative, profiles, rules, matchups, Stakes(spot))
