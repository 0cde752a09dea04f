"""B1: the rest of a street solved, and what the solution says at each of its decision nodes."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ....table.setup import IP, OOP
from ....table.state import Action
from ...shares import NONE, Floats
from ..conventions import bets_whole_range, checks_to_aggressor
from ..situation import Situation
from .assumptions import CfrAssumptions
from .betting_tree import BettingNode, betting_tree
from .buckets import Abstraction, Buckets
from .habits import with_habits
from .regret_matching import run_cfr, without_slivers
from .subgame import SeatStrategy, Subgame


@dataclass(frozen=True, eq=False)
class SubgameSolution:
    game: Subgame
    strategies: tuple[SeatStrategy, ...]
    _known: dict[int, tuple[Floats, Floats]] = field(default_factory=dict)

    def worth(self, seat: int, decision: int) -> Floats:
        """[action, combo], in big blinds."""
        if seat not in self._known:
            self._known[seat] = self.game.worth(self.strategies, seat)
        values, met = self._known[seat]
        values, met = values[self.game.tree[decision].children], met[decision]
        in_pots: Floats = np.divide(values, met, out=np.zeros_like(values), where=met > 0)
        return in_pots * self.game.situation.pot_bb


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
    def _buckets(self) -> Buckets:
        return self.solution.game.abstraction.buckets[self._strategy.seat]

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
        strategy, children = self._strategy, self._node.children
        return self._by_bucket(strategy.shares[children] * strategy.played[children][:, None])

    @cached_property
    def unplayed(self) -> dict[Action, Floats]:
        """B3: for each size that is not played, the hands that would suit it best."""
        strategy, children = self._strategy, self._node.children
        shares = zip(self._by_bucket(strategy.shares[children]).items(), children, strict=True)
        return {
            action: (share / float(share.max() or 1)).round(2)
            for (action, share), child in shares
            if not strategy.played[child]
        }

    @cached_property
    def worth(self) -> dict[Action, Floats]:
        return self._by_combo(self.solution.worth(self._strategy.seat, self.index))

    def _by_bucket(self, rows: Floats) -> dict[Action, Floats]:
        return self._by_combo(rows[:, self._buckets.of_combo])

    def _by_combo(self, rows: Floats) -> dict[Action, Floats]:
        spread = np.tile(NONE, (len(rows), 1))
        spread[:, self._buckets.combos] = rows
        return dict(zip(self.actions, spread, strict=True))


def solve_subgame(
    situation: Situation, assumptions: CfrAssumptions, only: Action | None = None
) -> SolvedNode:
    """The rest of the street. B3: with `only`, as if this decision had no other size."""
    profiles, tree = situation.profiles, betting_tree(situation.state, situation.assumptions, only)
    abstraction = Abstraction(situation.showdowns, situation.ranges, assumptions.buckets)
    game = Subgame(situation, assumptions, tree, abstraction)
    initial = [_initial_strategy(game, seat, only) for seat in (OOP, IP)]
    balanced = run_cfr(game, initial)

    def adapted(seat: int) -> SeatStrategy:
        """R3: he answers the habits of the other, and then falls into his own."""
        strategy, rival = balanced[seat], with_habits(game, balanced[1 - seat], profiles[1 - seat])
        if rival is not balanced[1 - seat]:
            strategy = run_cfr(game, initial, rival)[seat]
        return without_slivers(game, with_habits(game, strategy, profiles[seat]))

    return SolvedNode(SubgameSolution(game, (adapted(OOP), adapted(IP))))


def _initial_strategy(game: Subgame, seat: int, only: Action | None) -> SeatStrategy:
    """Before the first iteration. It says only which actions the conventions rule out."""
    played = np.ones(len(game.tree), dtype=np.bool_)
    for index, node in game.decisions(seat):
        children = node.children
        if only and not index:
            played[children[-1]] = False
        elif node.state and not node.state.top_bet:
            there = game.situation.with_state(node.state)
            if checks_to_aggressor(there):
                played[children[1:]] = False
            elif bets_whole_range(there):
                played[children] = np.arange(len(children)) == 1
    shares = np.ones((len(played), len(game.abstraction.buckets[seat].shares)), dtype=np.float64)
    return SeatStrategy(seat, played, shares, 0 * shares)
