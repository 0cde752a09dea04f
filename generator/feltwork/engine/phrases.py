"""A reason, and the phrases that the reasons of every street share."""

from dataclasses import dataclass
from enum import Enum

from ..table.state import Action
from .decisions import Decision
from .plans import Plan
from .shares import TINY
from .wording import compared, percent

# Equities: below the first a hand has no showdown value, and above the last it is strong.
AIR, WEAK, STRONG = 0.1, 0.25, 0.75
# In pots: two actions whose EVs are nearer than this are a close choice.
_CLOSE = 0.02


class Role(Enum):
    """What a combo is for."""

    VALUE = "Value bet"
    VALUE_RAISE = "Value raise"
    THIN_VALUE = "Thin value"
    RANGE_BET = "Range bet"
    PROTECTION = "Protection"
    SLOW_PLAY = "Slow play"
    SEMI_BLUFF = "Semi-bluff"
    BLUFF = "Bluff"
    BLUFF_RAISE = "Bluff raise"
    CALL = "Call"
    DRAW = "Call to draw"
    BLUFF_CATCH = "Bluff-catch"
    CHECK = "Check"
    GIVE_UP = "Give up"
    FOLD = "Fold"
    PAINTED = "Your choice"


@dataclass(frozen=True)
class Reason:
    role: Role
    words: str
    rules: tuple[str, ...]
    share: float = 1.0  # how often the combo takes that role

    def __str__(self) -> str:
        often = ""
        if self.share < 1:
            often = f" {percent(min(max(self.share, 0.01), 0.99))} of the time"
        return f"{self.role.value}{often}: {self.words} ({', '.join(self.rules)})."


def betting_rules(decision: Decision, plan: Plan) -> tuple[str, ...]:
    """Those behind the answer that a bet or raise expects."""
    situation = decision.situation
    if decision.place:
        return ("P1", "B1", *rule_if(any(p.traits for p in situation.profiles), "R3"))
    return (
        "P1",
        "P3",
        *rule_if(plan.appraisal.answer.has_a_floor, "P4"),
        *rule_if(situation.profiles[situation.villain].range, "R3"),
    )


def rule_if(condition: object, rule: str) -> tuple[str, ...]:
    return (rule,) if condition else ()


def mixes(decision: Decision, combo: int) -> bool:
    """Whether a weighed hand takes several actions which earn about the same."""
    evs = [
        decision.ev[action][combo] for action, shares in decision.strategy.items() if shares[combo]
    ]
    situation = decision.situation
    close = _CLOSE + situation.rules.doubt * situation.has_doubt
    return bool(decision.place and len(evs) > 1 and max(evs) - min(evs) <= close * situation.pot_bb)


def main_action(decision: Decision, combo: int) -> Action:
    """The one that a combo takes most, and of equals the boldest."""
    return max(reversed([*decision.strategy]), key=lambda action: decision.strategy[action][combo])


def earns(decision: Decision, plan: Plan, combo: int) -> str:
    calling = decision.passive_ev[combo] > 0
    instead = "a check" if not decision.faced else "a call" if calling else "a fold"
    return compared(plan.appraisal.gain[combo], instead)


def when_called(plan: Plan, combo: int, short: bool = False) -> str:
    if plan.appraisal.folds[combo] > 1 - 1000 * TINY:
        return "would never be called"
    equity = percent(plan.appraisal.called_equity[combo])
    return f"{equity} when called" if short else f"has {equity} equity when called"


def showdown_value(decision: Decision, combo: int) -> str:
    equity = decision.situation.against_villain.equity[combo]
    if round(equity, 2) == 0:
        return "no showdown value"
    return f"{'only ' if equity < WEAK else ''}{percent(equity)} equity at showdown"


def for_balance(calls: bool) -> str:
    """Why a hand calls or folds against its own EV."""
    if calls:
        return "; enough of these must call, or any bluff would profit"
    return "; if all of these called, he would stop bluffing and value bet them"


def fold_odds(plan: Plan, combo: int) -> str:
    folds, break_even = plan.appraisal.folds[combo], plan.appraisal.break_even[combo]
    # A check has a worth of its own, so this is not the bet's risk over the pot after it.
    even = "breaks even" + " with a check" * (not plan.appraisal.terms.situation.state.top_bet)
    if percent(folds) == percent(break_even):
        return f"he folds {percent(folds)}, which about {even}"
    if not 0 < break_even < 1:
        return f"he folds {percent(folds)}"
    return f"he folds {percent(folds)} where {percent(break_even)} {even}"
