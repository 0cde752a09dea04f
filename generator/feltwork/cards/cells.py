"""A range from a spreadsheet's cells: hands beside their weights, or a 13×13 block of weights."""

import re
from collections.abc import Mapping

from ..formats.cells import Rows, pasted_rows
from ..formats.errors import InputError, located, quoted
from ..formats.lists.labels import is_summary
from ..formats.numbers import decimal_text, is_number, parse_number
from .deck import CLASS_NAMES

_SIDE = 13
_WEIGHT = re.compile("weight|freq|share|percent|%", re.I)
_HEADINGS = {"hand", "hands", "combo", "combos", "range"}


def range_cells(text: str) -> str:
    r"""Pasted cells in the notation of ranges. Any other text is left as it is.

    >>> range_cells("Hand\tWeight\nAA\t1\nAKs\t0,5\nKQo\t25%")
    'AA:1, AKs:0.5, KQo:0.25'
    """
    block = [line.split("\t") for line in text.strip("\r\n").splitlines()]
    cells = [cell.strip() or "0" for row in block for cell in row]
    if [len(row) for row in block] == [_SIDE] * _SIDE and not set(cells) & {"AKs", "AKo"}:
        return _weighted(list(zip(CLASS_NAMES, cells, strict=True)))
    rows = pasted_rows(text)
    for at, row in enumerate(rows):
        if titled := [n for n, cell in enumerate(row) if cell.lower() in _HEADINGS]:
            return _under_headings(row, titled[0], rows[at + 1 :])
    is_weighted = all(len(row) == 2 and is_number(row[1].removesuffix("%")) for row in rows)
    # "AA", then "99" in the next cell, is two hands.
    if rows and is_weighted and not all(row[1] in CLASS_NAMES for row in rows):
        return _weighted([(hand, weight) for hand, weight in rows])
    return text


def ranges_by_field(texts: Mapping[str, str]) -> dict[str, str]:
    """`range_cells` for several fields, whose errors name their field."""
    ranges = {}
    for name, text in texts.items():
        with located(name):
            ranges[name] = range_cells(text)
    return ranges


def _under_headings(headings: list[str], hand: int, rows: Rows) -> str:
    others = [at for at, title in enumerate(headings) if title and at != hand]
    weights = [at for at in others if _WEIGHT.search(headings[at])] or others
    if len(weights) > 1:
        raise InputError('has several columns beside the hands; call one of them "weight"')
    filled = [row + [""] * len(headings) for row in rows if not any(map(is_summary, row))]
    if not weights or not filled:
        return "\n".join(row[hand] for row in filled)
    return _weighted([(row[hand], row[weights[0]]) for row in filled])


def _weighted(entries: list[tuple[str, str]]) -> str:
    """Bare weights are percentages if any of them is over 1."""
    numbers = []
    for hand, weight in entries:
        with located(f"the weight of {quoted(hand)}"):
            numbers.append(parse_number(weight.removesuffix("%")))
    bare = [n for n, (_, weight) in zip(numbers, entries, strict=True) if "%" not in weight]
    whole = 100 if max(bare, default=0) > 1 else 1
    shares = [
        (hand, number / (100 if "%" in weight else whole))
        for (hand, weight), number in zip(entries, numbers, strict=True)
    ]
    return ", ".join(f"{hand}:{decimal_text(share)}" for hand, share in shares if share) or "none"
