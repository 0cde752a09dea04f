"""Check a solved turn or river against its certificate."""

from typing import Any

from ..audit import Audit
from ._solved import check_setting, check_study, proven, target_of

LABELS = ["bounded"]


def check(inputs: dict[str, Any], audit: Audit) -> None:
    proof = proven(audit, "certificate.json", inputs["spot"], target_of(inputs))
    audit.expect("results.target", target_of(inputs))
    check_setting(audit, inputs["spot"])
    check_study(audit, "results.solved", proof, inputs)
    audit.recomputed("each range grid, and each hand's equity, EVs and marks")
