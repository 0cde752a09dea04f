"""Check a solved spot against its certificate, or against its stored flop."""

from collections.abc import Iterator
from typing import Any

from ..audit import Audit
from ..claims import Asked, Field
from ..flop_solves import Solves
from ._solved import (
    check_setting,
    check_study,
    hand_questions,
    is_flop,
    marks,
    onward,
    proven,
    situation,
    target_of,
)

LABELS = ["bounded"]


def check(inputs: dict[str, Any], audit: Audit) -> None:
    spot, target = inputs["spot"], target_of(inputs)
    if is_flop(spot):
        solves = Solves(audit)
        proof = solves.proven(spot, target)
        solves.finish()
    else:
        proof = proven(audit, "certificate.json", spot, target)
    audit.expect("results.target", target)
    check_setting(audit, spot)
    later = onward(audit, "certificate", spot)
    check_study(audit, "results.solved", proof, inputs["decisions"], target, later)
    audit.recomputed("each range grid, and each hand's equity, EVs and marks")


def questions(r: Field) -> Iterator[Asked]:
    return hand_questions("hand", r.solved)


def worked_key(r: Field) -> Iterator[str]:
    for index, d in enumerate(r.solved.decisions):
        yield situation(d)
        yield from marks(r.solved, index)
    oop, ip = r.solved.values
    yield f"OOP wins {oop} of the pot and IP {ip}. … {r.solved.exploitability} of the pot."
