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

_THOROUGH_EVERY = 4  # iterations; the others skip what opponents reach only by trembling
_TREMBLING = 0.002
_RATE = 2.0  # logits an iteration, for a lead of one pot; at twice this, play no longer settles
_FIRST_SHARPNESS = 20.0
_SHARPENING = 0.6  # the part of the run in which the sharpness grows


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
    for iteration in range(1, iterations + 1):
        walker.learn(iteration, iterations)
        report(iteration / iterations, f"{len(flat.states):,} decisions")
    shares, assumed, chance = rounded(flat, walker.play.shares[:, :CLASSES].astype(np.float64))
    walker.play.taken[:] = ~assumed
    # What a flop is worth off the path turns on trembles that are too small to store.
    if not len(game.curves):
        walker.play.shares[:, :CLASSES] = shares / WHOLE
    values, gains = walker.measure()
    ev = walker.play.value[:, :CLASSES].astype(np.float64)
    summary = Summary(spec, iterations, values, gains)
    return assemble(summary, flat, shares, assumed, ev, chance)


class Walker:
    """The kernel's memory for one game, and the walks that use it."""

    def __init__(self, game: Game, flat: FlatTree) -> None:
        self.game, self.seats = game, range(len(flat.states[0].names))
        edges, counts = len(game.target), np.diff(game.first)
        self.play = Play(
            shares=blank(edges),
            taken=np.ones(edges, np.float32),
            score=blank(edges),
            value=blank(edges),
            excess=np.zeros((len(game.players), MAX_AT_END), np.float32),
        )
        self.play.shares[:, :CLASSES] = 1 / np.repeat(counts, counts)[:, None]
        self.path = _path(game, _depth(flat) + 2, len(self.seats), int(counts.max()))

    def learn(self, iteration: int, iterations: int) -> None:
        """Update each seat in turn. Play starts vague, and sharpens as far as the run allows."""
        grown = min(iteration / (_SHARPENING * iterations), 1.0)
        sharpness = _FIRST_SHARPNESS + grown * grown * iterations
        pace = Pace(
            step=np.float32(_RATE / sharpness),
            sharpness=np.float32(sharpness),
            least=_TREMBLING if iteration % _THOROUGH_EVERY else 0.0,
        )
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
            walk(
                self.game, self.play, self.path, seat, mode, Pace(np.float32(1), np.float32(0), 0.0)
            )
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
