"""The jobs that measure the engine's EV loss: a street solved with one player locked in.

A spot's loss is the sum of the falls in both players' values. In chips their free values add up to
the pot, so the sum follows from the two locked solves, and the far larger free one is not needed.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict

from ....formats.records import dump, load
from ....solver.jobs import Job
from ....solver.postflop.holdem import FixedPlay, Holdem
from ....solver.postflop.layout import Layout
from ....solver.postflop.solve import DEFAULT_ITERATIONS
from ....solver.postflop.solver import Solver
from ....table.state import Street
from ....tree.spot import Spot
from ...config import preset
from ...replay import replay_spot
from ..grade import MOST_ERROR_BB
from ..locks import engine_locks
from ..solves import graded_spot, trimmed

# A solve also stops at this share of the pot, so that a small pot is measured as finely as a large.
_GAP = {Street.FLOP: 0.005, Street.TURN: 0.002, Street.RIVER: 0.0005}
# `classic` loses ten times as much, so a rougher solve of a flop measures it as well.
_ROUGHER_GAP = {("classic", Street.FLOP): 0.02}


def locked_jobs(spot: Spot, name: str, label: str) -> list[Job]:
    """One for each seat. His strategy is part of the key, so a changed engine is solved again."""
    jobs = []
    for seat in (0, 1):
        digest = hashlib.sha256()
        for play in _locks(spot, name, seat):
            for token, shares in play.strategy.items():
                digest.update(f"{play.line}/{token}{list(map(float, shares))}".encode())
        inputs = json.dumps([dump(spot), name, seat, digest.hexdigest()])
        jobs.append(Job(solve_locked, inputs, f"{label}, {name}"))
    return jobs


def solve_locked(inputs: str) -> bytes:
    written, name, seat, _ = json.loads(inputs)
    spot = load(Spot, written)
    holdem = trimmed(Holdem(graded_spot(spot, preset(name).shared), _locks(spot, name, seat)))
    gap = min(_GAP[spot.street], MOST_ERROR_BB / float(spot.pot / spot.bb))
    gap = _ROUGHER_GAP.get((name, spot.street), gap)
    score = Solver(Layout(holdem.game, threads=1)).solve(gap, DEFAULT_ITERATIONS)
    return json.dumps(asdict(score)).encode()


def spot_loss(spot: Spot, results: Sequence[bytes]) -> dict[str, float]:
    """In big blinds: the loss, the least and most that it can be, and the larger exploitability."""
    scores, pot = [json.loads(result) for result in results], float(spot.pot / spot.bb)
    loss = -sum(score["values"][seat] for seat, score in enumerate(scores))
    figures = {
        "loss": loss,
        "least": loss - sum(score["gains"][seat] for seat, score in enumerate(scores)),
        "most": loss + sum(score["gains"][1 - seat] for seat, score in enumerate(scores)),
        "exploitability": max(sum(score["gains"]) / 2 for score in scores),
    }
    return {"pot": pot} | {name: round(pot * pots, 4) for name, pots in figures.items()}


def _locks(spot: Spot, name: str, seat: int) -> list[FixedPlay]:
    config = preset(name)
    return engine_locks(
        replay_spot(spot, "", (), config), graded_spot(spot, config.shared).tree(), seat
    )
