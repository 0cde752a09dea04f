"""A worksheet's questions, in the one shape that a lesson, a CSV of answers and a quiz all read.

A kind asks them with `number`, `decision` and `pick`. Every answer, right or wrong, is a place in
the results, so the kind's checker has derived it. Prompts, labels, feedback and workings are HTML,
written as f-strings over those places: `f"The bet is {p.size:percent} of the pot."`. A prompt
states its own givens, because a quiz shows it without the sheet.
"""

import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from .page.tags import Ref, key_of, number_of, value_of

QUESTIONS = "questions.json"
# A share runs from zero to one. A ratio, such as an SPR, has no unit.
Unit = Literal["share", "bb", "chips", "prize", "count", "ratio"]


@dataclass(frozen=True, kw_only=True)
class Answer:
    """One option of a choice, or one number that a reader may give."""

    label: str
    right: bool
    key: str | None  # in results.json; None for a fold, which is worth nothing
    value: Fraction | None = None  # the number itself, or the EV of a decision's option
    loss: Fraction | None = None  # the EV that a decision's option gives up
    stands_for: str | None = None  # a pick's option is right where `key` holds this
    mistake: str = ""  # the name of the misconception that leads here, in plain text
    feedback: str = ""


@dataclass(frozen=True, kw_only=True)
class Question:
    """A number to work out, whose right answer comes first, or a choice among `answers`."""

    name: str  # unique in its worksheet, and the same in every variant
    form: Literal["number", "decision", "pick"]
    prompt: str
    unit: Unit | None  # of the number, or of a decision's losses
    tolerance: Fraction  # how far off a number may be, or how much a right decision may lose
    tolerance_key: str | None = None  # where a solver's error or an author sets it
    answers: tuple[Answer, ...]
    working: str

    @property
    def is_too_close(self) -> bool:
        """Whether it is a decision whose EVs lie so near that no answer would be wrong."""
        return self.tolerance_key is not None and all(answer.right for answer in self.answers)


@dataclass(frozen=True)
class Quiz:
    """questions.json."""

    format: Literal[1]
    questions: tuple[Question, ...]


@dataclass(frozen=True)
class PartQuiz(Quiz):
    """The same, where some hands are not marked. Only a lesson that names one still shows it."""

    too_close: tuple[Question, ...]


@dataclass(frozen=True)
class Slip:
    """The number that a misconception gives."""

    value: Ref
    mistake: str
    feedback: str = ""


@dataclass(frozen=True)
class Option:
    """`value` is the EV of a decision's option (None for a fold), or what a pick's stands for.

    `mistake` and `feedback` are kept only where the option turns out wrong.
    """

    label: str
    value: Ref | str | int | None
    mistake: str = ""
    feedback: str = ""


def number(
    name: str,
    prompt: str,
    answer: Ref,
    unit: Unit,
    working: str,
    slips: Sequence[Slip] = (),
    within: Ref | None = None,
) -> Question:
    """A slip that cannot be told from an earlier answer is left out."""
    tolerance = _tolerance(number_of(answer), unit) if within is None else number_of(within)
    answers = [_numeric(answer, unit, right=True)]
    for slip in slips:
        if all(abs(number_of(slip.value) - (a.value or 0)) > 2 * tolerance for a in answers):
            answers.append(_numeric(slip.value, unit, False, slip.mistake, slip.feedback))
    return Question(
        name=name,
        form="number",
        prompt=prompt,
        unit=unit,
        tolerance=tolerance,
        tolerance_key=None if within is None else key_of(within),
        answers=tuple(answers),
        working=working,
    )


def decision(
    name: str,
    prompt: str,
    options: Sequence[Option],
    unit: Unit,
    working: str,
    error: Ref | None = None,
) -> Question:
    """Marked by EV lost: every option within `error` of the best is right."""
    places = [option.value if isinstance(option.value, Ref) else None for option in options]
    evs = [Fraction(0) if place is None else number_of(place) for place in places]
    tolerance = Fraction(0) if error is None else number_of(error)
    answers = tuple(
        Answer(
            label=option.label,
            right=(right := max(evs) - ev <= tolerance),
            key=None if place is None else key_of(place),
            value=ev,
            loss=max(evs) - ev,
            mistake="" if right else option.mistake,
            feedback="" if right else option.feedback,
        )
        for option, place, ev in zip(options, places, evs, strict=True)
    )
    return Question(
        name=name,
        form="decision",
        prompt=prompt,
        unit=unit,
        tolerance=tolerance,
        tolerance_key=None if error is None else key_of(error),
        answers=answers,
        working=working,
    )


def pick(name: str, prompt: str, answer: Ref, options: Sequence[Option], working: str) -> Question:
    """A matter of fact, with no EV: the option that stands for `answer` is right."""
    meanings = [str(value_of(o.value) if isinstance(o.value, Ref) else o.value) for o in options]
    answers = tuple(
        Answer(
            label=option.label,
            right=(right := meaning == str(value_of(answer))),
            key=key_of(answer),
            stands_for=meaning,
            mistake="" if right else option.mistake,
            feedback="" if right else option.feedback,
        )
        for option, meaning in zip(options, meanings, strict=True)
    )
    return Question(
        name=name,
        form="pick",
        prompt=prompt,
        unit=None,
        tolerance=Fraction(0),
        answers=answers,
        working=working,
    )


def verdict(call_ev: Fraction) -> Literal["call", "fold", "either"]:
    """The better choice, given what a call gains over a fold."""
    return "call" if call_ev > 0 else "fold" if call_ev < 0 else "either"


def listed(items: Iterable[str]) -> str:
    """
    >>> listed(["a", "b", "c"]), listed(["a"])
    ('a, b and c', 'a')
    """
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def plain_text(markup: str) -> str:
    """A prompt, a label or a working without its tags.

    >>> plain_text('Bet <span data-key="results.bet">12</span> &amp; win')
    'Bet 12 & win'
    """
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def _tolerance(answer: Fraction, unit: Unit) -> Fraction:
    """What sensible rounding does: to a whole percentage, or to about three figures."""
    if unit == "count":
        return Fraction(0)
    if unit == "share":
        return Fraction(1, 200)
    return Fraction(1, 100 if abs(answer) < 2 else 20 if abs(answer) < 100 else 2)


def _numeric(value: Ref, unit: Unit, right: bool, mistake: str = "", feedback: str = "") -> Answer:
    exact = isinstance(value_of(value), Fraction)
    style = "" if unit != "share" else "both" if exact else "percent:1"
    return Answer(
        label=format(value, style),
        right=right,
        key=key_of(value),
        value=number_of(value),
        mistake=mistake,
        feedback=feedback,
    )
