"""Which of the rule model's rules decide each combo."""

from dataclasses import dataclass
from fractions import Fraction

from ....table.state import Action
from ..decision import Decision
from ..grounds import Method, RuleCodes, rule_if
from ..wager_range import WagerRange
from .model import RuleModel


@dataclass(frozen=True)
class RuleGrounds:
    """The rule model's `Grounds`."""

    decision: Decision
    model: RuleModel

    method = Method(
        bet_rule="P11",
        raise_rule="P16",
        response_rule="P3",
        follows_quotas=True,
        values_by_response=True,
    )

    def rules(self, combo: int, wager: WagerRange | None) -> RuleCodes:
        decision, situation = self.decision, self.decision.situation
        bet = Fraction(situation.state.top_bet)
        has_future = situation.has_future_value and situation.against_villain.equity[combo] > 0.5
        return (
            *(self._wager_rules(combo, wager) if wager else ()),
            *rule_if(decision.faced, "P8"),
            *rule_if(situation.plays_on(bet), "P6"),
            *rule_if(situation.hero_draws[combo], "P7"),
            *rule_if(not decision.faced and self.model.check_discount, "P9"),
            *rule_if(has_future, "P13"),
            *rule_if(has_future and self.model.is_deep(bet), "P14"),
        )

    def is_by_habit(self, combo: int, taken: Action, left: Action) -> bool:
        """The rule model keeps no balanced strategy to compare with."""
        return True

    def _wager_rules(self, combo: int, wager: WagerRange) -> RuleCodes:
        appraisal, is_raise = wager.appraisal, bool(self.decision.faced)
        is_by_quota = appraisal.can_bluff[combo] or wager.thin_value[combo]
        return (
            "P3",
            *appraisal.response.rules,
            *rule_if(appraisal.raises[combo], "P5"),
            *rule_if(self.model.advantage, "P10"),
            *rule_if(is_by_quota and not is_raise, "P11"),
            *rule_if(is_raise and wager.shares[combo], "P16"),
        )
