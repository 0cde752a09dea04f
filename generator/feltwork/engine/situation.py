"""A moment in a hand as the engine sees it: the betting, both ranges, and how they compare."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..cards.evaluator import live_combos
from ..cards.matchups import compatible_weight
from ..table.setup import IP, SPOT_SEATS
from ..table.state import State, Street
from ..tree.spot import Spot
from .advantage import range_advantage
from .assumptions import Assumptions
from .profiles import Profile
from .shares import Flags, Floats, Ranking, mean, proportions
from .showdowns import Opposition, Showdowns, showdowns_on
from .stakes import Payoff, Stakes

RangePair = tuple[Floats, Floats]


@dataclass(frozen=True, eq=False)
class Setting:
    """What stays the same from a spot's first action to the showdown."""

    spot: Spot
    profiles: tuple[Profile, ...]
    rules: Assumptions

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

    setting: Setting
    state: State
    ranges: RangePair
    initiative: int | None
    showdowns: Showdowns

    @property
    def rules(self) -> Assumptions:
        return self.setting.rules

    @property
    def profiles(self) -> tuple[Profile, ...]:
        return self.setting.profiles

    @property
    def stakes(self) -> Stakes:
        return self.setting.stakes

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
    def has_doubt(self) -> bool:
        """B4: whether this choice rests on B2's guess at the later streets."""
        rules = self.rules
        return bool(self.plays_on(self.state.top_bet) and rules.future_value and rules.doubt)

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
        limped = self.setting.spot.pot_type == "limped" and self.setting.spot.initiative is None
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
    def villain_strength(self) -> Floats:
        """P3: how often each of his combos is ahead now, with a bonus for draws."""
        ahead, in_the_end = self.villain_now.equity, self.against_hero.equity
        draws = self._draws(self.against_hero, self.villain_now)
        return ahead + draws * self.rules.draw_bonus * (in_the_end - ahead)

    @cached_property
    def villain_ranking(self) -> Ranking:
        return Ranking(self.villain_strength)

    def _draws(self, in_the_end: Opposition, now: Opposition) -> Flags:
        return (in_the_end.equity >= now.equity + self.rules.draw_margin) & (not self.on_river)

    @cached_property
    def hero_deals(self) -> Floats:
        """How often the hero holds each combo, given that the villain holds something too."""
        return proportions(self.ranges[self.hero] * self.against_villain.unblocked)

    @cached_property
    def villain_deals(self) -> Floats:
        """The same for the villain."""
        return proportions(self.ranges[self.villain] * self.against_hero.unblocked)

    @cached_property
    def advantage(self) -> float:
        """P10: the equity that the flop adds to the hero's range. It counts until someone bets."""
        if not self.on_flop or self.state.top_bet:
            return 0.0
        starting = self.setting.ranges
        ranges = (starting[self.hero], starting[self.villain])
        on_board = Opposition(self.showdowns.in_the_end(self.hero), ranges[1])
        return range_advantage(ranges, mean(on_board.equity, ranges[0] * on_board.unblocked))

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
    def fold_worth(self) -> float:
        """What the hero is left with if he gives up. An EV is counted from here."""
        return self.payoff(self.hero, self.state.bets[self.hero]).lose


def dealt_ranges(ranges: RangePair, board: tuple[int, ...]) -> RangePair:
    """Without the combos that the board blocks, or that no hand of the other range allows."""
    oop, ip = (weights * live_combos(board) for weights in ranges)
    oop_meets, ip_meets = (compatible_weight((w > 0).astype(np.int64)) > 0 for w in (ip, oop))
    return oop * oop_meets, ip * ip_meets


def first_situation(
    spot: Spot, profiles: tuple[Profile, ...], rules: Assumptions, seats: tuple[str, str]
) -> Situation:
    """The start of a spot, between two players who are called by `seats`."""
    setting = Setting(spot, profiles, rules)
    ranges = dealt_ranges(setting.ranges, spot.board)
    initiative = SPOT_SEATS.index(spot.initiative) if spot.initiative else None
    state = replace(spot.start(), names=seats)
    return Situation(setting, state, ranges, initiative, showdowns_on(spot.board, ranges))
