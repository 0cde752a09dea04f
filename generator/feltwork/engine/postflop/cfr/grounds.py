"""Which of the CFR policy's rules decide each combo."""

from dataclasses import dataclass

from ..decision import Decision
from ..grounds import Method, RuleCodes, rule_if
from ..wager_range import WagerRange
from .assumptions import CfrAssumptions

# In pots: two actions whose EVs are nearer than this are a close choice.
_CLOSE = 0.02


@dataclass(frozen=True)
class CfrGrounds:
    """The CFR policy's `Grounds`."""

    decision: Decision
    assumptions: CfrAssumptions

    method = Method(
        bet_rule="B1",
        raise_rule="B1",
        response_rule="B1",
        call_rule="B1",
        raised_rules=(),
        slow_plays=True,
        bluffs_only_weak_hands=False,
        values_by_response=False,
    )

    def wager_rules(self, wager: WagerRange) -> RuleCodes:
        profiles = self.decision.situation.profiles
        return ("P1", "B1", *rule_if(any(profile.traits for profile in profiles), "R3"))

    def flop_or_turn_rules(self, combo: int) -> RuleCodes:
        return ("B1", *rule_if(self.decision.situation.has_future_value, "B2"))

    def mixing_rules(self, combo: int) -> RuleCodes | None:
        decision, situation = self.decision, self.decision.situation
        evs = [
            decision.ev[action][combo]
            for action, shares in decision.strategy.items()
            if shares[combo]
        ]
        margin = self.assumptions.mixing_margin * situation.has_future_value
        is_close = len(evs) > 1 and max(evs) - min(evs) <= (_CLOSE + margin) * situation.pot_bb
        return rule_if(margin, "B4") if is_close else None

    def balances(self, loss_bb: float) -> bool:
        """A smaller loss is B4's mixing."""
        return loss_bb > self.assumptions.mixing_margin * self.decision.situation.pot_bb
