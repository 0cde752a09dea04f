"""B1: the rest of a street as a game between two ranges of combos."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...shares import Flags, Floats
from ..situation import Situation
from .assumptions import CfrAssumptions
from .betting_tree import BettingNode, BettingTree
from .buckets import Abstraction, range_weights
from .slots import Indices, Seating, Slots, seated

# Factors on the two kinds of iteration, by the cards on the board. A turn's rivers take time to
# settle, and a river's own iterations are cheap.
_FACTORS: dict[int, tuple[int, float]] = {3: (1, 1), 4: (1, 1.5), 5: (2, 4)}


@dataclass(frozen=True, eq=False)
class SeatStrategy:
    """One seat's strategy. What belongs to an action is at the node that it leads to.

    A size that is not played still has shares, as if he might take it instead, so that the other
    seat has a response to it. They come on top of those that add up to 1.
    """

    seat: int
    played: Flags
    shares: Floats  # [node, slot]; 1 after an action of the other seat

    def as_read(self) -> SeatStrategy:
        """B3: with each size that is not played scaled up, until some combo always takes it."""
        most = self.shares.max(axis=1)
        scale = np.where(self.played | (most == 0), 1.0, most)
        return replace(self, shares=self.shares / scale[:, None])


@dataclass(frozen=True, eq=False)
class Subgame:
    situation: Situation
    assumptions: CfrAssumptions
    tree: BettingTree

    @cached_property
    def seating(self) -> Seating:
        situation = self.situation
        weights = np.zeros((2, len(situation.ranges[0])), dtype=np.float64)
        for seat, held in enumerate(situation.showdowns.held):
            weights[seat, held] = range_weights(situation.ranges[seat][held])
        return seated(situation.board, (weights[0], weights[1]))

    @property
    def slots(self) -> tuple[Slots, Slots]:
        return self.seating.slots

    @cached_property
    def abstraction(self) -> Abstraction:
        """Before the river."""
        situation = self.situation
        return Abstraction(situation.showdowns, situation.ranges, self.assumptions.buckets)

    def bucket_of(self, seat: int) -> Indices:
        """For each of a seat's combos, in the order of its slots."""
        buckets = self.abstraction.buckets[seat]
        return buckets.of_combo[buckets.combos.searchsorted(self.slots[seat].combos)]

    @cached_property
    def looks_ahead(self) -> bool:
        """B2: whether later streets count."""
        return self.situation.assumptions.future_value and not self.situation.on_river

    @property
    def iterations(self) -> tuple[int, int]:
        """Of a run that sizes the bets, and of the one that settles the strategies."""
        (sizing, settling), own = _FACTORS[len(self.situation.board)], self.assumptions
        return sizing * own.sizing_iterations, int(settling * own.settling_iterations)

    def margin(self, node: BettingNode) -> float:
        """B4, in pots. Against an all-in there is no later street to be unsure of."""
        may_wager = any(action.is_wager for action in node.actions)
        is_unsure = self.looks_ahead and self.situation.on_flop and may_wager
        return self.assumptions.mixing_margin * is_unsure

    def decisions(self, seat: int) -> Iterator[tuple[int, BettingNode]]:
        return ((index, node) for index, node in enumerate(self.tree) if node.actor == seat)

    def opening(self, seat: int) -> int | None:
        """The decision, if one is left, at which a seat may make the street's first bet."""
        return next((i for i, node in self.decisions(seat) if node.is_opening), None)

    def among_actions(self, join: np.ufunc, rows: Floats) -> Floats:
        """[node, slot]: for each action, the sum or the largest over those of its decision."""
        first = [0, *(node.children.start for node in self.tree if node.children)]
        joined: Floats = join.reduceat(rows, first)
        return joined.repeat(np.diff([*first, len(rows)]), axis=0)

    def chosen_by(self, seat: int, at: Callable[[BettingNode], bool] = lambda _: True) -> Flags:
        """[node, 1]: whether an action of this seat leads there, from a decision of some kind."""
        own = (node.actor == seat and at(node) for node in self.tree for _ in node.children)
        return np.array([False, *own], dtype=np.bool_)[:, None]

    def reach(self, strategy: SeatStrategy) -> Floats:
        """[node, slot]: the weight with which each of his combos comes there."""
        slots, reach = self.slots[strategy.seat], strategy.shares.copy()
        reach[0] = slots.weights[slots.leaders]
        return self.along_lines(reach)

    def along_lines(self, factors: Floats) -> Floats:
        """Multiply each node's row, in place, by those of all the nodes that lead to it."""
        for index, node in enumerate(self.tree):
            if node.children:
                factors[node.children.start : node.children.stop] *= factors[index]
        return factors
