"""R3 in a subgame: a balanced strategy, as a player with a profile bends it."""

from dataclasses import replace

import numpy as np

from ...edits import rescaled
from ...shares import Floats
from .subgame import SeatStrategy, Subgame


def has_habits(game: Subgame, seat: int) -> bool:
    return bool(game.situation.profiles[seat].traits) or game.situation.assumptions.defence != 1


def with_habits(game: Subgame, balanced: SeatStrategy, worth: Floats) -> SeatStrategy:
    """Hands enter and leave an action in the order of its `worth` to them, which is by node."""
    situation, seat, slots = game.situation, balanced.seat, game.slots[balanced.seat]
    assumptions, profile = situation.assumptions, situation.profiles[seat]
    opposition = situation.against_villain if seat == situation.hero else situation.against_hero
    is_air = opposition.equity[slots.combos[slots.leaders]] <= assumptions.bluff_equity
    defence, strategy = assumptions.defence * profile.defence(assumptions), balanced.shares.copy()
    reach = game.reach(balanced) * slots.sizes
    for index, node in game.decisions(seat):
        onward = zip(node.actions, node.children, strict=True)
        played = {action.token: child for action, child in onward if balanced.played[child]}
        shares = {token: balanced.shares[child] for token, child in played.items()}
        ev = {token: worth[child] for token, child in played.items()}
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
