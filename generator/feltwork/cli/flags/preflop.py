"""The flags that choose a preflop solution: a table and a stack of the library, or a file."""

from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...formats.errors import InputError, located
from ...formats.numbers import parse_number

if TYPE_CHECKING:
    from ...solver.preflop.solution import Solution
    from ...solver.preflop.tables import TableFormat

TableFlag = Annotated[
    str | None, typer.Option(metavar="ID", help="A table that `feltwork tables` lists.")
]
PlayersFlag = Annotated[
    int | None, typer.Option(help="In place of --table: the usual table of that size (default 8).")
]
StackFlag = Annotated[str, typer.Option(help="In big blinds. A table with one stack needs none.")]
SolutionFlag = Annotated[
    Path | None, typer.Option(help="A file from `preflop solve`, in place of the library.")
]


def chosen_solution(
    table: str | None, players: int | None, stack: str, file: Path | None
) -> "tuple[Solution, str]":
    """The solution, and a sentence to print if it is not at the stack asked for."""
    from ...solver.preflop.library import library_solution
    from ...solver.preflop.solution import read_solution
    from ...solver.preflop.tables import chosen_table

    if file is not None:
        if table or players is not None or stack:
            raise InputError(
                "has its own table, so leave out --table, --players and --stack", "--solution"
            )
        return read_solution(file), ""
    game = chosen_table(table, players)
    depth = chosen_stack(game, stack)
    return library_solution(game, depth), game.stack_note(depth)


def chosen_stack(table: "TableFormat", stack: str) -> Fraction:
    if not stack and len(table.stacks) > 1:
        raise InputError("is needed, in big blinds: --stack 20", "--stack")
    with located("stack"):
        return parse_number(stack.lower().removesuffix("bb") or str(table.stacks[0]))
