"""What an author writes: named values, formulas, and questions about them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import Annotated

from ....cards.deck import Cards
from ....cards.ranges import parse_range
from ....formats.errors import InputError, quoted, suggestion
from ....formats.numbers import decimal_text, exact_number
from ....formats.records import Parsed
from ...kind import Fixture
from ...notations import one_line
from ...questions import Unit
from .formula import Formula, parse_formula

MOST_PROBLEMS, MOST_PARTS, MOST_CHOICES, MOST_NAMES, MOST_IN_A_LIST = 26, 10, 8, 100, 30
MOST_SEATS = 10
# A course's own kind may give one that is longer than any that a person writes.
_LONG_FRACTION = re.compile(r"-?[0-9]{1,3000}(/[1-9][0-9]{0,2999})?")


@dataclass(frozen=True)
class Number:
    value: Fraction
    is_percentage: bool


def given_number(written: str | Fraction) -> Number:
    if isinstance(written, str) and _LONG_FRACTION.fullmatch(written):
        return Number(Fraction(written), False)
    if isinstance(written, str) and written.strip().endswith("%"):
        return Number(exact_number(written.strip().removesuffix("%")) / 100, True)
    return Number(exact_number(written), False)


def _formula(written: bool | str | Fraction) -> Formula:
    return parse_formula(decimal_text(written) if isinstance(written, Fraction) else str(written))


def _range(text: str) -> str:
    parse_range(text)
    return " ".join(text.split())


def _name(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,39}", text):
        raise InputError(f'{quoted(text)} is not a name of letters and hyphens, as "pot-odds"')
    return text


def _label(written: str | Fraction) -> object:
    return one_line(300).read(written if isinstance(written, str) else decimal_text(written))


GivenNumber = Annotated[Number, Parsed(given_number, str, str | Fraction)]
Written = Annotated[Formula, Parsed(_formula, str, bool | str | Fraction)]
Prose = Annotated[str, one_line(1_000)]
Caption = Annotated[str, Parsed(_label, str, str | Fraction)]
Mistake = Annotated[str, one_line(120)]


@dataclass(frozen=True, kw_only=True)
class Wrong:
    answer: Written
    mistake: Mistake
    feedback: Prose | None = None


@dataclass(frozen=True, kw_only=True)
class Choice:
    label: Caption
    right: Written | None = None
    ev: Written | None = None
    mistake: Mistake | None = None
    feedback: Prose | None = None


@dataclass(frozen=True, kw_only=True)
class Ask:
    """A number, which has an `answer`, or else a question with `choices`."""

    name: Annotated[str, Parsed(_name)] | None = None
    ask: Prose | None = None
    answer: Written | None = None
    unit: Unit | None = None
    within: Written | None = None
    wrong: tuple[Wrong, ...] = ()
    choices: tuple[Choice, ...] = ()
    keep_order: bool = False
    working: Prose | None = None

    @property
    def is_decision(self) -> bool:
        return any(choice.ev for choice in self.choices)

    def __post_init__(self) -> None:
        if not self.ask:
            raise InputError("is missing: it holds the question's words", "ask")
        if bool(self.answer) == bool(self.choices):
            raise InputError('must have either an "answer" or "choices"')
        if self.choices:
            self._check_choices()
        if len(self.wrong) > MOST_CHOICES:
            raise InputError(f"holds more than {MOST_CHOICES} answers", "wrong")
        if self.answer or self.is_decision:
            if not self.unit:
                raise InputError("is missing; use share, bb, chips, prize, count or ratio", "unit")
        elif self.unit or self.within:
            cause = 'is for an "answer", or for choices that each have an "ev"'
            raise InputError(cause, "unit" if self.unit else "within")

    def _check_choices(self) -> None:
        if not 2 <= len(self.choices) <= MOST_CHOICES:
            raise InputError(f"must hold 2 to {MOST_CHOICES} choices", "choices")
        if self.wrong:
            raise InputError('is for an "answer"; give each wrong choice its "mistake"', "wrong")
        if self.is_decision and any(choice.right or not choice.ev for choice in self.choices):
            raise InputError('must each have an "ev" and no "right"; a fold\'s is 0', "choices")


@dataclass(frozen=True, kw_only=True)
class Seat:
    name: Caption
    stack: Caption | None = None
    cards: Caption | None = None
    did: Caption | None = None


@dataclass(frozen=True, kw_only=True)
class Table:
    """What a lesson draws above the question. Each text may print values."""

    seats: tuple[Seat, ...] = ()
    you: Caption | None = None
    board: Caption | None = None
    pot: Caption | None = None
    note: Caption | None = None

    def __post_init__(self) -> None:
        names = [seat.name for seat in self.seats]
        if len(set(names)) != len(names) or len(names) > MOST_SEATS:
            raise InputError(f"must hold up to {MOST_SEATS} seats, with different names", "seats")
        if self.you and self.you not in names:
            raise InputError(f"{quoted(self.you)} is no seat; {suggestion(self.you, names)}", "you")


@dataclass(frozen=True, kw_only=True)
class Entry(Ask):
    """One question, or a `story` with several as its `parts`."""

    story: Prose | None = None
    table: Table | None = None
    parts: tuple[Ask, ...] = ()

    def __post_init__(self) -> None:
        if not self.parts:
            super().__post_init__()
        elif len(self.parts) > MOST_PARTS:
            raise InputError(f"holds more than {MOST_PARTS} questions", "parts")
        elif own := [each.name for each in fields(Ask) if getattr(self, each.name)]:
            raise InputError('belongs in one of the "parts"; only a "story" stands here', own[0])


@dataclass(frozen=True, kw_only=True)
class Questions(Fixture):
    numbers: Mapping[str, GivenNumber | tuple[GivenNumber, ...]] = field(default_factory=dict)
    cards: Mapping[str, Cards] = field(default_factory=dict)
    ranges: Mapping[str, Annotated[str, Parsed(_range)]] = field(default_factory=dict)
    words: Mapping[str, Annotated[str, one_line(300)]] = field(default_factory=dict)
    formulas: Mapping[str, Written] = field(default_factory=dict)
    require: tuple[Written, ...] = ()
    method: Prose | None = None
    questions: tuple[Entry, ...]
    shuffle: int | None = None
    assumptions: Prose | None = None
    limits: Prose | None = None

    def __post_init__(self) -> None:
        if not 1 <= len(self.questions) <= MOST_PROBLEMS:
            raise InputError(f"must hold 1 to {MOST_PROBLEMS} questions or stories", "questions")
        for key in ("numbers", "cards", "ranges", "words", "formulas", "require"):
            if len(getattr(self, key)) > MOST_NAMES:
                raise InputError(f"has more than {MOST_NAMES} entries", key)
        for name, given in self.numbers.items():
            if isinstance(given, tuple) and not 1 <= len(given) <= MOST_IN_A_LIST:
                raise InputError(f"must hold 1 to {MOST_IN_A_LIST} numbers", f"numbers.{name}")
        for name, cards in self.cards.items():
            if not 1 <= len(cards) <= 7:
                raise InputError("must hold 1 to 7 cards", f"cards.{name}")
