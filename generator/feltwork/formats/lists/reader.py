"""The one reader of stacks, prizes and bounties. It says what it left out, and never guesses."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby, pairwise, repeat

from ..cells import csv_rows, unfenced
from ..errors import InputError, quoted
from ..numbers import TYPOGRAPHY, decimal_text, is_number, parse_number
from .amounts import BIG_BLINDS, PERCENT, is_amount, one_unit, read_numbers, regrouped
from .counts import counted, doubtful_counts
from .labels import (
    Role,
    is_date,
    is_summary,
    places_of,
    role_of,
    speaks_of_a_sum,
    speaks_of_the_leader,
)
from .rows import run_on_rows, table_rows
from .table import Entry, Table, read_table
from .typed import split_entries

MAX_ENTRIES = 20_000
_MOST_SHOWN = 12

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u202a\u202c"))
_FULL_WIDTH = {code + 0xFEE0: code for code in b"0123456789,.;:%$"} | {0x3000: 32, 0xFFE5: 0xA5}


@dataclass(frozen=True)
class Listed:
    """What was read: the amounts, a name for each if any had one, and notes on the rest."""

    amounts: tuple[Fraction, ...]
    names: tuple[str, ...] = ()
    unit: str = ""
    notes: tuple[str, ...] = ()

    @property
    def is_plain(self) -> bool:
        return not (self.names or self.unit or self.notes)

    def in_chips(self, big_blind: Fraction) -> tuple[Fraction, ...]:
        """Stacks that were given in big blinds, at a table that counts chips."""
        if self.unit == PERCENT:
            raise InputError("must be chips or big blinds, not percentages", "stacks")
        scale = big_blind if self.unit == BIG_BLINDS else 1
        return tuple(amount * scale for amount in self.amounts)


@dataclass(frozen=True)
class _Valued:
    entry: Entry
    amount: Fraction
    times: int


def read_stacks(text: str, *, is_csv: bool = False) -> Listed:
    r"""Stacks in the order given. In a CSV file, any comma may part two cells.

    >>> stacks = read_stacks("Ann 12.5k\nBo 8,000\nTotal 20,500")
    >>> list(map(int, stacks.amounts)), stacks.names, stacks.notes
    ([12500, 8000], ('Ann', 'Bo'), ('The row "Total 20,500" is left out.',))
    """
    rows, unit, notes = _read(text, Role.STACKS, is_csv)
    return _listed(rows, unit, notes)


def read_prizes(text: str, *, is_csv: bool = False) -> Listed:
    r"""Prizes from first place down.

    >>> list(map(int, read_prizes("2nd-3rd\t$100\n1st\t$500").amounts))
    [500, 100, 100]
    """
    rows, unit, notes = _read(text, Role.PRIZES, is_csv)
    if rows[0].entry.place is not None:
        rows = _by_place(rows)
    if unit == PERCENT:
        notes.append("The prizes are percentages of the pool, and so are the values.")
    return replace(_listed(rows, unit, notes), names=())


def read_bounties(text: str, *, is_csv: bool = False) -> Listed:
    r"""One for each player, as stacks are listed.

    >>> list(map(int, read_bounties("Player\tChips\tBounty\nAnn\t9000\t$25\nBo\t700\t$5").amounts))
    [25, 5]
    """
    rows, unit, notes = _read(text, Role.STACKS, is_csv, Role.BOUNTIES)
    if unit == BIG_BLINDS:
        raise InputError("must be money, as the prizes are, and not big blinds")
    return _listed(rows, unit, notes)


def beside(stacks: Listed, bounties: Listed) -> Listed:
    r"""Bounties in the order of the stacks, where both name the same players.

    >>> beside(read_stacks("Ann 900\nBo 700"), read_bounties("Bo 5\nAnn 25")).names
    ('Ann', 'Bo')
    """
    by_name = dict(zip(bounties.names, bounties.amounts, strict=False))
    if not stacks.names or not len(by_name) == len(bounties.amounts) == len(stacks.amounts):
        return bounties
    if strangers := [name for name in by_name if name not in stacks.names]:
        raise InputError(f"{quoted(strangers[0])} has a bounty, and no stack", "bounties")
    return replace(
        bounties, amounts=tuple(map(by_name.__getitem__, stacks.names)), names=stacks.names
    )


def what_was_read(lists: Mapping[str, Listed]) -> list[str]:
    r"""Each list's notes, and its entries if it was more than plain numbers.

    >>> what_was_read({"stacks": read_stacks("Ann 5k\nBo 3k"), "payouts": read_prizes("70,30")})
    ['Stacks, as read: Ann 5000; Bo 3000.']
    """
    lines = []
    for name, listed in lists.items():
        lines += notes_of({name: listed})
        if not listed.is_plain:
            entries = [
                f"{who} {decimal_text(amount)}{listed.unit}".strip()
                for who, amount in zip(listed.names or repeat(""), listed.amounts, strict=False)
            ]
            more = f"; and {len(entries) - _MOST_SHOWN:,} more" * (len(entries) > _MOST_SHOWN)
            lines.append(f"{_title(name)}, as read: {'; '.join(entries[:_MOST_SHOWN])}{more}.")
    return lines


def notes_of(lists: Mapping[str, Listed]) -> list[str]:
    return [f"{_title(name)}: {note}" for name, listed in lists.items() for note in listed.notes]


def _title(name: str) -> str:
    return "Prizes" if name == "payouts" else name.capitalize()


def _read(
    text: str, wanted: Role, is_csv: bool, heading: Role | None = None
) -> tuple[list[_Valued], str, list[str]]:
    text = text.translate(TYPOGRAPHY | _INVISIBLE | _FULL_WIDTH)
    text = "\n".join(line for line in unfenced(text).splitlines() if line.strip())
    if text.count("\n") > 2 * MAX_ENTRIES:
        raise InputError(f"at most {MAX_ENTRIES:,} entries fit")
    typed = _is_typed(text)
    if typed:
        table = _typed_table(text, wanted)
    else:
        rows = table_rows(text, may_be_numbered=is_csv or wanted is Role.PRIZES)
        table = read_table(rows, wanted, heading)
    for entry in table.entries:
        if not entry.amount and not typed:
            raise InputError(f"the row {entry.row} has no amount")
    entries = counted(table, wanted)
    numbers, notes = read_numbers([entry.number for entry in entries], typed=typed)
    if not any(entry.place for entry in table.entries):
        notes += doubtful_counts(entries, numbers, wanted)
    valued = [
        _Valued(entry, number, parts.times)
        for entry, number, parts in zip(table.entries, numbers, entries, strict=True)
    ]
    if not typed:
        valued = _without_mean(_without_leader(valued, notes), notes)
        valued = _without_sum(valued, wanted, notes)
        notes += _doubtful_rows(valued) if wanted is Role.STACKS else []
    return valued, one_unit(entries) or table.unit, table.notes + notes


def _is_typed(text: str) -> bool:
    """One line, or a typed list that runs over several: its lines are not all of one width."""
    lines = [line.strip().strip(",;") for line in text.split("\n")]
    if len(lines) < 2:
        return True
    cells = [re.split("; *|, +", line) for line in lines]
    return len(set(map(len, cells))) > 1 and all(is_amount(cell) for row in cells for cell in row)


def _typed_table(text: str, wanted: Role) -> Table:
    label, colon, rest = text.partition(": ")
    if colon and role_of(label) is wanted and not re.search(r"\d", label):
        text = rest
    if text.startswith('"') or ',"' in text:
        text = ";".join(csv_rows(text, ";" if '";' in text else ",")[0])
    pieces = split_entries(re.sub(r", +", ";", text) if "\n" in text else text)
    if len(pieces) > 2 * MAX_ENTRIES:
        raise InputError(f"at most {MAX_ENTRIES:,} entries fit")
    if rows := run_on_rows(text, pieces):
        return read_table(rows, wanted)
    if "\t" in text and len(pieces) > 2 and not re.search(r"\d", pieces[0]):
        return read_table([[piece] for piece in pieces], wanted)
    if all(map(role_of, pieces)) and not re.search(r"\d", text):
        raise InputError("holds headings, and no amount")
    notes = []
    if wanted is Role.PRIZES:
        pieces = _prize_pieces(text.strip(), pieces)
    if (grouped := regrouped(pieces)) and not re.search("[;\t]|, ", text):
        notes.append(
            f"{quoted(text.strip())} is read as {len(pieces)} numbers; "
            f"if it is {len(grouped)}, write {'; '.join(grouped[:_MOST_SHOWN])}."
        )
    return Table([Entry(quoted(piece), piece) for piece in pieces], "", notes)


def _prize_pieces(text: str, pieces: list[str]) -> list[str]:
    """65/35 is two prizes, and "1,500" is hardly a first prize of 1."""
    if (split := re.fullmatch(r"(\d\d)[/-](\d\d)", text)) and sum(map(int, split.groups())) == 100:
        return list(split.groups())
    may_be_one = is_number(text) and all(map(is_number, pieces))
    if may_be_one and any(low < high for low, high in pairwise(map(parse_number, pieces))):
        raise InputError(
            f"{quoted(text)} is ambiguous: it is one prize of {decimal_text(parse_number(text))}, "
            f"or the prizes {'; '.join(pieces)}. Write it in one of those ways"
        )
    return pieces


def _without_leader(rows: list[_Valued], notes: list[str]) -> list[_Valued]:
    """Drop a first or last row such as "Chip leader", if it repeats the largest of the others."""
    for row, rest in ((rows[-1], rows[:-1]), (rows[0], rows[1:])):
        is_label = len(rest) > 1 and speaks_of_the_leader(row.entry.name)
        if is_label and row.amount == max(other.amount for other in rest):
            notes.append(f"The row {row.entry.row} repeats the largest, and is left out.")
            return rest
    return rows


def _without_mean(rows: list[_Valued], notes: list[str]) -> list[_Valued]:
    """Drop a last row with no name that is, but for rounding, the mean of the named ones."""
    named, last = [row.amount for row in rows if row.entry.name], rows[-1]
    if last.entry.name or last.entry.place or len(named) < max(2, len(rows) - 2):
        return rows
    mean = sum(named, Fraction()) / len(named)
    if abs(last.amount - mean) > min(Fraction(1), mean / 1000):
        return rows
    notes.append(f"The row {last.entry.row} is the mean of the others, and is left out.")
    return rows[:-1]


def _doubtful_rows(rows: list[_Valued]) -> list[str]:
    unnamed = [row for row in rows if not row.entry.name]
    forced = ("ante", "big blind", "small blind")
    odd = [row for row in rows if row.entry.name.lower() in forced or is_summary(row.entry.name)]
    notes = [
        f"The row {row.entry.row} is counted as a player."
        for row in odd + (unnamed if 2 * len(unnamed) < len(rows) else [])
    ]
    top = rows[0].entry
    if top.name and not top.place and re.fullmatch("20[1-3][0-9]", top.amount):
        notes.append(f"The row {top.row} is counted as a player; if it is a title, remove it.")
    return notes


def _without_sum(rows: list[_Valued], wanted: Role, notes: list[str]) -> list[_Valued]:
    """Drop a first or last row that adds up the others, if its label or the lack of one agrees."""
    if len(rows) < 3:
        return rows
    for row, rest in ((rows[-1], rows[:-1]), (rows[0], rows[1:])):
        total = sum(r.amount * r.times for r in rest)
        if row.amount != total or not total:
            continue
        name, place = row.entry.name, row.entry.place
        lacks_name = not name and not place and all(other.entry.name for other in rest)
        lacks_place = not places_of(place or "") and all(
            places_of(r.entry.place or "") for r in rest
        )
        may_be_a_player = wanted is Role.STACKS and name and all(r.entry.name for r in rest)
        # At the foot it is a total, in whatever language.
        if row is rows[0] and lacks_place and may_be_a_player and not speaks_of_a_sum(name):
            raise InputError(
                f"the row {row.entry.row} is ambiguous: it is the total of the others, "
                "or a player with no seat. Remove it, or give it a seat"
            )
        if lacks_name or lacks_place or speaks_of_a_sum(name):
            notes.append(f"The row {row.entry.row} is the sum of the others, and is left out.")
            return rest
        # The largest of three is often the sum of the other two: 50, 30, 20.
        if place or (len(rest) < 3 and row is rows[0]):
            continue
        is_bare_end = not name and row is rows[-1] and (len(rest) > 2 or wanted is Role.PRIZES)
        if is_bare_end and any(high.amount > low.amount for high, low in pairwise(rest)):
            raise InputError(
                f"the last row, {row.entry.row}, is ambiguous: it is the total of the others, "
                "or one more entry. Remove it, or label the rows"
            )
        notes.append(f"The row {row.entry.row} equals the sum of the others, and is counted.")
    return rows


def _by_place(rows: Sequence[_Valued]) -> list[_Valued]:
    """In order of place, with every place paid once. Rows that share a place are a tie."""
    spans = sorted(((_span(row.entry), row) for row in rows), key=lambda pair: pair[0].start)
    ordered, due = [], 1
    for span, group in groupby(spans, lambda pair: pair[0]):
        first, *tied = (row for _, row in group)
        if span.start > due:
            missing = (
                f"places {due} to {span.start - 1}" if span.start > due + 1 else f"place {due}"
            )
            raise InputError(
                f"no row pays {missing}, which may pay nothing or be missing; add a row for it"
            )
        if span.start < due or any(row.amount != first.amount for row in tied):
            raise InputError(f"place {span.start} has two prizes; keep one")
        times = max(len(span), first.times, 1 + len(tied))
        ordered.append(replace(first, times=times))
        due += times
    return ordered


def _span(entry: Entry) -> range:
    label = entry.place or ""
    if is_date(label) or re.fullmatch(r"4[0-9]{4}", label):
        raise InputError(
            f"the place {quoted(label)} is a date: a spreadsheet turns a span such as 3-4 into "
            'one. Write it as "3rd-4th"'
        )
    if not (span := places_of(label)) or span.start < 1:
        raise InputError(
            f"the row {entry.row} has no place, so it may be a prize or not; "
            "give it a place, or remove it"
        )
    return span


def _listed(rows: Sequence[_Valued], unit: str, notes: Sequence[str]) -> Listed:
    if (count := sum(row.times for row in rows)) > MAX_ENTRIES:
        raise InputError(f"at most {MAX_ENTRIES:,} entries fit, not {count:,}")
    each = [row for row in rows for _ in range(row.times)]
    names = tuple(row.entry.name for row in each)
    return Listed(
        tuple(row.amount for row in each), names if any(names) else (), unit, tuple(notes)
    )
