"""An assumption of the engine as text, which a link holds and a person can change."""

import re
from fractions import Fraction

from ...engine.config import DEFAULT, RETIRED, assumptions_by_policy
from ...formats.errors import InputError, located, quoted, suggestion
from ...formats.numbers import decimal_text, parse_number

_KEYS = [entry.key for own in assumptions_by_policy().values() for entry in own]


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
    if name not in _KEYS and name not in RETIRED:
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
