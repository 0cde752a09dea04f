"""Each student's marks, and the mistakes that the class made most."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from ...formats.columns import bare
from ...formats.errors import InputError, quoted, suggestion
from ...formats.numbers import is_number, parse_number
from ..class_sets.roster import Student
from .key import Asked, Key
from .register import Register
from .responses import Response, question_key
from .typed import listed_answer

_MOST_SUGGESTED = 12
_Raise = Callable[[Response, str], None]  # a query about a row


@dataclass(frozen=True)
class Mark:
    question: str
    answer: str
    verdict: Literal["right", "wrong", "unread", "blank"]
    points: int = 0
    mistake: str = ""
    feedback: str = ""


@dataclass(frozen=True)
class Script:
    """One student's marks. `right` and `of` count questions."""

    student: str
    name: str
    variant: int
    right: int
    of: int
    points: int
    out_of: int
    answers: tuple[Mark, ...]


@dataclass(frozen=True)
class Query:
    """Something in the responses that the marker should look at."""

    row: int
    student: str
    cause: str


@dataclass(frozen=True)
class Mistake:
    mistake: str
    students: int
    answers: int
    questions: tuple[str, ...]


@dataclass(frozen=True)
class Marks:
    students: tuple[Script, ...]
    absent: tuple[Student, ...]  # on the roster, and not marked
    mistakes: tuple[Mistake, ...]  # the commonest first
    queries: tuple[Query, ...]


def mark_class(key: Key, responses: Iterable[Response]) -> Marks:
    """What cannot be marked is queried, and the rest is marked."""
    register, queries = Register(key.students), []
    rows: defaultdict[Student, list[Response]] = defaultdict(list)
    for response in responses:
        try:
            rows[register.find(response.student)].append(response)
        except InputError as error:
            # A spare paper's rows of the response form hold nothing.
            if response.student or response.answer:
                queries.append(Query(response.row, response.student, f"not marked: {error}"))
    given = {student: n for n, student in enumerate(key.students, start=1)}
    order = sorted(rows, key=lambda student: given.get(student, 0))
    marked = {s: _script(s, rows[s], key, given.get(s), queries) for s in order}
    scripts = tuple(script for script in marked.values() if script)
    absent = tuple(student for student in key.students if not marked.get(student))
    # A cause is told once for each student, at its first row.
    first = {(q.student, q.cause): q for q in sorted(queries, key=lambda q: -q.row)}
    return Marks(scripts, absent, _mistakes(scripts), tuple(reversed(first.values())))


def _script(
    student: Student, rows: Sequence[Response], key: Key, given: int | None, queries: list[Query]
) -> Script | None:
    def query(row: Response, cause: str) -> None:
        queries.append(Query(row.row, student.id, cause))

    # The response form has rows for those who were away, too.
    if given and not any(row.answer for row in rows):
        return None
    numbers = {row: _variant(row, len(key.variants), query) for row in rows if row.variant}
    written = Counter(filter(None, numbers.values()))
    variant = given if len(key.variants) > 1 else 1
    if written:
        variant = written.most_common(1)[0][0]
    elif numbers:
        return None
    elif not variant:
        query(rows[0], "not marked: no variant is given")
        return None
    if given and variant != given:
        query(rows[0], f"marked as variant {variant}, though the roster gives variant {given}")
    questions = {bare(question.name): question for question in key.variants[variant - 1]}
    answered: dict[str, Response] = {}
    for row in rows:
        name = question_key(row.question, questions)
        if (own := numbers.get(row, variant)) != variant:
            if own:
                query(row, f"not marked: variant {own}, where the student's others have {variant}")
        elif row.answer and not name:
            names = [question.name for question in questions.values()]
            hint = f"; {suggestion(row.question, names)}" * (len(names) <= _MOST_SUGGESTED)
            query(row, f"not marked: variant {variant} asks no {quoted(row.question)}{hint}")
        elif row.answer and name:
            if (earlier := answered.get(name, row)).answer != row.answer:
                query(row, f"{questions[name].name} is in row {earlier.row} too; the later counts")
            answered[name] = row
    marks = tuple(_mark(q, answered.get(name), query) for name, q in questions.items())
    return Script(
        student=student.id,
        name=student.name,
        variant=variant,
        right=sum(mark.verdict == "right" for mark in marks),
        of=len(marks),
        points=sum(mark.points for mark in marks),
        out_of=sum(question.points for question in questions.values()),
        answers=marks,
    )


def _variant(row: Response, count: int, query: _Raise) -> int | None:
    written = re.sub(r"(?i)^(variant|v)? ?#?", "", unicodedata.normalize("NFKC", row.variant))
    if is_number(written) and (n := parse_number(written)).denominator == 1 and 1 <= n <= count:
        return int(n)
    query(row, f"not marked: there is no variant {quoted(row.variant)}; the set has {count:,}")
    return None


def _mark(question: Asked, row: Response | None, query: _Raise) -> Mark:
    if not row or row.answer in ("-", "–", "—", "?"):
        return Mark(question.name, "", "blank")
    try:
        listed = listed_answer(row.answer, question)
    except InputError as error:
        query(row, f"{question.name} earns nothing: {quoted(row.answer)} {error}")
        return Mark(question.name, row.answer, "unread")
    if not listed:
        return Mark(question.name, row.answer, "wrong")
    if listed.right:
        return Mark(question.name, row.answer, "right", question.points)
    return Mark(question.name, row.answer, "wrong", 0, listed.mistake, listed.feedback)


def _mistakes(scripts: Sequence[Script]) -> tuple[Mistake, ...]:
    made: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for script in scripts:
        for mark in (mark for mark in script.answers if mark.mistake):
            made[mark.mistake].append((script.student, mark.question))
    found = [
        Mistake(name, len(dict(pairs)), len(pairs), tuple(sorted({q for _, q in pairs})))
        for name, pairs in made.items()
    ]
    return tuple(sorted(found, key=lambda each: (-each.students, -each.answers, each.mistake)))
