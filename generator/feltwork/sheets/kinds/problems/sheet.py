"""A sheet of short problems in counting, of any mix of types."""

from dataclasses import dataclass, make_dataclass
from functools import reduce
from operator import or_

from ....formats.errors import InputError, located
from ...kind import Fixture, Kind
from ...parts.problem import Problems
from .types import (
    bluff,
    combos,
    defence,
    geometric,
    implied,
    ledger,
    narrowing,
    outs,
    position,
    raises,
    showdown,
)

MAX_PROBLEMS = 8
_TYPES = (
    bluff,
    combos,
    defence,
    geometric,
    implied,
    ledger,
    narrowing,
    outs,
    position,
    raises,
    showdown,
)
_SHEET = Problems({module.Worked.type: module.FORM for module in _TYPES})

# A problem is an object with one key, its type. So the type hints are the file's format here too.
Problem = make_dataclass(
    "Problem",
    [(module.Worked.type, module.Given | None, None) for module in _TYPES],
    frozen=True,
)
Worked = reduce(or_, (module.Worked for module in _TYPES))


@dataclass(frozen=True, kw_only=True)
class ProblemSet(Fixture):
    problems: tuple[Problem, ...]  # type: ignore[valid-type]

    def __post_init__(self) -> None:
        if not 1 <= len(self.problems) <= MAX_PROBLEMS:
            raise InputError(f"must hold 1 to {MAX_PROBLEMS} problems", "problems")


@dataclass(frozen=True)
class Solved:
    problems: tuple[Worked, ...]  # type: ignore[valid-type]


def compute(fixture: ProblemSet) -> Solved:
    worked = []
    for index, problem in enumerate(fixture.problems):
        given = {name: keys for name, keys in vars(problem).items() if keys}
        if len(given) != 1:
            raise InputError(
                f"must have one key of {', '.join(_SHEET.forms)}", f"problems[{index}]"
            )
        [(name, keys)] = given.items()
        with located(f"problems[{index}].{name}"):
            worked.append(keys.worked())
    return Solved(tuple(worked))


KIND = Kind(
    title="Short problems",
    summary="Short problems in counting cards and chips, each with its working and its slips.",
    topic="Counting",
    fixture=ProblemSet,
    example={
        "problems": [
            {"outs": {"outs": 8, "pot": 12, "bet": 6}},
            {"bluff": {"pot": 40, "bet": 30, "folds": "35%", "equity": "15%"}},
        ]
    },
    compute=compute,
    results=Solved,
    questions=_SHEET.questions,
    pictures=_SHEET.pictures,
    layout=_SHEET.layout,
    tables={"problems.csv": "results.problems"},
)
