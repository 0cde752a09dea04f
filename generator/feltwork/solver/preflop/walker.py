"""The kernel's memory for one game, and the walks that use it. This module loads numba."""

from collections.abc import Collection, Sequence

import numpy as np

from .classes import CLASSES, Floats, range_share
from .game import MAX_AT_END, WIDTH, Game, blank
from .kernel import EXPLOIT, LEARN, LEARNING, MEASURE, PASSING, Pace, Path, Play, walk
from .outline import FlatTree

_FIRST_UNREST = 1e-4
_STILL = Pace(np.float32(0), np.float32(0), np.float32(0))


class Walker:
    def __init__(self, game: Game, flat: FlatTree) -> None:
        self.game, self.flat, self.seats = game, flat, range(len(flat.states[0].names))
        edges, counts = len(game.target), np.diff(game.first)
        self.play = Play(
            shares=blank(edges),
            taken=np.ones(edges, np.float32),
            scope=np.full(edges, LEARNING, np.int32),
            logit=blank(edges),
            lead=blank(edges),
            unrest=blank(edges),
            value=blank(edges),
            excess=np.zeros((len(game.players), MAX_AT_END), np.float32),
        )
        self.play.shares[:, :CLASSES] = 1 / np.repeat(counts, counts)[:, None]
        self.play.unrest[:] = _FIRST_UNREST
        self.path = _path(game, _depth(flat) + 2, len(self.seats), int(counts.max()))

    @property
    def shares(self) -> Floats:
        return self.play.shares[:, :CLASSES].astype(np.float64)

    @property
    def ev(self) -> Floats:
        """[edge, class], as last measured."""
        return self.play.value[:, :CLASSES].astype(np.float64)

    def learn(self, pace: Pace) -> None:
        """Update each seat in turn."""
        for seat in self.seats:
            walk(self.game, self.play, self.path, seat, LEARN, pace)

    def learn_mean(self, paces: Sequence[Pace]) -> None:
        """Learn at each pace, and end on the mean of that play, which has none of its tremor."""
        rows = np.flatnonzero(self.play.scope == LEARNING)
        total = np.zeros((len(rows), WIDTH))
        for pace in paces:
            self.learn(pace)
            total += self.play.shares[rows]
        self.play.shares[rows] = total / len(paces)

    def confine(self, decisions: Collection[int]) -> None:
        """From now on learn only at these decisions, and at all that follow them."""
        flat, scope = self.flat, self.play.scope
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
        scope[:] = LEARNING * np.repeat(learning, np.diff(flat.first))
        for _, edge, target in reversed(onward):
            if not scope[edge] and scope[flat.rows(target)].any():
                scope[edge] = PASSING

    def values(self) -> tuple[float, ...]:
        """Each seat's value. This measures `ev` too."""
        self._walk(MEASURE)  # only for the ranges' excess at each flop
        return self._walk(MEASURE)

    def best_responses(self) -> tuple[float, ...]:
        """Each seat's value if it alone played its best. `values` must come first."""
        return self._walk(EXPLOIT)

    def _walk(self, mode: int) -> tuple[float, ...]:
        found = []
        for seat in self.seats:
            walk(self.game, self.play, self.path, seat, mode, _STILL)
            found.append(range_share(self.path.value[0, 0, :CLASSES].astype(np.float64)))
        return tuple(found)


def _path(game: Game, rows: int, seats: int, actions: int) -> Path:
    return Path(
        decision=np.zeros(rows, np.int32),
        edge=np.zeros(rows, np.int32),
        holder=np.zeros((rows, seats), np.int32),
        played=blank(rows),
        spared=blank(rows),
        reach=blank(rows),
        left=blank(rows),
        odds=blank(rows),
        product=blank(rows, len(game.matrices)),
        known=np.zeros((rows, len(game.matrices) + 1), np.bool_),
        shapes=np.zeros((rows, game.sorts.shape[1]), np.float32),
        value=blank(rows, actions),
        mixed=blank(rows),
        weight=blank(rows),
        spare=blank(5),
        context=np.zeros(game.curves.shape[1], np.float32),
        scales=np.zeros(game.curves.shape[2], np.float32),
        by_measure=blank(int(game.measures.max()) + 1),
        held=np.zeros(WIDTH, np.int32),
        rivals=np.zeros(MAX_AT_END, np.int32),
    )


def _depth(flat: FlatTree) -> int:
    depths = [0] * len(flat.states)
    for decision, depth in enumerate(depths):
        for edge in flat.edges(decision):
            if flat.targets[edge] >= 0:
                depths[flat.targets[edge]] = depth + 1
    return max(depths) + 1
