"""The rows of a table that are no entries: totals, statistics, sections and remarks."""

import re
from fractions import Fraction

from ..cells import Rows
from ..numbers import parse_number
from .amounts import is_amount, written
from .labels import is_section, is_summary, may_be_a_figure, places_of, role_of, speaks_of_a_sum

_NO_VALUE = re.compile(r"n/?a|nan|-?inf|null|none|\?+|#[A-Z/0]+[!?]?", re.I)


def has_figure(row: list[str]) -> bool:
    """A cell that starts like a number is one, even if mistyped: its error should name it."""
    return any(
        is_amount(cell) or re.fullmatch(r"\W*\d\S*( \S*\d\S*)*", cell) or _NO_VALUE.fullmatch(cell)
        for cell in row
    )


def without_asides(rows: Rows, headings: list[str]) -> tuple[Rows, Rows]:
    """The entries, and the rest. Between two entries, a word such as Level is a name."""
    breaks = {at for at, row in enumerate(rows) if row == headings or is_section(_label(row))}
    summaries = {at for at, row in enumerate(rows) if _is_summary(row)} - breaks
    totals = _totals(rows, summaries, breaks)
    end = _grand_total(rows, totals, breaks)
    asides = {*breaks, *totals, *range(end, len(rows))}
    asides |= {at for at, row in enumerate(rows) if _is_remark(row)}
    asides |= {at for at in summaries if not _may_be_a_player(rows[at])}
    first = min(set(range(len(rows))) - asides - summaries, default=len(rows))
    for at in range(first + 1, len(rows)):
        follows_a_figure = at - 1 in summaries and any(map(is_amount, rows[at - 1]))
        if follows_a_figure and any(map(may_be_a_figure, rows[at])):
            summaries.add(at)
    # A table's top and bottom reach as far as its summaries run on from an edge or an aside.
    asides |= {-1, len(rows)}
    for step in (1, -1):
        for at in sorted(summaries)[::step]:
            if at - step in asides:
                asides.add(at)
    entries = [row for at, row in enumerate(rows) if at not in asides]
    left_out = [row for at, row in enumerate(rows) if at in asides]
    return (entries, left_out) if entries else (rows, [])


def _label(row: list[str]) -> str:
    return next((cell for cell in row if cell and not is_amount(cell)), "")


def _is_summary(row: list[str]) -> bool:
    return is_summary(_label(row)) and not places_of(row[0])


def _is_remark(row: list[str]) -> bool:
    """A name without its amount is a fault, but a sentence is not a name."""
    return not has_figure(row) and (row[0].startswith("#") or len(" ".join(row).split()) > 3)


def _may_be_a_player(row: list[str]) -> bool:
    """Nobody is called "Average stack" or "Subtotal", or has 100/200 chips."""
    label = _label(row)
    is_plainly_not = (" " in label and role_of(label)) or label.lower().startswith("subtotal")
    return not is_plainly_not and any(is_amount(cell) and "/" not in cell for cell in row)


def _largest(row: list[str]) -> Fraction:
    entries = [written(cell) for cell in row if is_amount(cell)]
    return max((parse_number(entry.number) * entry.times for entry in entries), default=Fraction())


def _totals(rows: Rows, summaries: set[int], breaks: set[int]) -> dict[int, bool]:
    """The rows that total those above them, and whether each adds them up exactly."""
    sums = {at for at in summaries if speaks_of_a_sum(_label(rows[at]))}
    totals, start, skipped = {}, 0, summaries | breaks
    above = earlier = Fraction()  # since the last total, and before it
    for at in sorted(sums):
        above += sum(_largest(rows[n]) for n in range(start, at) if n not in skipped)
        label, figure, start = _label(rows[at]), _largest(rows[at]), at
        # A list may be part of the field, but Soma may be a player.
        is_plain = "total" in label.lower() or not label.isalpha()
        is_exact = figure in (above, earlier + above)
        if above and (is_exact or (figure > above and is_plain)):
            totals[at], earlier, above = is_exact, earlier + above, Fraction()
    return totals


def _grand_total(rows: Rows, totals: dict[int, bool], breaks: set[int]) -> int:
    """The first total that no further part of the table follows."""
    last_part = max([*breaks, *(at for at in totals if totals[at])], default=0)
    whole = [at for at in totals if not re.search(r"(?i)sub|\d", _label(rows[at]))]
    return next((at for at in whole if at >= last_part), len(rows))
