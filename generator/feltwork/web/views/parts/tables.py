"""The library's and the course's tables, as menus offer them (static/parts/tables.js)."""

from collections.abc import Sequence
from dataclasses import dataclass

from ....solver.preflop.course_tables import offered_tables
from ....solver.preflop.tables import TableFormat
from ...link.hand import Keys, table_keys


@dataclass(frozen=True)
class TableOption:
    id: str
    name: str
    terms: str  # its ante and rake
    keys: Keys  # that name it in a link
    stacks: Sequence[str]
    is_cash: bool


def table_option(table: TableFormat) -> TableOption:
    stacks = [str(stack) for stack in table.stacks]
    return TableOption(table.id, table.name, table.terms, table_keys(table), stacks, table.is_cash)


def table_options() -> list[TableOption]:
    return [table_option(table) for table in offered_tables()]
