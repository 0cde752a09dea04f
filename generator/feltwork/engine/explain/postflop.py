"""Why a combo plays as it does after the flop: by convention, or else for its street's reason.

Each sentence is chosen by the numbers that it quotes, so that the two cannot disagree.
"""

from dataclasses import replace

from ..postflop.conventions import bets_whole_range, checks_to_aggressor
from ..postflop.decision import Decision
from .flop_and_turn import flop_or_turn_reason
from .reason import Reason, Role
from .river import river_reason


def explain(decision: Decision, combo: int) -> Reason:
    """The reason for one of the hero's combos."""
    situation = decision.situation
    if decision.painted[combo]:
        return Reason(Role.PAINTED, "you set how this hand plays", ("R4",))
    if bets_whole_range(situation):
        return Reason(Role.RANGE_BET, "the limper bets his whole range small", ("P15",))
    if checks_to_aggressor(situation):
        rival = situation.state.names[situation.villain]
        if situation.initiative is None:
            return Reason(Role.CHECK, f"every hand checks to {rival}, who limped", ("P15",))
        return Reason(Role.CHECK, f"{rival} has the initiative, so every hand checks", ("P17",))
    reason = (river_reason if situation.on_river else flop_or_turn_reason)(decision, combo)
    prizes = ["I5" if situation.on_flop else "I4"] * situation.stakes.in_prizes
    mixing = decision.grounds.mixing_rules(combo)
    rules = {*reason.rules, *prizes, *(mixing or ())}
    return replace(
        reason,
        words=reason.words + "; the choice is close, so it mixes" * (mixing is not None),
        rules=tuple(sorted(rules, key=lambda rule: ("PRIB".index(rule[0]), int(rule[1:])))),
    )
