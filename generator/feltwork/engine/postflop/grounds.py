"""Why a policy decided as it did, as facts and rule codes. `explain/` puts them into words."""

from dataclasses import dataclass
from typing import Protocol

from .wager_range import WagerRange

RuleCodes = tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Method:
    """What holds at every decision of a policy."""

    # The codes of the rules behind the hands that bet, the hands that raise, the opponent's
    # expected response, and the range that a call is up against.
    bet_rule: str
    raise_rule: str
    response_rule: str
    call_rule: str
    raised_rules: RuleCodes  # further ones, for how often a bet is raised
    slow_plays: bool  # whether it checks strong hands to protect its checking range
    bluffs_only_weak_hands: bool  # even where a medium hand's bluff would pay
    values_by_response: bool  # whether a river bet's EV follows from the expected response alone


class Grounds(Protocol):
    """Of one decision."""

    @property
    def method(self) -> Method: ...

    def wager_rules(self, wager: WagerRange) -> RuleCodes:
        """Those behind the EV of a bet or raise."""

    def flop_or_turn_rules(self, combo: int) -> RuleCodes:
        """The policy's own rules that decide a combo before the river."""

    def mixing_rules(self, combo: int) -> RuleCodes | None:
        """Any that make a combo mix actions of about equal EV. None if it does not mix so."""

    def balances(self, loss_bb: float) -> bool:
        """Whether a flop or turn call or fold that gives up so much is there for balance."""


def rule_if(condition: object, rule: str) -> RuleCodes:
    return (rule,) if condition else ()
