"""The worksheets that a paper draws on: finding each, computing it, and choosing its questions."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from string import ascii_lowercase
from typing import Any, Literal

from ....formats.errors import InputError, located, quoted, suggestion
from ....formats.text import read_json
from ...folder.staging import INPUTS
from ...kind import Solving
from ...questions import Question
from ...record import Record, build_record, questions_of
from .fixture import Entry, Member, PaperFixture

PAPER = "paper"
# The fixtures that a paper names, as they were. With it, the folder stands alone.
NAMED = "worksheets.json"
Json = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Sheet:
    """part-N.json: the record of a part's worksheet, and the evidence that goes with it."""

    format: Literal[1]
    record: Record
    attachments: Mapping[str, object]

    @classmethod
    def of(cls, record: Record) -> "Sheet":
        return cls(1, record, record.attachments)

    @cached_property
    def questions(self) -> dict[str, Question]:
        return {question.name: question for question in questions_of(self.record)}

    @cached_property
    def methods(self) -> list[str]:
        from ...page.render import render_methods

        return render_methods(self.record)


@dataclass(frozen=True)
class Source:
    """A member of the fixture, computed."""

    member: Member
    address: str  # in the fixture
    inputs: Json
    solving: Solving  # where its solves are stored
    sheet: Sheet
    points: Mapping[str, int]  # of each question that is asked, by its name in the worksheet


def read_pools(fixture: PaperFixture, solving: Solving) -> list[list[Source]]:
    """The sources of each entry. A lone worksheet is a pool of one."""
    return [_pool(entry, index, solving) for index, entry in enumerate(fixture.parts)]


def _pool(entry: Entry, index: int, solving: Solving) -> list[Source]:
    pool = []
    for place, member in enumerate(entry.members):
        address = f"parts[{index}].pool[{place}]" if entry.pool else f"parts[{index}]"
        with located(address):
            pool.append(_source(member, address, solving))
    if len(set(totals := [sum(source.points.values()) for source in pool])) > 1:
        raise InputError(
            f"its worksheets are worth {', '.join(map(str, totals))} points, so papers would "
            'differ; even them out with "ask" or "points"',
            f"parts[{index}].pool",
        )
    return pool


def _source(member: Member, address: str, solving: Solving) -> Source:
    with located("worksheet"):
        if member.worksheet is None:
            raise InputError("is missing")
        home = _home(member.worksheet, solving.folder)
        own = replace(solving, folder=home, again=False)
        with located(file=home / INPUTS if home else ""):
            inputs = _inputs(member.worksheet, home, solving.folder)
            sheet = Sheet.of(build_record(inputs, own))
        if not sheet.questions:
            raise InputError("asks no question that can be marked")
    with located("ask"):
        return Source(member, address, inputs, own, sheet, _points(member, sheet))


def _shelves(paper: Path) -> tuple[Path, Path]:
    """Beside the paper; and in the course, for a paper that is kept out of its site."""
    beside = paper.resolve().parent
    return beside, beside.parent / "worksheets"


def _home(worksheet: object, paper: Path | None) -> Path | None:
    if not isinstance(worksheet, str) or not paper:
        return None
    if not re.fullmatch(r"[^./\\][^/\\]*", worksheet):
        raise InputError(f'{quoted(worksheet)} is not the name of a folder, such as "pot-odds"')
    folders = (shelf / worksheet for shelf in _shelves(paper))
    return next((folder for folder in folders if (folder / INPUTS).is_file()), None)


def _inputs(worksheet: str | Mapping[str, object], home: Path | None, paper: Path | None) -> Json:
    if home:
        written = read_json(home / INPUTS)
    else:
        written = _kept(worksheet, paper) if isinstance(worksheet, str) else worksheet
    if not isinstance(written, Mapping):
        raise InputError("must be an object, in curly brackets")
    if written.get("kind") == PAPER:
        raise InputError("a paper cannot be a part of another", "kind")
    # Decimals become text, in which they stay exact.
    inputs: Json = json.loads(json.dumps({"format": 1, **written}, default=str))
    return inputs


def _kept(name: str, paper: Path | None) -> object:
    match read_json(paper / NAMED) if paper and (paper / NAMED).is_file() else None:
        case {"fixtures": dict(fixtures)} if name in fixtures:
            return fixtures[name]
    found = (path for shelf in (_shelves(paper) if paper else ()) for path in shelf.glob("*/*"))
    known = sorted({path.parent.name for path in found if path.name == INPUTS})
    hint = f"; {suggestion(name, known)}" if known else ""
    raise InputError(f"there is no worksheet {quoted(name)} beside this one{hint}")


def _points(member: Member, sheet: Sheet) -> dict[str, int]:
    names = list(sheet.questions if member.ask is None else member.ask)
    for name in names:
        if name not in sheet.questions:
            raise InputError(f"{quoted(name)} is not asked; {suggestion(name, sheet.questions)}")
        if names.count(name) > 1:
            raise InputError(f"holds {quoted(name)} twice")
    if not 1 <= len(names) <= len(ascii_lowercase):
        raise InputError(f"must name 1 to {len(ascii_lowercase)} questions")
    given = member.ask if isinstance(member.ask, Mapping) else {}
    return {name: given.get(name) or member.points or 1 for name in names}
