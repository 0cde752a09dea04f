"""B1: a street weighed as a whole, and what that says at each of its decisions."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..table.setup import IP, OOP
from ..table.state import Action
from .conventions import bets_whole_range, checks_to_aggressor
from .habits import with_habits
from .kinds import Sorting
from .learning import learned, without_slivers
from .shares import NONE, Floats
from .situation import Situation
from .street import Point, street_from
from .street_game import Play, StreetGame


@dataclass(frozen=True, eq=False)
class Weighing:
    game: StreetGame
    plays: tuple[Play, ...]
    _known: dict[int, tuple[Floats, Floats]] = field(default_factory=dict)

    def worth(self, seat: int, decision: int) -> Floats:
        """[action, combo], in big blinds."""
        if seat not in self._known:
            self._known[seat] = self.game.worth(self.plays, seat)
        values, met = self._known[seat]
        values, met = values[self.game.street[decision].children], met[decision]
        in_pots: Floats = np.divide(values, met, out=np.zeros_like(values), where=met > 0)
        return in_pots * self.game.situation.pot_bb


@dataclass(frozen=True, eq=False)
class Place:
    """A decision of a weighing. Arrays run over the 1,326 combos."""

    weighing: Weighing
    index: int = 0

    @property
    def _point(self) -> Point:
        return self.weighing.game.street[self.index]

    @property
    def _play(self) -> Play:
        return self.weighing.plays[self._point.actor or 0]

    @property
    def actions(self) -> tuple[Action, ...]:
        return self._point.actions

    def after(self, action: Action) -> Place | None:
        """The next decision, if the street has one."""
        if action not in self.actions:
            return None
        place = Place(self.weighing, self._point.children[self.actions.index(action)])
        return place if place.actions else None

    @cached_property
    def strategy(self) -> dict[Action, Floats]:
        play, children = self._play, self._point.children
        return self._by_kind(play.shares[children] * play.played[children][:, None])

    @cached_property
    def thought_of(self) -> dict[Action, Floats]:
        """B3: for each size that is not played, the hands that would suit it best."""
        play, children = self._play, self._point.children
        shares = zip(self._by_kind(play.shares[children]).items(), children, strict=True)
        return {
            action: (share / float(share.max() or 1)).round(2)
            for (action, share), child in shares
            if not play.played[child]
        }

    @cached_property
    def worth(self) -> dict[Action, Floats]:
        return self._by_combo(self.weighing.worth(self._play.seat, self.index))

    def _by_kind(self, rows: Floats) -> dict[Action, Floats]:
        return self._by_combo(rows[:, self.weighing.game.sorting.kinds[self._play.seat].of_combo])

    def _by_combo(self, rows: Floats) -> dict[Action, Floats]:
        spread = np.tile(NONE, (len(rows), 1))
        spread[:, self.weighing.game.sorting.kinds[self._play.seat].combos] = rows
        return dict(zip(self.actions, spread, strict=True))


def weigh(situation: Situation, only: Action | None = None) -> Place:
    """The rest of the street. B3: with `only`, as if this decision had no other size."""
    rules, profiles = situation.rules, situation.profiles
    sorting = Sorting(situation.showdowns, situation.ranges, rules.hand_kinds)
    game = StreetGame(situation, street_from(situation.state, rules, only), sorting)
    beginners = [_beginner(game, seat, only) for seat in (OOP, IP)]
    balanced = learned(game, beginners)

    def adapted(seat: int) -> Play:
        """R3: he answers the habits of the other, and then falls into his own."""
        play, rival = balanced[seat], with_habits(game, balanced[1 - seat], profiles[1 - seat])
        if rival is not balanced[1 - seat]:
            play = learned(game, beginners, rival)[seat]
        return without_slivers(game, with_habits(game, play, profiles[seat]))

    return Place(Weighing(game, (adapted(OOP), adapted(IP))))


def _beginner(game: StreetGame, seat: int, only: Action | None) -> Play:
    """A play that has yet to be learned. It says only what custom forbids."""
    played = np.ones(len(game.street), dtype=np.bool_)
    for index, point in game.decisions(seat):
        children = point.children
        if only and not index:
            played[children[-1]] = False
        elif point.state and not point.state.top_bet:
            there = game.situation.with_state(point.state)
            if checks_to_aggressor(there):
                played[children[1:]] = False
            elif bets_whole_range(there):
                played[children] = np.arange(len(children)) == 1
    shares = np.ones((len(played), len(game.sorting.kinds[seat].shares)), dtype=np.float64)
    return Play(seat, played, shares, 0 * shares)
