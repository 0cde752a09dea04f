"""Pasted lines as rows of cells, whatever parts them: tabs, commas, spaces or line ends."""

import re
from itertools import pairwise

from ..cells import Rows, csv_rows, separator_of
from ..errors import InputError, quoted
from ..numbers import CURRENCY, MULTIPLIER
from .amounts import UNIT, is_amount
from .labels import PLACES, Role, is_section, places_of, role_of

MOST_SEATS = 10

_DIGITS = r"-?\d(?:[\d.,'/]*\d)?"
_SPACED_DIGITS = r"[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?"
_AMOUNTS = [
    re.compile(
        rf"(?<![^ (:=])((?:{CURRENCY} ?(?=\d))?(?:{digits})(?:[.,]-)?{MULTIPLIER}?"
        rf"(?: ?(?:{CURRENCY}(?!\d)|{UNIT}))?(?: ?[x×*] ?\d+)?(?: each| in chips)?)(?![^ ):,])",
        re.I,
    )
    for digits in (f"{_SPACED_DIGITS}|{_DIGITS}", _DIGITS)
]
# A dash with spaces round it may part a place from its prize: "1 - 500".
_LEADING_PLACE = re.compile(rf"({PLACES})(?:[ :=]+|(?<=[.)])(?=[^\W\d]))(?=.*\d)", re.I)
_COMMA_OUTSIDE_A_NUMBER = re.compile(r'(?<!\d),|,(?![\d-])|"')
_LONGEST_LINE = 300


def table_rows(text: str, *, may_be_numbered: bool) -> Rows:
    r"""The rows that hold anything. With `may_be_numbered`, "1,500" may be a place and a prize.

    >>> table_rows("Ann 5,000\n2nd-3rd $200 each", may_be_numbered=False)
    [['Ann', '5,000'], ['2nd-3rd', '$200 each']]
    """
    separator = separator_of(text)
    lines = [line.strip() for line in text.split("\n") if line.strip(", ")]
    if separator == "," and not _commas_part_cells(lines, may_be_numbered):
        rows = loose_rows([line.rstrip(",") for line in lines], may_be_numbered=may_be_numbered)
    else:
        rows = csv_rows(text, separator)
    return [row for row in rows if re.search(r"[^-=:_+| ]", "".join(row))]


def _commas_part_cells(lines: list[str], may_be_numbered: bool) -> bool:
    figures = [line for line in lines if re.search(r"\d", line)]
    if any("," in line for line in figures) and any(map(_heads_columns, lines)):
        return True
    figures = [line.rstrip(",") for line in figures]
    with_commas = [line for line in figures if "," in line]
    if not with_commas:
        return any(line.startswith('"') for line in figures)
    if any(re.search(r'",|,"|\d,[^\W\d]', line) for line in figures):
        return True
    if 2 * sum(bool(_COMMA_OUTSIDE_A_NUMBER.search(line)) for line in figures) >= len(figures):
        return True
    if not all(map(_AMOUNTS[0].search, with_commas)):
        return True  # Ann1,500
    if any(not (re.search(r"[^\W\d]", line) or is_amount(line)) for line in with_commas):
        return True
    tails = [line.rpartition(",")[2] for line in figures]
    if len(tails) > 2 and tails == [str(place + 1) for place in range(len(tails))]:
        raise InputError(
            f"{quoted(figures[0])} is ambiguous: it is one number, or an amount and its place; "
            "add a row of headings"
        )
    if _are_numbered([re.sub(r"(?<=\d) (?=\d{3})", "", line) for line in figures], ","):
        # No amount has four decimals, and no two players have one name.
        if any(re.search(r",\d{4}", line) for line in figures) or not is_amount(figures[0]):
            return True
        if may_be_numbered:
            raise _two_readings(figures[0], ",")
    elif odd := next((line for line in figures if re.fullmatch(r"\d+,[1-9]\d{2}0+", line)), None):
        raise _two_readings(odd, ",")
    return False


def _heads_columns(line: str) -> bool:
    cells = line.split(",")
    is_csv = ", " not in line or any(len(cell.split()) == 1 and role_of(cell) for cell in cells)
    return len(cells) > 1 and is_csv and not re.search(r"\d", line)


def _are_numbered(lines: list[str], mark: str) -> bool:
    """Whether each line could be a seat or a place, that mark, and an amount."""
    found = [re.fullmatch(rf"(\D*)(\d\d?){mark}[1-9][\d.']*\D*", line) for line in lines]
    labels = {(line[1], int(line[2])) for line in found if line}
    if len(labels) < max(len(lines), 2) or len({word for word, _ in labels}) > 1:
        return False
    numbers = [int(line[2]) for line in found if line]
    return are_seats(numbers) or sorted(numbers) == list(range(1, len(lines) + 1))


