"""Which of the rule model's rules decide each combo."""

from dataclasses import dataclass
from fractions import Fraction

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
        call_rule="P8",
        raised_rules=("P5",),
        slow_plays=False,
        bluffs_only_weak_hands=True,
        values_by_response=True,
    )

    def wager_rules(self, wager: WagerRange) -> RuleCodes:
        situation = self.decision.situation
        villain = situation.profiles[situation.villain]
        return ("P1", "P3", *wager.appraisal.response.rules, *rule_if(villain.range, "R3"))

    def flop_or_turn_rules(self, combo: int) -> RuleCodes:
        decision, situation = self.decision, self.decision.situation
        bet = Fraction(situation.state.top_bet)
        wager = max(decision.taken, key=lambda wager: wager.shares[combo], default=None)
        considers_it = bool(wager and (wager.shares[combo] or not decision.faced))
        is_ahead = situation.against_villain.equity[combo] > 0.5
        has_future = situation.has_future_value and is_ahead
        return (
            *(self.wager_rules(wager) if wager and considers_it else ("P8",)),
            *rule_if(situation.plays_on(bet), "P6"),
            *rule_if(not decision.faced and self.model.check_discount, "P9"),
            *rule_if(considers_it and self.model.advantage, "P10"),
            *rule_if(wager and wager.bluffs[combo], "P16" if decision.faced else "P11"),
            *rule_if(has_future, "P13"),
            *rule_if(has_future and self.model.is_deep(bet), "P14"),
        )

    def mixing_rules(self, combo: int) -> None:
        """A combo mixes only where a quota of bluffs or calls runs out, not for equal EVs."""

    def balances(self, loss_bb: float) -> bool:
        return False
