"""Values of a record that remember their keys, and the styles in which a page shows them.

A number reaches a page only through here, so that the verifier finds its key beside it.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from fractions import Fraction
from functools import total_ordering
from html import escape
from typing import Any, Union

from ...formats.numbers import rounded_text
from ...formats.records import dump

LONGEST_FRACTION = 11
ACTION_WORDS = {"f": "Fold", "x": "Check", "c": "Call", "b": "Bet", "r": "Raise to", "a": "All-in"}
DEED_WORDS = {
    "f": "folds",
    "x": "checks",
    "c": "calls",
    "b": "bets",
    "r": "raises to",
    "a": "goes all-in",
}


@dataclass(frozen=True)
class Shown:
    """A value as text, with its key in results.json and the style that made the text."""

    key: str
    style: str
    text: str

    def attributes(self) -> dict[str, str]:
        return {"data-key": self.key} | ({} if self.style == "text" else {"data-as": self.style})

    def __str__(self) -> str:
        return self.text

    def __html__(self) -> str:
        attributes = " ".join(f'{name}="{escape(v)}"' for name, v in self.attributes().items())
        return f"<span {attributes}>{escape(self.text, quote=False)}</span>"


class Phrase(tuple[str | Shown, ...]):
    """Several runs of text that a template can print as one."""

    def __html__(self) -> str:
        return "".join(escape(run) if isinstance(run, str) else run.__html__() for run in self)


@total_ordering
class Ref:
    """A place in a record: `r.branches[0].pot`. It loops, compares and tests like its value.

    >>> Ref({"pots": [Fraction(75, 2)]}).pots[0].__html__()
    '<span data-key="pots.0" data-as="amount">37.5</span>'
    """

    def __init__(self, value: Any, key: str = "") -> None:
        self._value, self._key = value, key

    def __getattr__(self, name: str) -> "Ref":
        try:
            return self[name]
        except LookupError:
            raise AttributeError(f"{self._key or 'the record'} has no {name}") from None

    def __getitem__(self, name: "str | int | Ref") -> "Ref":
        step = value_of(name) if isinstance(name, Ref) else name
        whole = self._value
        if is_dataclass(whole) and step in [field.name for field in fields(whole)]:
            part, step = getattr(whole, str(step)), str(step).removesuffix("_")
        elif isinstance(whole, Mapping):
            part = whole[step]
        elif isinstance(whole, tuple | list) and isinstance(step, int):
            part, step = whole[step], step % len(whole)
        else:
            raise KeyError(step)
        return Ref(part, f"{self._key}.{step}".removeprefix("."))

    def __iter__(self) -> "Iterator[Ref]":
        """The items of a list, or the values of a mapping."""
        steps = self._value if isinstance(self._value, Mapping) else range(len(self))
        return (self[step] for step in steps)

    def __len__(self) -> int:
        return len(self._value)

    def __bool__(self) -> bool:
        return bool(self._value)

    def __eq__(self, other: object) -> bool:
        return bool(self._value == (value_of(other) if isinstance(other, Ref) else other))

    def __lt__(self, other: object) -> bool:
        return bool(self._value < (value_of(other) if isinstance(other, Ref) else other))

    def __html__(self) -> str:
        return _by_default(self).__html__()

    def __format__(self, spec: str) -> str:
        """Tagged HTML, so that an f-string can write a question: `f"{r.share:percent:1}"`."""
        style, *places = spec.split(":")
        return (STYLES[style](self, *map(int, places)) if style else self).__html__()


Words = Union[str, Ref, Shown, "tuple[Words, ...]"]


def value_of(ref: Ref) -> Any:
    """The bare value, to lay a page out by. The verifier refuses it in print."""
    return ref._value


def number_of(ref: Ref) -> Fraction:
    """A float is read from the digits that results.json gives it."""
    return ref._value if isinstance(ref._value, Fraction) else Fraction(str(ref._value))


def key_of(ref: Ref) -> str:
    return ref._key


def runs(words: Words) -> Iterator[str | Shown]:
    """Text in pieces, of which those from the record are tagged."""
    if isinstance(words, tuple):
        for part in words:
            yield from runs(part)
    else:
        yield _by_default(words) if isinstance(words, Ref) else words


def plain(words: Words) -> str:
    return "".join(map(str, runs(words)))


def amount(ref: Ref) -> Shown:
    """`1,234.5`, or `≈3.33` where the exact decimal is long. The default for a number."""
    return Shown(ref._key, "amount", _short(number_of(ref), 4))


def fraction(ref: Ref) -> Shown:
    """`19/88`."""
    return Shown(ref._key, "fraction", str(number_of(ref)).replace("-", "−"))


def fixed(ref: Ref, places: int = 2) -> Shown:
    """`38.39`."""
    return Shown(ref._key, f"fixed:{places}", _fixed(number_of(ref), places))


def signed(ref: Ref, places: int = 2) -> Shown:
    """`+1.25`, `−0.50`, `0.00`."""
    text = _fixed(number_of(ref), places)
    plus = number_of(ref) > 0 and text.strip("0.")
    return Shown(ref._key, f"signed:{places}", "+" + text if plus else text)


def percent(ref: Ref, places: int | None = None) -> Shown:
    """A share as `21.59%`, or without `places` as `60%`, `37.5%` or `≈33.33%`."""
    if places is None:
        return Shown(ref._key, "percent", _short(100 * number_of(ref), 2) + "%")
    return Shown(ref._key, f"percent:{places}", _fixed(100 * number_of(ref), places) + "%")


def both(ref: Ref) -> Phrase:
    """`19/88 (21.59%)`, or the percentage alone where the fraction is too long to help."""
    if len(str(number_of(ref))) > LONGEST_FRACTION:
        return Phrase([percent(ref, 2)])
    return Phrase([fraction(ref), "\u00a0(", percent(ref, 2), ")"])


def odds(ref: Ref) -> Shown:
    """A share of one in four as `3 to 1`."""
    return Shown(ref._key, "odds", _short((1 - number_of(ref)) / number_of(ref), 2) + " to 1")


def action(ref: Ref) -> Shown:
    """A token of line notation in words: `r24` as `Raise to 24`."""
    return Shown(ref._key, "action", _in_words(ref._value, ACTION_WORDS))


def deed(ref: Ref) -> Shown:
    """A token as what a player does, to follow his name: `r24` as `raises to 24`."""
    return Shown(ref._key, "deed", _in_words(ref._value, DEED_WORDS))


def _in_words(token: str, words: Mapping[str, str]) -> str:
    size = _short(Fraction(token[1:]), 4) if token[1:] else ""
    return f"{words[token[0]]} {size}".strip()


def suits(ref: Ref) -> Shown:
    """The cards `Kd8c` as `K♦ 8♣`, for a line of text."""
    letters = "".join(ref._value.split()).translate(str.maketrans("shdc", "♠♥♦♣"))
    cards = [letters[start : start + 2] for start in range(0, len(letters), 2)]
    return Shown(ref._key, "suits", " ".join(cards))


STYLES: Mapping[str, Callable[..., Shown | Phrase]] = {
    style.__name__: style
    for style in (action, amount, both, deed, fixed, fraction, odds, percent, signed, suits)
}


def _by_default(ref: Ref) -> Shown:
    if isinstance(ref._value, Fraction | int | float):
        return amount(ref)
    return Shown(ref._key, "text", str(dump(ref._value)))


def _fixed(value: Fraction, places: int) -> str:
    text = rounded_text(value, places)
    whole, point, decimals = text.removeprefix("-").partition(".")
    return f"{'−' if text.startswith('-') else ''}{int(whole):,}{point}{decimals}"


def _short(value: Fraction, most_places: int) -> str:
    exact = [places for places in range(most_places + 1) if 10**places % value.denominator == 0]
    return _fixed(value, exact[0]) if exact else "≈" + _fixed(value, 2)
