"""The `feltwork` command: it gathers the commands, and turns bad input into exit 2."""

import io
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module

import typer

from ..formats.errors import InputError
from . import commands
from .output import errors

app = typer.Typer(
    help="No-limit hold'em teaching materials in which every number can be rebuilt and checked.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for _module in pkgutil.iter_modules(commands.__path__):
    app.add_typer(import_module(f"{commands.__name__}.{_module.name}").app)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command, and exit: 0 for success, 1 for a failed verification, 2 for bad input."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A console that lacks a character should cost that character, not the report.
        sys.stdout.reconfigure(errors="replace")
    try:
        app(arguments, prog_name="feltwork")
    except InputError as error:
        errors.print(str(error))
        sys.exit(2)
