"""The chart browser: any node of the preflop library. The build asks for the usual ones."""

from collections.abc import Iterator
from functools import lru_cache

from ...cards.deck import COMBO_NAMES
from ...cards.ranges import CLASS_COMBOS
from ...formats.errors import InputError
from ...solver.preflop.library import checksums, library_solution
from ...solver.preflop.solution import Point
from ...solver.preflop.tables import TableFormat, table_formats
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


def catalogue() -> CatalogueView:
    """The tables, each with a file for each stack, and the hands of the grid."""

    def stack_file(table: TableFormat, stack: int) -> StackFile:
        """Its address changes with the solution, so that no browser keeps an old copy."""
        digest = checksums(table)[table.file_name(stack)]
        return StackFile(str(stack), f"charts/{table.id}-{stack}-{digest[:12]}.gzip")

    return CatalogueView(
        [
            TableChoice(
                str(table.players),
                f"{table.name}, {table.terms}" if table.ante else table.name,
                [stack_file(table, stack) for stack in table.stacks],
            )
            for table in table_formats()
            if table.default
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
    table = {str(table.players): table for table in table_formats() if table.default}.get(players)
    if table is None or stack not in map(str, table.stacks):
        raise InputError("The library has no such table or stack.")
    return library_solution(table, int(stack)).root
