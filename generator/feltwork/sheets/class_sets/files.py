"""The files of a class set, gathered one variant at a time."""

import json
from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from ...formats.records import dump, json_text
from ..folder.copies import class_set_copies
from ..page.render import render_halves, render_template
from ..page.tags import Ref
from ..questions import Question, Quiz, plain_text
from ..record import Record, csv_text
from .drawing import Variant
from .moodle import moodle_xml, question_xml

HEADER = "class-set.json"
VARIANTS = "variants.jsonl"
PACKS = ("students.html", "key.html")


@dataclass(frozen=True)
class Header:
    """class-set.json. With inputs.json beside it, it fixes every byte of the set."""

    format: Literal[1]
    variants: int
    seed: int


class Collection:
    """Keeps only text, so that memory grows no faster than the files."""

    def __init__(self) -> None:
        self.size = 0
        self._records: list[str] = []
        self._halves: list[tuple[str, str]] = []
        self._answers: list[dict[str, object]] = []
        self._moodle: defaultdict[str, list[str]] = defaultdict(list)

    def __len__(self) -> int:
        return len(self._records)

    def add(self, variant: Variant) -> None:
        number = len(self) + 1
        line = {
            "variant": number,
            "inputs": variant.inputs,
            "record": variant.record,
            "quiz": Quiz(1, variant.questions),
            "attachments": variant.record.attachments,
        }
        self._records.append(json.dumps(dump(line), ensure_ascii=False) + "\n")
        self._halves.append(render_halves(variant.record, number))
        self.size += sum(map(len, (self._records[-1], *self._halves[-1])))
        for question in variant.questions:
            self._answers.append({"variant": number, **_answer_row(question)})
            self._moodle[question.name].append(question_xml(question, number))

    def files(self, record: Record, seed: int) -> dict[str, bytes]:
        """`record` is that of the fixture as it was written."""
        header = Header(1, len(self), seed)
        context = {"sheet": Ref(record), "set": Ref(header, "set"), "asks": bool(self._answers)}
        files = {HEADER: json_text(header), VARIANTS: "".join(self._records)}
        files["README.md"] = render_template("_class_set.md", context)
        for name, pages in zip(PACKS, zip(*self._halves, strict=True), strict=True):
            files[name] = render_template("_pack.html", context | {"variants": pages})
        if self._answers:
            files["answers.csv"] = csv_text(self._answers)
            files["moodle.xml"] = moodle_xml(
                f"Seed {seed}: {record.title} (variants)", self._moodle
            )
        return {name: text.encode() for name, text in files.items()} | class_set_copies(record.kind)


def _answer_row(question: Question) -> dict[str, object]:
    right = [answer for answer in question.answers if answer.right]
    is_number = question.form == "number"
    return {
        "question": question.name,
        "choice": None if is_number else " or ".join(plain_text(each.label) for each in right),
        "number": right[0].value if is_number else None,
        "tolerance": question.tolerance if is_number else None,
        "unit": question.unit if is_number else None,
        "prompt": plain_text(question.prompt),
    }
