"""A hand history that a command was given."""

from pathlib import Path

from ...formats.errors import located
from ...formats.text import read_text
from ...table.history.files import MAX_HISTORY_BYTES, History, read_history
from ..output import errors, progress


def open_history(file: Path, keep_names: bool) -> History:
    with located(file=file), progress("Reading") as report:
        return read_history(read_text(file, MAX_HISTORY_BYTES), keep_names, report)


def warn_of_skipped(file: Path, history: History) -> None:
    for skipped in history.skipped:
        errors.print(f"{file}: line {skipped.line}: {skipped.cause}; this hand is skipped")
