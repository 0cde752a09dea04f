"""The assumptions panel: every number of the engine's rules, as text that a person can change.

The comments in engine/assumptions.py are its help, so a new number needs no entry here.
"""

import inspect
import re
from dataclasses import fields
from fractions import Fraction
from itertools import groupby

from ..engine.assumptions import DEFAULT, PLAIN_RULES_ONLY, PRESETS, Assumptions
from ..formats.errors import InputError, located, quoted, suggestion
from ..formats.numbers import decimal_text, parse_number

__all__ = ["catalogue"]

_NAMES = tuple(field.name for field in fields(Assumptions))
# Those that a player may want to change. The others are folded away.
_COMMON = {"bet_sizes", "defence", "future_value", "donk_bets"}
_PLAIN = " Only the plain rules use this, as in the classic preset."
_RULES = re.compile(r"((?:[A-Z]\d+(?:, | to )?)+):? ?(.*)")
_SPELLINGS = {"spr": "SPR", "c bet": "c-bet", "all in": "all-in", "three bet": "3-bet", "ev": "EV"}


def catalogue() -> dict[str, object]:
    """The presets, and the numbers in groups, each under the rules that it serves."""
    comments = _comments()
    groups = []
    for comment, run in groupby(_NAMES, key=comments.__getitem__):
        names = list(run)
        rules, words = match.groups() if (match := _RULES.fullmatch(comment)) else ("", comment)
        groups.append(
            {
                "rules": rules,
                "help": words[:1].upper() + words[1:] + _PLAIN * (names[0] in PLAIN_RULES_ONLY),
                "common": not _COMMON.isdisjoint(names),
                "fields": [_field(name) for name in names],
            }
        )
    return {"presets": list(PRESETS), "groups": groups}


def assumption_text(value: object) -> str:
    """
    >>> assumption_text(((0.5, 0.5), (1.0, 0.6))), assumption_text((Fraction(1, 4), Fraction(1)))
    ('0.5 0.5; 1 0.6', '0.25 1')
    """
    if isinstance(value, tuple):
        is_nested = any(isinstance(item, tuple) for item in value)
        return ("; " if is_nested else " ").join(map(assumption_text, value))
    if isinstance(value, float | Fraction):
        return decimal_text(Fraction(str(value)))
    return str(value).lower()


def read_assumption(name: str, text: str) -> object:
    """The JSON of a number, a switch or a list, as `assumption_text` writes it or as it is typed.

    >>> read_assumption("bet_sizes", "33%, 3/4"), read_assumption("donk_bets", "true")
    (['0.33', '0.75'], True)
    """
    if name not in _NAMES:
        raise InputError(f"{quoted(name)} is unknown; {suggestion(name, _NAMES)}")
    with located(name):
        return _read(text.strip(), getattr(DEFAULT, name))


def _read(text: str, usual: object) -> object:
    if isinstance(usual, bool):
        return {"true": True, "false": False}.get(text.lower(), text)
    if isinstance(usual, tuple):
        is_nested = isinstance(usual[0], tuple)
        items = text.split(";") if is_nested else re.split(r"[\s;]+|,(?!\d+(?![\d.%/]))", text)
        return [_read(item.strip(), usual[0]) for item in items if item.strip()]
    if isinstance(usual, str):
        return text
    return decimal_text(parse_number(text.removesuffix("%")) / (100 if "%" in text else 1))


def _field(name: str) -> dict[str, object]:
    label = name.replace("_", " ")
    for plain, spelled in _SPELLINGS.items():
        label = re.sub(rf"\b{plain}\b", spelled, label)
    return {
        "name": name,
        "label": label[0].upper() + label[1:],
        "presets": {key: assumption_text(getattr(rules, name)) for key, rules in PRESETS.items()},
    }


def _comments() -> dict[str, str]:
    """For each field, the last comment above it."""
    comments, comment, is_running = {}, "", False
    for line in map(str.strip, inspect.getsource(Assumptions).splitlines()):
        if line.startswith("# "):
            comment = f"{comment} {line[2:]}" if is_running else line[2:]
        elif (name := line.partition(":")[0]) in _NAMES:
            comments[name] = comment
        is_running = line.startswith("# ")
    return comments
