"""The library's table formats: each is a folder, with a `format.json` and its solved files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, reduce
from pathlib import Path
from typing import Literal

from ...formats.errors import InputError, located, quoted, suggestion
from ...formats.numbers import decimal_text
from ...formats.records import Amount, dump, load
from ...formats.text import read_json
from ...table.pots import Rake
from ...tree.spec import TreeSpec, load_spec, overlaid
from .packing import LIBRARY

FORMAT_FILE = "format.json"
CHECKSUMS = "SHA256SUMS"


@dataclass(frozen=True, eq=False, kw_only=True)
class TableFormat:
    """A game, its sizes, and how long to solve it. Amounts are in big blinds."""

    format: Literal[1]
    id: str  # the name of its folder, which the file does not repeat
    name: str
    order: int  # in menus
    players: int
    default: bool = False  # whether its number of players alone means this table
    ante: Amount = Fraction(0)  # in all: dead money, and a stack is what is left after it
    rake: Rake | None = None  # of a pot that sees a flop
    stacks: tuple[int, ...]
    iterations: int
    preflop: Mapping[str, object]  # as in a tree spec
    preflop_from: Mapping[int, Mapping[str, object]] = field(default_factory=dict)  # by stack

    def __post_init__(self) -> None:
        if not self.stacks or list(self.stacks) != sorted(set(self.stacks)):
            raise InputError("must list one stack or more, from the shortest up", "stacks")
        if self.iterations < 1:
            raise InputError("must be at least 1", "iterations")

    @property
    def is_cash(self) -> bool:
        """A raked game is played for its chips, and never for prizes."""
        return self.rake is not None

    @property
    def terms(self) -> str:
        """What the game costs beside the blinds.

        >>> [table_format(key).terms for key in ("mtt8", "hu", "cash6-nl500")]
        ['1 bb ante', 'no ante', '5% rake capped at 0.6 bb']
        """
        ante = [f"{decimal_text(self.ante)} bb ante"] if self.ante else []
        return ", ".join([*ante, *([rake_words(self.rake)] if self.rake else [])]) or "no ante"

    def spec(self, stack: int) -> TreeSpec:
        """The tree at one stack: `preflop`, with each change of `preflop_from` up to that depth.

        >>> [action.token for action in table_format(8).spec(20).tree().follow("r2 c").actions]
        ['f', 'c', 'r7', 'a']
        """
        changes = (self.preflop_from[at] for at in sorted(self.preflop_from) if at <= stack)
        preflop: object = self.preflop
        table = {"players": self.players, "stack": stack, "pot": self.ante, "rake": self.rake}
        return load_spec({"table": dump(table), "preflop": reduce(overlaid, changes, preflop)})

    def file_name(self, stack: int) -> str:
        """The path of a solved file, inside the library."""
        return f"{self.id}/{stack}bb.bin"

    def nearest_stack(self, stack: Fraction | int) -> int:
        """The solved depth for a stack. Halfway between two, it is the deeper.

        >>> [table_format("mtt8").nearest_stack(stack) for stack in (17, 45, 250)]
        [15, 50, 100]
        """
        if stack <= 0:
            raise InputError(f"must be more than 0, not {decimal_text(Fraction(stack))}", "stack")
        return min(self.stacks, key=lambda depth: (abs(depth - stack), -depth))

    def stack_note(self, stack: Fraction | int) -> str:
        """A sentence for a stack that was not solved, or nothing.

        >>> table_format("mtt8").stack_note(17)
        'The library has no 17 bb solution, so this is the nearest: 15 bb.'
        """
        depth, asked = self.nearest_stack(stack), decimal_text(Fraction(stack))
        if depth == stack:
            return ""
        return f"The library has no {asked} bb solution, so this is the nearest: {depth} bb."


def rake_words(rake: Rake) -> str:
    """For a rake whose cap is in big blinds."""
    cap = "" if rake.cap is None else f" capped at {decimal_text(rake.cap)} bb"
    return f"{decimal_text(rake.percent)}% rake{cap}"


@cache
def table_formats() -> tuple[TableFormat, ...]:
    """Every table that has been solved, in the order of the menus."""
    found = (_read(path.parent) for path in LIBRARY.glob(f"*/{CHECKSUMS}"))
    return tuple(sorted(found, key=lambda table: (table.order, table.id)))


def table_format(key: str | int) -> TableFormat:
    """The library's or the course's table by its id, or the one for a number of players."""
    if isinstance(key, int):
        return _default_for(key)
    by_id = {table.id: table for table in table_formats()}
    if key in by_id:
        return by_id[key]
    from .course_tables import course_table, table_files  # which rest on the library's

    if key not in (files := table_files()):
        raise InputError(f"{quoted(key)} is unknown; {suggestion(key, [*by_id, *files])}", "table")
    return course_table(files[key])


def unsolved_format(name: str) -> TableFormat:
    """The format in one of the library's folders, which may have no solved files yet."""
    folders = {path.parent.name: path.parent for path in sorted(LIBRARY.glob(f"*/{FORMAT_FILE}"))}
    if name not in folders:
        cause = f"has no folder {quoted(name)} with a {FORMAT_FILE}; {suggestion(name, folders)}"
        raise InputError(cause, file=str(LIBRARY))
    table = _read(folders[name])
    with located(file=folders[name] / FORMAT_FILE):
        for stack in table.stacks:
            table.spec(stack)
    return table


def _read(folder: Path) -> TableFormat:
    path = folder / FORMAT_FILE
    with located(file=path):
        return load(TableFormat, overlaid({"id": folder.name}, read_json(path)))


def chosen_table(name: str | None, players: int | None) -> TableFormat:
    """The table that a file or some flags ask for, by id or by players. With neither it has 8."""
    table = table_format(name if name is not None else 8 if players is None else players)
    if players not in (None, table.players):
        raise InputError(f"{table.id} has {table.players} players, not {players}", "players")
    return table


def _default_for(players: int) -> TableFormat:
    defaults = {table.players: table for table in reversed(table_formats()) if table.default}
    if players in defaults:
        return defaults[players]
    *smaller, most = sorted(defaults)
    cause = f"the library has tables of {', '.join(map(str, smaller))} and {most}, not {players}"
    if named := [table.id for table in table_formats() if table.players == players]:
        cause = f"{players} alone names no table; choose the table {' or '.join(named)}"
    if max(smaller, default=most) < players < most:
        cause += f"; for {players} at {defaults[most].name}, start with {most - players} folds"
    raise InputError(cause, "players")
