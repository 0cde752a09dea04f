"""The phrases that the reasons of the flop, the turn and the river share."""

from ...table.state import Action
from ..postflop.decision import Decision
from ..postflop.wager_range import WagerRange
from ..shares import TINY
from .numbers import compared, percent

# Equities: below the first a hand has no showdown value, and above the last it is strong.
AIR, WEAK, STRONG = 0.1, 0.25, 0.75


def main_action(decision: Decision, combo: int) -> Action:
    """The one that a combo takes most, and of equals the boldest."""
    return max(reversed([*decision.strategy]), key=lambda action: decision.strategy[action][combo])


def earns(decision: Decision, wager: WagerRange, combo: int) -> str:
    calling = decision.passive_ev[combo] > 0
    instead = "a check" if not decision.faced else "a call" if calling else "a fold"
    return compared(wager.appraisal.gain[combo], instead)


def when_called(wager: WagerRange, combo: int, short: bool = False) -> str:
    if wager.appraisal.folds[combo] > 1 - 1000 * TINY:
        return "would never be called"
    equity = percent(wager.appraisal.called_equity[combo])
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


def fold_odds(wager: WagerRange, combo: int) -> str:
    folds, break_even = wager.appraisal.folds[combo], wager.appraisal.break_even[combo]
    # A check has a worth of its own, so this is not the bet's risk over the pot after it.
    even = "breaks even" + " with a check" * (not wager.appraisal.terms.situation.state.top_bet)
    if percent(folds) == percent(break_even):
        return f"he folds {percent(folds)}, which about {even}"
    if not 0 < break_even < 1:
        return f"he folds {percent(folds)}"
    return f"he folds {percent(folds)} where {percent(break_even)} {even}"
