"""The chart browser: any node of the preflop library. The build asks for the usual ones."""

from collections.abc import Iterator
from functools import lru_cache

from ...cards.deck import COMBO_NAMES
from ...cards.ranges import CLASS_COMBOS
from ...formats.errors import InputError
from ...solver.preflop.library import checksums, file_name, library_solution
from ...solver.preflop.solution import Point
from ...solver.preflop.tables import STACKS, TABLES
from ..views.charts import (
    CatalogueView,
    ChartView,
    HandCell,
    StackFile,
    TableChoice,
    chart_view,
    child,
)

__all__ = ["catalogue", "show"]

_LABELS = {8: "8-max, 1 bb ante", 3: "3-max", 2: "Heads-up"}


def catalogue() -> CatalogueView:
    """The tables, each with a file for each stack, and the hands of the grid."""
    digests = checksums()

    def stack_file(players: int, stack: int) -> StackFile:
        """Its address changes with the solution, so that no browser keeps an old copy."""
        digest = digests[file_name(players, stack)]
        return StackFile(str(stack), f"charts/{players}-{stack}-{digest[:12]}.gzip")

    return CatalogueView(
        [
            TableChoice(str(players), _LABELS[players], [stack_file(players, s) for s in STACKS])
            for players in TABLES
        ],
        [
            HandCell(name, [COMBO_NAMES[combo] for combo in reversed(combos)])
            for name, combos in CLASS_COMBOS.items()
        ],
    )


def show(players: str, stack: str, line: str = "") -> ChartView:
    """The end of a line, as far as the tree has it. A raise takes this stack's size."""
    trail, wanted = [_root(players, stack)], line.split()
    for token in wanted:
        offered = trail[-1].tokens
        alike = [token] if token in offered else [t for t in offered if t[0] == token[0]]
        if not alike:
            break
        trail.append(child(trail[-1], alike[0]))
    flag = f' --line "{trail[-1].line}"' if trail[1:] else ""
    problem = "" if len(trail) > len(wanted) else "This tree lacks the rest of that line."
    return chart_view(trail, f"feltwork advise --players {players} --stack {stack}{flag}", problem)


def usual_lines(players: str, stack: str, least_share: float) -> Iterator[str]:
    """Each line that at least that share of hands takes, leaving card removal aside."""

    def below(point: Point, share: float) -> Iterator[str]:
        yield point.line
        for token in point.tokens:
            if (taken := share * point.frequencies[token]) >= least_share:
                yield from below(child(point, token), taken)

    return below(_root(players, stack), 1.0)


@lru_cache(maxsize=1)
def _root(players: str, stack: str) -> Point:
    if players not in map(str, TABLES) or stack not in map(str, STACKS):
        raise InputError("The library has no such table or stack.")
    return library_solution(int(players), int(stack)).root
