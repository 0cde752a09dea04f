"""Read JSON and people's numbers, by the verifier's own code."""

import json
import re
from decimal import Decimal
from fractions import Fraction
from typing import Any

MAX_FILE_BYTES = 50_000_000


class UnreadableError(ValueError):
    """A file cannot be checked. The message names it and says why."""


def has_digit(text: str) -> bool:
    return any(character.isnumeric() for character in text)


def read_json(name: str, data: bytes, exact: bool) -> dict[str, Any]:
    """A JSON object, however an editor saved it. With `exact`, decimals are not made floats."""

    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(dict(pairs)) < len(pairs):
            raise ValueError("a key stands twice")
        return dict(pairs)

    try:
        try:
            text = data.decode(json.detect_encoding(data))
        except UnicodeDecodeError:
            text = data.decode("cp1252")
        text = text.lstrip("\ufeff").rstrip("\x1a")
        found = json.loads(
            text, parse_float=Decimal if exact else float, object_pairs_hook=once_each
        )
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise UnreadableError(f"{name} is not valid JSON: {error}") from None
    if not isinstance(found, dict):
        raise UnreadableError(f"{name} does not hold a JSON object")
    return found


def number(written: Any) -> Fraction:
    """A number of the fixture.

    >>> [str(number(n)) for n in (12, "75/2", "$2,500", "2,5", "1 234,50", "1.234.567", "1.500")]
    ['12', '75/2', '2500', '5/2', '2469/2', '1234567', '3/2']
    """
    text = re.sub(r"[\s$€£¥₹]", " ", str(written)).replace("−", "-").replace("’", "'").strip()
    text = re.sub(r"^([+-]) +", r"\1", text)
    marks = re.findall(r"[ ',.]", text)
    grouped = re.fullmatch(r"[+-]?[1-9]\d{0,2}[ ',.]\d{3}", text) and marks != ["."]
    if marks and marks[-1] in ",." and marks.count(marks[-1]) == 1 and not grouped:
        whole, decimals = text.split(marks[-1])
        text = re.sub(r"[ ',.]", "", whole) + "." + decimals
    else:
        text = re.sub(r"[ ',.]", "", text)
    if len(text) > 100 or re.search(r"[eE][+-]?\d{3}", text):
        raise UnreadableError("inputs.json holds a number that is too long to check")
    return Fraction(text)


def share(written: str) -> Fraction:
    """`60%` as 3/5."""
    return number(written.strip().removesuffix("%")) / 100


def bet(written: Any, pot: Fraction) -> Fraction:
    """A bet in big blinds that is written as `60%` of the pot, as `12bb` or as `12`."""
    text = str(written).strip().lower()
    return share(text) * pot if text.endswith("%") else number(text.removesuffix("bb"))
