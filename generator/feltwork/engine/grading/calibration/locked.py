"""The one job behind every loss and gain: a street solved with some of its play fixed."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from ....formats.records import dump, load
from ....solver.jobs import Job
from ....solver.postflop.holdem import FixedPlay, Holdem
from ....solver.postflop.layout import Layout
from ....solver.postflop.solve import DEFAULT_ITERATIONS
from ....solver.postflop.solver import Score, Solver
from ....tree.spot import Spot
from ...config import DEFAULT
from ...postflop.line import PostflopLine
from ..locks import engine_locks, held_to
from ..solves import graded_spot, trimmed


def plays_of(line: PostflopLine, seat: int) -> list[FixedPlay]:
    """A seat's strategy on the street that `line` starts, in the grading tree."""
    return engine_locks(line, graded_spot(line.street_spot, DEFAULT.shared).tree(), seat)


def locked_job(
    spot: Spot,
    gap: float,
    label: str,
    plays: Sequence[FixedPlay] = (),
    menu: tuple[int, Sequence[str]] | None = None,
) -> Job:
    """To a `gap` in pots. A `menu` is a seat, and all that he may do where nobody has bet.

    The plays are part of the job's key, so a changed engine is solved again.
    """
    written = [[p.line, {t: list(map(float, s)) for t, s in p.strategy.items()}] for p in plays]
    return Job(solve_locked, json.dumps([dump(spot), gap, written, menu]), label)


def solve_locked(inputs: str) -> bytes:
    written, gap, plays, menu = json.loads(inputs)
    spot = graded_spot(load(Spot, written), DEFAULT.shared)
    holdem = trimmed(Holdem(spot, [FixedPlay(*play) for play in plays]))
    if menu:
        holdem = held_to(holdem, *menu)
    score = Solver(Layout(holdem.game, threads=1)).solve(gap, DEFAULT_ITERATIONS)
    return json.dumps(asdict(score)).encode()


def score_of(result: bytes) -> Score:
    return load(Score, json.loads(result))
