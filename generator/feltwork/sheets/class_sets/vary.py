"""A fixture's `vary`: the values that its keys may take, and a number for each combination."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from math import comb, prod
from typing import Any

from ...cards.deck import CARD_NAMES, cards_text
from ...formats.errors import InputError, located, quoted, suggestion
from ...formats.numbers import decimal_text, parse_number, written_number
from ...formats.records import load
from ..kind import Fixture, find_kind

Json = dict[str, Any]
KeyPath = tuple[str | int, ...]

SHARED_KEYS = tuple(field.name for field in fields(Fixture))
SAME_QUESTIONS = "same_questions"
MOST_CARDS = 7
_FORMS = 'must be a list of values, {"from": 10, "to": 50, "step": 5} or {"cards": 3}'


@dataclass(frozen=True)
class Axis:
    """One entry of `vary`. Its `count` choices each give a value for every path."""

    paths: tuple[KeyPath, ...]
    count: int
    choice: Callable[[int], Sequence[object]]


@dataclass(frozen=True)
class Space:
    """Every fixture that `vary` allows.

    >>> space = read_space({"pot": 9, "vary": {"pot": {"from": 10, "to": 20, "step": 2.5}}})
    >>> space.size, space.fixture(1)
    (5, {'pot': '12.5'})
    """

    base: str  # as JSON, so that each variant starts from a copy
    axes: tuple[Axis, ...]
    same_questions: bool  # whether a variant must ask just what the fixture does

    @property
    def size(self) -> int:
        return prod(axis.count for axis in self.axes)

    def fixture(self, index: int) -> Json:
        fixture: Json = json.loads(self.base)
        for axis in self.axes:
            index, place = divmod(index, axis.count)
            for (*outer, last), value in zip(axis.paths, axis.choice(place), strict=True):
                holder: Any = fixture
                for step in outer:
                    holder = holder[step]
                holder[last] = value
        return fixture


@dataclass(frozen=True)
class _Steps:
    from_: object
    to: object
    step: object = None


@dataclass(frozen=True)
class _Deal:
    cards: int


def read_space(fixture: Json) -> Space:
    base = {key: value for key, value in fixture.items() if key != "vary"}
    axes: list[Axis] = []
    taken: list[KeyPath] = []
    ranges = dict(fixture["vary"])
    with located(f"vary.{SAME_QUESTIONS}"):
        same_questions = load(bool, ranges.pop(SAME_QUESTIONS, False))
    for names, values in ranges.items():
        with located(f"vary.{quoted(names)[1:-1]}"):
            paths = tuple(_path(name.strip(), base) for name in names.split(","))
            for path in paths:
                if any(path[: len(other)] == other[: len(path)] for other in taken):
                    raise InputError("is varied twice")
                taken.append(path)
            axes.append(_axis(paths, values))
    return Space(json.dumps(base), tuple(axes), same_questions)


def number_and_unit(written: object) -> tuple[Fraction, str]:
    """
    >>> number_and_unit("2.5%"), number_and_unit(40)
    ((Fraction(5, 2), '%'), (Fraction(40, 1), ''))
    """
    text = str(written).strip()
    return parse_number(text.removesuffix("%")), "%" if text.endswith("%") else ""


def written(number: Fraction, unit: str) -> int | str:
    return decimal_text(number) + unit if unit else written_number(number)


def _path(name: str, fixture: Json) -> KeyPath:
    if name in SHARED_KEYS:
        raise InputError("is the same in every variant")
    if "kind" in fixture and name in (
        key.name for key in fields(find_kind(fixture["kind"]).fixture)
    ):
        return (name,)  # even if the fixture leaves it out
    path: list[str | int] = []
    place: Any = fixture
    for step in name.split("."):
        if not isinstance(place, dict | list) or not place:
            raise InputError(f"the fixture has nothing under {quoted('.'.join(map(str, path)))}")
        steps = place if isinstance(place, dict) else range(len(place))
        known = {str(each): each for each in steps if path or each not in SHARED_KEYS}
        if step not in known:
            raise InputError(f"the fixture has no {quoted(step)}; {suggestion(step, known)}")
        path.append(known[step])
        place = place[known[step]]
    return tuple(path)


def _axis(paths: tuple[KeyPath, ...], values: object) -> Axis:
    if isinstance(values, list) and values:
        rows = values if len(paths) > 1 else [[value] for value in values]
        if not all(isinstance(row, list) and len(row) == len(paths) for row in rows):
            raise InputError(f"names {len(paths)} keys, so each item is a list of as many values")
        return Axis(paths, len(rows), rows.__getitem__)
    if not isinstance(values, Mapping):
        raise InputError(_FORMS)
    count, value = (
        _deals(load(_Deal, values)) if "cards" in values else _steps(load(_Steps, values))
    )
    return Axis(paths, count, lambda place: [value(place)] * len(paths))


def _steps(steps: _Steps) -> tuple[int, Callable[[int], object]]:
    (first, unit), (last, last_unit) = number_and_unit(steps.from_), number_and_unit(steps.to)
    step, step_unit = number_and_unit(f"1{unit}" if steps.step is None else steps.step)
    if not unit == last_unit == step_unit:
        raise InputError("mixes percentages and amounts")
    if step <= 0 or last < first:
        raise InputError('must go up, from "from" to "to", by a "step" of more than 0')
    return (last - first) // step + 1, lambda place: written(first + place * step, unit)


def _deals(deal: _Deal) -> tuple[int, Callable[[int], object]]:
    if not 1 <= deal.cards <= MOST_CARDS:
        raise InputError(f"must be from 1 to {MOST_CARDS}", "cards")
    return comb(len(CARD_NAMES), deal.cards), lambda place: _combination(place, deal.cards)


def _combination(place: int, size: int) -> str:
    """
    >>> _combination(0, 2), _combination(1325, 2)
    ('2d2c', 'AsAh')
    """
    cards = []
    for left in range(size, 0, -1):
        cards.append(max(card for card in range(len(CARD_NAMES)) if comb(card, left) <= place))
        place -= comb(cards[-1], left)
    return cards_text(cards)
