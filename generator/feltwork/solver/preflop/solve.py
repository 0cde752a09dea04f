"""Solving a tree spec before the flop. This module loads numba."""

from collections.abc import Callable

import numpy as np

from ...table.pots import Rake
from ...tree.spec import TreeSpec
from .classes import CLASSES, range_share
from .flop_model.realisation import Realisation, fitted
from .game import MAX_AT_END, WIDTH, Game, blank, build_game
from .kernel import EXPLOIT, LEARN, MEASURE, Pace, Path, Play, walk
from .outline import FlatTree, outline
from .payoffs import Prizes
from .rounding import assemble, rounded
from .solution import WHOLE, Solution, Summary

Report = Callable[[float, str], None]

_SHARPNESS = 2.5  # at the end, for each iteration of the run
_SETTLING = 2 / 3  # from this part of the run on, the rate falls and the floor sinks
_AVERAGED = 30  # the last iterations, whose mean is the answer: it has none of their tremor


def solve(
    spec: TreeSpec,
    iterations: int,
    prizes: Prizes | None = None,
    model: Realisation | None = None,
    report: Report = lambda share, note: None,
) -> Solution:
    """Every seat's strategy, in chips or for `prizes`."""
    flat = outline(spec.tree())
    game = build_game(flat, model or fitted(), spec.table.rake or Rake(), prizes)
    walker = Walker(game, flat)
    total, averaged = np.zeros((len(flat.actions), CLASSES)), min(_AVERAGED, iterations // 4 + 1)
    for iteration in range(1, iterations + 1):
        walker.learn(_pace(iteration, iterations))
        if iteration > iterations - averaged:
            total += walker.play.shares[:, :CLASSES]
        report(iteration / iterations, f"{len(flat.states):,} decisions")
    shares, assumed, chance = rounded(flat, total / averaged)
    if len(game.curves):
        # Off the path, what a flop is worth turns on slivers of a range too small to store.
        walker.play.shares[:, :CLASSES] = total / averaged
    else:
        walker.play.shares[:, :CLASSES], walker.play.taken[:] = shares / WHOLE, ~assumed
    values, gains = walker.measure()
    ev = walker.play.value[:, :CLASSES].astype(np.float64)
    summary = Summary(spec, iterations, values, gains)
    chip = float(game.pot[0]) / float(flat.states[0].pot)
    return assemble(summary, flat, shares, assumed, ev, chance, chip)


def _pace(iteration: int, iterations: int) -> Pace:
    """Play starts vague, and sharpens as far as the length of the run allows."""
    done = iteration / iterations
    settled = max(done - _SETTLING, 0.0) / (1 - _SETTLING)
    return Pace(
        rate=np.float32(30 - 15 * settled),
        sharpness=np.float32(30 + _SHARPNESS * iterations * done * done),
        floor=np.float32(-8 - 4 * settled),
    )


class Walker:
    """The kernel's memory for one game, and the walks that use it."""

    def __init__(self, game: Game, flat: FlatTree) -> None:
        self.game, self.seats = game, range(len(flat.states[0].names))
        edges, counts = len(game.target), np.diff(game.first)
        self.play = Play(
            shares=blank(edges),
            taken=np.ones(edges, np.float32),
            logit=blank(edges),
            lead=blank(edges),
            unrest=blank(edges),
            value=blank(edges),
            excess=np.zeros((len(game.players), MAX_AT_END), np.float32),
        )
        self.play.shares[:, :CLASSES] = 1 / np.repeat(counts, counts)[:, None]
        self.play.unrest[:] = 1e-4
        self.path = _path(game, _depth(flat) + 2, len(self.seats), int(counts.max()))

    def learn(self, pace: Pace) -> None:
        """Update each seat in turn."""
        for seat in self.seats:
            walk(self.game, self.play, self.path, seat, LEARN, pace)

    def measure(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        """Each seat's value, and its gain by a best response. Fills `play.value` too."""
        self._values(MEASURE)  # only for the ranges' excess at each flop
        values, best = self._values(MEASURE), self._values(EXPLOIT)
        return values, tuple(max(top - own, 0.0) for top, own in zip(best, values, strict=True))

    def _values(self, mode: int) -> tuple[float, ...]:
        found = []
        for seat in self.seats:
            walk(self.game, self.play, self.path, seat, mode, _pace(1, 1))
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
        product=blank(rows, 3),
        known=np.zeros((rows, 4), np.bool_),
        shapes=np.zeros((rows, game.sorts.shape[1]), np.float32),
        value=blank(rows, actions),
        mixed=blank(rows),
        weight=blank(rows),
        spare=blank(4),
        context=np.zeros(game.curves.shape[1], np.float32),
        scales=np.zeros(game.curves.shape[2], np.float32),
        by_power=blank(4),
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
