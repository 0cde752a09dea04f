"""A spot solved, with a few hands to play at a few of its decisions."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from ....formats.errors import InputError
from ...kind import Kind, Solving, WithAttachments, slow
from ...page.pictures.canvas import Picture
from ...page.pictures.decisions import decision_cover
from ...page.tags import Ref
from ...parts.evidence import Evidence
from ...parts.setting import Setting, setting
from ...parts.solved import Study, StudyFixture, onward, study
from ...parts.solved_questions import hand_questions
from ...questions import Question


@dataclass(frozen=True, kw_only=True)
class SolvedSpot(StudyFixture):
    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("tournament", "locks", "rake"):
            if getattr(self.spot, name):
                cause = 'belongs on a sheet of the kind "spot-comparison", which shows its effect'
                raise InputError(cause, f"spot.{name}")


@dataclass(frozen=True)
class Solved:
    setting: Setting
    target: Fraction
    solved: Study


def compute(fixture: SolvedSpot, solving: Solving) -> WithAttachments:
    evidence, target = Evidence(solving), fixture.aim
    (solution,) = evidence.solved({"certificate": fixture.spot}, target)
    solved = study(solution, fixture.decisions, target, onward(evidence, "certificate"))
    return WithAttachments(Solved(setting(fixture.spot), target, solved), evidence.attachments)


def questions(r: Ref) -> Iterator[Question]:
    return hand_questions("hand", r.setting, r.solved)


def pictures(r: Ref) -> dict[str, Picture]:
    return {
        f"decision-{letter}.svg": decision_cover("The solver's strategy", decision)
        for letter, decision in zip("abc", r.solved.decisions, strict=False)
    }


KIND = Kind(
    title="A solved spot",
    summary="Play a few hands of a solved spot, then see what each choice earns and how "
    "the whole range plays.",
    topic="Strategy",
    fixture=SolvedSpot,
    example={
        "spot": {
            "board": "Ks9d7h4c2s",
            "pot": 20,
            "stack": 40,
            "ranges": {"oop": "KJs-KTs,A9s,T9s,88", "ip": "AA,AKs,99,QJs,JTs,65s"},
            "sizes": {"river": {"ip": {"bet": ["75%"]}}},
        },
        "decisions": [{"line": "x", "hands": ["AhKh", "6h5h"]}],
    },
    compute=slow(compute),
    results=Solved,
    questions=questions,
    pictures=pictures,
    tables={"answers.csv": "results.solved.answers"},
    cover="decision-a.svg",
    labels=("bounded",),
    standalone=False,
)
