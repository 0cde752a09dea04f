"""The results of a paper: its parts and their points. Each part's record is a file of its own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from string import ascii_lowercase
from typing import Annotated, get_args

from ....formats.records import Parsed
from ...kind import Label, WithAttachments
from ...prompts import as_asked
from ...questions import Question
from .fixture import PaperFixture
from .sources import Sheet, Source


@dataclass(frozen=True)
class Part:
    number: int
    problem: int  # which entry of the fixture it came from: a pool may give several parts
    title: str | None
    points: int
    # results.json holds only its kind.
    worksheet: Annotated[Sheet, Parsed(lambda same: same, lambda s: s.record.kind, object)]

    @property
    def name(self) -> str:
        """Of its file, and the first step in the key of each of its values."""
        return f"part-{self.number}"

    @property
    def methods(self) -> list[str]:
        return [_cited(box, self.name) for box in self.worksheet.methods]

    def question(self, item: "Item") -> Question:
        return replace(_question(self.worksheet, item.asks, self.name), name=item.name)


# In a class set many students meet the same version of a part.
@lru_cache(maxsize=2048)
def _question(sheet: Sheet, name: str, part: str) -> Question:
    def key(own: str | None) -> str | None:
        return own and f"{part}.{own}"

    asked = sheet.questions[name]
    answers = (
        replace(a, label=_cited(a.label, part), key=key(a.key), feedback=_cited(a.feedback, part))
        for a in asked.answers
    )
    return replace(
        asked,
        prompt=_cited(asked.prompt, part),
        tolerance_key=key(asked.tolerance_key),
        answers=tuple(answers),
        working=_cited(asked.working, part),
    )


def _cited(markup: str, part: str) -> str:
    """A worksheet's HTML, with its tags pointing into the part's file."""
    return re.sub(r'<[^<>]*? data-(?:key|cards|grid|width)="', rf"\g<0>{part}.", markup)


@dataclass(frozen=True)
class Item:
    """A question as the paper asks it."""

    name: str  # such as 2b
    part: int
    asks: str  # its name in its worksheet
    points: int
    within: Fraction | None  # a number's tolerance; a share's is in percentage points


@dataclass(frozen=True)
class Paper:
    title: str | None
    instructions: str | None
    methods: bool
    lines: int
    points: int
    parts: tuple[Part, ...]
    questions: tuple[Item, ...]


def assemble(fixture: PaperFixture, drawn: Sequence[Sequence[Source]]) -> WithAttachments:
    """The paper that asks these sources of each entry."""
    parts: list[Part] = []
    items: list[Item] = []
    for problem, sources in enumerate(drawn, start=1):
        for source in sources:
            number, sheet = len(parts) + 1, source.sheet
            # A worksheet's title may name its method.
            title = source.member.title or (sheet.record.title if fixture.methods else None)
            parts.append(Part(number, problem, title, sum(source.points.values()), sheet))
            items += [
                Item(f"{number}{letter}", number, name, points, _within(sheet.questions[name]))
                for letter, (name, points) in zip(
                    ascii_lowercase, source.points.items(), strict=False
                )
            ]
    total = sum(part.points for part in parts)
    used = {label for part in parts for label in part.worksheet.record.labels}
    head = fixture.title, fixture.instructions, fixture.methods, fixture.lines
    return WithAttachments(
        Paper(*head, total, tuple(parts), tuple(items)),
        {f"{part.name}.json": part.worksheet for part in parts},
        tuple(label for label in get_args(Label) if label in used),
    )


def _within(question: Question) -> Fraction | None:
    return as_asked(question.tolerance, question) if question.form == "number" else None
