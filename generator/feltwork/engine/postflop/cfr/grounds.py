"""Which of the CFR policy's rules decide each combo."""

from dataclasses import dataclass

from ..decision import Decision
from ..grounds import Method, RuleCodes, rule_if
from ..wager_range import WagerRange
from .assumptions import CfrAssumptions


@dataclass(frozen=True)
class CfrGrounds:
    """The CFR policy's `Grounds`."""

    decision: Decision
    assumptions: CfrAssumptions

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
