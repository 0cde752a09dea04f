"""B1: a street weighed as a whole, and what that says at each of its decisions."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..table.setup import IP, OOP
from ..table.state import Action
from .conventions import bets_whole_range, checks_to_aggressor
from .habits import with_habits
from .kinds import Sorting
from .learning import Learner, learn_together
from .shares import NONE, Floats
from .situation import Situation
from .street import Path, street_from
from .street_game import StreetGame


@dataclass(frozen=True, eq=False)
class Weighing:
    game: StreetGame
    players: tuple[Learner, Learner]

    @cached_property
    def _later(self) -> list[Floats]:
        return self.game.surpluses([player.reach for player in self.players])

    @cached_property
    def worth(self) -> list[Floats]:
        """For each seat, [action, node, combo] in big blinds, with each combo's own equities."""
        game, found = self.game, []
        for own, rival in (self.players, self.players[::-1]):
            meeting, kind = game.sorting.by_combo[own.seat], own.kinds.of_combo
            later, rows = self._later[own.seat][:, kind], game.node_rows(own.seat)
            values = game.values(meeting, own.real[:, :, kind], rival.reach, later, rival.counted)
            met = rival.reach.scaled[rows] @ meeting.counts[0] * rival.reach.scale[rows]
            worth = np.divide(values, met, out=np.zeros_like(values), where=met > 0)
            found.append(worth * game.situation.pot_bb)
        return found


@dataclass(frozen=True, eq=False)
class Place:
    """A decision of a weighing. Arrays run over the 1,326 combos."""

    weighing: Weighing
    path: Path = ()

    @cached_property
    def _where(self) -> tuple[Learner, int]:
        street = self.weighing.game.street
        row = street.rows[self.path]
        seat = IP if row >= street.first_row(IP) else OOP
        return self.weighing.players[seat], row - street.first_row(seat)

    @property
    def actions(self) -> tuple[Action, ...]:
        player, node = self._where
        return player.side.nodes[node].actions

    def after(self, action: Action) -> Place | None:
        """The next decision, if the street has one."""
        street, path = self.weighing.game.street, (*self.path, action)
        return Place(self.weighing, path) if street.rows.get(path, 0) >= len(street.ends) else None

    @cached_property
    def strategy(self) -> dict[Action, Floats]:
        player, node = self._where
        return self._by_combo(player.real[:, node, player.kinds.of_combo])

    @cached_property
    def thought_of(self) -> dict[Action, Floats]:
        """B3: for each size that is not played, the hands that would suit it best."""
        player, node = self._where
        shares = self._by_combo(player.strategy[:, node, player.kinds.of_combo])
        unplayed = (
            a for a, played in zip(shares, player.played[:, node], strict=False) if not played
        )
        return {a: (shares[a] / float(shares[a].max() or 1)).round(2) for a in unplayed}

    @cached_property
    def worth(self) -> dict[Action, Floats]:
        player, node = self._where
        return self._by_combo(self.weighing.worth[player.seat][:, node])

    def _by_combo(self, held: Floats) -> dict[Action, Floats]:
        spread = np.tile(NONE, (len(held), 1))
        spread[:, self._where[0].kinds.combos] = held
        return dict(zip(self.actions, spread, strict=False))


def weigh(situation: Situation, only: Action | None = None) -> Place:
    """The rest of the street. B3: with `only`, as if this decision had no other size."""
    rules, profiles = situation.rules, situation.profiles
    sorting = Sorting(situation.showdowns, situation.ranges, rules.hand_kinds)
    game = StreetGame(situation, street_from(situation.state, rules, only), sorting)
    balanced = _beginner(game, OOP, only), _beginner(game, IP, only)
    learn_together(balanced)
    players = list(balanced)
    for seat in (OOP, IP):
        # R3: each answers the habits of the other, and then falls into his own.
        if profiles[1 - seat].traits or rules.defence != 1:
            players[seat] = _beginner(game, seat, only)
            rival = with_habits(balanced[1 - seat], profiles[1 - seat], rules.defence)
            learn_together((players[seat], rival) if seat == OOP else (rival, players[seat]))
    oop, ip = (with_habits(player, profiles[player.seat]) for player in players)
    for player in (oop, ip):
        player.round_off()
    return Place(Weighing(game, (oop, ip)))


def _beginner(game: StreetGame, seat: int, only: Action | None) -> Learner:
    side = game.street.sides[seat]
    played = side.legal.copy()
    for index, node in enumerate(side.nodes):
        if only and not node.path:
            played[len(node.actions) - 1, index] = False
        elif not node.state.top_bet:
            there = game.situation.with_state(node.state)
            if checks_to_aggressor(there):
                played[1:, index] = False
            elif bets_whole_range(there):
                played[:, index] = np.arange(len(played)) == 1
    return Learner(game, seat, played)
