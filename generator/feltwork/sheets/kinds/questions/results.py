"""An author's questions with every formula worked out, and every text filled in."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from fractions import Fraction
from string import ascii_lowercase
from typing import Annotated, Literal

from ....cards.deck import cards_text
from ....formats.errors import InputError, located, quoted
from ....formats.records import Parsed
from ...questions import Unit
from .fixture import Ask, Choice, Entry, Questions, Table, Wrong
from .formula import Formula
from .scope import ANSWER, Scope
from .wording import fields_printed, filled, shown, spoken, working

PARTS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
LARGEST_ANSWER = 10**15

# Text that is one long fraction comes back from results.json as a number.
Text = Annotated[str, Parsed(str, str, str | Fraction)]


@dataclass(frozen=True)
class Reply:
    """A choice, whose `value` is its EV if it has one; or a wrong number, which has no label."""

    label: Text | None
    value: Fraction | None
    mistake: Text | None
    feedback: Text | None


@dataclass(frozen=True, kw_only=True)
class Worked:
    name: str
    form: Literal["number", "decision", "pick"]
    ask: Text
    unit: Unit | None
    answer: Fraction | None = None
    within: Fraction | None
    replies: tuple[Reply, ...]
    right: int | None = None  # among the replies of a pick
    working: Text


@dataclass(frozen=True)
class Fact:
    """A given that the problem prints."""

    name: str
    text: Text
    cards: str | None


@dataclass(frozen=True)
class ShownSeat:
    name: Text | None
    stack: Text | None
    cards: Text | None
    did: Text | None


@dataclass(frozen=True)
class ShownTable:
    seats: tuple[ShownSeat, ...]
    you: Text | None
    board: Text | None
    pot: Text | None
    note: Text | None


@dataclass(frozen=True)
class Problem:
    story: Text | None
    facts: tuple[Fact, ...]
    questions: tuple[Worked, ...]
    table: ShownTable | None = None


@dataclass(frozen=True)
class Results:
    values: Mapping[str, object]  # by name, for a lesson to quote
    method: Text | None
    problems: tuple[Problem, ...]
    assumptions: Text | None
    limits: Text | None


def compute(fixture: Questions) -> Results:
    scope = _scope(fixture)
    for index, condition in enumerate(fixture.require):
        with located(f"require[{index}]"):
            if not scope.holds(condition):
                raise InputError(f"does not hold: {working({'': condition}, scope, '') or 'false'}")
    problems, names = [], set()
    for index, entry in enumerate(fixture.questions):
        with located(f"questions[{index}]"):
            problems.append(_problem(entry, ascii_lowercase[index], fixture, scope))
            for name in (question.name.lower() for question in problems[-1].questions):
                if name in names:
                    raise InputError(f"two questions are named {quoted(name)}")
                names.add(name)
    method, assumptions, limits = (
        _text(fixture, key, scope) for key in ("method", "assumptions", "limits")
    )
    return Results(dict(scope.values), method, tuple(problems), assumptions, limits)


def _scope(fixture: Questions) -> Scope:
    scope = Scope(formulas=dict(fixture.formulas))
    for name, given in fixture.numbers.items():
        each = given if isinstance(given, tuple) else (given,)
        values = tuple(number.value for number in each)
        style = "percent" if all(number.is_percentage for number in each) else ""
        with located(f"numbers.{name}"):
            scope.define(name, values if isinstance(given, tuple) else values[0], style)
    for name, cards in fixture.cards.items():
        with located(f"cards.{name}"):
            scope.define(name, cards_text(cards), "suits")
    for key, texts in (("ranges", fixture.ranges), ("words", fixture.words)):
        for name, text in texts.items():
            with located(f"{key}.{name}"):
                scope.define(name, text)
    for name, formula in fixture.formulas.items():
        with located(f"formulas.{name}"):
            scope.define(name, scope.value(formula))
    return scope


def _problem(entry: Entry, letter: str, fixture: Questions, scope: Scope) -> Problem:
    story, questions = _text(entry, "story", scope), []
    for index, ask in enumerate(entry.parts or [entry]):
        name = ask.name or (f"{letter}-{PARTS[index]}" if entry.parts else letter)
        with located(f"parts[{index}]" if entry.parts else ""):
            questions.append(_worked(ask, name, fixture.shuffle, scope))
    facts = (
        Fact(
            spoken(name),
            shown(scope.values[name], style or scope.styles[name]),
            cards_text(fixture.cards[name]) if name in fixture.cards else None,
        )
        for name, style in fields_printed(entry.story or entry.ask or "").items()
        if name in fixture.cards or name in fixture.numbers
    )
    with located("table"):
        table = _table(entry.table, scope) if entry.table else None
    return Problem(story, tuple(facts), tuple(questions), table)


def _table(table: Table, scope: Scope) -> ShownTable:
    seats = []
    for index, seat in enumerate(table.seats):
        with located(f"seats[{index}]"):
            seats.append(ShownSeat(*(_text(seat, key.name, scope) for key in fields(ShownSeat))))
            _check_cards(seats[-1].cards, "cards")
    you, board, pot, note = (_text(table, key, scope) for key in ("you", "board", "pot", "note"))
    _check_cards(board, "board")
    return ShownTable(tuple(seats), you, board, pot, note)


def _check_cards(text: str | None, key: str) -> None:
    if text and not re.fullmatch(r"([2-9TJQKA][shdc♠♥♦♣] *)+", text):
        raise InputError(f'{quoted(text)} is not cards, as "{{hand}}" or "AhKd"', key)


def _worked(ask: Ask, name: str, shuffle: int | None, scope: Scope) -> Worked:
    prompt = _text(ask, "ask", scope) or ""
    style = "both" if ask.unit == "share" else ""
    with located("within"):
        if (within := _number(ask.within, scope)) is not None and within < 0:
            raise InputError("is negative")
    with located("answer"):
        answer = _number(ask.answer, scope)
        if answer is not None:
            _check_unit(answer, ask.unit)
            # Its feedback and its working can quote it, and the question cannot.
            scope.values[ANSWER], scope.styles[ANSWER] = answer, style
    order = list(range(len(ask.choices or ask.wrong)))
    if shuffle is not None and ask.choices and not (ask.is_decision or ask.keep_order):
        order.sort(key=lambda n: hashlib.sha256(f"{shuffle} {name} {n}".encode()).digest())
    replies = _replies(ask, scope)
    goals: dict[str, Formula] = {"": ask.answer} if ask.answer else {}
    goals |= {str(r.label): c.ev for c, r in zip(ask.choices, replies, strict=False) if c.ev}
    right = None
    if ask.choices and not ask.is_decision:
        right, goals[""] = _right(ask.choices, scope)
    with located("working"):
        steps = filled(ask.working, scope) if ask.working else working(goals, scope, style)
    scope.values.pop(ANSWER, None)
    return Worked(
        name=name,
        form="number" if ask.answer else "decision" if ask.is_decision else "pick",
        ask=prompt,
        unit=ask.unit,
        answer=answer,
        within=within,
        replies=tuple(replies[place] for place in order),
        right=None if right is None else order.index(right),
        working=steps,
    )


def _replies(ask: Ask, scope: Scope) -> list[Reply]:
    replies: list[Reply] = []
    written: tuple[Choice | Wrong, ...] = ask.choices or ask.wrong
    for index, each in enumerate(written):
        with located(f"{'choices' if ask.choices else 'wrong'}[{index}]"):
            label = _text(each, "label", scope) if isinstance(each, Choice) else None
            if label and label.casefold() in (str(reply.label).casefold() for reply in replies):
                raise InputError(f"{quoted(label)} is an earlier choice too", "label")
            with located("ev" if label else "answer"):
                value = _number(each.ev if isinstance(each, Choice) else each.answer, scope)
            mistake = (each.mistake or "").strip().rstrip(".") or None
            replies.append(Reply(label, value, mistake, _text(each, "feedback", scope)))
    return replies


def _right(choices: tuple[Choice, ...], scope: Scope) -> tuple[int, Formula]:
    found = []
    for index, choice in enumerate(choices):
        with located(f"choices[{index}].right"):
            if choice.right and scope.holds(choice.right):
                found.append((index, choice.right))
    if len(found) != 1:
        raise InputError(f'exactly one must be "right", and {len(found)} are', "choices")
    return found[0]


def _check_unit(answer: Fraction, unit: Unit | None) -> None:
    if unit == "share" and not 0 <= answer <= 1:
        raise InputError(
            f"is {shown(answer, 'percent')}, and a share is from 0 to 100%. "
            'Do not multiply by 100; if it is meant, use the unit "ratio"'
        )
    if unit == "count" and answer.denominator != 1:
        raise InputError(f'is {shown(answer)}, and a count is whole; use the unit "ratio"')


def _number(formula: Formula | None, scope: Scope) -> Fraction | None:
    if formula is None:
        return None
    if abs(number := scope.number(formula)) >= LARGEST_ANSWER:
        raise InputError("has more than 15 digits before its point")
    return number


def _text(holder: object, key: str, scope: Scope) -> str | None:
    if (text := getattr(holder, key)) is None:
        return None
    with located(key):
        if not (words := filled(text, scope)):
            raise InputError("prints nothing")
        return words
