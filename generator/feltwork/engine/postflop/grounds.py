"""Why a policy decided as it did, as facts and rule codes. `explain/` puts them into words."""

from dataclasses import dataclass
from typing import Protocol

from ...table.state import Action
from .wager_range import WagerRange

RuleCodes = tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Method:
    """What holds at every decision of a policy."""

    # The codes of the rules behind the hands that bet, the hands that raise, and the opponent's
    # expected response.
    bet_rule: str
    raise_rule: str
    response_rule: str
    follows_quotas: bool  # whether it fills a wager with bluffs by rule, even against their EV
    values_by_response: bool  # whether a river bet's EV follows from the expected response alone


class Grounds(Protocol):
    """Of one decision."""

    @property
    def method(self) -> Method: ...

    def rules(self, combo: int, wager: WagerRange | None) -> RuleCodes:
        """The policy's own rules that ran for a combo, which makes `wager` or passes it up."""

    def is_by_habit(self, combo: int, taken: Action, left: Action) -> bool:
        """R3: whether the hero's profile may have moved a combo from one action to another."""


def rule_if(condition: object, rule: str) -> RuleCodes:
    return (rule,) if condition else ()
