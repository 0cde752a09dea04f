"""P15, P17: where custom settles the play, whatever the cards."""

from .situation import Situation


def checks_to_aggressor(situation: Situation) -> bool:
    """P15, P17: whether the hero is first to act, into the limper or the last aggressor."""
    waits = situation.initiative == situation.villain or situation.limper_has_position
    return waits and _is_first(situation) and not situation.rules.donk_bets


def bets_whole_range(situation: Situation) -> bool:
    """P15: whether the hero is the limper, and the big blind has checked."""
    checked_to = not situation.state.top_bet and not _is_first(situation)
    return checked_to and situation.limper_has_position and situation.rules.limper_bets_all


def _is_first(situation: Situation) -> bool:
    state = situation.state
    return not state.top_bet and state.acts_after(situation.villain, situation.hero)
