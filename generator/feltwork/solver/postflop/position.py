"""A place in a solved game, with the cards dealt so far and both ranges as they arrive."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .game import Deal, DecisionNode, Floats, Node, Runout
from .nodes import Placed
from .solver import Solver


@dataclass(frozen=True, eq=False)
class Position:
    """Arrays have one entry for each of a player's hands, in the game's order."""

    solver: Solver
    node: Node
    runout: Runout
    reach: tuple[Floats, Floats]  # each hand's weight, times its chance of playing this way
    place: Placed  # of this node or, if it has only one action, of the next real choice

    @classmethod
    def start(cls, solver: Solver) -> Position:
        game = solver.layout.game
        return cls(solver, game.root, (), game.weights, solver.root)

    @property
    def _decision(self) -> DecisionNode:
        if not isinstance(self.node, DecisionNode):
            raise ValueError("nobody is to act")
        return self.node

    @cached_property
    def strategy(self) -> dict[str, Floats]:
        """Each action's share of each hand; 0 for a hand that the board blocks."""
        node = self._decision
        if len(node.actions) == 1:
            live = self.solver.hands[node.player].live(self.runout)
            return dict.fromkeys(node.actions, live.astype(np.float64))
        shares = self.solver.strategy(self.place, node.player, self.runout)
        return dict(zip(node.actions, shares, strict=True))

    def after(self, action: str) -> Position:
        node, (first, second) = self._decision, self.reach
        shares = self.strategy[action]
        reach = (first, second * shares) if node.player else (first * shares, second)
        forced = len(node.actions) == 1
        place = self.place if forced else self.place.children[list(node.actions).index(action)]
        return Position(self.solver, node.actions[action], self.runout, reach, place)

    @property
    def next_cards(self) -> tuple[int, ...]:
        """The cards that the solve deals after this runout."""
        return self.solver.layout.boards.next_cards(self.runout)

    def dealt(self, card: int) -> Position:
        if not isinstance(self.node, Deal):
            raise ValueError("no card is due")
        hands, runout = self.solver.hands, (*self.runout, card)
        reach = self.reach[0] * hands[0].live(runout), self.reach[1] * hands[1].live(runout)
        return Position(self.solver, self.node.then, runout, reach, self.place.children[0])

    def values(self, player: int) -> Floats:
        """Each hand's payoff from here. NaN where it is blocked, or meets no opposing hand."""
        return self.solver.values(self.place, player, self.runout, self.reach[1 - player])

    def equity(self, player: int) -> Floats:
        """Each hand's share of the pot if it were checked down from here. NaN as in `values`."""
        place = self.solver.bare_showdown
        for _ in self.runout:
            (place,) = place.children
        return self.solver.values(place, player, self.runout, self.reach[1 - player]) + 0.5

    def presence(self, player: int) -> Floats:
        """How often each hand is here, up to a common factor: its reach, by the reach it meets."""
        hands = self.solver.hands
        return self.reach[player] * hands[player].meets(hands[1 - player], self.reach[1 - player])
