"""Solve a worksheet's spots, and gather what lets the verifier check them.

A turn or a river is solved afresh and certified. A flop is slow, so its solve is stored.
"""

from dataclasses import replace
from fractions import Fraction

from ...cards.ranges import Range
from ...formats.errors import InputError, located
from ...solver.certificate import Certificate, certify, check_certifiable
from ...solver.flop_play import FlopPlay, FlopView
from ...solver.postflop.solution import Solution
from ...solver.postflop.solve import DEFAULT_ITERATIONS, solve
from ...solver.stored_flop import WHOLE, flop_game
from ...table.state import Street
from ...tree.spot import Behind, Ranges, Spot
from ..kind import Solving
from .solves import Shelf

Solved = Solution | FlopPlay


class Evidence:
    def __init__(self, solving: Solving) -> None:
        self.shelf = Shelf(solving)
        self._certificates: dict[str, object] = {}

    @property
    def attachments(self) -> dict[str, object]:
        return {**self._certificates, **self.shelf.file}

    def solved(self, spots: dict[str, Spot], target: Fraction) -> list[Solved]:
        """Spots of one street, each under the name that its certificate would have."""
        if all(spot.street is Street.FLOP for spot in spots.values()):
            stored = self.shelf.solved([flop_game(spot, target) for spot in spots.values()])
            return list(map(FlopPlay, spots.values(), stored))
        return [self.certified(name, spot, target) for name, spot in spots.items()]

    def certified(self, name: str, spot: Spot, target: Fraction) -> Solution:
        solution, self._certificates[f"{name}.json"] = certified(spot, target)
        return solution


def certified(spot: Spot, target: Fraction) -> tuple[Solution, Certificate]:
    with located("spot"):
        solution = solve(spot, float(100 * target))
    if not solution.converged:
        cause = f"was not reached in {DEFAULT_ITERATIONS:,} iterations; ask for less"
        raise InputError(cause, "target")
    return solution, certify(solution)


def turn_spot(spot: Spot, end: FlopView, card: int) -> Spot:
    """The spot that a flop's play leads to, with its ranges as they arrive."""
    put_in, leader = end.state.put_in[0], end.node.next_street().story.initiative
    oop, ip = (
        Range(tuple(Fraction(round(weight * WHOLE), WHOLE) for weight in reach.tolist()))
        for reach in end.reach
    )
    behind = Behind(*(stack - put_in for stack in spot.behind))
    turn = replace(
        spot,
        board=(*spot.board, card),
        pot=end.state.pot,
        stack=spot.stack - put_in,
        ranges=Ranges(oop, ip),
        initiative=None if leader is None else "ip" if leader else "oop",
        tournament=spot.tournament and replace(spot.tournament, behind=behind),
        locks=(),
    )
    check_certifiable(turn)
    return turn
