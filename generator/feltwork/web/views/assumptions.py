"""The numbers of the engine, with their help (static/tools/table/assumptions.js).

Each assumption brings its own help, so a new number needs no entry here.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...engine.config import PRESETS, AssumptionEntry
from ..link.assumptions import assumption_text

# Those that a player may want to change. The others are folded away.
_COMMON = {"bet_sizes", "defence", "future_value", "donk_bets"}
_ONLY = {
    "cfr": " Only the default preset's policy uses this.",
    "rules": " This is a number of the rule model, which the classic preset plays by.",
}
_SPELLINGS = {"spr": "SPR", "c bet": "c-bet", "all in": "all-in", "three bet": "3-bet", "ev": "EV"}


@dataclass(frozen=True, kw_only=True)
class AssumptionView:
    name: str  # in a link
    label: str
    rules: str  # the codes of those that it serves
    help: str
    common: bool
    presets: Mapping[str, str]  # its value in each


@dataclass(frozen=True)
class AssumptionsView:
    presets: Sequence[str]
    assumptions: Sequence[AssumptionView]


def assumption_view(entry: AssumptionEntry, policy: str) -> AssumptionView:
    label = entry.name.replace("_", " ")
    for plain, spelled in _SPELLINGS.items():
        label = re.sub(rf"\b{plain}\b", spelled, label)
    return AssumptionView(
        name=entry.key,
        label=label[0].upper() + label[1:],
        rules=entry.about.rules,
        help=entry.about.help + _ONLY.get(policy, ""),
        common=entry.key in _COMMON,
        presets={name: assumption_text(each.value(entry.key)) for name, each in PRESETS.items()},
    )
