"""Why a combo takes an action after the flop that costs it more than the margin."""

from ..edits import is_wager
from ..margins import loss
from ..postflop.decision import Decision
from ..postflop.wager_range import WagerRange
from .clauses import Clause
from .verdict import Draft, habit_behind

_HABITS = {
    "loose": "going on with too many hands",
    "tight": "folding too much",
    "passive": "bluffing too seldom",
    "aggressive": "bluffing too much",
}
_OTHER_ANSWER = {"f": "c", "c": "f"}


class Slips:
    """Those of one decision."""

    def __init__(self, decision: Decision) -> None:
        situation = decision.situation
        self._decision, self._played = decision, {action.token for action in decision.played}
        self._actions = {action.token: action for action in decision.ev}
        self._hero, self._villain = (
            situation.profiles[seat] for seat in (situation.hero, situation.villain)
        )

    def explained(self, combo: int, draft: Draft) -> Draft:
        """The draft, or a truer one, with the cause of any slip."""
        if not draft.slip:
            return draft
        (taken, better), row = draft.slip, draft.row
        other = _OTHER_ANSWER.get(draft.action)
        # A habit costs what the hand would earn without it, and not the raise that it misses too.
        misses_raise = taken == draft.action and is_wager(better)
        is_dear = misses_raise and other and loss(row.ev, other, taken) > row.margin
        if other and is_dear and (trait := self._habit(combo, taken, other)):
            draft = Draft(row, taken, other, Clause.WORSE)
            draft.blame_habit([trait], Clause.HABIT, _HABITS[trait])
            draft.terms["best"] = "all-in" if better == "a" else "a raise"
            draft.say(*[Clause.BETTER_STILL] * (loss(row.ev, better, other) > row.margin))
        else:
            self._excuse(combo, draft, taken, better)
        return draft

    def _habit(self, combo: int, taken: str, left: str) -> str:
        """The trait, if any, that has moved a combo from one action to another."""
        actions, grounds = self._actions, self._decision.grounds
        is_moved = grounds.is_by_habit(combo, actions[taken], actions[left])
        return habit_behind(self._hero, taken, left) if is_moved else ""

    def _excuse(self, combo: int, draft: Draft, taken: str, better: str) -> None:
        decision, hero, villain = self._decision, self._hero, self._villain
        made, missed = (decision.wagers.get(self._actions[token]) for token in (taken, better))
        in_question = made or missed
        is_bluff = bool(in_question and in_question.appraisal.can_bluff[combo])
        trait, by_quota = self._habit(combo, taken, better), decision.grounds.method.follows_quotas
        if by_quota and missed and not made and is_bluff and villain.range == "loose":
            draft.excuse(Clause.NO_BLUFFING_HIM)
        elif trait and (trait == hero.range or is_bluff):
            draft.blame_habit([trait], Clause.HABIT, _HABITS[trait])
        elif better not in self._played:
            draft.excuse(Clause.UNPLAYED)
        elif by_quota:
            draft.excuse(_quota(combo, made, missed))
        elif made and not missed and made.appraisal.is_strong[combo] and "passive" in hero.traits:
            draft.blame_habit(hero.traits, Clause.TOO_HONEST)
        elif hero.traits:
            habits = " and the habit of ".join(_HABITS[trait] for trait in hero.traits)
            draft.blame_habit(hero.traits, Clause.PREDICTABLE, habits)
        else:
            draft.excuse(Clause.HELD_BACK if villain.traits and missed else Clause.APPROXIMATE)


def _quota(combo: int, made: WagerRange | None, missed: WagerRange | None) -> Clause:
    """P11, P16: the rule model fills each wager with bluffs in proportion to its value hands."""
    if made and made.bluffs[combo] and not missed:
        return Clause.FOR_BALANCE
    if made and made.thin_value[combo]:
        return Clause.CARRIES_BLUFFS
    if missed and not made and not missed.appraisal.is_strong[combo]:
        return (
            Clause.ENOUGH_BLUFFS if missed.appraisal.can_bluff[combo] else Clause.NO_MEDIUM_BLUFFS
        )
    return Clause.BY_RULE
