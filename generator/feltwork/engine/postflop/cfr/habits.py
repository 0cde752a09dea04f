"""R3 in a subgame: a balanced strategy, as a player with a profile bends it."""

from dataclasses import replace

import numpy as np

from ...edits import rescaled
from ...profiles import Profile
from .subgame import SeatStrategy, Subgame


def with_habits(game: Subgame, balanced: SeatStrategy, profile: Profile) -> SeatStrategy:
    """Hands enter and leave an action in the order of what it earns them.

    A player with no habits gets the same strategy back.
    """
    assumptions, table = game.situation.assumptions, game.abstraction.by_bucket[balanced.seat]
    if not profile.traits and assumptions.defence == 1:
        return balanced
    met, won, _ = table.counts.sum(axis=1)
    is_air = won <= assumptions.bluff_equity * met
    defence, strategy = assumptions.defence * profile.defence(assumptions), balanced.shares.copy()
    reach = game.reach(balanced) * table.weights
    for index, node in game.decisions(balanced.seat):
        onward = zip(node.actions, node.children, strict=True)
        played = {action.token: child for action, child in onward if balanced.played[child]}
        shares = {token: balanced.shares[child] for token, child in played.items()}
        ev = {token: balanced.worth[child] for token, child in played.items()}
        # The extra hands that a loose player keeps only call.
        factors = (defence, 1 / max(defence, 1.0)) if "f" in played else (1.0, 1.0)
        ranged = rescaled(shares, ev, reach[index], factors)
        air = rescaled(ranged, ev, reach[index] * is_air, (1.0, profile.air(assumptions)))
        for token, child in played.items():
            strategy[child] = np.where(is_air, air[token], ranged[token])
    # The sizes that he does not play would hold more air, or less, too.
    bent = np.where(is_air, profile.air(assumptions), 1.0)
    strategy[~balanced.played] *= bent / (bent.max() or 1.0)
    return replace(balanced, shares=strategy)
