"""The chart browser: any node of a solved preflop tree. The build asks for the usual ones."""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256

from ...formats.errors import InputError
from ...solver.preflop.course_tables import CourseTable, offered_tables, table_files
from ...solver.preflop.library import checksums, library_solution
from ...solver.preflop.solution import Point
from ...solver.preflop.tables import TableFormat, table_format
from ..link.hand import read_game, table_keys
from ..views.charts import (
    CatalogueView,
    ChartView,
    TableChoice,
    chart_view,
    child,
    hand_cells,
)
from ..views.parts.tables import table_option

__all__ = ["catalogue", "show"]


def catalogue() -> CatalogueView:
    """The solved tables, each with a file for each stack, and the hands of the grid."""

    def choice(table: TableFormat) -> TableChoice:
        """An address changes with its solution, so that no browser keeps an old copy."""
        digests = {stack: _digest(table, stack)[:12] for stack in table.stacks}
        files = {str(s): f"charts/{table.id}-{s}-{digest}.gzip" for s, digest in digests.items()}
        return TableChoice(**vars(table_option(table)), files=files)

    solved = (
        each for each in offered_tables() if not isinstance(each, CourseTable) or each.solution
    )
    return CatalogueView([choice(table) for table in solved], hand_cells())


def show(stack: str, table: str = "", players: str = "", line: str = "") -> ChartView:
    """The end of a line, as far as the tree has it. A raise takes this stack's size."""
    game = read_game({"table": table, "players": players}).game
    trail, wanted = [_root(game, stack)], line.split()
    for token in wanted:
        offered = trail[-1].tokens
        alike = [token] if token in offered else [t for t in offered if t[0] == token[0]]
        if not alike:
            break
        trail.append(child(trail[-1], alike[0]))
    flag = f' --line "{trail[-1].line}"' if trail[1:] else ""
    problem = "" if len(trail) > len(wanted) else "This tree lacks the rest of that line."
    [(key, name)] = table_keys(game).items()
    return chart_view(trail, f"feltwork advise --{key} {name} --stack {stack}{flag}", problem)


def usual_lines(table: str, stack: str, least_share: float) -> Iterator[str]:
    """Each line that at least that share of hands takes, leaving card removal aside."""

    def below(point: Point, share: float) -> Iterator[str]:
        yield point.line
        for token in point.tokens:
            if (taken := share * point.frequencies[token]) >= least_share:
                yield from below(child(point, token), taken)

    return below(_root(table_format(table), stack), 1.0)


def _digest(table: TableFormat, stack: int) -> str:
    if isinstance(table, CourseTable):
        return sha256(table_files()[table.id].read_bytes()).hexdigest()
    return checksums(table)[table.file_name(stack)]


@lru_cache(maxsize=1)
def _root(table: TableFormat, stack: str) -> Point:
    if stack not in map(str, table.stacks):
        raise InputError("The library has no such table or stack.")
    return library_solution(table, int(stack)).root
