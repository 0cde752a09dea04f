"""I3: which solution answers a line in a tournament, and what chips are worth in it."""

from functools import lru_cache
from typing import NamedTuple

from ...solver.preflop.solution import Solution
from ...solver.preflop.tournament.subgame import solve_below
from ..tournament import Pressure, SeatedPressure
from .players import Players, TreePath
from .translation import point_at


class Answering(NamedTuple):
    solution: Solution
    pressure: Pressure | SeatedPressure | None  # seated if the solution is for prizes already


def answering(players: Players, path: TreePath) -> Answering:
    """For the end of a line of the tree's own tokens."""
    if players.pressure and players.assumptions.solve_for_prizes:
        return Answering(*_solved(players.solution, players.pressure, path))
    return Answering(players.solution, players.pressure or _own_pressure(players.solution))


@lru_cache(maxsize=4)
def _own_pressure(solution: Solution) -> SeatedPressure | None:
    return SeatedPressure(solution.prizes, solution.root.state) if solution.prizes else None


@lru_cache(maxsize=64)
def _solved(whole: Solution, pressure: Pressure, path: TreePath) -> tuple[Solution, SeatedPressure]:
    """The first into the pot starts a solve. So does whoever an earlier solve gave no choice."""
    point = point_at(whole, path)
    if entries := [at for at, token in enumerate(path) if token != "f"]:
        earlier, seated = _solved(whole, pressure, path[: entries[-1]])
    else:
        earlier, seated = whole, pressure.seated(whole.summary.spec.table, point.state.live)
    if len(point.tokens) < 2 or (entries and point_at(earlier, path).tokens == point.tokens):
        return earlier, seated
    return solve_below(whole, path, earlier, seated.prizes), seated
