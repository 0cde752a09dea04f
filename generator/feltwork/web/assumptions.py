"""The assumptions panel: every number of the engine's rules, as text that a person can change.

Each assumption brings its own help, so a new number needs no entry here.
"""

import re
from fractions import Fraction

from ..engine.config import DEFAULT, PRESETS, AssumptionEntry, assumptions_by_policy
from ..formats.errors import InputError, located, quoted, suggestion
from ..formats.numbers import decimal_text, parse_number

__all__ = ["catalogue"]

# Those that a player may want to change. The others are folded away.
_COMMON = {"bet_sizes", "defence", "future_value", "donk_bets"}
_KEYS = [entry.key for own in assumptions_by_policy().values() for entry in own]
_ONLY = {
    "cfr": " Only the default preset's policy uses this.",
    "rules": " This is a number of the rule model, which the classic preset plays by.",
}
_SPELLINGS = {"spr": "SPR", "c bet": "c-bet", "all in": "all-in", "three bet": "3-bet", "ev": "EV"}


def catalogue() -> dict[str, object]:
    """The presets, and each number under the rules that it serves."""
    groups = [
        {
            "rules": entry.about.rules,
            "help": entry.about.help + _ONLY.get(owner, ""),
            "common": entry.key in _COMMON,
            "fields": [_field(entry)],
        }
        for owner, entries in assumptions_by_policy().items()
        for entry in entries
    ]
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
    if name not in _KEYS:
        raise InputError(f"{quoted(name)} is unknown; {suggestion(name, _KEYS)}")
    with located(name):
        return _read(text.strip(), DEFAULT.value(name))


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


def _field(entry: AssumptionEntry) -> dict[str, object]:
    label = entry.name.replace("_", " ")
    for plain, spelled in _SPELLINGS.items():
        label = re.sub(rf"\b{plain}\b", spelled, label)
    return {
        "name": entry.key,
        "label": label[0].upper() + label[1:],
        "presets": {name: assumption_text(each.value(entry.key)) for name, each in PRESETS.items()},
    }
