"""Rows of cells as a table: its headings, and the columns of amounts, places and names."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from ..cells import Rows
from ..errors import InputError, quoted
from .amounts import BIG_BLINDS, PERCENT, is_amount, written
from .asides import has_figure, without_asides
from .labels import Role, is_date, places_of, role_of
from .rows import MOST_SEATS, are_seats

_MOST_TITLES = 12
_LABELS = (Role.PLACE, Role.LAST_PLACE, Role.NUMBERING, Role.NAME)
_UNITS = {Role.SHARE: PERCENT, Role.BIG_BLINDS: BIG_BLINDS}


@dataclass(frozen=True)
class Entry:
    """One row. Its `place` is None in a table that has no column of places or seats."""

    row: str
    amount: str
    name: str = ""
    place: str | None = None


@dataclass(frozen=True)
class Table:
    entries: list[Entry]
    unit: str  # as the heading gives it
    notes: list[str]
    has_seats: bool = False  # the heading says that its places only number the rows


@dataclass(frozen=True)
class _Column:
    at: int
    heading: str
    cells: list[str]

    @cached_property
    def role(self) -> Role | None:
        return role_of(self.heading)

    @cached_property
    def unit(self) -> str:
        first = next(filter(is_amount, self.cells), "")
        return written(first).unit or (_UNITS.get(self.role, "") if self.role else "")

    @cached_property
    def is_figures(self) -> bool:
        """Mistyped numbers leave it so, and a player called 888 does not make it so."""
        figures = [has_figure([cell]) for cell in self.cells if cell]
        return self.mostly(is_amount) and 2 * sum(figures) > len(figures)

    def mostly(self, holds: Callable[[str], object]) -> bool:
        filled = [cell for cell in self.cells if cell]
        return 2 * sum(bool(holds(cell)) for cell in filled) >= len(filled)

    def __str__(self) -> str:
        return quoted(self.heading or ", ".join(filter(None, self.cells[:3])))


def read_table(rows: Rows, wanted: Role, heading: Role | None = None) -> Table:
    """The entries under the heading of the `wanted` role, or in the one column of amounts.

    With another `heading`, the rows are of the `wanted` sort and the amounts stand under that.
    """
    heading = heading or wanted
    titles, headings, body = _parts(_upright(rows))
    notes = [f"The heading {_shown(row)} is left out." for row in titles]
    body, asides = without_asides(body, headings)
    notes += [f"The row {_shown(row)} is left out." for row in asides]
    columns = _columns(headings, body)
    amounts = _amounts(columns, heading)
    others = [column for column in columns if column is not amounts]
    places = _places(others)
    has_seats = any(c.cells is places and c.role is Role.NUMBERING for c in others)
    names = _names(others, places, len(body))
    for column in others:
        if column.is_figures and not _is_label(column, columns):
            spans = _with_counts(column, amounts, wanted, places)
            use = "is left out" if spans == places else "says how many places each row pays"
            notes.append(f"The column {column} {use}.")
            places = spans
    if amounts.role in {Role.STACKS, Role.PRIZES} - {heading}:
        notes.append(f"The {heading.name.lower()} are read from the column {amounts}.")
    if amounts.role is Role.SUM and (span := next(filter(_is_span, places), None)):
        raise InputError(
            f"the places {quoted(span)} may each win their {amounts}, or share it; "
            'give the prize of one place, and head it "Prize"'
        )
    entries = [
        Entry(_shown(row), amounts.cells[at], names[at], places[at] if places else None)
        for at, row in enumerate(body)
    ]
    return Table(entries, amounts.unit, notes, has_seats)


def _is_span(cell: str) -> bool:
    return len(places_of(cell) or ()) > 1


def _shown(row: list[str]) -> str:
    return quoted(" ".join(filter(None, row)))


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _upright(rows: Rows) -> Rows:
    """Two rows, of labels and of amounts, as two columns."""
    if len(rows) != 2 or sum(map(is_amount, rows[1])) < 2:
        return rows
    labels, amounts = rows
    places = [label for label in labels if label.isdecimal()]
    is_counted = len(places) > 2 and places == [str(n + 1) for n in range(len(places))]
    # Names above a row that starts with a name are headings, or the first entry.
    is_wordy = not any(map(is_amount, labels)) and (
        is_amount(amounts[0]) or role_of(amounts[0]) in (Role.STACKS, Role.PRIZES)
    )
    are_headings = all(role_of(label) and not re.search(r"\d", label) for label in labels)
    if are_headings or not (is_counted or is_wordy):
        return rows
    if not all(map(is_amount, filter(None, amounts[1:]))):
        return rows
    return [list(pair) for pair in zip_longest(labels, amounts, fillvalue="")]


def _parts(rows: Rows) -> tuple[Rows, list[str], Rows]:
    """Every row above the first entry, the headings among those, and the rest."""
    figures = [at for at, row in enumerate(rows) if has_figure(row)]
    if not figures:
        raise InputError("holds no amount")
    width = min(2, sorted(_filled(rows[at]) for at in figures)[len(figures) // 2])
    # A title may hold a date or a year. It is told by the row of headings under it.
    wordy = [
        at
        for at in range(min(figures[-1], _MOST_TITLES))
        if at not in figures[:_MOST_TITLES] and _filled(rows[at]) >= width
    ]
    known = [at for at in wordy if sum(bool(role_of(cell)) for cell in rows[at]) >= width]
    widest = [at for at in wordy if _filled(rows[at]) > max(map(_filled, rows[:at]), default=0)]
    above = [at for at in wordy if at < figures[0]]
    found = known or [at for at in widest if width > 1 or at in above][-1:] or above[-1:]
    if not found:
        return rows[: figures[0]], [], rows[figures[0] :]
    top = max(
        (at for at in found if at in above), key=lambda at: _filled(rows[at]), default=found[0]
    )
    end = top + 1
    while not has_figure(rows[end]) and (width == 1 or rows[end][0][:1] in ("", "(", "[")):
        end += 1
    return rows[:end], rows[top], rows[end:]


def _columns(headings: list[str], body: Rows) -> list[_Column]:
    if _filled(headings) > 1:
        for row in body:
            if len(row) > len(headings) and any(map(is_amount, row[len(headings) :])):
                raise InputError(
                    f"the row {_shown(row)} has more cells than there are headings; "
                    "put quotes round a number that holds a comma"
                )
    elif max(map(_filled, body)) > 1:
        headings = headings if len(headings) > 1 and not headings[0] else []
    titles = dict(enumerate(headings))
    cells = zip_longest(*body, fillvalue="")
    return [_Column(at, titles.get(at, ""), list(c)) for at, c in enumerate(cells) if any(c)]


def _is_label(column: _Column, columns: list[_Column]) -> bool:
    """Whether a column of figures only numbers the rows: by its heading, or else by its look."""
    if column.role:
        return column.role in _LABELS
    cells = [cell for cell in column.cells if cell]
    spans = [span for cell in cells if (span := places_of(cell))]
    if len(columns) == 1 or not column.mostly(places_of):
        return False
    firsts = [span.start for span in spans]
    if sorted(firsts) in (list(range(start, start + len(cells))) for start in (0, 1)):
        return True
    if column.at == columns[-1].at:
        return False
    if any(places_of(cell) and not cell.isdecimal() for cell in cells):
        return True
    rest = [cell for other in columns if other.at > column.at for cell in other.cells]
    is_small = any(cell.isdecimal() and int(cell[:9]) <= MOST_SEATS for cell in rest)
    is_tied = all(place in (at + 1, firsts[at - 1]) for at, place in enumerate(firsts))
    return (are_seats(firsts) and not is_small) or (is_tied and firsts[0] == 1)


def _amounts(columns: list[_Column], wanted: Role) -> _Column:
    unlabelled = [column for column in columns if not _is_label(column, columns)]
    if not unlabelled and columns[-1].role:
        raise InputError(f"has no amounts beside the column {columns[0]}")
    figures = [column for column in unlabelled if column.is_figures]
    if not figures:  # Ann 1, Bo 2, Cy 3
        figures = [column for column in columns if column.is_figures and not column.role][-1:]
    # Each step narrows the choice, where it leaves one.
    choice = [column for column in unlabelled if column.role is wanted] or figures
    choice = [column for column in choice if column in figures] or choice
    choice = [column for column in choice if not column.unit] or choice
    if len(choice) > 1:
        word = {Role.STACKS: "Chips", Role.BOUNTIES: "Bounty"}.get(wanted, "Prize")
        raise InputError(
            f"has {len(choice)} columns of numbers, and the {wanted.name.lower()} may be "
            f'{choice[0]} or {choice[1]}; keep one, or head it "{word}"'
        )
    # With no column of numbers, the likeliest one's error names the cell that is at fault.
    return choice[0] if choice else max(reversed(unlabelled), key=_digits_in)


def _digits_in(column: _Column) -> int:
    return sum(cell[:1].isdecimal() for cell in column.cells)


def _holds_places(column: _Column) -> bool:
    """A name or two may look like a place, such as Winner or T1."""
    filled = [cell for cell in column.cells if cell]
    places = [cell for cell in filled if places_of(cell) or is_date(cell)]
    if column.role in (Role.PLACE, Role.NUMBERING):
        return bool(places)
    has_first = any(re.match(r"1(?!\d)", cell) for cell in places)
    return not column.role and 2 * len(places) + has_first > len(filled)


def _places(others: list[_Column]) -> list[str]:
    """The places, or for stacks the seats: whatever numbers the rows."""
    by_role = {column.role: column for column in reversed(others)}
    if Role.PLACE in by_role and Role.LAST_PLACE in by_role:
        pairs = zip(by_role[Role.PLACE].cells, by_role[Role.LAST_PLACE].cells, strict=True)
        return ["-".join(filter(None, pair)) for pair in pairs]
    found = [column for column in others if _holds_places(column)]
    # A data frame's index or a row number may stand before the places.
    found = [column for column in found if column.cells[0] != "0"]
    found.sort(
        key=lambda column: (
            column.role is not Role.PLACE,
            -sum(bool(places_of(cell)) for cell in column.cells),
            all(map(str.isdecimal, column.cells)),
        )
    )
    return found[0].cells if found else []


def _names(others: list[_Column], places: list[str], rows: int) -> list[str]:
    titled = [column for column in others if column.role is Role.NAME]
    wordy = [c for c in others if c.cells is not places and not c.is_figures]
    if not titled + wordy:
        return [""] * rows
    names = max(titled or wordy, key=lambda column: len(set(column.cells))).cells
    if places and len(set(names)) == 1 < rows:  # "Player 1" was cut in two
        return [f"{name} {place}".strip() for name, place in zip(names, places, strict=True)]
    return names


def _with_counts(column: _Column, amounts: _Column, wanted: Role, places: list[str]) -> list[str]:
    """The places, given a further column of numbers that could say how often a row counts."""
    is_harmless = column.unit or (column.role is None and wanted is Role.STACKS)
    if is_harmless or column.role not in (Role.COUNT, None):
        return places
    doubt = InputError(
        f"each row of {amounts} may count once, or as often as {column} says; "
        "leave that column out, and write places as 4-6 or an amount as 200x3"
    )
    if not (places and column.role):
        raise doubt
    spans = []
    for place, count in zip(places, column.cells, strict=True):
        span = places_of(place)
        if not span or count in ("", str(len(span))):
            spans.append(place)
        elif len(span) > 1:
            raise InputError(
                f"{quoted(place)} is {len(span)} places, and {column} says {quoted(count)}; "
                "correct one of them"
            )
        elif wanted is Role.PRIZES and re.fullmatch("[1-9][0-9]{0,3}", count):
            spans.append(f"{span.start}-{span.start + int(count) - 1}")
        else:
            raise doubt
    return spans
