"""A spreadsheet's cells, whether they were pasted or saved as CSV."""

import csv
import io
import re

from .errors import InputError

Rows = list[list[str]]

_SEPARATORS = "\t;|,"  # a comma comes last, because numbers hold it too
_NAMED_SEPARATOR = re.compile(r'\A"?sep=(.)"?\n')


def unfenced(text: str) -> str:
    """Without the code fence that a chat or a forum puts round a table."""
    return re.sub(r"(?m)^ *```\w* *$\n?", "", text)


def separator_of(text: str) -> str:
    """What parts the cells of a typical line. Titles and a stray mark in a name are untypical."""
    if named := _NAMED_SEPARATOR.match(text):
        return named[1]
    lines = [line for line in text.split("\n") if re.search(f"[{_SEPARATORS}]", line)] or [""]
    lines.sort(key=lambda line: [mark in line for mark in _SEPARATORS])
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    return sniffer.sniff(lines[len(lines) // 2][:500] + ",", _SEPARATORS).delimiter


def csv_rows(text: str, separator: str) -> Rows:
    """Every row, empty ones too, with single spaces inside its cells."""
    lines = io.StringIO(_NAMED_SEPARATOR.sub("", text), newline=None)
    try:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except (csv.Error, ValueError) as error:
        raise InputError(f"is not a CSV file: {error}") from None
    return [[" ".join(cell.split()) for cell in row] for row in rows]


def as_pasted(saved: str) -> str:
    r"""A CSV file's text, as the same cells would be pasted.

    >>> as_pasted('Ann,"5,000"\nBo,"3,000"'), as_pasted("Ann;2,5")
    ('Ann\t5,000\nBo\t3,000', 'Ann\t2,5')
    """
    saved = unfenced(saved)
    return "\n".join(map("\t".join, csv_rows(saved, separator_of(saved))))


def pasted_rows(text: str) -> Rows:
    """A clipboard parts cells with tabs alone."""
    lines = filter(str.strip, text.lstrip("\ufeff").splitlines())
    return [[cell.strip().strip('"') for cell in line.rstrip().split("\t")] for line in lines]
