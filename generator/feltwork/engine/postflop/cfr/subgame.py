"""B1: the rest of a street as a small game between buckets of hands."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from ....table.setup import IP, OOP
from ...shares import Flags, Floats
from ..situation import Situation
from . import fields as f
from .assumptions import CfrAssumptions
from .betting_tree import BettingNode, BettingTree
from .buckets import Abstraction, EquityTable
from .workspace import Workspace


@dataclass(frozen=True, eq=False)
class SeatStrategy:
    """One seat's strategy. What belongs to an action is at the node that it leads to.

    A size that is not played still has shares, as if he might take it instead, so that the other
    seat learns a response to it. They come on top of those that add up to 1.
    """

    seat: int
    played: Flags
    shares: Floats  # [node, bucket]; 1 after an action of the other seat
    worth: Floats  # [node, bucket], up to a factor for each decision


@dataclass(frozen=True, eq=False)
class Subgame:
    situation: Situation
    assumptions: CfrAssumptions
    tree: BettingTree
    abstraction: Abstraction

    def decisions(self, seat: int) -> Iterator[tuple[int, BettingNode]]:
        return ((index, node) for index, node in enumerate(self.tree) if node.actor == seat)

    @cached_property
    def uses_value_network(self) -> bool:
        """B2: whether later streets count."""
        return self.situation.assumptions.future_value and not self.situation.on_river

    def workspace(
        self, strategies: Sequence[SeatStrategy], by_combo: int | None = None
    ) -> Workspace:
        """With these strategies. The seat `by_combo` holds combos, which play as their buckets."""
        tables: list[EquityTable] = list(self.abstraction.by_bucket)
        if by_combo is not None:
            tables[by_combo] = self.abstraction.by_combo(by_combo)
            # The other seat only supplies his reach, so he has no use for counts.
            tables[1 - by_combo] = replace(tables[1 - by_combo], counts=np.zeros((3, 0, 1)))
        workspace = Workspace(self.tree, tables)
        if self.uses_value_network:
            workspace.write_network(len(self.situation.board))
        for seat, strategy in enumerate(strategies):
            hands = self.abstraction.buckets[seat].of_combo if seat == by_combo else slice(None)
            workspace.write_rows(seat, f.SHARES, strategy.shares[:, hands])
            workspace.write(seat, f.PLAYED, strategy.played)
            workspace.write(seat, f.AT_LEAST, self._stakes[seat][0])
            workspace.write(seat, f.AT_STAKE, self._stakes[seat][1])
        return workspace

    def worth(self, strategies: Sequence[SeatStrategy], seat: int) -> tuple[Floats, Floats]:
        """[node, combo]: a seat's values in pots, with each combo's own equities; and at each of
        his decisions, what they must be divided by."""
        workspace = self.workspace(strategies, by_combo=seat)
        if self.uses_value_network:
            buckets = self.workspace(strategies)
            buckets.run(f.PREDICT)
            future_value = buckets.read_rows(seat, f.FUTURE_VALUE)
            workspace.write_rows(
                seat, f.FUTURE_VALUE, future_value[:, self.abstraction.buckets[seat].of_combo]
            )
        workspace.run(f.VALUE, seat)
        return workspace.read_rows(seat, f.VALUES), workspace.read_rows(seat, f.MET)

    def among_actions(self, join: np.ufunc, rows: Floats) -> Floats:
        """[node, bucket]: for each action, the sum or the largest over those of its decision."""
        first = [0, *(node.children.start for node in self.tree if node.children)]
        joined: Floats = join.reduceat(rows, first)
        return joined.repeat(np.diff([*first, len(rows)]), axis=0)

    def chosen_by(self, seat: int) -> Flags:
        """[node, 1]: whether an action of this seat leads there."""
        flags = [False, *(node.actor == seat for node in self.tree for _ in node.children)]
        return np.array(flags, dtype=np.bool_)[:, None]

    def reach(self, strategy: SeatStrategy) -> Floats:
        """[node, bucket]: the chance that his own actions lead there."""
        reach = strategy.shares.copy()
        for index, node in enumerate(self.tree):
            if node.children:
                reach[node.children.start : node.children.stop] *= reach[index]
        return reach

    @cached_property
    def _stakes(self) -> Floats:
        """[seat, 2, node], in pots: what he has at the least, and what a showdown may add."""
        stakes = np.zeros((2, 2, len(self.tree)), dtype=np.float64)
        payoff_of = cache(self.situation.payoff)
        for index, end in enumerate(self.tree):
            for seat in (OOP, IP) * (not end.state):
                payoff = payoff_of(seat, end.bet)
                stakes[seat, 0, index] = payoff.win if end.folder == 1 - seat else payoff.lose
                stakes[seat, 1, index] = (payoff.win - payoff.lose) * (end.folder is None)
        return stakes / self.situation.pot_bb
