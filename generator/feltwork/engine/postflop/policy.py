"""The interface of whatever chooses bets, calls and folds after the flop.

`cfr/policy.py` and `rules/policy.py` implement it, and `engine/config.py` picks one of the two.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from ...table.state import Action
from .appraisal import Appraisal
from .grounds import Grounds
from .situation import Situation
from .wager_range import WagerRange

if TYPE_CHECKING:
    from .decision import Decision


class Policy(Protocol):
    """A way to play, with whatever it has worked out on the line so far. It never changes."""

    def decide(self, situation: Situation, faced: WagerRange | None) -> Decision:
        """The hero's strategy. `faced` is the bet or raise before him, if there is one."""

    def after(self, action: Action) -> Policy:
        """The policy for the next decision, once this one has ended in `action`."""

    def afresh(self) -> Policy:
        """Without what it has worked out, for ranges that are no longer those it expected."""

    def appraise(self, situation: Situation, action: Action) -> Appraisal:
        """R4: a size that is not on offer, and that the user has painted."""

    def read_unexpected(self, decision: Decision, action: Action) -> tuple[WagerRange, Policy]:
        """B3: the hands that would take a size which none does, and the policy that knows so."""

    def grounds(self, decision: Decision) -> Grounds:
        """What one of its own decisions rests on."""
