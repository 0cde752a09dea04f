"""B1: the rest of a street solved, and what the solution says at each of its decision nodes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ....table.state import Action
from ...shares import Floats
from .betting_tree import BettingNode
from .subgame import SeatStrategy, Subgame

# Sums in 32 bits cannot resolve a range of which a combo blocks all but this much.
_LEAST_MET = 1e-5


@dataclass(frozen=True, eq=False)
class SubgameSolution:
    game: Subgame
    strategies: tuple[SeatStrategy, ...]
    values: tuple[Floats, ...]  # as `RegretMatcher.values` gives them
    unbent: Mapping[int, SeatStrategy] = field(default_factory=dict)  # R3: before a seat's habits

    @cached_property
    def _reach(self) -> list[Floats]:
        return [self.game.reach(strategy) for strategy in self.strategies]

    def action_worth(self, decision: int) -> Floats:
        """[action, slot], in the pots of the subgame's start."""
        node = self.game.tree[decision]
        seat = node.actor or 0
        mine, his = self.game.slots[seat], self.game.slots[1 - seat]
        reach, values = self._reach[1 - seat][decision], self.values[seat][node.children]
        met = mine.meets(his, reach)
        is_met = met > _LEAST_MET * np.sum(reach * his.sizes)
        worth: Floats = np.divide(values, met, out=np.zeros_like(values), where=is_met)
        return worth

    def worth(self, seat: int) -> Floats:
        """[node, slot]: the same for each of a seat's actions."""
        worth = np.zeros_like(self.values[seat])
        for index, node in self.game.decisions(seat):
            worth[node.children] = self.action_worth(index)
        return worth


@dataclass(frozen=True, eq=False)
class SolvedNode:
    """A decision node of a solved subgame. Arrays run over the 1,326 combos."""

    solution: SubgameSolution
    index: int = 0

    @property
    def _node(self) -> BettingNode:
        return self.solution.game.tree[self.index]

    @property
    def _strategy(self) -> SeatStrategy:
        return self.solution.strategies[self._node.actor or 0]

    @property
    def actions(self) -> tuple[Action, ...]:
        return self._node.actions

    def after(self, action: Action) -> SolvedNode | None:
        """The next decision, if the street has one."""
        if action not in self.actions:
            return None
        child = SolvedNode(self.solution, self._node.children[self.actions.index(action)])
        return child if child.actions else None

    @cached_property
    def strategy(self) -> dict[Action, Floats]:
        return self._played_shares(self._strategy)

    @cached_property
    def bent(self) -> dict[Action, Floats]:
        """R3: what the actor's habits add to each share, if he has any."""
        if not (unbent := self.solution.unbent.get(self._strategy.seat)):
            return {}
        before = self._played_shares(unbent)
        return {action: shares - before[action] for action, shares in self.strategy.items()}

    @cached_property
    def unplayed(self) -> dict[Action, Floats]:
        """B3: for each size that is not played, the hands that would suit it best."""
        strategy, children = self._strategy.as_read(), self._node.children
        shares = zip(self._by_combo(strategy.shares[children]).items(), children, strict=True)
        return {a: share.round(4) for (a, share), child in shares if not strategy.played[child]}

    @cached_property
    def worth(self) -> dict[Action, Floats]:
        """In big blinds."""
        pot_bb = self.solution.game.situation.pot_bb
        return self._by_combo(self.solution.action_worth(self.index) * pot_bb)

    def _played_shares(self, strategy: SeatStrategy) -> dict[Action, Floats]:
        children = self._node.children
        return self._by_combo(strategy.shares[children] * strategy.played[children][:, None])

    def _by_combo(self, rows: Floats) -> dict[Action, Floats]:
        slots = self.solution.game.slots[self._strategy.seat]
        return dict(zip(self.actions, slots.spread(rows), strict=True))
