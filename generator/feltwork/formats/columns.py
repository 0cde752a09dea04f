"""A CSV file of text under headings, such as a class list, as a spreadsheet saves it."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from .cells import csv_rows, separator_of, unfenced
from .errors import InputError
from .text import read_text

MAX_BYTES = 20_000_000
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_MOST_TITLE_ROWS = 20


@dataclass(frozen=True)
class Row:
    number: int  # as the spreadsheet counts it
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Columns:
    """`headings` are as `bare` gives them. There are none if no row was taken for the header."""

    headings: tuple[str, ...]
    rows: tuple[Row, ...]

    def find(self, names: Sequence[str]) -> int | None:
        """The column of the first of these headings, passing over any with nothing under it."""
        found = [self.headings.index(name) for name in names if name in self.headings]
        filled = (column for column in found if any(row.cell(column) for row in self.rows))
        return next(filled, found[0] if found else None)


def bare(heading: str) -> str:
    """
    >>> bare("Student ID:"), bare("1 (a)")
    ('studentid', '1a')
    """
    return re.sub(r"[\W_]", "", heading.casefold())


def read_columns(path: Path, is_header: Callable[[Sequence[str]], bool]) -> Columns:
    """The rows under the header. Titles above it, empty rows and repeats of it are left out."""
    if path.suffix.lower() in _WORKBOOKS:
        raise InputError("is a workbook; save the sheet as CSV", file=str(path))
    text = unicodedata.normalize("NFC", unfenced(read_text(path, MAX_BYTES)))
    # The header tells the separator, whatever marks the text under it holds.
    tops = ((line, separator_of(line)) for line in text.split("\n")[:_MOST_TITLE_ROWS])
    headed = (mark for line, mark in tops if is_header([*map(bare, line.split(mark))]))
    separator = next(headed, None) or separator_of(text)
    rows = list(_filled(csv_rows(text, separator)))
    for place, header in enumerate(rows[:_MOST_TITLE_ROWS]):
        if is_header(headings := tuple(map(bare, header.cells))):
            body = (row for row in rows[place + 1 :] if row.cells != header.cells)
            return Columns(headings, tuple(_fitted(r, len(headings), separator) for r in body))
    return Columns((), tuple(rows))


def _filled(rows: Sequence[Sequence[str]]) -> Iterator[Row]:
    for number, written in enumerate(rows, start=1):
        # An apostrophe keeps a spreadsheet from reading a cell as a formula or a date.
        cells = [re.sub(r"^'(?=[-=+@\d])", "", cell) for cell in written]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(number, tuple(cells))


def _fitted(row: Row, width: int, separator: str) -> Row:
    """In a file that was typed by hand, a comma in the last cell has no quotes round it."""
    if separator != "," or len(row.cells) <= width:
        return row
    last = re.sub(r",(?!\d)", ", ", ",".join(row.cells[width - 1 :]))
    return Row(row.number, (*row.cells[: width - 1], last))
