"""R3 in a subgame: how a profile bends a strategy, and what holds where its habits never lead."""

from dataclasses import replace

import numpy as np

from ...edits import rescaled
from ...shares import Floats
from .solution import SubgameSolution
from .subgame import SeatStrategy, Subgame

# In pots: no habit changes the answer of a hand that a call earns so much.
_OBVIOUS_CALL = 0.5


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
        pot = float((node.state or situation.state).pot / situation.state.pot)
        is_obvious = ev["c"] - ev["f"] > _OBVIOUS_CALL * pot if "f" in played else False
        for token, child in played.items():
            bent = np.where(is_air, air[token], ranged[token])
            strategy[child] = np.where(is_obvious, shares[token], bent)
    # The sizes that he does not play would hold more air, or less, too.
    airier = np.where(is_air, profile.air(assumptions), 1.0)
    strategy[~balanced.played] *= airier / (airier.max() or 1.0)
    return replace(balanced, shares=strategy)


def where_tested(adapted: SubgameSolution, usual: SeatStrategy) -> SeatStrategy:
    """An adapted strategy, but the `usual` one where the rival's habit puts it to no test.

    That is against a wager which he never makes, and in the hands behind a size that is not played.
    """
    game, own = adapted.game, adapted.strategies[usual.seat]
    is_met = game.reach(adapted.strategies[1 - own.seat]).any(axis=1, keepdims=True)
    answers = game.chosen_by(own.seat, lambda node: not node.is_opening)
    is_untested = answers & ~is_met | ~own.played[:, None]
    return replace(own, shares=np.where(is_untested, usual.shares, own.shares))


def best_where_absent(solution: SubgameSolution, seat: int) -> SeatStrategy:
    """Where a habit never brings a combo, it takes its best action.

    So an action that it passes up is valued as if played well, and not as a prelude to a fold.
    """
    game, strategy = solution.game, solution.strategies[seat]
    played = strategy.played[:, None]
    worth = np.where(played, solution.worth(seat), -np.inf)
    is_best = (worth == game.among_actions(np.maximum, worth)).astype(np.float64)
    is_absent = game.among_actions(np.add, game.reach(strategy)) == 0
    best = is_best / game.among_actions(np.add, is_best)
    shares = np.where(game.chosen_by(seat) & played & is_absent, best, strategy.shares)
    return replace(strategy, shares=shares)
