"""The walks of one game: those that learn, and those that measure."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from .classes import CLASSES, Floats, range_share
from .fields import EXPLOIT, LEARN, LEARNING, MEASURE, PASSING, Pace
from .game import WIDTH, Game, padded
from .outline import FlatTree
from .workspace import Workspace

_STILL = Pace(*np.zeros(len(Pace._fields), np.float32))


class Walker:
    """The game's first edges may be a line whose shares are `given`, and are not learnt."""

    def __init__(self, game: Game, flat: FlatTree, given: Floats) -> None:
        line = len(given)
        game.target[:line] = np.arange(1, line + 1)
        self.flat, self.seats = flat, range(len(flat.states[0].names))
        self._space, self._given = Workspace(game, flat), padded(given)
        self._learners = sorted(set(game.actor[line:].tolist()))
        self._space.write("shares", self._given)
        self._space.write("scope", np.full(line, PASSING))

    @property
    def shares(self) -> Floats:
        return self._space.read("shares")[:, :CLASSES].astype(np.float64)

    @property
    def ev(self) -> Floats:
        """[edge, class], as last measured."""
        return self._space.read("value")[:, :CLASSES].astype(np.float64)

    def learn(self, pace: Pace) -> None:
        """Update each seat in turn."""
        self._space.set_pace(pace)
        for seat in self._learners:
            self._space.walk(seat, LEARN)

    def learn_mean(self, paces: Sequence[Pace]) -> None:
        """Learn at each pace, and end on the mean of that play, which has none of its tremor."""
        rows = np.flatnonzero(self._space.read("scope") == LEARNING)
        total = np.zeros((len(rows), WIDTH))
        for pace in paces:
            self.learn(pace)
            total += self._space.read("shares")[rows]
        shares = self._space.read("shares").copy()
        shares[rows] = total / len(paces)
        self._space.write("shares", shares)

    def adopt(self, strategy: Floats, taken: NDArray[np.bool_]) -> None:
        """Play these shares from now on. An action that is not `taken` has only a belief."""
        shares = self._space.read("shares").copy()
        shares[:, :CLASSES] = strategy
        self._space.write("shares", shares)
        self._space.write("shares", self._given)
        self._space.write("taken", taken)

    def confine(self, decisions: Collection[int]) -> None:
        """From now on learn only at these decisions, and at all that follow them."""
        flat = self.flat
        learning = np.zeros(len(flat.states), np.bool_)
        learning[list(decisions)] = True
        onward = [
            (decision, edge, flat.targets[edge])
            for decision in range(len(flat.states))
            for edge in flat.edges(decision)
            if flat.targets[edge] >= 0
        ]
        for decision, _, target in onward:
            learning[target] |= learning[decision]
        scope = LEARNING * np.repeat(learning, np.diff(flat.first))
        for _, edge, target in reversed(onward):
            if not scope[edge] and scope[flat.rows(target)].any():
                scope[edge] = PASSING
        self._space.write("scope", scope)

    def values(self) -> tuple[float, ...]:
        """Each seat's value. This measures `ev` too."""
        self._walk(MEASURE)  # only for the ranges' excess at each flop
        return self._walk(MEASURE)

    def best_responses(self) -> tuple[float, ...]:
        """Each seat's value if it alone played its best. `values` must come first."""
        return self._walk(EXPLOIT)

    def _walk(self, mode: int) -> tuple[float, ...]:
        self._space.set_pace(_STILL)
        found = []
        for seat in self.seats:
            self._space.walk(seat, mode)
            found.append(range_share(self._space.dealt()))
        return tuple(found)
