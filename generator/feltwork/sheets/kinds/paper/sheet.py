"""One handout from the questions of several worksheets, of any kinds, with points."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from ...kind import Kind, Solving, WithAttachments, slow
from ...page.tags import Ref, value_of
from ...questions import Question
from .fixture import PaperFixture
from .layout import layout
from .record import Paper, assemble
from .sources import NAMED, read_pools

if TYPE_CHECKING:
    from ...page.pictures.canvas import Picture


def compute(fixture: PaperFixture, solving: Solving) -> WithAttachments:
    """By itself a paper asks the first of each pool. A class set deals the others."""
    pools = read_pools(fixture, solving)
    paper = assemble(fixture, [p[: e.draw] for e, p in zip(fixture.parts, pools, strict=True)])
    named = {
        source.member.worksheet: source.inputs
        for pool in pools
        for source in pool
        if isinstance(source.member.worksheet, str)
    }
    copies = {NAMED: {"format": 1, "fixtures": named}} if named else {}
    return replace(paper, attachments={**paper.attachments, **copies})


def questions(r: Ref) -> Iterator[Question]:
    paper: Paper = value_of(r)
    return (paper.parts[item.part - 1].question(item) for item in paper.questions)


def pictures(r: Ref) -> "dict[str, Picture]":
    from ...page.pictures.bars import Bar, Part, bar_chart
    from ...page.pictures.canvas import CALL, FOLD

    def bar(part: Ref) -> Bar:
        items = [item for item in r.questions if item.part == part.number]
        fills = [FOLD if value_of(item.within) is None else CALL for item in items]
        pieces = [Part(q.points, fill, q.name) for q, fill in zip(items, fills, strict=True)]
        return Bar(("Part ", part.number), pieces, result=part.points)

    description = "Each part of the paper, cut into its questions by their points."
    legend = {CALL: "A number to work out", FOLD: "A choice"}
    bars = list(map(bar, r.parts))
    return {"cover.svg": bar_chart("Where the points are", description, bars, legend, "Points")}


def _problem(name: str, **keys: object) -> dict[str, object]:
    return {"kind": "problems", "problems": [{name: keys}]}


KIND = Kind(
    title="Exam paper",
    summary="Questions from several worksheets on one handout, with points and a marking key.",
    topic="Review",
    fixture=PaperFixture,
    example={
        "instructions": "You may use a calculator.",
        "methods": False,
        "parts": [
            {
                "worksheet": {"kind": "pot-odds", "pot": 30, "bets": ["80%"], "equity": "27%"},
                "ask": {"call-or-fold": 1, "minimum-defence": 2},
            },
            {
                "pool": [
                    {"worksheet": _problem("outs", outs=8, pot=12, bet=6), "ask": ["a-turn"]},
                    {"worksheet": _problem("bluff", pot=40, bet=30, folds="35%"), "ask": ["a-ev"]},
                ],
                "points": 2,
            },
        ],
    },
    compute=slow(compute),
    results=Paper,
    questions=questions,
    pictures=pictures,
    layout=layout,
    tables={"points.csv": "results.questions"},
    standalone=False,
)
