"""B1: the rest of a street as a small game between kinds of hand.

A strategy is [action, node, hand], as `street.Side` lays it out. Values are in pots, and are
multiplied by the chance that the opponent comes that way.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..table.setup import IP, OOP
from .exact import on_grid
from .kinds import Meeting, Sorting
from .shares import Floats
from .situation import Situation
from .street import Street
from .surplus import network, signs, surplus

_REACH_BITS = 20
_LEAST = 2.0**-200


@dataclass(frozen=True, eq=False)
class Reach:
    """[row, kind]: the chance that a seat's own actions lead to each row."""

    chances: Floats

    @cached_property
    def scale(self) -> Floats:
        likeliest: Floats = self.chances.max(axis=1, keepdims=True)
        return np.maximum(likeliest, _LEAST)

    @cached_property
    def scaled(self) -> Floats:
        """With 1 for the likeliest kind, so that a rare line keeps its digits on the grid."""
        return on_grid(self.chances / self.scale, _REACH_BITS)


@dataclass(frozen=True, eq=False)
class StreetGame:
    situation: Situation
    street: Street
    sorting: Sorting

    @cached_property
    def pots_behind(self) -> Floats:
        """At each end where play goes on."""
        return np.array([end.pots_behind for end in self.street.ends if end.pots_behind])

    @cached_property
    def _stakes(self) -> list[tuple[Floats, Floats]]:
        """For each seat, [end, 1]: what he has at the least, and what a showdown may add."""
        stakes = []
        for seat in (OOP, IP):
            least, more = [], []
            for end in self.street.ends:
                payoff = self.situation.payoff(seat, end.bet)
                least.append([payoff.win if end.folder == 1 - seat else payoff.lose])
                more += [[payoff.win - payoff.lose]] * (end.folder is None)
            stakes.append((np.array(least), np.array(more)))
        pot = self.situation.pot_bb
        return [(least / pot, more / pot) for least, more in stakes]

    def reach(self, seat: int, strategy: Floats) -> Reach:
        kinds = strategy.shape[2]
        shares = np.concatenate([strategy.reshape(-1, kinds), np.ones((1, kinds))])
        first, *later = self.street.sides[seat].choices
        chances = shares[first]
        for choices in later:
            chances *= shares[choices]
        return Reach(chances)

    def surpluses(self, reaches: list[Reach]) -> list[Floats]:
        """B2, for each seat: [end, kind]. What one range gains there, the other loses."""
        kinds, count = self.sorting.kinds, len(self.pots_behind)
        there = [reach.scaled[:count] + 2.0**-_REACH_BITS for reach in reaches]
        if not count or not self.situation.rules.future_value:
            return [0 * part for part in there]
        levels = [part @ own.levels for part, own in zip(there, kinds, strict=True)]
        levels = [level / level.sum(axis=1, keepdims=True) for level in levels]
        layers, found, excess = network(len(self.situation.board)), [], 0.0
        for seat, meeting in enumerate(self.sorting.by_kind):
            met, won, ahead = there[1 - seat] @ meeting.counts
            standing = np.array([ahead, won]) / np.maximum(met, _LEAST)
            made = signs(meeting, standing, (levels[seat], levels[1 - seat]), self.pots_behind)
            found.append(surplus(layers, made, self.pots_behind))
            deals = there[seat] * kinds[seat].shares * met + _LEAST
            excess += (found[seat] * deals).sum(axis=1) / deals.sum(axis=1)
        return [own - np.reshape(excess, (-1, 1)) / 2 for own in found]

    def values(
        self, meeting: Meeting, strategy: Floats, his: Reach, later: Floats, counted: Floats
    ) -> Floats:
        """[action, node, hand]. `counted` is 0 in the rows of sizes that are only thought of."""
        street, side = self.street, self.street.sides[meeting.seat]
        least, more = self._stakes[meeting.seat]
        ends, shown, going_on = len(least), len(more), len(later)
        met = his.scaled[:ends] @ meeting.counts[0]
        won = his.scaled[:shown] @ meeting.counts[1]
        won[:going_on] += met[:going_on] * later
        by_row = np.zeros((len(street.rows) + 1, met.shape[1]))
        by_row[:ends] = met * least
        by_row[:shown] += won * more
        by_row[:ends] *= his.scale[:ends] * counted[:ends]
        values, first = np.empty(strategy.shape), street.first_row(meeting.seat)
        for nodes in reversed(side.rounds):
            values[:, nodes] = by_row[side.below[:, :, nodes]].sum(axis=0)
            rows = slice(first + nodes.start, first + nodes.stop)
            by_row[rows] = (values[:, nodes] * strategy[:, nodes]).sum(axis=0) * counted[rows]
        return values

    def node_rows(self, seat: int) -> slice:
        first = self.street.first_row(seat)
        return slice(first, first + len(self.street.sides[seat].nodes))
