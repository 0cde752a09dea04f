"""How many entries a row stands for: by its span of places, or by a count such as 100x2."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from ..errors import InputError, quoted
from ..numbers import decimal_text
from .amounts import Written, written
from .labels import Role, places_of
from .table import Entry, Table

_STEEPEST_STEP = 4  # no ordinary list of prizes falls further from one place to the next
_ODD_COUNT = 10  # times its amount


def counted(table: Table, wanted: Role) -> list[Written]:
    """Each row's amount and count. Rows that share a span are a tie, and count once each."""
    spans = [_span(entry, table, wanted) for entry in table.entries]
    rows_of = Counter(spans)
    if wanted is Role.STACKS:
        _check_spans_meet(table.entries, rows_of)
    found = []
    for entry, span in zip(table.entries, spans, strict=True):
        if span:
            number, times = _settled(entry, len(span)), 1 if rows_of[span] > 1 else len(span)
            found.append(Written(number.number, number.unit, times))
        else:
            found.append(written(entry.amount))
    return found


def _span(entry: Entry, table: Table, wanted: Role) -> range | None:
    """The places that say how often this row counts. A seat does not, nor a player's rank."""
    span = places_of(entry.place or "")
    if span and wanted is Role.STACKS:
        return None if entry.name or table.has_seats or len(span) == 1 else span
    is_open_tie = span and len(span) == 1 and (entry.place or "").startswith(("T", "t", "="))
    return None if is_open_tie else span


def _check_spans_meet(entries: Sequence[Entry], rows_of: Counter[range | None]) -> None:
    """Places follow one another. 1-3, 1-5, 2-4 are likelier tables and seats."""
    lone = next((span for span, rows in rows_of.items() if span and rows == 1), None)
    every = {span for entry in entries if (span := places_of(entry.place or ""))}
    ordered = sorted(every, key=lambda span: span.start)
    if lone and any(low.stop != high.start for low, high in pairwise(ordered)):
        row = next(entry.row for entry in entries if places_of(entry.place or "") == lone)
        raise InputError(
            f"the row {row} is ambiguous: it is {len(lone)} players, or one at a table and seat. "
            'Head the column "Seat", or give every place once'
        )


def _settled(entry: Entry, places: int) -> Written:
    """The amount of a row with so many places, on whichever side its count stands."""
    if first := re.fullmatch(rf"{places} ?[x×*] ?(.+)", entry.amount, re.I):
        parts = written(first[1])
    else:
        parts = written(entry.amount)
    if parts.times != places and re.search(r"[x×*] ?\d+$", first[1] if first else entry.amount):
        raise InputError(
            f"the row {entry.row} is for {places} place{'s' * (places > 1)}, and its count "
            "disagrees; correct the places, or give the amount alone"
        )
    return parts


def doubtful_counts(
    entries: Sequence[Written], amounts: Sequence[Fraction], wanted: Role
) -> list[str]:
    """Notes on entries such as 2x100, whose count may stand first. Refuse those that fit so."""
    repeated = [at for at, entry in enumerate(entries) if entry.times > 1]
    if any(
        entries[at].times < amounts[at] or not entries[at].number.isdecimal() for at in repeated
    ):
        return []  # this writer puts the amount first
    notes = []
    for at in repeated:
        amount, times = decimal_text(amounts[at]), entries[at].times
        text = quoted(f"{amount}x{times}")
        falls = at > 0 and amounts[at - 1] > _STEEPEST_STEP * amounts[at]
        rises = at + 1 < len(amounts) and amounts[at] < amounts[at + 1] <= times
        fits = times > amounts[at] > 0 and (at == 0 or amounts[at - 1] >= times or rises)
        if wanted is Role.PRIZES and fits and (falls or rises):
            raise InputError(
                f"{text} is ambiguous: it is {times} prizes of {amount}, or {amount} of {times}. "
                f"Write {amount}.0x{times} or {times}x{amount}"
            )
        if amounts[at] > 1 and times >= _ODD_COUNT * amounts[at]:
            notes.append(
                f"{text} is read as {times} entries of {amount}; "
                f"if it is {amount} of {times}, write {times}x{amount}."
            )
    return notes
