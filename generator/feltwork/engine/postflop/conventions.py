"""P15, P17: where custom settles the play, whatever the cards."""

from ...table.state import ZERO
from .situation import Situation


def checks_to_aggressor(situation: Situation) -> bool:
    """P15, P17: whether the hero is first to act, into the limper or the last aggressor."""
    if situation.assumptions.donk_bets or not _is_first(situation):
        return False
    if situation.limper_has_position:
        return situation.pots_behind(ZERO) <= situation.assumptions.limped_lead_spr
    return situation.initiative == situation.villain


def bets_whole_range(situation: Situation) -> bool:
    """P15: whether the hero is the limper, and the big blind has checked."""
    checked_to = not situation.state.top_bet and not _is_first(situation)
    return checked_to and situation.limper_has_position and situation.assumptions.limper_bets_all


def _is_first(situation: Situation) -> bool:
    state = situation.state
    return not state.top_bet and state.acts_after(situation.villain, situation.hero)
