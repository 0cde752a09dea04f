"""R3 in a weighing: a balanced strategy, as a player with a profile bends it."""

from dataclasses import replace

import numpy as np

from .edits import rescaled
from .profiles import Profile
from .street_game import Play, StreetGame


def with_habits(game: StreetGame, balanced: Play, profile: Profile) -> Play:
    """Hands enter and leave an action in the order of what it earns them.

    A player with no habits gets the same play back.
    """
    rules, meeting = game.situation.rules, game.sorting.by_kind[balanced.seat]
    if not profile.traits and rules.defence == 1:
        return balanced
    met, won, _ = meeting.counts.sum(axis=1)
    is_air = won <= rules.bluff_equity * met
    defence, strategy = rules.defence * profile.defence(rules), balanced.shares.copy()
    reach = game.reach(balanced) * meeting.weights
    for index, point in game.decisions(balanced.seat):
        onward = zip(point.actions, point.children, strict=True)
        played = {action.token: child for action, child in onward if balanced.played[child]}
        shares = {token: balanced.shares[child] for token, child in played.items()}
        ev = {token: balanced.worth[child] for token, child in played.items()}
        # The extra hands that a loose player keeps only call.
        factors = (defence, 1 / max(defence, 1.0)) if "f" in played else (1.0, 1.0)
        ranged = rescaled(shares, ev, reach[index], factors)
        air = rescaled(ranged, ev, reach[index] * is_air, (1.0, profile.air(rules)))
        for token, child in played.items():
            strategy[child] = np.where(is_air, air[token], ranged[token])
    # The sizes that he only thinks of would hold more air, or less, too.
    bent = np.where(is_air, profile.air(rules), 1.0)
    strategy[~balanced.played] *= bent / (bent.max() or 1.0)
    return replace(balanced, shares=strategy)
