"""How a kind's checker says what its questions ask, and what its worked key must show.

A claim is a line of text in which a field of the record stands as its key in curly brackets, and
`…` stands for any wording: `f"… a call needs {r.price}…"`. files/transcript.py reads a page so.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any


class Field:
    """A place in a record whose values have been checked. Call it for the value.

    >>> r = Field({"pots": ["75/2", "0"]}, "results")
    >>> f"{r.pots[-1]}", r.pots[0](), [bool(pot) for pot in r.pots]
    ('{results.pots.1}', '75/2', [True, False])
    """

    def __init__(self, value: Any, key: str) -> None:
        self._value, self._key = value, key

    def __call__(self) -> Any:
        return self._value

    def __getitem__(self, step: str | int) -> "Field":
        name = step % len(self) if isinstance(step, int) else step
        return Field(self._value[step], f"{self._key}.{name}")

    def __getattr__(self, name: str) -> "Field":
        return self[name]

    def __iter__(self) -> "Iterator[Field]":
        return (self[index] for index in range(len(self)))

    def __len__(self) -> int:
        return len(self._value)

    def __bool__(self) -> bool:
        return bool(self._value) and self._value != "0"

    def __str__(self) -> str:
        return "{" + self._key + "}"


def amount(field: Field | None) -> Fraction:
    """A field's number. No field is nothing, which is what a fold is worth."""
    return Fraction(0 if field is None else str(field()))


def key_of(field: Field | None) -> str | None:
    return None if field is None else field._key


@dataclass(frozen=True)
class Asked:
    """A question as questions.json must hold it, less its wrong numbers and its feedback."""

    name: str
    prompt: str  # a claim
    head: dict[str, Any]
    answers: list[dict[str, Any]]

    @property
    def is_too_close(self) -> bool:
        """Whether the error of its EVs leaves no answer wrong."""
        return bool(self.head.get("tolerance_key")) and all(a["right"] for a in self.answers)


def work_out(
    name: str, prompt: str, answer: Field, unit: str, within: Field | None = None
) -> Asked:
    """A number, which may be off by `within`, or else by what sensible rounding does."""
    value = amount(answer)
    by_size = "0.01" if abs(value) < 2 else "0.05" if abs(value) < 100 else "0.5"
    tolerance = Fraction({"count": "0", "share": "0.005"}.get(unit, by_size))
    tolerance = tolerance if within is None else amount(within)
    head = {"form": "number", "unit": unit, "tolerance": tolerance, "tolerance_key": key_of(within)}
    right = {"label": str(answer), "right": True, "key": key_of(answer), "value": value}
    return Asked(name, prompt, head, [right])


def decide(
    name: str, prompt: str, evs: Mapping[str, Field | None], error: Field | None = None
) -> Asked:
    """A choice among labels, each with its EV. All within `error` of the best are right."""
    best = max(map(amount, evs.values()))
    answers = [
        {"label": label, "right": amount(ev) + amount(error) >= best, "key": key_of(ev)}
        | {"value": amount(ev), "loss": best - amount(ev)}
        for label, ev in evs.items()
    ]
    head = {"form": "decision", "tolerance": amount(error), "tolerance_key": key_of(error)}
    return Asked(name, prompt, head, answers)


def pick(name: str, prompt: str, fact: Field, meanings: Mapping[str, object]) -> Asked:
    """A choice among labels. The one whose meaning is the `fact` is right."""
    answers = [
        {"label": label, "right": meaning == fact(), "key": key_of(fact)}
        | {"stands_for": str(meaning)}
        for label, meaning in meanings.items()
    ]
    return Asked(name, prompt, {"form": "pick", "tolerance": Fraction(0)}, answers)


def row(*cells: object) -> str:
    """A row of a table."""
    return " | ".join(map(str, cells))


def shaded(cell: object, is_marked: object = True) -> str:
    """A cell or a row that the page picks out, as right or as the one that counts."""
    return f"✓ {cell}" if is_marked else str(cell)


def grid(field: Field) -> str:
    """The picture of a range grid."""
    return f"[grid of {field}]"


def listed(items: Iterable[object]) -> str:
    """
    >>> listed("abc"), listed("a")
    ('a, b and c', 'a')
    """
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last
