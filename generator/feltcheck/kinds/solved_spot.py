"""Check a solved turn or river against its certificate."""

from collections.abc import Iterator
from typing import Any

from ..audit import Audit
from ..claims import Asked, Field
from ._solved import check_setting, check_study, hand_questions, marks, proven, situation, target_of

LABELS = ["bounded"]


def check(inputs: dict[str, Any], audit: Audit) -> None:
    proof = proven(audit, "certificate.json", inputs["spot"], target_of(inputs))
    audit.expect("results.target", target_of(inputs))
    check_setting(audit, inputs["spot"])
    check_study(audit, "results.solved", proof, inputs)
    audit.recomputed("each range grid, and each hand's equity, EVs and marks")


def questions(r: Field) -> Iterator[Asked]:
    return hand_questions("hand", r.solved)


def worked_key(r: Field) -> Iterator[str]:
    for index, d in enumerate(r.solved.decisions):
        yield situation(d)
        yield from marks(r.solved, index)
    oop, ip = r.solved.values
    yield f"OOP wins {oop} of the pot and IP {ip}. … {r.solved.exploitability} of the pot."
