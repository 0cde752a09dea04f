"""A file of responses: a row for each answer, or a row for each student."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...formats.columns import Columns, bare, read_columns
from ...formats.errors import InputError, located
from ..class_sets.roster import FIRST_NAMES, IDS, LAST_NAMES, NAMES
from .register import Register

_STUDENTS = ("student", *IDS, *NAMES)
_VARIANTS = ("variant", "version", "paper", "variantnumber")
_QUESTIONS = ("question", "questionname", "item", "q")
_ANSWERS = ("answer", "response", "studentanswer", "answers")


@dataclass(frozen=True)
class Response:
    """As it was written."""

    row: int
    student: str
    variant: str
    question: str
    answer: str


def question_key(name: str, known: Collection[str]) -> str | None:
    """`known` holds the questions' names, as `bare` gives them.

    >>> question_key("Q1 (a)", ["1a"]), question_key("Call or fold", ["callorfold"])
    ('1a', 'callorfold')
    """
    spellings = (bare(name).removeprefix(prefix) for prefix in ("", "q", "question"))
    return next((spelling for spelling in spellings if spelling in known), None)


def read_responses(path: Path, questions: Collection[str], register: Register) -> list[Response]:
    def is_header(headings: Sequence[str]) -> bool:
        is_wide = any(question_key(heading, questions) for heading in headings)
        is_long = not {*_QUESTIONS}.isdisjoint(headings) and not {*_ANSWERS}.isdisjoint(headings)
        return (is_long or is_wide) and not {*_STUDENTS, *LAST_NAMES}.isdisjoint(headings)

    with located(file=path):
        table = read_columns(path, is_header)
        if not table.headings:
            raise InputError(
                "needs a row that heads its columns: student, variant, question, answer"
            )
        if not table.rows:
            raise InputError("has no row under its headings")
    return list(_responses(table, questions, register))


def _responses(
    table: Columns, questions: Collection[str], register: Register
) -> Iterator[Response]:
    variant, question, answer = map(table.find, (_VARIANTS, _QUESTIONS, _ANSWERS))
    is_long = question is not None and answer is not None
    wide = [(at, name) for at, name in enumerate(table.headings) if question_key(name, questions)]
    for row, who in zip(table.rows, _students(table, register), strict=True):
        for column, name in [(answer, row.cell(question))] if is_long else wide:
            yield Response(row.number, who, row.cell(variant), name, row.cell(column))


def _students(table: Columns, register: Register) -> list[str]:
    """Each row's, by the column that the roster knows best: a form may add emails that it lacks."""
    names = table.find(FIRST_NAMES), table.find(LAST_NAMES)
    places = dict.fromkeys([table.find(_STUDENTS), *(table.find([each]) for each in _STUDENTS)])
    columns = (
        [row.cell(place) or " ".join(map(row.cell, names)).strip() for row in table.rows]
        for place in places
    )
    return max(columns, key=lambda column: sum(map(register.knows, set(column))))
