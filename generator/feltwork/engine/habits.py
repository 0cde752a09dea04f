"""R3 in a weighing: a balanced strategy, as a player with a profile bends it."""

from copy import copy

import numpy as np

from .edits import rescaled
from .learning import Learner
from .profiles import Profile


def with_habits(balanced: Learner, profile: Profile, defence: float = 1.0) -> Learner:
    """Hands enter and leave an action in the order of what it earns them.

    `defence` is a further factor on the share that continues against a bet (P3).
    """
    game, player = balanced.game, copy(balanced)
    player.is_fixed, player.played = True, balanced.played.copy()
    if not profile.traits and defence == 1:
        return player
    rules, seat = game.situation.rules, player.seat
    met, won, _ = game.sorting.by_kind[seat].counts.sum(axis=1)
    is_air = won <= rules.bluff_equity * met
    defence, strategy = defence * profile.defence(rules), balanced.strategy.copy()
    reach = balanced.reach.scaled[game.node_rows(seat)] * player.kinds.shares
    for index, node in enumerate(player.side.nodes):
        rows = np.flatnonzero(player.played[:, index])
        tokens = [node.actions[row].token for row in rows.tolist()]
        shares = dict(zip(tokens, balanced.strategy[rows, index], strict=True))
        ev = dict(zip(tokens, balanced.worth[rows, index], strict=True))
        # The extra hands that a loose player keeps only call.
        factors = (defence, 1 / max(defence, 1.0)) if node.state.top_bet else (1.0, 1.0)
        ranged = rescaled(shares, ev, reach[index], factors)
        air = rescaled(ranged, ev, reach[index] * is_air, (1.0, profile.air(rules)))
        strategy[rows, index] = [np.where(is_air, air[token], ranged[token]) for token in tokens]
    # The sizes that he only thinks of would hold more air, or less, too.
    bent = np.where(is_air, profile.air(rules), 1.0)
    strategy[player.side.legal & ~player.played] *= bent / bent.max()
    player.follow(strategy)
    return player
