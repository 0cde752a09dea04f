"""A variant's questions as problems, whose parts share their numbers and must stay together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from itertools import groupby
from typing import Protocol

from ...formats.numbers import trimmed_text
from ..kinds.paper.record import Paper
from ..prompts import as_asked, grouped, precision, sign
from ..questions import Answer, Question, plain_text
from ..record import Record


@dataclass(frozen=True)
class Problem:
    """A whole worksheet, or one entry of a paper."""

    name: str
    questions: tuple[Question, ...]
    points: tuple[int, ...]


class Gap(Protocol):
    def __call__(self, place: int, question: Question) -> str:
        """Where a platform takes the answer to a problem's question."""


def problems_of(record: Record, questions: Sequence[Question]) -> list[Problem]:
    if not isinstance(paper := record.results, Paper):
        return [Problem("Problem 1", tuple(questions), (1,) * len(questions))] if questions else []
    pairs = zip(paper.questions, questions, strict=True)
    entries = groupby(pairs, key=lambda pair: paper.parts[pair[0].part - 1].problem)
    return [
        Problem(f"Problem {number}", tuple(q for _, q in own), tuple(i.points for i, _ in own))
        for number, own in ((number, list(run)) for number, run in entries)
    ]


def decimal(value: Fraction) -> str:
    return trimmed_text(value, 6)


def words(markup: str) -> str:
    """As HTML with no tag, and with none of the marks by which a platform finds its gaps."""
    marks = {ord(mark): f"&#{ord(mark)};" for mark in "{}[]~\\#"}
    return escape(plain_text(markup), quote=False).translate(marks)


def problem_html(problem: Problem, gap: Gap) -> str:
    """Shared givens stand once, and every number says how close it must be."""
    lines, waiting = [], enumerate(problem.questions)
    for group in grouped([question.prompt for question in problem.questions]):
        lines.append("<div>")
        if group.givens:
            lines.append(f'<p class="givens">{words(group.givens)}</p>')
        for ask, (place, question) in zip(group.asks, waiting, strict=False):
            lines.append(f'<p class="ask">{words(ask)}</p>')
            lines.append(f'<p class="answer">{_answer_line(question, gap(place, question))}</p>')
        lines.append("</div>")
    return "\n".join(lines)


def _answer_line(question: Question, gap: str) -> str:
    if question.form != "number":
        return gap
    within = decimal(as_asked(question.tolerance, question)) if question.tolerance else ""
    # Neither platform reads a fraction.
    notation = "a percentage" if question.unit == "share" else "a decimal number"
    how = f"Answer with {notation}, {precision(question.unit, within)}"
    return f"<i>{how}:</i> {gap} {sign(question.unit) if gap else ''}".strip()


def cause(answer: Answer) -> str:
    """Why a wrong answer is wrong, as HTML."""
    mistake = f"{escape(answer.mistake)}." if answer.mistake else ""
    return words(f"{mistake} {answer.feedback}").strip()


def workings_html(problem: Problem) -> str:
    return "\n".join(f"<p>{' '.join(_working(question))}</p>" for question in problem.questions)


def _working(question: Question) -> Iterator[str]:
    yield words(question.working)
    for answer in question.answers:
        if answer.mistake or answer.feedback:
            yield f"<br>Not {words(answer.label)}: {cause(answer)}"
