"""Solving a tree spec before the flop. This module loads numba."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ...table.pots import Rake
from ...tree.spec import TreeSpec
from .classes import CLASSES, Floats, range_share
from .game import MAX_AT_END, WIDTH, Game, blank, build_game
from .kernel import EXPLOIT, LEARN, MEASURE, Pace, Path, Play, walk
from .outline import FlatTree, outline
from .payoffs import Prizes
from .realisation import Realisation, fitted
from .rounding import assemble, keep_aces_in, rounded, without_blunders
from .solution import WHOLE, Solution, Summary

Report = Callable[[float, str], None]

_THOROUGH_EVERY = 4  # iterations; the others skip what opponents reach only by trembling
_TREMBLING = 0.002
# A range of nothing but premium hands makes the flop model overpay any bluff that hides in it. So
# every hand takes every action this often, which doubles the time. Large trees do without.
_STRAYING = np.float32(5e-5)
_MOST_DECISIONS_STRAYING = 1000


def solve(
    spec: TreeSpec,
    iterations: int,
    prizes: Prizes | None = None,
    model: Realisation | None = None,
    report: Report = lambda share, note: None,
) -> Solution:
    """Every seat's strategy, in chips or for `prizes`. Values are those of the rounded strategy."""
    flat = outline(spec.tree())
    game = build_game(flat, model or fitted(), spec.table.rake or Rake(), prizes)
    walker = Walker(game, flat)
    for iteration in range(1, iterations + 1):
        walker.learn(iteration, iterations)
        report(iteration / iterations, f"{len(flat.states):,} decisions")
    mean = walker.average()
    if not prizes and len(game.actor) > _MOST_DECISIONS_STRAYING:
        walker.adopt(*rounded(flat, mean)[:2])
        walker.measure()
        mean = without_blunders(flat, mean, walker.play.value[:, :CLASSES].astype(np.float64))
    shares, assumed, chance = rounded(flat, mean)
    if not prizes:
        keep_aces_in(flat, shares, assumed)
    walker.adopt(shares, assumed)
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
            regret=blank(edges),
            total=blank(edges),
            value=blank(edges),
            usual=np.zeros(len(game.actor), np.float64),
            excess=np.zeros((len(game.players), MAX_AT_END), np.float32),
        )
        self.play.shares[:, :CLASSES] = 1 / np.repeat(counts, counts)[:, None]
        self.path = _path(_depth(flat) + 2, len(self.seats), int(counts.max()))
        self.strays = len(game.curves) > 0 and len(game.actor) <= _MOST_DECISIONS_STRAYING

    def learn(self, iteration: int, iterations: int) -> None:
        """Update each seat in turn. The average leaves out the first third of the run."""
        growth = iteration * float(np.sqrt(iteration))
        pace = Pace(
            keep=np.float32(growth / (growth + 1)),
            weight=np.float32(max(3 * iteration - iterations, 0)),
            least=_TREMBLING if iteration % _THOROUGH_EVERY else 0.0,
        )
        for seat in self.seats:
            walk(self.game, self.play, self.path, seat, LEARN, pace)
        if self.strays:
            shares = self.play.shares[:, :CLASSES]
            np.maximum(shares, _STRAYING, out=shares)

    def average(self) -> Floats:
        """[edge, class]: the average strategy, or the latest for a hand that never came there."""
        first = self.game.first
        total = self.play.total[:, :CLASSES] + 1e-30 * self.play.shares[:, :CLASSES].astype(float)
        mean: Floats = total / np.repeat(np.add.reduceat(total, first[:-1]), np.diff(first), axis=0)
        return mean

    def adopt(self, shares: NDArray[np.uint8], assumed: NDArray[np.bool_]) -> None:
        self.play.shares[:, :CLASSES] = shares / WHOLE
        self.play.taken[:] = ~assumed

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


def _path(rows: int, seats: int, actions: int) -> Path:
    return Path(
        decision=np.zeros(rows, np.int32),
        edge=np.zeros(rows, np.int32),
        holder=np.zeros((rows, seats), np.int32),
        others=np.zeros(rows, np.float64),
        own=np.zeros(rows, np.float64),
        played=blank(rows),
        spared=blank(rows),
        reach=blank(rows),
        left=blank(rows),
        odds=blank(rows),
        product=blank(rows, 3),
        known=np.zeros((rows, 3), np.bool_),
        value=blank(rows, actions),
        mixed=blank(rows),
        weight=blank(rows),
        spare=blank(4),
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
