"""P12, P15, P17: what each seat plays where he may open the betting: a check, and one size."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ...shares import Floats
from ..conventions import bets_whole_range, checks_to_aggressor
from .regret_matching import FREE, Menu, Plan, RegretMatcher, paired
from .subgame import SeatStrategy, Subgame

# In pots: a size must do this much better in its trial to replace another.
_CLEARLY = 0.0002
# B3: often enough for the other to learn his responses, and too seldom to sway the rest.
_FREEDOM = 0.01


def menu_for(matcher: RegretMatcher, free: Sequence[SeatStrategy], seat: int, rival: Plan) -> Menu:
    """`free` holds strategies with every size, and trials are played against `rival`."""
    game = matcher.game
    if (index := game.opening(seat)) is None:
        return FREE
    node = game.tree[index]
    check, *bets = node.children
    there = game.situation.with_state(node.state or game.situation.state)
    if checks_to_aggressor(there) or not bets:
        return Menu(index, (check,), _FREEDOM)
    if bets_whole_range(there):
        return Menu(index, (bets[0],), _FREEDOM)

    @cache
    def trial(size: int) -> float:
        plans = paired(seat, Menu(index, (check, bets[size])), rival)
        strategies = matcher.run(plans, game.iterations[0])
        return float(np.sum(matcher.values(strategies, seat)[0] * game.slots[seat].shares))

    size = _usual_size(game, free[seat], index)
    if not game.situation.on_flop:
        # From the usual size, up while that earns more, and then down.
        for step in (1, -1):
            while 0 <= size + step < len(bets) and trial(size) + _CLEARLY < trial(size + step):
                size += step
    return Menu(index, (check, bets[size]), _FREEDOM)


def _usual_size(game: Subgame, free: SeatStrategy, index: int) -> int:
    """The median of the sizes that he bets; on the flop, the nearest to their harmonic mean.

    That leans to the small bets which suit a wide range.
    """
    node = game.tree[index]
    taken: Floats = np.sum(free.shares[node.children[1:]] * game.slots[free.seat].shares, axis=1)
    if game.situation.on_flop:
        amounts = np.array([float(action.to) for action in node.actions[1:]])
        usual = np.sum(taken) / np.sum(taken / amounts)
        return int(np.argmin(np.maximum(amounts / usual, usual / amounts)))
    up_to = np.cumsum(taken)
    return int(np.searchsorted(up_to, up_to[-1] / 2))
