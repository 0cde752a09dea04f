"""What the engine's strategy loses against a solver that knows it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from ...formats.errors import InputError
from ...solver.postflop.holdem import Holdem
from ...solver.postflop.solution import Solution
from ...solver.postflop.solve import DEFAULT_ITERATIONS
from ...solver.postflop.solver import Progress, Score
from ...table.setup import IP, OOP, SPOT_SEATS
from ...table.state import Street
from ...tree.spot import Spot
from ..advice import PLACES
from ..config import DEFAULT, Config
from ..postflop.line import PostflopLine
from ..replay import replay_spot
from .locks import locked_games
from .solves import OnProgress, graded_spot, solved, trimmed

MOST_ERROR_BB = 0.025
# Two solves share that error. Turns and rivers are cheap, so they also keep to a share of the pot.
_GAIN_PCT = {Street.FLOP: 1.0, Street.TURN: 0.1, Street.RIVER: 0.03}


@dataclass(frozen=True, kw_only=True)
class Grade:
    """In big blinds a hand. In a tournament they are scaled prize equity, as in `advise`."""

    format: Literal[1] = 1
    loss: dict[str, float]
    error: float  # the most by which the solves' own gaps can move either loss
    total: float
    total_pct: float  # of the pot
    value: dict[str, float]  # of each seat, when the solver plays both


def grade(
    spot: Spot, line: str = "", profiles: Sequence[str] = (), config: Config = DEFAULT
) -> Grade:
    """The loss on the street that starts at the end of `line`."""
    return grade_line(replay_spot(spot, line, profiles, config))


def grade_line(
    postflop: PostflopLine, threads: int = 1, report: Callable[[float, str], None] = lambda *_: None
) -> Grade:
    """Solve the street's spot, then once more for each player with his strategy locked in."""
    _check_start(postflop)
    spot = graded_spot(postflop.street_spot, postflop.situation.assumptions)
    # The free game is the largest, so if memory is short, it says so before any time is spent.
    games = [trimmed(Holdem(spot)), *locked_games(postflop, spot)]
    gain, scores = most_gain(spot), []
    for done, holdem in enumerate(games):

        def show(progress: Progress, done: int = done) -> bool:
            report((done + progress.share_done(gain, DEFAULT_ITERATIONS)) / 3, f"{done + 1} of 3")
            return True

        scores.append(solved(holdem, gain, threads, show).score)
    return _grade(spot, *scores)


def grade_solved(
    postflop: PostflopLine, free: Solution, target_pct: float, report: OnProgress = lambda _: True
) -> Grade:
    """The same on the tree of a finished solve, which must hold each action that is taken."""
    _check_start(postflop)
    games = locked_games(postflop, free.spot, later_all_ins=True)
    locked = [solved(holdem, target_pct / 100, report=report).score for holdem in games]
    return _grade(free.spot, free.score, *locked)


def most_gain(spot: Spot) -> float:
    """The share of the pot that a best response may still gain in a solve that grades."""
    return min(_GAIN_PCT[spot.street] / 100, MOST_ERROR_BB / 2 / float(spot.pot / spot.bb))


def _check_start(postflop: PostflopLine) -> None:
    if postflop.street_line or not postflop.decision:
        raise InputError("must end at the start of a street, with betting to come", "line")


def _grade(spot: Spot, free: Score, *locked: Score) -> Grade:
    losses = [free.values[seat] - locked[seat].values[seat] for seat in (OOP, IP)]
    gaps = max(free.gains) + max(max(score.gains) for score in locked)

    def in_bb(pots: float) -> float:
        return round(pots * float(spot.pot / spot.bb), PLACES) + 0.0

    return Grade(
        loss=dict(zip(SPOT_SEATS, map(in_bb, losses), strict=True)),
        error=in_bb(gaps),
        total=in_bb(losses[OOP] + losses[IP]),
        total_pct=round(100 * (losses[OOP] + losses[IP]), 2) + 0.0,
        value={seat: in_bb(v + 0.5) for seat, v in zip(SPOT_SEATS, free.values, strict=True)},
    )
