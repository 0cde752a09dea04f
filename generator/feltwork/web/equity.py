"""The equity tool: `feltwork equity`, with a picture of each range and what it holds."""

from fractions import Fraction

from ..cards.cells import ranges_by_field
from ..cards.deck import COMBO_NAMES, parse_cards
from ..cards.ranges import parse_range, range_text
from ..cards.record import EquityRecord, RangeRecord, equity_record, range_record
from ..formats.errors import InputError
from ..formats.numbers import percent_text, rounded_text
from .proof import proof
from .strategy import range_view

__all__ = ["show"]

_SAMPLES = 100_000
_LONGEST_FRACTION = 13


def show(
    range_1: str, range_2: str, others: str = "", board: str = "", dead: str = ""
) -> dict[str, object]:
    """The equity of two ranges, and of one more for each line of `others`."""
    pasted = ranges_by_field({"range_1": range_1, "range_2": range_2})
    ranges = [*pasted.values(), *filter(str.strip, others.splitlines())]
    try:
        record = equity_record(ranges, board, dead, _SAMPLES)
    except InputError as error:
        if error.field.startswith("range ") and error.field not in ("range 1", "range 2"):
            raise InputError(str(error), "others") from None
        raise
    view: dict[str, object] = {
        "board": record.board,
        "samples": record.samples,
        "players": [_player(record, player) for player in range(len(ranges))],
        "notes": record.notes,
    }
    # Where the browser samples, the command line may count, and then the records differ.
    if record.exact:
        view |= proof(record, ["equity", *ranges], {"board": board, "dead": dead})
    return view


def _player(record: EquityRecord, player: int) -> dict[str, object]:
    left = parse_range(record.ranges[player]).without(parse_cards(record.board + record.dead))
    held = range_record(range_text(left), record.board)
    exact = record.exact[player] if record.exact else None
    places = 2 if record.exact else 1
    return {
        "cards": COMBO_NAMES[left.combos[0]] if len(left.combos) == 1 else None,
        "combos": rounded_text(held.weight, 1).removesuffix(".0"),
        "equity": percent_text(Fraction(record.equity[player]) if exact is None else exact, places),
        "exact": str(exact) if exact and len(str(exact)) <= _LONGEST_FRACTION else None,
        "error": record.error and percent_text(Fraction(record.error[player])),
        "wins": percent_text(Fraction(record.wins[player]), 1),
        "ties": percent_text(Fraction(record.ties[player]), 1),
        "cells": range_view([float(weight) for weight in left.weights]),
        "holds": _holds(held),
    }


def _holds(held: RangeRecord) -> list[dict[str, str]]:
    return [
        {"name": name.capitalize(), "share": percent_text(weight / held.weight, 1)}
        for name, weight in (held.made | held.draws).items()
    ]