def are_seats(numbers: list[int]) -> bool:
    return all(low < high for low, high in pairwise([0, *numbers, MOST_SEATS + 1]))


def _two_readings(line: str, mark: str) -> InputError:
    label, _, amount = line.rpartition(mark)
    return InputError(
        f"{quoted(line)} is ambiguous: it is one number, or {amount} for seat or place {label}; "
        "add a row of headings, or put a semicolon between the columns"
    )


def loose_rows(lines: list[str], *, may_be_numbered: bool) -> Rows:
    """Lines with no separator: amounts alone, or amounts among words."""
    figures = [line for line in lines if re.search(r"\d", line)]
    if _are_numbered(figures, " ") and all(map(is_amount, figures)) and may_be_numbered:
        raise _two_readings(figures[0], " ")
    bare = sum(map(is_amount, figures))
    if 2 * bare > len(figures) and not _are_numbered(figures, " "):
        return _paired([" ".join(line.split()) for line in lines])
    if bare == len(figures) or _is_paired(lines):
        return _paired(lines)
    # A space groups digits, unless only the other reading gives every line the same columns.
    if not re.search(r"\d \d{3}", "\n".join(figures)):
        return [_cells(line, _AMOUNTS[0]) for line in lines]
    grouped, apart = ([_cells(line, amount) for line in figures] for amount in _AMOUNTS)
    is_even = len(set(map(len, apart))) == 1 and not re.search(r" 0\d\d", "\n".join(figures))
    parts = is_even and (len(set(map(len, grouped))) > 1 or _are_numbered(figures, " "))
    return [_cells(line, _AMOUNTS[parts]) for line in lines]


def _cells(line: str, amount: re.Pattern[str]) -> list[str]:
    if len(line) > _LONGEST_LINE or is_section(line):
        return [line]
    if not re.search(r"\d", line):
        words = line.split()
        return words if all(map(role_of, words)) else re.split(" {2,}", line)
    place = _LEADING_PLACE.match(line)
    if place and (place[1].isdecimal() or not places_of(place[1])):
        place = None
    parts = amount.split(line[place.end() :] if place else line)
    cells = [" ".join(part.split()) for part in parts]
    cells[::2] = [re.sub(r"^[ :=),–—-]+|[ :=(,–—-]+$", "", words) for words in cells[::2]]
    return [cell for cell in (place[1] if place else "", *cells) if cell]


def run_on_rows(line: str, entries: list[str]) -> Rows:
    """The rows of a labelled list that stands on one line, or none if it has no labels."""
    if all(re.search(r"\S[ :=]+\S*\d", entry) and not is_amount(entry) for entry in entries):
        rows = loose_rows(entries, may_be_numbered=False)
        if len(set(map(len, rows))) == 1 and (len(rows) > 1 or len(rows[0]) == 2):
            return rows
    for cells in (entries, _cells(line, _AMOUNTS[0])):
        if _is_paired(cells) and all(re.search(r"[^\W\d_x]{2}|^[A-Z]$", c) for c in cells[::2]):
            return _paired(cells)
        if len(cells) == 2 and places_of(cells[0]) and [*map(is_amount, cells)] == [False, True]:
            return [cells]
    return []


def _is_paired(lines: list[str]) -> bool:
    labels, amounts = lines[::2], lines[1::2]
    if len(lines) < 4 or len(lines) % 2 or not all(map(is_amount, amounts)):
        return False
    is_counted = labels == [str(place + 1) for place in range(len(labels))]
    is_counted &= not all(amount.isdecimal() and int(amount) <= MOST_SEATS for amount in amounts)
    return is_counted or not any(is_amount(label) or _is_heading(label) for label in labels)


def _is_heading(label: str) -> bool:
    return role_of(label) in (Role.STACKS, Role.PRIZES) and not places_of(label)


def _paired(lines: list[str]) -> Rows:
    """A web page's table often arrives as a label on one line, and its amount on the next."""
    for start in range(3):
        if not any(map(is_amount, lines[:start])) and _is_paired(rest := lines[start:]):
            pairs = [list(pair) for pair in zip(rest[::2], rest[1::2], strict=True)]
            return [[line] for line in lines[:start]] + pairs
    return [[line] for line in lines]
