"""The one column of amounts in a spreadsheet's cells: stacks, or prizes."""

import re
from dataclasses import dataclass

from .cells import Rows, counting, is_number, is_total, pasted_rows
from .errors import InputError, quoted

_PLACES = re.compile(r"(\d{1,5})(?:st|nd|rd|th)? ?(?:-|–|to) ?(\d{1,5})(?:st|nd|rd|th)?", re.I)
_NO_VALUE = re.compile(r"n/?a|nan|-?inf|null|none|\?+|#[A-Z/0]+[!?]?", re.I)
_THREE_PLACES = re.compile(r"\D*[1-9]\d{0,2}\.\d{3}\D*")
_NUMBERING = re.compile(r"(#|no\.?|id|index|seat|table|place|position|rank|player)", re.I)
_MOST_TITLES = 6
_MOST_AMOUNTS = 100_000


@dataclass(frozen=True)
class Column:
    """A list of amounts, what stood beside each if anything did, and what was left out."""

    text: str
    labels: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def column(text: str) -> Column:
    r"""Amounts under a heading, or beside names or places. A typed list is left as it is.

    >>> column("Player\tChips\nAnn\t5,000\nBo\t3,000\n").labels
    ('Ann', 'Bo')
    >>> column("1st\t$500\n2nd-3rd\t$100").text
    '$500; $100; $100'
    """
    rows = pasted_rows(text)
    if len(rows) < 2:
        return Column(text)
    if len(rows) == 2 and _has_no_amount(rows[0]) and sum(map(is_number, rows[1])) > 1:
        rows = [list(pair) for pair in zip(*_even(rows), strict=True)]
    above, rows, below = _around_the_amounts(rows)
    notes = [f"The heading {_row_text(row)} is left out." for row in above]
    notes += [f"The row {_row_text(row)} is left out." for row in below]
    labels, amounts = _labels_and_amounts(_even(rows), max(above, key=_filled, default=[]))
    pointed = [amount for amount in amounts if "." in amount]
    if pointed and all(map(_THREE_PLACES.fullmatch, pointed)):
        raise InputError(
            f"the point in {quoted(pointed[0])} is ambiguous: "
            "leave it out if it groups thousands, or add a 0 at the end if not"
        )
    if max(map(len, rows)) == 1:
        return Column("\n".join(amounts), notes=tuple(notes))
    if sum(map(_places, labels)) > _MOST_AMOUNTS:
        raise InputError(f"stands for more than {_MOST_AMOUNTS:,} amounts")
    repeated = [
        (label, amount)
        for label, amount in zip(labels, amounts, strict=True)
        for _ in range(_places(label))
    ]
    return Column(
        "; ".join(amount for _, amount in repeated),
        tuple(label for label, _ in repeated) if not any(map(is_number, labels)) else (),
        tuple(notes),
    )


def _around_the_amounts(rows: Rows) -> tuple[Rows, Rows, Rows]:
    """Titles and headings, the rows of amounts, and totals or remarks below them."""
    with_amounts = [at for at, row in enumerate(rows) if not _has_no_amount(row)]
    if not with_amounts:
        raise InputError("holds no amount")
    first, end = with_amounts[0], with_amounts[-1] + 1
    width = _filled(rows[end - 1 - (end > 1 and is_total(rows[end - 1]))])
    # A title may hold a date or a year. It is told by the wider row of headings under it.
    headings = [at for at in range(min(end, _MOST_TITLES)) if _is_headings(rows, at)]
    if headings and _filled(rows[headings[-1]]) >= max(width, 2):
        first = headings[-1] + 1
        first += _is_units(rows[first]) and first + 1 < end
    while end - first > 1 and is_total(rows[end - 1]):
        end -= 1
    for row in rows[end:]:
        if not (is_total(row) or _is_remark(row)):
            raise InputError(f"the row {_row_text(row)} has no amount")
    return rows[:first], rows[first:end], rows[end:]


def _is_headings(rows: Rows, at: int) -> bool:
    widest_above = max(map(_filled, rows[:at]), default=0)
    return _has_no_amount(rows[at]) and _filled(rows[at]) > widest_above


def _is_units(row: list[str]) -> bool:
    return _has_no_amount(row) and row[0][:1] in ("", "-", "(", "[")


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _has_no_amount(row: list[str]) -> bool:
    """A cell that starts like a number is one, even if mistyped: its error should name it."""
    return not any(re.match(r"\W*\d", cell) or _NO_VALUE.fullmatch(cell) for cell in row)


def _is_remark(row: list[str]) -> bool:
    """A name without its amount is a fault, but a sentence is not a name."""
    return row[0].startswith("#") or len(" ".join(row).split()) > 3


def _row_text(row: list[str]) -> str:
    return quoted(" ".join(row).strip())


def _even(rows: Rows) -> Rows:
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


def _labels_and_amounts(rows: Rows, headings: list[str]) -> tuple[list[str], list[str]]:
    titled = dict(enumerate(headings))
    columns = {at: list(cells) for at, cells in enumerate(zip(*rows, strict=True)) if any(cells)}
    places = counting(len(rows))
    numberings = (places, ["0", *places[:-1]])
    candidates = {at: cells for at, cells in columns.items() if cells not in numberings} or columns
    figures = [
        cells for at, cells in candidates.items() if not _NUMBERING.fullmatch(titled.get(at, ""))
    ]
    if not figures:
        raise InputError(f"has no amounts beside the column {quoted(titled[min(candidates)])}")
    numeric = [cells for cells in figures if all(map(is_number, cells))]
    if len(numeric) > 1:
        raise InputError(f"has {len(numeric)} columns of numbers; keep one, with or without names")
    # With no column of numbers alone, the likeliest one's error names the cell that is at fault.
    amounts = numeric[0] if numeric else max(reversed(figures), key=_numbers_in)
    if "" in amounts:
        raise InputError(f"the row {_row_text(rows[amounts.index('')])} has no amount")
    return next((cells for cells in candidates.values() if cells is not amounts), places), amounts


def _numbers_in(cells: list[str]) -> int:
    return sum(map(is_number, cells))


def _places(label: str) -> int:
    """How many places a label such as "4th-6th" stands for."""
    span = _PLACES.fullmatch(label)
    return max(1, int(span[2]) - int(span[1]) + 1) if span else 1
