"""A file of flops: a typed list, or a spreadsheet with a weight beside each."""

import re
from pathlib import Path

from ...formats.cells import Rows, as_pasted, pasted_rows
from ...formats.errors import InputError, quoted
from ...formats.lists.amounts import read_numbers
from ...formats.lists.labels import is_summary
from ...formats.numbers import is_number
from ...formats.text import read_text

_FLOP = re.compile("(flop|board)s?", re.I)
_WEIGHT = re.compile("weight|freq", re.I)


def typed_flops(file: Path) -> str:
    """The file's flops, as they would be typed."""
    text = read_text(file)
    if file.suffix.lower() not in (".csv", ".tsv"):
        return text
    rows = _under_headings(pasted_rows(as_pasted(text)))
    weighted = [row for row in rows if len(row) == 2 and is_number(row[1])]
    weights, _ = read_numbers([weight for _, weight in weighted], typed=False)
    for row, weight in zip(weighted, weights, strict=True):
        row[:] = [f"{row[0]}:{weight}"]
    return ";".join(cell for row in rows for cell in row)


def _under_headings(rows: Rows) -> Rows:
    """The flop and the weight of each row, if headings name their columns. Else every row."""
    for top, headings in enumerate(rows):
        if flops := [at for at, cell in enumerate(headings) if _FLOP.fullmatch(cell)]:
            others = [at for at, cell in enumerate(headings) if cell and at not in flops]
            weights = [at for at in others if _WEIGHT.search(headings[at])]
            body = [row + [""] * len(headings) for row in rows[top + 1 :]]
            body = [row for row in body if not any(map(is_summary, row))]
            for at in [] if weights else others:
                if any(is_number(row[at]) for row in body):
                    raise InputError(
                        f'the column {quoted(headings[at])} may be weights or not; head it "Weight"'
                        ", or remove it"
                    )
            chosen = [[row[at] for at in (flops[0], *weights[:1])] for row in body]
            if blank := next((row for row in chosen if row[0] and not row[-1]), None):
                raise InputError(f"{quoted(blank[0])} has no weight")
            return chosen
    return rows
