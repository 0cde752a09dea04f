"""A moment in a hand as the engine sees it: the betting, both ranges, and how they compare."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from ...cards.evaluator import live_combos
from ...cards.matchups import compatible_weight
from ...table.setup import IP, SPOT_SEATS
from ...table.state import State, Street
from ...tree.spot import Spot
from ..assumptions import Assumptions
from ..profiles import Profile
from ..shares import Flags, Floats, proportions
from .showdowns import Opposition, Showdowns, showdowns_on
from .stakes import Payoff, Stakes

RangePair = tuple[Floats, Floats]


@dataclass(frozen=True, eq=False)
class Conditions:
    """What stays the same from a spot's first action to the showdown."""

    spot: Spot
    profiles: tuple[Profile, ...]
    assumptions: Assumptions

    @cached_property
    def stakes(self) -> Stakes:
        return Stakes(self.spot)

    @cached_property
    def ranges(self) -> RangePair:
        """As the spot gives them, with the hands that the board blocks."""
        written = self.spot.ranges
        oop, ip = (np.array(r.weights, dtype=np.float64) for r in (written.oop, written.ip))
        return oop, ip


@dataclass(frozen=True, eq=False)
class Situation:
    """Seats index the pairs. The hero is whoever is to act."""

    conditions: Conditions
    state: State
    ranges: RangePair
    initiative: int | None
    showdowns: Showdowns

    @property
    def assumptions(self) -> Assumptions:
        return self.conditions.assumptions

    @property
    def profiles(self) -> tuple[Profile, ...]:
        return self.conditions.profiles

    @property
    def stakes(self) -> Stakes:
        return self.conditions.stakes

    @property
    def board(self) -> tuple[int, ...]:
        return self.showdowns.board

    @property
    def on_flop(self) -> bool:
        return self.state.street is Street.FLOP

    @property
    def on_river(self) -> bool:
        return self.state.street is Street.RIVER

    @property
    def has_future_value(self) -> bool:
        """P13, B2: whether betting on a later street counts, once the hero checks or calls."""
        return self.plays_on(self.state.top_bet) and self.assumptions.future_value

    @property
    def hero(self) -> int:
        if self.state.actor is None:
            raise ValueError("nobody is to act")
        return self.state.actor

    @property
    def villain(self) -> int:
        return 1 - self.hero

    @property
    def limper_has_position(self) -> bool:
        """P15: on the flop of a limped pot, unless it is the big blind who acts last."""
        limped = (
            self.conditions.spot.pot_type == "limped" and self.conditions.spot.initiative is None
        )
        return limped and self.on_flop and self.state.names[IP] != "BB"

    def with_state(self, state: State) -> Situation:
        return replace(self, state=state)

    @cached_property
    def against_villain(self) -> Opposition:
        """How the hero's combos fare."""
        return Opposition(self.showdowns.in_the_end(self.hero), self.ranges[self.villain])

    @cached_property
    def against_hero(self) -> Opposition:
        """How the villain's combos fare."""
        return Opposition(self.showdowns.in_the_end(self.villain), self.ranges[self.hero])

    @cached_property
    def hero_now(self) -> Opposition:
        """How the hero's combos would fare if no more cards came."""
        if self.on_river:
            return self.against_villain
        return Opposition(self.showdowns.as_it_stands, self.ranges[self.villain])

    @cached_property
    def villain_now(self) -> Opposition:
        """The same for the villain's."""
        if self.on_river:
            return self.against_hero
        return Opposition(self.showdowns.as_it_stands, self.ranges[self.hero])

    @cached_property
    def hero_draws(self) -> Flags:
        """P7: the combos whose equity lies well above how often they are ahead now."""
        return self._draws(self.against_villain, self.hero_now)

    @cached_property
    def villain_draws(self) -> Flags:
        """The same for the villain's."""
        return self._draws(self.against_hero, self.villain_now)

    def _draws(self, in_the_end: Opposition, now: Opposition) -> Flags:
        return (in_the_end.equity >= now.equity + self.assumptions.draw_margin) & (
            not self.on_river
        )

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
        return float(self.state.called_pot / self.state.big_blind)

    def payoff(self, seat: int, bet: Fraction) -> Payoff:
        """The end of the hand, with `bet` from each player on this street."""
        return self.stakes.payoff(seat, self.state.paid[seat] + bet)

    def plays_on(self, bet: Fraction) -> bool:
        """Whether a later street has betting, once this one ends with `bet` from each player."""
        return not self.on_river and bet < self.state.effective_to

    def pots_behind(self, bet: Fraction) -> float:
        """The SPR on that street."""
        state = self.state
        return float((state.effective_to - bet) / (state.pot - sum(state.bets) + 2 * bet))

    @cached_property
    def showdown_ev(self) -> Floats:
        """P1: each combo's EV for a check or a call after which nobody bets again."""
        payoff = self.payoff(self.hero, self.state.top_bet)
        return self.against_villain.chances.worth(payoff) - self.fold_worth

    @cached_property
    def fold_worth(self) -> float:
        """What the hero is left with if he gives up. An EV is counted from here."""
        return self.payoff(self.hero, self.state.bets[self.hero]).lose


def dealt_ranges(ranges: RangePair, board: tuple[int, ...]) -> RangePair:
    """Without the combos that the board blocks, or that no hand of the other range allows."""
    oop, ip = (weights * live_combos(board) for weights in ranges)
    oop_meets, ip_meets = (compatible_weight((w > 0).astype(np.int64)) > 0 for w in (ip, oop))
    return oop * oop_meets, ip * ip_meets


def first_situation(
    spot: Spot, profiles: tuple[Profile, ...], assumptions: Assumptions, seats: tuple[str, str]
) -> Situation:
    """The start of a spot, between two players who are called by `seats`."""
    conditions = Conditions(spot, profiles, assumptions)
    ranges = dealt_ranges(conditions.ranges, spot.board)
    initiative = SPOT_SEATS.index(spot.initiative) if spot.initiative else None
    state = replace(spot.start(), names=seats)
    return Situation(conditions, state, ranges, initiative, showdowns_on(spot.board, ranges))
