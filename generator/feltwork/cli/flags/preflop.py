"""The flags that choose a preflop solution: a table and a stack of the library, or a file."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...formats.errors import InputError, located
from ...formats.numbers import parse_number

if TYPE_CHECKING:
    from ...solver.preflop.solution import Solution

PlayersFlag = Annotated[int | None, typer.Option(help="The library's table: 8 (default), 3 or 2.")]
StackFlag = Annotated[str, typer.Option(help="In big blinds. The library has 8 to 100.")]
SolutionFlag = Annotated[
    Path | None, typer.Option(help="A file from `preflop solve`, in place of the library.")
]


def chosen_solution(players: int | None, stack: str, file: Path | None) -> "tuple[Solution, str]":
    """The solution, and a sentence to print if it is not at the stack asked for."""
    from ...solver.preflop.library import library_solution
    from ...solver.preflop.solution import read_solution
    from ...solver.preflop.tables import table_format

    if file is not None:
        if players is not None or stack:
            raise InputError("has its own table, so leave out --players and --stack", "--solution")
        return read_solution(file), ""
    if not stack:
        raise InputError("is needed, in big blinds: --stack 20", "--stack")
    with located("stack"):
        depth = parse_number(stack.lower().removesuffix("bb"))
    table = table_format(8 if players is None else players)
    return library_solution(table, depth), table.stack_note(depth)
