"""Read JSON and people's numbers, by the verifier's own code."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from fractions import Fraction
from typing import Any

MAX_FILE_BYTES = 50_000_000
_AS_AMOUNTS: ContextVar[set[str] | None] = ContextVar("sizes read as amounts", default=None)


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
            text = data.decode("cp1252")  # which format 1 allows beside Unicode
        text = text.lstrip("\ufeff").rstrip("\x1a")
        found = json.loads(
            text, parse_float=Decimal if exact else float, object_pairs_hook=once_each
        )
        if exact:
            _part_blinds(found)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise UnreadableError(f"{name} is not valid JSON: {error}") from None
    if not isinstance(found, dict):
        raise UnreadableError(f"{name} does not hold a JSON object")
    return found


def _part_blinds(data: Any) -> None:
    """Blinds may be written "2/5". But an author's own name `blinds` may hold anything."""
    if isinstance(data, dict):
        if str(data.get("kind")).startswith(("questions", "kinds/")):
            return
        if isinstance(data.get("blinds"), str):
            data["blinds"] = data["blinds"].split("/")
    for part in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        _part_blinds(part)


def number(written: Any) -> Fraction:
    """A number of the fixture.

    >>> [str(number(n)) for n in (12, "75/2", "$2,500", "2,5", "1 234,50", "1.234.567", "1.500")]
    ['12', '75/2', '2500', '5/2', '2469/2', '1234567', '3/2']
    >>> [str(number(n)) for n in ("12.5k", "500 kr", "-$5", "50%")]
    ['12500', '500', '-5', '50']
    """
    text = re.sub(r"\s", " ", str(written)).replace("−", "-").replace("’", "'").lower()
    # A currency may stand on either side, and a k or an m behind.
    parts = re.fullmatch(r"(\D*?)((?:(?<![a-zа-я])\.)?\d(?:.*\d)?)(\D*)", text)
    if not parts:
        raise UnreadableError(f"inputs.json holds {written!r} where a number belongs")
    before, text, behind = parts.groups()
    times = -1 if "-" in before else 1
    if multiple := re.match(r"[.,:–-]* ?(?:([kк])|[mм])\b", behind):
        times *= 1000 if multiple[1] else 1_000_000
    marks = re.findall(r"[ ',.]", text)
    grouped = re.fullmatch(r"[+-]?[1-9]\d{0,2}[ ',.]\d{3}", text) and marks != ["."]
    if marks and marks[-1] in ",." and marks.count(marks[-1]) == 1 and not grouped:
        whole, decimals = text.split(marks[-1])
        text = re.sub(r"[ ',.]", "", whole) + "." + decimals
    else:
        text = re.sub(r"[ ',.]", "", text)
    if len(text) > 100 or re.search(r"[eE][+-]?\d{3}", text):
        raise UnreadableError("inputs.json holds a number that is too long to check")
    return times * Fraction(text)


def share(written: str) -> Fraction:
    """`60%` as 3/5."""
    return number(written.strip().removesuffix("%")) / 100


def bet(written: Any, pot: Fraction) -> Fraction:
    """A bet in big blinds that is written as `60%` or `1/2` of the pot, as `12bb` or as `12`."""
    text = as_percentage(str(written).strip().lower())
    return share(text) * pot if text.endswith("%") else number(text.removesuffix("bb"))


def as_percentage(size: str) -> str:
    """
    >>> [as_percentage(size) for size in ("1/2", "1.5 pot", "pot", "75/2")]
    ['50%', '150%', '100%', '75/2']
    """
    if size.endswith("pot"):
        return f"{100 * number(size.removesuffix('pot').strip() or 1)}%"
    is_part = re.fullmatch(r"[0-9]+/[0-9]+", size) and number(size) < 1
    if is_part and (amounts := _AS_AMOUNTS.get()) is not None:
        amounts.add(size)
        return size
    return f"{100 * number(size)}%" if is_part else size


@contextmanager
def sizes_of_format(record_format: int) -> Iterator[set[str]]:
    """Read sizes as that format does: in format 1, `1/2` is an amount. Collect those so read."""
    amounts: set[str] = set()
    token = _AS_AMOUNTS.set(amounts if record_format == 1 else None)
    try:
        yield amounts
    finally:
        _AS_AMOUNTS.reset(token)
