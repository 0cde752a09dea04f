"""The files of a class set, gathered one variant at a time."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...formats.records import dump, json_text
from ..folder.copies import class_set_copies
from ..kinds.paper.sources import Sheet
from ..page.render import render_halves, render_template
from ..page.tags import Ref
from ..questions import Question, Quiz, plain_text
from ..record import Record, csv_text
from .canvas import canvas_zip, item_xml
from .drawing import Variant
from .moodle import moodle_xml, question_xml
from .problems import Problem, problems_of
from .roster import Student

HEADER = "class-set.json"
VARIANTS = "variants.jsonl"
PARTS = "parts.jsonl"
PACKS = ("students.html", "key.html")


@dataclass(frozen=True)
class Header:
    """class-set.json. With inputs.json beside it, it fixes every byte of the set."""

    format: Literal[1, 2]
    variants: int
    seed: int
    students: tuple[Student, ...] = ()  # the first has variant 1; any further variants are spare


class Collection:
    """Keeps only text, so that memory grows no faster than the files."""

    def __init__(self, students: Sequence[Student] = ()) -> None:
        self._size = self._shared_size = 0
        self._inputs: set[bytes] = set()
        self._students = tuple(students)
        self._kinds: set[str] = set()
        self._records: list[str] = []
        self._parts: list[str] = []
        self._part_lines: dict[Sheet, int] = {}
        self._halves: list[tuple[str, str]] = []
        self._answers: list[dict[str, object]] = []
        self._form: list[dict[str, object]] = []
        self._banked: set[bytes] = set()
        self._moodle: defaultdict[str, list[str]] = defaultdict(list)
        self._canvas: defaultdict[str, list[str]] = defaultdict(list)

    def __len__(self) -> int:
        return len(self._records)

    @property
    def different(self) -> int:
        return len(self._inputs)

    def expected_size(self, count: int) -> int:
        """In bytes, with `count` variants. What they may share counts as it comes."""
        return self._size * count // len(self) + self._shared_size

    def add(self, variant: Variant) -> None:
        number, record = len(self) + 1, variant.record
        student = self._students[number - 1] if number <= len(self._students) else None
        problems = problems_of(record, variant.questions)
        points = [each for problem in problems for each in problem.points]
        line = {
            "variant": number,
            "inputs": variant.inputs,
            "record": record,
            "quiz": Quiz(1, variant.questions),
            "attachments": {name: self._stored(a) for name, a in record.attachments.items()},
        }
        self._kinds.add(record.kind)
        self._inputs.add(_fingerprint(variant.inputs))
        self._records.append(_json_line(line))
        self._halves.append(render_halves(record, number, student))
        self._size += sum(map(len, (self._records[-1], *self._halves[-1])))
        for question, worth in zip(variant.questions, points, strict=True):
            asked = {"variant": number, "question": question.name}
            self._answers.append({**asked, **_answer_row(question), "points": worth})
            self._form.append({"student": student and student.id, **asked, "answer": None})
        for problem in problems:
            self._bank(problem, number)

    def _stored(self, attachment: object) -> object:
        """Papers share versions of their parts, so a variant holds only each one's line number."""
        if not isinstance(attachment, Sheet):
            return attachment
        if attachment not in self._part_lines:
            self._kinds.add(attachment.record.kind)
            self._parts.append(_json_line(attachment))
            self._part_lines[attachment] = len(self._parts)
            self._shared_size += len(self._parts[-1])
        return self._part_lines[attachment]

    def _bank(self, problem: Problem, variant: int) -> None:
        """A version of a problem goes to the platforms once, however many variants have it."""
        if (version := _fingerprint(problem)) not in self._banked:
            self._banked.add(version)
            for bank, write in ((self._moodle, question_xml), (self._canvas, item_xml)):
                bank[problem.name].append(text := write(problem, variant))
                self._shared_size += len(text)

    def files(self, record: Record, seed: int) -> dict[str, bytes]:
        """`record` is that of the fixture as it was written."""
        header = Header(2, len(self), seed, self._students)
        context = {"sheet": Ref(record), "set": Ref(header, "set"), "asks": bool(self._answers)}
        texts = {HEADER: json_text(header), VARIANTS: "".join(self._records)}
        texts["README.md"] = render_template("_class_set.md", context | {"parts": self._parts})
        for name, pages in zip(PACKS, zip(*self._halves, strict=True), strict=True):
            texts[name] = render_template("_pack.html", context | {"variants": pages})
        if self._parts:
            texts[PARTS] = "".join(self._parts)
        if self._students:
            numbered = enumerate(self._students, start=1)
            rows = [{"student": s.id, "name": s.name, "variant": n} for n, s in numbered]
            texts["roster.csv"] = csv_text(rows)
        files = class_set_copies(*sorted(self._kinds))
        if self._answers:
            title = f"Seed {seed}: {record.title} (variants)"
            texts["answers.csv"] = csv_text(self._answers)
            texts["response-form.csv"] = csv_text(self._form)
            texts["moodle.xml"] = moodle_xml(title, self._moodle)
            files["canvas-qti.zip"] = canvas_zip(record.title, self._canvas)
        return {name: text.encode() for name, text in texts.items()} | files


def _fingerprint(value: object) -> bytes:
    return hashlib.sha256(repr(value).encode()).digest()


def _json_line(record: object) -> str:
    return json.dumps(dump(record), ensure_ascii=False) + "\n"


def _answer_row(question: Question) -> dict[str, object]:
    right = [answer for answer in question.answers if answer.right]
    is_number = question.form == "number"
    return {
        "choice": None if is_number else " or ".join(plain_text(each.label) for each in right),
        "number": right[0].value if is_number else None,
        "tolerance": question.tolerance if is_number else None,
        "unit": question.unit if is_number else None,
        "prompt": plain_text(question.prompt),
    }
