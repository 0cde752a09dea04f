"""A fixture is computed once, into a record. Its JSON and CSV files are written here."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from fractions import Fraction
from typing import Annotated, Any, Literal

from ..formats.errors import InputError
from ..formats.numbers import trimmed_text
from ..formats.records import Parsed, dump, json_text, load
from .kind import Label, Slow, Solving, Topic, WithAttachments, find_kind, kind_names
from .page.tags import Ref
from .questions import QUESTIONS, PartQuiz, Question, Quiz

RESULTS = "results.json"
TERMS = {
    "licence": "CC BY 4.0",
    "licence_url": "https://creativecommons.org/licenses/by/4.0/",
    "python": "3.10",
}


@dataclass(frozen=True)
class Record:
    """results.json. Every other file of a worksheet is a view of it."""

    # Raise it in a release that draws any page otherwise: see redraw.py.
    format: Literal[2]
    kind: str
    title: str
    summary: str
    topic: Topic
    labels: tuple[Label, ...]
    credit: str | None
    cover: str
    tables: Mapping[str, str]
    # Each is a file of its own, and results.json holds only its name.
    attachments: Annotated[Mapping[str, object], Parsed(dict, sorted)]
    terms: Mapping[str, str]
    results: Any


def build_record(inputs: object, solving: Solving | None = None) -> Record:
    """Check the JSON of a fixture, and compute it."""
    if not isinstance(inputs, dict):
        raise InputError("must be an object, in curly brackets")
    if "kind" not in inputs:
        raise InputError(f"is missing; use one of {', '.join(kind_names())}", "kind")
    kind = find_kind(inputs["kind"])
    # An editor reads "$schema", and Feltwork does not.
    fixture = load(kind.fixture, {key: inputs[key] for key in inputs if key != "$schema"})
    computed = kind.compute(fixture)
    if isinstance(computed, Slow):
        computed = computed.finish(solving or Solving())
    if not isinstance(computed, WithAttachments):
        computed = WithAttachments(computed, {})
    return Record(
        format=2,
        kind=kind.recorded_as or fixture.kind,
        title=fixture.title or kind.title,
        summary=fixture.summary or kind.summary,
        topic=fixture.topic or kind.topic,
        labels=computed.labels or kind.labels,
        credit=fixture.credit,
        cover=kind.cover,
        tables=kind.tables,
        attachments=computed.attachments,
        terms={**TERMS, **kind.terms},
        results=computed.results,
    )


def questions_of(record: Record) -> tuple[Question, ...]:
    """The questions of a worksheet that can be marked, and got wrong."""
    return _quiz(record).questions


def quiz_file(record: Record) -> dict[str, str]:
    """questions.json by its name, or nothing where a worksheet has no questions."""
    quiz = _quiz(record)
    return {} if quiz == Quiz(1, ()) else {QUESTIONS: json_text(quiz)}


def every_question(record: Record) -> tuple[Question, ...]:
    """Those that are too close to mark as well."""
    ask = find_kind(record.kind).questions
    return tuple(ask(Ref(record).results)) if ask else ()


def _quiz(record: Record) -> Quiz:
    every = every_question(record)
    marked = tuple(question for question in every if not question.is_too_close)
    too_close = tuple(question for question in every if question.is_too_close)
    return PartQuiz(1, marked, too_close) if too_close else Quiz(1, marked)


def data_files(record: Record) -> dict[str, str]:
    """The text of each JSON and CSV file, by name."""
    tables = {name: csv_text(_find(record, key)) for name, key in record.tables.items()}
    attachments = {name: json_text(data) for name, data in record.attachments.items()}
    return {RESULTS: json_text(record)} | tables | attachments | quiz_file(record)


def csv_text(rows: Sequence[object]) -> str:
    """A column for each value in a row, and a decimal column beside each fraction.

    >>> print(csv_text([{"name": "=1+1", "share": Fraction(3, 11)}]), end="")
    name,share,share_decimal
    '=1+1,3/11,0.272727
    """
    lines = [dict(_cells("", row)) for row in rows]
    text = io.StringIO()
    found = dict.fromkeys(column for line in lines for column in line)
    # A column's first cells may be empty, and its decimals must still stand beside it.
    pairs = (name for column in found for name in (column, f"{column}_decimal") if name in found)
    columns = list(dict.fromkeys(pairs))
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(lines)
    return text.getvalue()


def _find(whole: Any, key: str) -> Any:
    for step in key.split("."):
        if is_dataclass(whole):
            whole = getattr(whole, step)
        else:
            whole = whole[step if isinstance(whole, Mapping) else int(step)]
    return whole


def _cells(column: str, value: Any) -> Iterator[tuple[str, object]]:
    if is_dataclass(value):
        value = {f.name.removesuffix("_"): getattr(value, f.name) for f in fields(value)}
    if isinstance(value, Mapping | tuple | list):
        for step, part in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _cells(f"{column}.{step}".removeprefix("."), part)
    elif isinstance(value, Fraction):
        yield column, value
        yield f"{column}_decimal", trimmed_text(value, 6)
    elif isinstance(value, bool):
        yield column, str(value).lower()
    elif isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        # The apostrophe stops a spreadsheet from running a person's text as a formula.
        yield column, "'" + value
    else:
        yield column, dump(value)
