"""A course's own tables: each file of its `tables/` is a solved tree, or pasted charts."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Literal

from ...formats.course import course_folder
from ...formats.errors import InputError, located, quoted
from ...formats.records import load
from ...formats.text import read_json
from ...tree.spec import Seating
from ...tree.spot import WrittenRange
from .pasted import Chart, read_chart
from .solution import Solution, read_solution
from .tables import TableFormat, table_format, table_formats
from .tournament.event import Event

TABLES, SOLVED, PASTED = "tables", ".bin", ".json"
MOST_CHARTS, LONGEST_NAME = 200, 40


@dataclass(frozen=True, eq=False, kw_only=True)
class CourseTable(TableFormat):
    """It has a solution of its own, or else charts that are laid over those of its `base`."""

    solution: Solution | None = None
    base: TableFormat | None = None
    charts: Mapping[int, tuple[Chart, ...]] = field(default_factory=dict)  # by stack

    @property
    def event(self) -> Event | None:
        """The tournament that its tree was solved for, if any."""
        if isinstance(self.base, CourseTable):
            return self.base.event
        return self.solution.event if self.solution else None


@dataclass(frozen=True, kw_only=True)
class _Written:
    stack: int | None = None
    line: str = ""
    ranges: Mapping[str, WrittenRange]


@dataclass(frozen=True, kw_only=True)
class _ChartsFile:
    format: Literal[1]
    name: str | None = None
    based_on: str  # the table whose game it is, and which plays whatever has no chart
    charts: tuple[_Written, ...]

    def __post_init__(self) -> None:
        if not 1 <= len(self.charts) <= MOST_CHARTS:
            raise InputError(f"must hold 1 to {MOST_CHARTS} charts", "charts")
        if self.name and (len(self.name) > LONGEST_NAME or not self.name.isprintable()):
            raise InputError(f"must be one line of up to {LONGEST_NAME} characters", "name")


def table_files() -> dict[str, Path]:
    """By id. A solved tree's spec may lie beside it, under the same name."""
    folder = course_folder(TABLES)
    found = (
        [path for end in (PASTED, SOLVED) for path in folder.glob(f"[!.]*{end}")] if folder else []
    )
    return dict(sorted({path.stem: path for path in found}.items()))


def offered_tables() -> list[TableFormat]:
    """For menus: the library's, and then the course's."""
    return [*table_formats(), *map(course_table, table_files().values())]


def course_table(path: Path) -> CourseTable:
    with located(file=path):
        if not re.fullmatch(r"[a-z0-9][a-z0-9-]*", path.stem) or path.stem.isdigit():
            raise InputError("needs a name of small letters, digits and hyphens, as my-6max")
        if path.stem in (table.id for table in table_formats()):
            raise InputError("has the name of one of the library's tables; rename it")
        # A site's server sees a file change, and so do the charts that rest on a solved tree.
        state = tuple((p.resolve(), p.stat().st_mtime_ns) for p in table_files().values())
        return _read(path, state)


def seating(table: TableFormat, stack: int) -> Seating:
    own = table.base if isinstance(table, CourseTable) and table.base else table
    if isinstance(own, CourseTable) and own.solution:
        return own.solution.summary.spec.table
    return Seating(own.players, Fraction(stack), pot=own.ante, rake=own.rake)


def require_plain(table: TableFormat) -> None:
    """A worksheet states a table by its players, one stack, a dead ante and a rake."""
    if isinstance(table, CourseTable) and table.event:
        cause = f'{table.id} is solved for prizes, so its sheet is of the kind "preflop-charts"'
        raise InputError(cause, "table")
    stack = table.stacks[0]
    plain = Seating(table.players, Fraction(stack), pot=table.ante, rake=table.rake)
    if seating(table, stack).start() != plain.start():
        raise InputError(
            f"{table.id} has unequal or fractional stacks, a straddle, other blinds, or antes that "
            "come out of the stacks. For a worksheet, solve it with one whole stack, and "
            'with the antes as "pot"',
            "table",
        )


@lru_cache(maxsize=16)
def _read(path: Path, state: object) -> CourseTable:
    if path.suffix == PASTED:
        return _pasted(path.stem, load(_ChartsFile, read_json(path)))
    solution = read_solution(path)
    table = solution.summary.spec.table
    return CourseTable(
        format=1,
        id=path.stem,
        name=path.stem,
        order=0,
        players=table.players,
        ante=table.pot + table.bb_ante + table.players * table.ante,
        rake=table.rake,
        stacks=(max(round(max(table.all_stacks)), 1),),
        iterations=solution.summary.iterations,
        preflop={},
        solution=solution,
    )


def _pasted(name: str, written: _ChartsFile) -> CourseTable:
    if (path := table_files().get(written.based_on)) and path.suffix == PASTED:
        raise InputError("must be a solved table, and not other pasted charts", "based_on")
    try:
        base = table_format(written.based_on)
    except InputError as error:
        raise InputError(error.cause, "based_on", error.file) from None
    charts: dict[int, tuple[Chart, ...]] = {}
    for index, each in enumerate(written.charts):
        with located(f"charts[{index}]"):
            stack = _stack(each.stack, base)
            chart = read_chart(seating(base, stack).start(), each.line, each.ranges)
            if chart.played.text in (other.played.text for other in charts.get(stack, ())):
                raise InputError(f"{quoted(each.line)} has an earlier chart", "line")
            charts[stack] = (*charts.get(stack, ()), chart)
    game = {key.name: getattr(base, key.name) for key in fields(TableFormat)}
    game.update(id=name, name=written.name or name, default=False, stacks=(*sorted(charts),))
    return CourseTable(**game, base=base, charts=charts)


def _stack(written: int | None, base: TableFormat) -> int:
    if written is None and len(base.stacks) > 1:
        raise InputError(f"is missing, and {base.id} has several", "stack")
    if written not in (None, *base.stacks):
        depths = ", ".join(map(str, base.stacks))
        raise InputError(f"must be one that {base.id} has: {depths}", "stack")
    return written or base.stacks[0]
