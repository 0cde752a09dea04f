"""The amounts of one list, read together: they share a unit, and a way of writing thousands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from ..errors import InputError, quoted
from ..numbers import CURRENCY, decimal_text, is_number, parse_number

PERCENT, BIG_BLINDS = "%", "bb"
MOST_REMEMBERED = 2**17  # each cell of a table is asked about several times
UNIT = r"(?:%|bbs?|chips?)"

_ENTRY = re.compile(
    rf"(?P<number>.*?) ?(?P<unit>{UNIT})?(?: (?:each|apiece|in chips))?"
    r"(?: ?[x×*] ?(?P<times>[0-9][0-9.,]*))?",
    re.I,
)
# One mark before three digits, as in 24.000 or 1,250, may be of either kind.
_IN_DOUBT = re.compile(r"[^\d.,]*[1-9]\d{0,2}([.,])\d{3}(?! ?[kmкм]\b)[^\d]*", re.I)
_LONGEST_ENTRY = 200


@dataclass(frozen=True)
class Written:
    """One entry: `3000x40` is the number 3000, forty times."""

    number: str
    unit: str
    times: int


def written(entry: str) -> Written:
    parts = _ENTRY.fullmatch(entry) if len(entry) <= _LONGEST_ENTRY else None
    if not parts:
        return Written(entry, "", 1)
    if not re.fullmatch("[1-9][0-9]{0,8}", times := parts["times"] or "1"):
        raise InputError(f"in {quoted(entry)}, a count must follow the x, as in 3000x40")
    unit = (parts["unit"] or "").lower().rstrip("s").replace("chip", "")
    return Written(parts["number"] or entry, unit, int(times))


@lru_cache(maxsize=MOST_REMEMBERED)
def is_amount(entry: str) -> bool:
    try:
        return is_number(written(entry).number)
    except InputError:
        return False


def one_unit(entries: Sequence[Written]) -> str:
    """The unit of all. A typed list may give it once, at its end: `50, 30, 20%`."""
    *others, last = entries
    for entry in others:
        if entry.unit != last.unit and any(other.unit for other in others):
            first, second = (quoted(e.number + e.unit) for e in (entry, last))
            raise InputError(f"{first} and {second} are in different units; use one for all")
    return last.unit


def read_numbers(texts: Sequence[str], *, typed: bool) -> tuple[list[Fraction], list[str]]:
    """The numbers, and notes. Those that are clear decide how the doubtful ones are read.

    >>> list(map(int, read_numbers(["1.250.000", "850.000"], typed=False)[0]))
    [1250000, 850000]
    """
    numbers = [parse_number(text) for text in texts]
    doubtful = {
        at: found[1] for at, text in enumerate(texts) if (found := _IN_DOUBT.fullmatch(text))
    }
    shown = {_decimal_mark(text) for at, text in enumerate(texts) if at not in doubtful} - {""}
    commas, points = ([at for at in doubtful if doubtful[at] == mark] for mark in ",.")
    if commas and (shown == {","} or (points and not shown)):
        comma = texts[commas[0]]
        raise _two_readings("comma", comma, numbers[commas[0]] / 1000)
    if not points or shown == {"."}:
        return numbers, []
    example, small = texts[points[0]], numbers[points[0]]
    # No money has three decimals.
    is_grouped = shown == {","} or (not shown and re.search(CURRENCY, example, re.I))
    if not (is_grouped or typed):
        raise _two_readings("point", example, small)
    large = decimal_text(small * 1000)
    # 12.125 big blinds is a stack, but whoever writes 800 would not write 24.000 for 24.
    is_round = any(numbers[at].denominator == 1 for at in points) and len(points) < len(texts)
    if not (is_grouped or is_round):
        note = f"{quoted(example)} is read with a decimal point; if it is {large}, leave that out."
        return numbers, [note]
    for at in points:
        numbers[at] *= 1000
    return numbers, [f"Points group thousands here: {quoted(example)} is {large}."]


def _decimal_mark(text: str) -> str:
    """The decimal mark that a number shows its writer to use, if it shows one."""
    marks = re.findall(r"(?<=\d)[.,](?=\d)", text)
    if not marks or re.search(r"\d ?[kmкм]\b|\de", text, re.I):
        return ""
    last: str = marks[-1]
    return last if marks.count(last) == 1 else ",."[last == ","]


def _two_readings(mark: str, text: str, small: Fraction) -> InputError:
    return InputError(
        f"the {mark} in {quoted(text)} is ambiguous: it is {decimal_text(small * 1000)} or "
        f"{decimal_text(small)}. Leave it out if it groups thousands, or add a 0 at the end if not"
    )


def regrouped(pieces: Sequence[str]) -> list[str]:
    """The list that these would be if every second one were the tail of a grouped number.

    >>> regrouped(["52", "500", "31", "250"]), regrouped(["100", "13", "100"])
    (['52500', '31250'], [])
    """
    pairs = [f"{head},{tail}" for head, tail in zip(pieces[::2], pieces[1::2], strict=False)]
    if len(pieces) < 4 or len(pieces) % 2:
        return []
    alike = all(re.fullmatch(r"[1-9]\d{0,2},\d{3}", pair) for pair in pairs)
    # Three digits throughout, as in 100,100,100,100, is an ordinary list.
    return [pair.replace(",", "") for pair in pairs] if alike and min(map(len, pairs)) < 7 else []
