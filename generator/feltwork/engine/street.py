"""B1: the betting that is left on a street, as a list of points."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ..table.state import CALL, FOLD, ZERO, Action, State
from .assumptions import Assumptions
from .sizes import offered_wagers

# After this many more bets and raises, the only raise that is foreseen is all-in.
_MOST_WAGERS = 4


class Point(NamedTuple):
    """A decision, or a way for the street to end."""

    state: State | None = None  # of a decision
    actions: tuple[Action, ...] = ()
    children: range = range(0)  # where in the list each action leads
    bet: Fraction = ZERO  # what both have matched on this street when it ends
    folder: int | None = None
    pots_behind: float = 0.0  # 0 where no betting follows

    @property
    def actor(self) -> int | None:
        return self.state.actor if self.state else None


Street = tuple[Point, ...]
"""The start comes first, and each point after the one that leads to it."""


@lru_cache(maxsize=32)
def street_from(start: State, rules: Assumptions, only: Action | None = None) -> Street:
    """All that the engine's sizes lead to. With `only`, that is the one size at the start."""
    points, wagers_before = [Point(start)], [0]
    # Most amounts come up twice: once for each player.
    offered: dict[tuple[Fraction, ...], tuple[Action, ...]] = {}
    for index, point in enumerate(points):
        if not (state := point.state):
            continue
        if (key := (state.top_bet, state.to_call, state.all_in_to)) not in offered:
            offered[key] = offered_wagers(state, rules)
        wagers = (only,) if only and not index else offered[key]
        if wagers_before[index] >= _MOST_WAGERS:
            wagers = tuple(action for action in wagers if action.all_in)
        actions = (*[FOLD] * bool(state.to_call), state.passive, *wagers)
        points[index] = Point(state, actions, range(len(points), len(points) + len(actions)))
        points += [_after(state, action) for action in actions]
        wagers_before += [wagers_before[index] + action.is_wager for action in actions]
    return tuple(points)


def _after(state: State, action: Action) -> Point:
    if action == FOLD:
        return Point(bet=min(state.bets), folder=state.actor)
    if action != CALL and (after := state.act(action)).actor is not None:
        return Point(after)
    bet = min(state.top_bet, state.effective_to)
    behind = (state.effective_to - bet) / (state.pot - sum(state.bets) + 2 * bet)
    return Point(bet=bet, pots_behind=float(behind) * (state.street.board_size < 5))
