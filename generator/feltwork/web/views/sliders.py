"""Where the table's sliders rest until they are moved (static/tools/table/adjust.js).

A slider takes the place of a trait, so it starts at the factor that the trait comes to.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from ...engine.advice import range_shares
from ...engine.edits import MAX_FACTOR, NO_EDIT, Edit, is_wager
from ...engine.hand import Hand
from ...engine.replay import Replay, replay_hand

_ONE = Fraction(1)


@dataclass(frozen=True)
class Sliders:
    range: float = 1.0
    aggression: float = 1.0


def plain_sliders(hand: Hand, replay: Replay) -> Sliders | None:
    """None for a player with a profile after the flop, where his traits are no plain factors."""
    if replay.actor is None or not (profile := hand.seat_profiles[replay.actor]).traits:
        return Sliders()
    return None if replay.postflop else Sliders(*profile.factors(hand.config.shared))


def measured_sliders(hand: Hand) -> Sliders:
    """How often he puts money in, and bets, over how often he would without that trait."""
    edit = replace(hand.edits.get(hand.line, NO_EDIT), paint={})

    def share(sliders: Edit, counts: Callable[[str], bool]) -> float:
        postflop = replay_hand(replace(hand, edits={**hand.edits, hand.line: sliders})).postflop
        shares = range_shares(postflop.decision) if postflop and postflop.decision else {}
        return sum(share for token, share in shares.items() if counts(token))

    def factor(own: Edit, balanced: Edit, counts: Callable[[str], bool]) -> float:
        usual = share(balanced, counts)
        return min(round(share(own, counts) / usual, 2), MAX_FACTOR) if usual else 1.0

    return Sliders(
        factor(replace(edit, range=None), replace(edit, range=_ONE), lambda t: t not in "fx"),
        factor(replace(edit, aggression=None), replace(edit, aggression=_ONE), is_wager),
    )
