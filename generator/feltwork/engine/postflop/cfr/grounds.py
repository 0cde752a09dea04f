"""Which of the CFR policy's rules decide each combo."""

from collections.abc import Mapping
from dataclasses import dataclass

from ....table.state import Action
from ...shares import NONE, Floats
from ..decision import Decision
from ..grounds import Method, RuleCodes, rule_if
from ..wager_range import WagerRange
from .assumptions import CfrAssumptions

# Habits have moved a combo if they change its share of an action by this much.
_MOVED = 0.05


@dataclass(frozen=True)
class CfrGrounds:
    """The CFR policy's `Grounds`."""

    decision: Decision
    assumptions: CfrAssumptions
    bent: Mapping[Action, Floats]  # R3: what the hero's habits add to each combo's shares

    method = Method(
        bet_rule="B1",
        raise_rule="B1",
        response_rule="B1",
        follows_quotas=False,
        values_by_response=False,
    )

    def rules(self, combo: int, wager: WagerRange | None) -> RuleCodes:
        decision, situation = self.decision, self.decision.situation
        mixes = all(shares[combo] < 1 for shares in decision.strategy.values())
        has_margin = situation.on_flop and decision.wagers and self.assumptions.mixing_margin
        return (
            "B1",
            *rule_if(situation.has_future_value, "B2"),
            *rule_if(situation.has_future_value and has_margin and mixes, "B4"),
        )

    def is_by_habit(self, combo: int, taken: Action, left: Action) -> bool:
        gained, lost = self.bent.get(taken, NONE)[combo], -self.bent.get(left, NONE)[combo]
        return bool(min(gained, lost) >= _MOVED)
