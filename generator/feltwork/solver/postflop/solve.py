"""The way in: solve a spot, or any small game, and estimate the memory first."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from ...formats.errors import InputError
from ...formats.records import json_text
from ...tree.spot import Spot
from .checkpoint import Checkpoint
from .game import Game
from .holdem import FixedPlay, Holdem
from .layout import Layout
from .position import Position
from .room import check_room, free_memory
from .solution import Solution
from .solver import Progress, Score, Solver

MAX_ITERATIONS = 100_000
MAX_THREADS = 64
DEFAULT_ITERATIONS = 10_000


def estimate_memory(spot: Spot, threads: int = 1, runouts: int | None = None) -> int:
    """The bytes that `solve` would allocate."""
    _check_range("threads", threads, 1, MAX_THREADS)
    return Layout(Holdem(spot, runouts=runouts).game, threads).size


def solve(
    spot: Spot,
    target: float = 0.1,
    threads: int = 1,
    *,
    max_iterations: int = DEFAULT_ITERATIONS,
    locks: Sequence[FixedPlay] = (),
    runouts: int | None = None,
    checkpoint: Path | None = None,
    memory_limit: int | None = None,
    report: Callable[[Progress], bool] = lambda _: True,
) -> Solution:
    """Solve a spot to an exploitability of `target` percent of the pot.

    With rake or ICM, each player's own gain must reach the target. A target of 0 runs exactly
    `max_iterations`. The result does not depend on `threads`.

    `locks` come after the spot's own. `runouts` deals only that many cards on each street, which
    makes every figure a sampled one. A `checkpoint` file is taken up if it exists, and written
    every few minutes and at the end. `report` can stop the solve by returning False.
    """
    _check_range("target", target, 0, 100)
    _check_range("threads", threads, 1, MAX_THREADS)
    _check_range("max_iterations", max_iterations, 1, MAX_ITERATIONS)
    holdem = Holdem(spot, locks, runouts)
    layout = Layout(holdem.game, threads)
    check_room(layout, free_memory() if memory_limit is None else memory_limit)
    solver = Solver(layout)
    if checkpoint:
        shares = [
            (k.line, {t: np.asarray(s).tolist() for t, s in k.strategy.items()}) for k in locks
        ]
        file = Checkpoint(checkpoint, solver, f"{json_text(spot)} {shares} {runouts}")
        file.start()
        report = file.saving(report)
    started = time.perf_counter()
    score = solver.solve(target / 100, max_iterations, report)
    seconds = time.perf_counter() - started
    if checkpoint:
        file.save()
    return Solution(holdem, solver, score, seconds, solver.gap(score) <= target / 100)


def solve_game(
    game: Game, target: float, max_iterations: int = MAX_ITERATIONS
) -> tuple[Position, Score]:
    """Solve a small game to a gap of `target`, in the units of its payoffs."""
    solver = Solver(Layout(game, threads=1))
    score = solver.solve(target, max_iterations)
    return Position.start(solver), score


def _check_range(field: str, value: float, least: int, most: int) -> None:
    if not least <= value <= most:
        raise InputError(f"must be from {least} to {most:,}, not {value:g}", field)
