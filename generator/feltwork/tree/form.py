"""A spec as the text of a form's fields."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from ..formats.errors import InputError, located, quoted
from ..formats.lists.reader import read_stacks
from ..formats.numbers import decimal_text
from ..formats.records import dump
from ..table.setup import MAX_SEATS
from ..table.sizes import Unit, split_sizes
from .spec import TreeSpec, load_spec

_AS_BET = "bet"  # in a donk field: the same sizes as a bet
_STACK, _PLAYERS = "table.stack", "table.players"


def field_texts(spec: TreeSpec) -> dict[str, str | bool]:
    """Each setting by its path, as a form shows it.

    >>> field_texts(TreeSpec())["postflop.three_bet.turn.ip.bet"]
    '75% 125%'
    """
    texts = {path: _text(path, value) for path, value in _settings(_form_data(spec))}
    return texts | {_STACK: ", ".join(map(decimal_text, spec.table.stacks or [spec.table.stack]))}


def with_fields(spec: TreeSpec, changes: Mapping[str, str | bool]) -> TreeSpec:
    """The spec with some of `field_texts` typed anew."""
    data = _form_data(spec)
    known = dict(_settings(data))
    for path, text in changes.items():
        if path not in known:
            raise InputError("is not a setting", quoted(path)[1:-1])
        *parents, name = path.split(".")
        holder = data
        for parent in parents:
            holder = holder[parent]
        with located(path):
            holder[name] = text if isinstance(text, bool) else _value(path, text, known[path])
    _settle_table(data["table"], changes)
    return load_spec(data)


def _form_data(spec: TreeSpec) -> dict[str, Any]:
    data: dict[str, Any] = dump(spec)
    data["table"]["rake"] = data["table"]["rake"] or {"percent": "0", "cap": None}
    return data


def _settings(data: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in data.items():
        if isinstance(value, dict) and key != "seats":
            yield from _settings(value, f"{prefix}{key}.")
        elif key not in ("format", "overrides", "stacks"):
            yield prefix + key, value


def _text(path: str, value: object) -> str | bool:
    match value:
        case None:
            return _AS_BET if path.endswith(".donk") else ""
        case bool():
            return value
        case list():
            return " ".join(value)
        case dict():
            return "; ".join(f"{seat} {' '.join(sizes)}" for seat, sizes in value.items())
    return decimal_text(Fraction(str(value))) if str(value)[0].isdigit() else str(value)


def _value(path: str, text: str, old: object) -> object:
    text = text.strip()
    if path == _STACK:
        return read_stacks(text).amounts
    if path.endswith(".limps"):
        return re.findall(r"[^\s,;]+", text)
    if isinstance(old, dict):
        seats = (re.split(r"[\s:]+", part.strip() + " ", maxsplit=1) for part in text.split(";"))
        return {seat: _sizes(path, sizes) for seat, sizes in seats if seat}
    if path.endswith(".donk"):
        return None if text.lower() == _AS_BET else _sizes(path, text)
    if isinstance(old, list):
        return _sizes(path, text)
    if path.endswith(("ante", "straddle", ".pot", "per_caller", "rake.percent")):
        return text.removesuffix("%") or "0"
    return text.removesuffix("%") or None


def _sizes(path: str, text: str) -> list[str]:
    """A bare number takes the unit that is usual in its field."""
    unit = Unit.POT if path.startswith("postflop") else Unit.MULTIPLE
    if path.startswith(("preflop.open", "preflop.over_limps")):
        unit = Unit.BIG_BLINDS
    return split_sizes(text, unit)


def _settle_table(table: dict[str, Any], changes: Mapping[str, object]) -> None:
    """One field holds the stack or the stacks, and they and the number of seats follow it."""
    if table["rake"] == {"percent": "0", "cap": None}:
        table["rake"] = None
    if _STACK in changes:
        stacks = table["stack"]
        table |= {"stack": stacks[0], "stacks": None}
        if len(stacks) > 1:
            table |= {"stack": max(stacks), "stacks": stacks, "players": len(stacks)}
    elif _PLAYERS in changes and table["stacks"] and str(table["players"]).isdecimal():
        players = min(int(table["players"]), MAX_SEATS)
        table["stacks"] = ([table["stack"]] * players + table["stacks"])[-players:]
