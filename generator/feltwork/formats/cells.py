"""A spreadsheet's cells, whether they were pasted or saved as CSV."""

import csv
import io
import re

from .errors import InputError
from .numbers import parse_number

Rows = list[list[str]]

_NAMED_SEPARATOR = re.compile(r'\A"?sep=(.)"?\n')
_TOTAL = re.compile(r"(grand )?(totals?|sum|average):?", re.I)
_QUOTED = re.compile(r'"[^"]*"')


def pasted_rows(text: str) -> Rows:
    """A clipboard parts cells with tabs alone."""
    lines = filter(str.strip, text.lstrip("\ufeff").splitlines())
    return [[cell.strip().strip('"') for cell in line.rstrip().split("\t")] for line in lines]


def as_pasted(saved: str) -> str:
    r"""A CSV file's text, as the same cells would be pasted.

    >>> as_pasted('Ann,"5,000"\nBo,"3,000"'), as_pasted("Ann;2,5"), as_pasted("5,000\n750")
    ('Ann\t5,000\nBo\t3,000', 'Ann\t2,5', '5,000\n750')
    """
    named = _NAMED_SEPARATOR.match(saved)
    text = saved[named.end() :] if named else saved
    separator = named[1] if named else _separator(text)
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
    except (csv.Error, ValueError) as error:
        raise InputError(f"is not a CSV file: {error}") from None
    return "\n".join("\t".join(" ".join(cell.split()) for cell in row) for row in rows)


def _separator(text: str) -> str:
    bare = _QUOTED.sub("x", text)
    lines = [line for line in bare.splitlines() if line.strip()]
    # One stray mark inside a name does not part the columns.
    for mark in "\t;|":
        if 2 * sum(mark in line for line in lines) >= max(len(lines), 1):
            return mark
    with_commas = [line for line in lines if "," in line]
    if len(lines) < 2 or not with_commas or not all(map(is_number, with_commas)):
        return ","
    # Each comma could be part of a number, as in 5,000 or 2,5.
    firsts = [line.partition(",")[0].strip() for line in with_commas]
    if len(with_commas) == len(lines) and firsts == counting(len(lines)):
        raise InputError(
            "its commas may part two columns, or belong to the numbers; add a row of headings"
        )
    return "\t"


def is_total(row: list[str]) -> bool:
    return any(map(_TOTAL.fullmatch, row))


def counting(last: int) -> list[str]:
    """The column that only numbers its rows."""
    return [str(place) for place in range(1, last + 1)]


def is_number(cell: str) -> bool:
    try:
        parse_number(cell)
    except InputError:
        return False
    return True
