"""What every command prints with: the consoles, `--json` and the progress bar."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from ..formats.records import json_text

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]

# Markup is off so that a person's "[50]AKs[/50]" stays text. Style with rich.text.Text.
console = Console(markup=False, emoji=False, highlight=False)
errors = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


def print_json(record: object) -> None:
    """Print a record's canonical JSON: the same bytes on every system."""
    sys.stdout.buffer.write(json_text(record).encode())
    sys.stdout.buffer.flush()


def plain_table(*headings: str, labels: int = 1) -> Table:
    """A table whose first `labels` columns are words, and whose others are numbers."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column, heading in enumerate(headings):
        table.add_column(heading, justify="left" if column < labels else "right", overflow="fold")
    return table


@contextmanager
def progress(title: str) -> Iterator[Callable[[float, str], None]]:
    """A bar on standard error, if that is a terminal. Yields `report(share_done, note)`."""
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    text = TextColumn("{task.description}", markup=False)
    hidden = not errors.is_terminal
    with Progress(
        BarColumn(), TimeElapsedColumn(), text, console=errors, transient=True, disable=hidden
    ) as bar:
        task = bar.add_task(title, total=1)
        yield lambda share, note: bar.update(task, completed=share, description=f"{title} {note}")
