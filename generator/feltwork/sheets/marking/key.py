"""What marking needs of a class set, or of one worksheet: its questions, as plain text."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from ...formats.errors import InputError, located
from ...formats.records import load
from ...formats.text import read_bytes
from ..class_sets.files import HEADER, VARIANTS, Header
from ..class_sets.folder import MOST_BYTES, is_class_set
from ..class_sets.roster import Student
from ..folder.staging import INPUTS, MANIFEST, digest, read_manifest
from ..kinds.paper.sources import PAPER
from ..questions import QUESTIONS, plain_text
from ..record import RESULTS


@dataclass(frozen=True)
class Listed:
    """An answer that the worksheet foresaw."""

    label: str
    right: bool
    value: Fraction | None
    mistake: str
    feedback: str


@dataclass(frozen=True)
class Asked:
    name: str
    prompt: str
    working: str
    is_number: bool
    unit: str | None
    tolerance: Fraction
    answers: tuple[Listed, ...]
    points: int
    on_paper: bool  # where options are lettered, and a share's blank has a % after it

    @property
    def right(self) -> str:
        return " or ".join(answer.label for answer in self.answers if answer.right)


@dataclass(frozen=True)
class Key:
    title: str
    variants: Sequence[Sequence[Asked]]
    students: tuple[Student, ...] = ()


def read_key(folder: Path) -> Key:
    if not (folder / INPUTS).is_file():
        raise InputError("is not a class set or a worksheet's folder", file=str(folder))
    key = _of_class_set(folder) if is_class_set(folder) else _of_worksheet(folder)
    if not any(key.variants):
        raise InputError("asks no question that can be marked", file=str(folder))
    return key


def _of_class_set(folder: Path) -> Key:
    with located(file=folder / HEADER):
        header = load(Header, json.loads(_as_generated(folder, HEADER)))
    title, variants = "", []
    for line in map(json.loads, _as_generated(folder, VARIANTS).splitlines()):
        title = line["record"]["title"]
        variants.append(_asked(line["record"], line["quiz"]))
    return Key(title, variants, header.students)


def _of_worksheet(folder: Path) -> Key:
    record = json.loads(_as_generated(folder, RESULTS))
    if QUESTIONS not in read_manifest(folder / MANIFEST):
        return Key(record["title"], [])
    return Key(record["title"], [_asked(record, json.loads(_as_generated(folder, QUESTIONS)))])


def _as_generated(folder: Path, name: str) -> bytes:
    """Nobody is marked against a key that has changed since the papers were made."""
    data = read_bytes(folder / name, 2 * MOST_BYTES) if (folder / name).is_file() else b""
    if digest(data.replace(b"\r\n", b"\n")) != read_manifest(folder / MANIFEST).get(name):
        raise InputError("is not as it was generated; generate it again", file=str(folder / name))
    return data


def _asked(record: dict[str, Any], quiz: dict[str, Any]) -> list[Asked]:
    on_paper = record["kind"] == PAPER
    points = {q["name"]: q["points"] for q in record["results"]["questions"]} if on_paper else {}
    return [
        Asked(
            name=question["name"],
            prompt=plain_text(question["prompt"]),
            working=plain_text(question["working"]),
            is_number=question["form"] == "number",
            unit=question["unit"],
            tolerance=Fraction(question["tolerance"]),
            answers=tuple(map(_listed, question["answers"])),
            points=points.get(question["name"], 1),
            on_paper=on_paper,
        )
        for question in quiz["questions"]
    ]


def _listed(answer: dict[str, Any]) -> Listed:
    value = None if answer["value"] is None else Fraction(answer["value"])
    label, feedback = plain_text(answer["label"]), plain_text(answer["feedback"])
    return Listed(label, answer["right"], value, answer["mistake"], feedback)
