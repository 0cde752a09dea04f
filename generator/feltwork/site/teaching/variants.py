"""Other versions of a worksheet's questions, drawn as a class set's are and cached outside git."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from itertools import islice, zip_longest
from typing import Any, NoReturn

from ...formats.atomic import write_file
from ...formats.errors import InputError, located
from ...formats.records import dump, json_text
from ...formats.text import parse_json
from ...sheets.class_sets.defaults import default_ranges
from ...sheets.class_sets.drawing import shuffled
from ...sheets.class_sets.vary import read_space
from ...sheets.kind import Solving
from ...sheets.questions import QUESTIONS, plain_text
from ...sheets.record import RESULTS, Record, build_record, questions_of
from ...sheets.redraw import stored_record
from ..downloads import cache_folder
from ..worksheets import Worksheet

MOST_VERSIONS = 6
_TRIES_FOR_EACH = 3
_LOOKED_UP = ("preflop-charts", "pasted-charts")
_HAND = re.compile(r'data-key="[^"]*\.(answers|jams|calls)\.[^"]*\.(cards|hand)"')
_Json = Mapping[str, Any]


@dataclass(frozen=True)
class Version:
    """A question as questions.json has it, and on a sheet of the kind `questions` its problem."""

    question: _Json
    problem: _Json | None

    @property
    def words(self) -> str:
        """The same for two versions that only order their choices otherwise."""
        labels = [a["label"] for a in self.question["answers"] if self.question["form"] == "pick"]
        return plain_text(" ".join([self.question["prompt"], *sorted(labels)]))

    @property
    def right(self) -> tuple[str, ...]:
        return tuple(plain_text(a["label"]) for a in self.question["answers"] if a["right"])


def own_versions(sheet: Worksheet) -> dict[str, Version]:
    """The questions of the sheet as it is printed, by name."""
    quiz = json.loads(sheet.files.get(QUESTIONS, b'{"questions": []}'))
    record = json.loads(sheet.files[RESULTS])
    problems = record["results"]["problems"] if record["kind"] == "questions" else ()
    found = _versions([*quiz["questions"], *quiz.get("too_close", ())], problems)
    return {each.question["name"]: each for each in found}


def other_versions(sheet: Worksheet, names: Sequence[str]) -> dict[str, list[Version]]:
    """For each of these questions, some that the sheet does not ask, with their answers spread."""
    own = own_versions(sheet)
    drawn = [Version(**each) for each in _drawn_or_cached(sheet)]
    printed = {each.words for each in own.values()}
    fresh = {each.words: each for each in drawn if each.words not in printed}
    others = {}
    for name in names:
        by_answer: dict[tuple[str, ...], list[Version]] = {}
        for each in sorted(fresh.values(), key=_decimals):
            if _idea(each) == _idea(own[name]):
                by_answer.setdefault(each.right, []).append(each)
        in_turns = (each for turn in zip_longest(*by_answer.values()) for each in turn if each)
        # In their turns, a reader could tell that a call follows a fold.
        others[name] = sorted(islice(in_turns, MOST_VERSIONS), key=fingerprint)
    return others


def fingerprint(each: Version) -> str:
    """It changes with the question's numbers, so a stored answer is never put to another."""
    labels = (answer["label"] for answer in each.question["answers"])
    text = plain_text(" ".join([each.question["prompt"], *labels]))
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def _decimals(each: Version) -> int:
    """A bet of 30 is better practice than one of 31.27."""
    return sum(map(len, re.findall(r"\.\d+", each.words)))


def _idea(each: Version) -> str:
    """`hand-a-b` and `hand-a-c` are two hands at one decision, and either serves for the other."""
    name: str = each.question["name"]
    return re.sub(r"-[a-z]$", "", name) if _HAND.search(each.question["prompt"]) else name


def _versions(questions: Sequence[_Json], problems: Sequence[_Json]) -> list[Version]:
    homes = {
        question["name"]: {key: problem.get(key) for key in ("facts", "table")}
        for problem in problems
        for question in problem["questions"]
    }
    return [Version(question, homes.get(question["name"])) for question in questions]


def _drawn_or_cached(sheet: Worksheet) -> list[_Json]:
    sources = [sheet.files.get(name, b"") for name in ("inputs.json", RESULTS, QUESTIONS)]
    digest = hashlib.sha256(b"".join([version("feltwork").encode(), *sources])).hexdigest()
    cached = cache_folder().with_name("variants") / f"{digest}.json"
    with suppress(OSError, ValueError):
        stored = json.loads(cached.read_bytes())
        if stored["format"] == 1:
            return list(stored["versions"])
    text = json_text({"format": 1, "versions": [v for r in _records(sheet) for v in _asked(r)]})
    with suppress(OSError, InputError):
        write_file(cached, text)
    return list(json.loads(text)["versions"])


def _asked(record: Record) -> list[Version]:
    problems: Any = dump(record.results.problems) if record.kind == "questions" else ()
    asked = questions_of(record)
    markable = (q for q in asked if q.form == "number" or not all(a.right for a in q.answers))
    return _versions(list(map(dump, markable)), problems)


def _records(sheet: Worksheet) -> Iterator[Record]:
    # Decimals become text, in which they stay exact.
    fixture = json.loads(json.dumps(parse_json(sheet.inputs), default=str))
    # An author's words may rest on his numbers, as nine outs do on the cards, so only he varies.
    if fixture["kind"] == "paper" or (fixture["kind"] == "questions" and not fixture.get("vary")):
        return
    solving = Solving(sheet.folder, watch=_refuse_to_wait)
    record = stored_record(json.loads(sheet.files[RESULTS]))
    with located(file=f"{sheet.name}/inputs.json"):
        ranges = fixture.get("vary") or default_ranges(fixture, record)
        space = read_space(fixture | {"vary": ranges})
    wanted = _affordable(record)

    def usable() -> Iterator[Record]:
        for index in islice(shuffled(space.size, "lessons"), wanted * _TRIES_FOR_EACH):
            with suppress(InputError):
                yield build_record(space.fixture(index), solving)

    yield from islice(usable(), wanted)


def _affordable(record: Record) -> int:
    """How many variants to draw: by what each costs, and not by a clock, so that builds agree."""
    if "exact" in record.labels or record.kind in _LOOKED_UP:
        return 24
    is_solved = record.kind in ("solved-spot", "spot-comparison")
    return 4 if is_solved and len(record.results.setting.board) == len("Kd8c3s2hJd") else 1


def _refuse_to_wait(notes: Sequence[str]) -> NoReturn:
    raise InputError("needs a flop solve that the worksheet does not keep")
