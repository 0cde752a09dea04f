"""The solves behind a grade: their tree, and when they stop."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache

from ...solver.postflop import game
from ...solver.postflop.holdem import Holdem
from ...solver.postflop.layout import Layout
from ...solver.postflop.room import check_room, free_memory
from ...solver.postflop.solution import Solution
from ...solver.postflop.solve import DEFAULT_ITERATIONS
from ...solver.postflop.solver import Progress, Solver
from ...table.sizes import Size, Unit
from ...tree.postflop import PotSizes, SideSizes, StreetSizes
from ...tree.sizing import Limits, sizes
from ...tree.spot import Spot
from ..assumptions import Assumptions

OnProgress = Callable[[Progress], bool]

_LATER = SideSizes(bet=(Size(Unit.POT, Fraction(200, 3)),), raise_=sizes("a"))


def graded_spot(spot: Spot, assumptions: Assumptions) -> Spot:
    """All the engine's sizes on this street, then two thirds of the pot and an all-in raise."""
    side = SideSizes(
        bet=tuple(Size(Unit.POT, 100 * size) for size in assumptions.bet_sizes),
        raise_=(Size(Unit.MULTIPLE, assumptions.raise_multiple),),
    )
    later = StreetSizes(_LATER, _LATER)
    streets = {"turn": later, "river": later, spot.street.label: StreetSizes(side, side)}
    limits = Limits(add_all_in_spr=assumptions.all_in_spr)
    return replace(spot, sizes=PotSizes(**streets), limits=limits, locks=())


def trimmed(holdem: Holdem, later_all_ins: bool = False) -> Holdem:
    """The game without the actions that a locked player never takes, which cost most of a solve.

    A spot's limits hold on every street, so the all-in bets that they add later go too.
    """

    @cache
    def trim(node: game.Node, later: bool) -> game.Node:
        if isinstance(node, game.Deal):
            return game.Deal(trim(node.then, True))
        if isinstance(node, game.Ending):
            return node
        tokens, locks = list(node.actions), node.locks
        if locks:
            taken = [bool(row.any()) for row in locks[0].shares]
            tokens = [token for token, kept in zip(tokens, taken, strict=True) if kept]
            locks = (game.Lock(locks[0].shares[taken]),)
        elif later and not later_all_ins and tokens[0] == "x":
            tokens = tokens[:2]
        return game.DecisionNode(
            node.player, {t: trim(node.actions[t], later) for t in tokens}, locks
        )

    holdem.game = replace(holdem.game, root=trim(holdem.game.root, False))
    return holdem


def solved(
    holdem: Holdem, most_gain: float, threads: int = 1, report: OnProgress = lambda _: True
) -> Solution:
    """Solve until neither player's best response gains more than this share of the pot."""
    layout = Layout(holdem.game, threads)
    check_room(layout, free_memory())
    solver, target = Solver(layout), most_gain
    score = solver.solve(target, DEFAULT_ITERATIONS, report)
    # The solver stops on the mean of the two gains, and on a report that says so.
    while solver.progress.gap <= target and max(score.gains) > most_gain:
        target = 0.97 * solver.progress.gap * most_gain / max(score.gains)
        score = solver.solve(target, DEFAULT_ITERATIONS, report)
    return Solution(holdem, solver, score, 0.0, max(score.gains) <= most_gain)
