"""B1: the runs that solve the rest of a street: for balance, and then against any habits."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ....table.setup import IP, OOP
from ....table.state import Action
from ..situation import Situation
from .assumptions import CfrAssumptions
from .betting_tree import betting_tree
from .habits import best_where_absent, has_habits, where_tested, with_habits
from .regret_matching import FREE, Menu, Plan, RegretMatcher, paired
from .sizing import menu_for
from .solution import SolvedNode, SubgameSolution
from .subgame import SeatStrategy, Subgame

# In pots: a rare action stays if it is this near the combo's best.
_NEAR_THE_BEST = 0.005
# A combo that comes to a decision less often than this has strayed there.
_STRAY = 0.02


def solve_subgame(
    situation: Situation, assumptions: CfrAssumptions, unplayed: Action | None = None
) -> SolvedNode:
    """The rest of the street. B3: with `unplayed`, for the sake of that size at this decision."""
    tree = betting_tree(situation.state, situation.assumptions, unplayed)
    game = Subgame(situation, assumptions, tree)
    matcher = RegretMatcher(game)
    balanced = _solved(matcher, [FREE, FREE], unplayed)
    if habitual := [seat for seat in (OOP, IP) if has_habits(game, seat)]:
        return SolvedNode(_with_profiles(matcher, balanced, habitual, unplayed))
    return SolvedNode(balanced)


def _with_profiles(
    matcher: RegretMatcher, balanced: SubgameSolution, habitual: list[int], unplayed: Action | None
) -> SubgameSolution:
    """R3: a player answers the habits of the other, and then falls into his own."""
    game, strategies = matcher.game, list(balanced.strategies)
    unbent = {seat: strategies[seat] for seat in habitual}
    for rival in habitual:
        seat = 1 - rival
        habit = with_habits(game, balanced.strategies[rival], balanced.worth(rival))
        adapted = _solved(matcher, paired(seat, FREE, habit), unplayed)
        strategies[seat] = where_tested(adapted, balanced.strategies[seat])
        if seat in habitual:
            unbent[seat] = strategies[seat]
            strategies[seat] = with_habits(game, unbent[seat], adapted.worth(seat))
        else:
            strategies[rival] = adapted.strategies[rival]
    solution = _valued(matcher, strategies)
    for seat in habitual:
        strategies[seat] = best_where_absent(solution, seat)
    return replace(_valued(matcher, strategies), unbent=unbent)


def _solved(
    matcher: RegretMatcher, plans: Sequence[Plan], unplayed: Action | None
) -> SubgameSolution:
    """With each seat that `plans` leaves free held to one size."""
    game, held = matcher.game, list(plans)
    free = matcher.explore(plans, game.iterations[0])
    for seat in (OOP, IP):
        if plans[seat] is FREE and not unplayed:
            held[seat] = menu_for(matcher, free, seat, plans[1 - seat])
        elif plans[seat] is FREE and seat == (root := game.tree[0]).actor:
            onward = zip(root.actions, root.children, strict=True)
            held[seat] = Menu(0, tuple(child for a, child in onward if a != unplayed), freedom=1)
    rough = _valued(matcher, matcher.run(held, game.iterations[1], recounts=True))
    strategies = [
        _without_slivers(rough, seat) if plans[seat] is FREE else rough.strategies[seat]
        for seat in (OOP, IP)
    ]
    return _valued(matcher, strategies)


def _valued(matcher: RegretMatcher, strategies: Sequence[SeatStrategy]) -> SubgameSolution:
    values = [matcher.values(strategies, seat) for seat in (OOP, IP)]
    return SubgameSolution(matcher.game, tuple(strategies), tuple(values))


def _without_slivers(solution: SubgameSolution, seat: int) -> SeatStrategy:
    """Without the actions that a combo seldom takes, and that are not as good as its best.

    One that is as good stays, since many combos' slivers may be all the bluffs of a range. A combo
    that seldom comes to a decision at all has hardly learned it, and keeps only its best.
    """
    game, strategy, worth = solution.game, solution.strategies[seat], solution.worth(seat)
    played = strategy.played[:, None]
    best = game.among_actions(np.maximum, np.where(played, worth, -np.inf))
    real = strategy.shares * played
    least = np.minimum(game.assumptions.least_share, game.among_actions(np.maximum, real))
    slots, reach = game.slots[seat], game.reach(strategy.as_read())
    arrives = game.among_actions(np.add, reach) / slots.weights[slots.leaders]
    real *= (real >= least) & (arrives >= _STRAY) | (worth >= best - _NEAR_THE_BEST)
    is_real = game.chosen_by(seat) & played
    shares = np.divide(
        real, game.among_actions(np.add, real), out=strategy.shares.copy(), where=is_real
    )
    return replace(strategy, shares=shares)
