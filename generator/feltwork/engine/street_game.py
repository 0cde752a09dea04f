"""B1: the rest of a street as a small game between kinds of hand."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from ..table.setup import IP, OOP
from . import fields as f
from .kinds import Meeting, Sorting
from .layout import Layout
from .shares import Flags, Floats
from .situation import Situation
from .street import Point, Street


@dataclass(frozen=True, eq=False)
class Play:
    """One seat's strategy. What belongs to an action is at the point that it leads to.

    A size that is not played is still thought of, as if he might take it instead, so that it has an
    answer. Its shares come on top of those that add up to 1.
    """

    seat: int
    played: Flags
    shares: Floats  # [point, kind]; 1 after an action of the other seat
    worth: Floats  # [point, kind], up to a factor for each decision


@dataclass(frozen=True, eq=False)
class StreetGame:
    situation: Situation
    street: Street
    sorting: Sorting

    def decisions(self, seat: int) -> Iterator[tuple[int, Point]]:
        return ((index, point) for index, point in enumerate(self.street) if point.actor == seat)

    @cached_property
    def foresees(self) -> bool:
        """B2: whether later streets count."""
        return self.situation.rules.future_value and not self.situation.on_river

    def laid_out(self, plays: Sequence[Play], by_combo: int | None = None) -> Layout:
        """With these strategies. The seat `by_combo` holds his combos, each playing as its kind."""
        meetings: list[Meeting] = list(self.sorting.by_kind)
        if by_combo is not None:
            meetings[by_combo] = self.sorting.by_combo(by_combo)
            # The other seat only supplies his reach, so he has no use for counts.
            meetings[1 - by_combo] = replace(meetings[1 - by_combo], counts=np.zeros((3, 0, 1)))
        layout = Layout(self.street, meetings)
        if self.foresees:
            layout.write_network(len(self.situation.board))
        for seat, play in enumerate(plays):
            hands = self.sorting.kinds[seat].of_combo if seat == by_combo else slice(None)
            layout.write_rows(seat, f.SHARES, play.shares[:, hands])
            layout.write(seat, f.PLAYED, play.played)
            layout.write(seat, f.AT_LEAST, self._stakes[seat][0])
            layout.write(seat, f.AT_STAKE, self._stakes[seat][1])
        return layout

    def worth(self, plays: Sequence[Play], seat: int) -> tuple[Floats, Floats]:
        """[point, combo]: a seat's values in pots, with each combo's own equities; and at each of
        his decisions, what they must be divided by."""
        layout = self.laid_out(plays, by_combo=seat)
        if self.foresees:
            kinds = self.laid_out(plays)
            kinds.run(f.FORESEE)
            surplus = kinds.read_rows(seat, f.SURPLUS)
            layout.write_rows(seat, f.SURPLUS, surplus[:, self.sorting.kinds[seat].of_combo])
        layout.run(f.VALUE, seat)
        return layout.read_rows(seat, f.VALUES), layout.read_rows(seat, f.MET)

    def among_actions(self, join: np.ufunc, rows: Floats) -> Floats:
        """[point, kind]: for each action, the sum or the largest over those of its decision."""
        first = [0, *(point.children.start for point in self.street if point.children)]
        joined: Floats = join.reduceat(rows, first)
        return joined.repeat(np.diff([*first, len(rows)]), axis=0)

    def chosen_by(self, seat: int) -> Flags:
        """[point, 1]: whether an action of this seat leads there."""
        flags = [False, *(point.actor == seat for point in self.street for _ in point.children)]
        return np.array(flags, dtype=np.bool_)[:, None]

    def reach(self, play: Play) -> Floats:
        """[point, kind]: the chance that his own actions lead there."""
        reach = play.shares.copy()
        for index, point in enumerate(self.street):
            if point.children:
                reach[point.children.start : point.children.stop] *= reach[index]
        return reach

    @cached_property
    def _stakes(self) -> Floats:
        """[seat, 2, point], in pots: what he has at the least, and what a showdown may add."""
        stakes = np.zeros((2, 2, len(self.street)), dtype=np.float64)
        payoff_of = cache(self.situation.payoff)
        for index, end in enumerate(self.street):
            for seat in (OOP, IP) * (not end.state):
                payoff = payoff_of(seat, end.bet)
                stakes[seat, 0, index] = payoff.win if end.folder == 1 - seat else payoff.lose
                stakes[seat, 1, index] = (payoff.win - payoff.lose) * (end.folder is None)
        return stakes / self.situation.pot_bb
