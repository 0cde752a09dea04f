"""The folder that marking writes: a gradebook, each student's feedback, and the class's report."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from pathlib import Path
from statistics import median

from markupsafe import Markup

from ...formats.atomic import locked
from ...formats.columns import bare
from ...formats.errors import InputError
from ...formats.numbers import trimmed_text
from ...formats.records import json_text
from ..folder.staging import INPUTS, LOCK, finish_interrupted, put
from ..page.render import render_template
from ..record import csv_text
from .key import Key, read_key
from .marks import Mark, Marks, Script, mark_class
from .register import Register
from .responses import read_responses

MARKS = "marks"
GRADEBOOK = "gradebook.csv"


@dataclass(frozen=True)
class Marked(Marks):
    """The record of `feltwork mark`."""

    folder: str
    edited: tuple[str, ...]


def mark_folder(folder: Path, responses: Path, out: Path | None = None) -> Marked:
    """Mark the responses to a class set or a worksheet, and write the marks into `out`."""
    out = out or Path(MARKS, folder.resolve().name)
    if out.is_file() or (any(out.glob("[!.]*")) and not (out / GRADEBOOK).exists()):
        raise InputError("holds something other than marks; choose another", file=str(out))
    key = read_key(folder)
    questions = {bare(question.name) for variant in key.variants for question in variant}
    marks = mark_class(key, read_responses(responses, questions, Register(key.students)))
    if not marks.students:
        causes = [f"row {query.row}: {query.cause}" for query in marks.queries[:1]]
        causes = causes or ["every answer is empty"]
        raise InputError("; ".join(["no student could be marked", *causes]), file=str(responses))
    source = {"format": 1, "set": folder.resolve().name, "responses": responses.name}
    texts = _texts(key, marks) | {INPUTS: json_text(source)}
    try:
        out.mkdir(parents=True, exist_ok=True)
        with locked(out / LOCK):
            edited = finish_interrupted(out)
            edited += put(out, {name: text.encode() for name, text in texts.items()}, {}).edited
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", file=str(out)) from None
    return Marked(**vars(marks), folder=str(out), edited=edited)


def _texts(key: Key, marks: Marks) -> dict[str, str]:
    def page(*bodies: str) -> str:
        return render_template("_marks.html", {"title": key.title, "bodies": map(Markup, bodies)})

    feedback = [_feedback(key, script) for script in marks.students]
    files = dict(zip(_file_names(marks.students), map(page, feedback), strict=True))
    mistakes = [vars(each) | {"questions": " ".join(each.questions)} for each in marks.mistakes]
    return files | {
        GRADEBOOK: _gradebook(key, marks),
        "mistakes.csv": csv_text(mistakes) if mistakes else "mistake,students,answers,questions\n",
        "feedback.html": page(*feedback),
        "class.html": page(_report(key, marks)),
    }


def _gradebook(key: Key, marks: Marks) -> str:
    """A student who was not marked keeps a row, with empty cells and not with zeros."""
    rows: list[dict[str, object]] = [
        {name: value for name, value in vars(script).items() if name != "answers"}
        | {"percent": trimmed_text(Fraction(100 * script.points, script.out_of or 1), 1)}
        | {f"points {mark.question}": mark.points for mark in script.answers}
        for script in marks.students
    ]
    rows += [{"student": student.id, "name": student.name} for student in marks.absent]
    places = {student.id: place for place, student in enumerate(key.students)}
    return csv_text(sorted(rows, key=lambda row: places.get(str(row["student"]), 0)))


def _file_names(scripts: Sequence[Script]) -> list[str]:
    names: dict[str, str] = {}
    for script in scripts:
        stem = "-".join(re.findall(r"\w+", script.student.casefold()))[:60]
        # The prefix also keeps a student called Con from being a device on Windows.
        tries = (f"feedback/for-{stem}{f'-{n}' * (n > 1)}.html" for n in count(1))
        names[next(name for name in tries if name not in names)] = script.student
    return list(names)


def _feedback(key: Key, script: Script) -> str:
    mistakes: defaultdict[str, list[Mark]] = defaultdict(list)
    for mark in (mark for mark in script.answers if mark.mistake):
        mistakes[mark.mistake].append(mark)
    context = {
        "title": key.title,
        "script": script,
        "mistakes": sorted(mistakes.items(), key=lambda pair: -len(pair[1])),
        "answers": list(zip(key.variants[script.variant - 1], script.answers, strict=True)),
    }
    return render_template("_feedback.html", context)


def _report(key: Key, marks: Marks) -> str:
    shares = [Fraction(100 * script.points, script.out_of or 1) for script in marks.students]
    verdicts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for mark in (mark for script in marks.students for mark in script.answers):
        verdicts[mark.question][mark.verdict] += 1
    spread = {
        "Mean": sum(shares, Fraction(0)) / len(shares),
        "Median": median(shares),
        "Lowest": min(shares),
        "Highest": max(shares),
    }
    context = {
        "title": key.title,
        "marks": marks,
        "spread": {name: trimmed_text(share, 0) for name, share in spread.items()},
        "verdicts": verdicts,
    }
    return render_template("_class_report.html", context)
