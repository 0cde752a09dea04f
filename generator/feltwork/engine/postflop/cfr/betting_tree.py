"""B1: the betting that is left on a street, as a list of nodes."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ....table.state import CALL, FOLD, ZERO, Action, State
from ...assumptions import Assumptions
from ..sizes import offered_wagers

# After this many more bets and raises, the only raise that is in the tree is all-in.
_MOST_WAGERS = 4


class BettingNode(NamedTuple):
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

    @property
    def is_opening(self) -> bool:
        """Whether this is a decision with no bet before it."""
        return bool(self.state and not self.state.top_bet)

    @property
    def is_raised(self) -> bool:
        """Whether the actor's own bet or raise has been raised."""
        return bool(self.state and all(self.state.bets))


BettingTree = tuple[BettingNode, ...]
"""The start comes first, and each node after the one that leads to it."""


@lru_cache(maxsize=32)
def betting_tree(
    start: State, assumptions: Assumptions, extra: Action | None = None
) -> BettingTree:
    """All that the engine's sizes lead to. The start has the `extra` size too."""
    nodes, wagers_before = [BettingNode(start)], [0]
    # Most amounts come up twice: once for each player.
    offered: dict[tuple[Fraction, ...], tuple[Action, ...]] = {}
    for index, node in enumerate(nodes):
        if not (state := node.state):
            continue
        if (key := (state.top_bet, state.to_call, state.all_in_to)) not in offered:
            offered[key] = offered_wagers(state, assumptions)
        wagers = offered[key]
        if extra and not index:
            wagers = tuple(sorted({*wagers, extra}, key=lambda action: action.to))
        if wagers_before[index] >= _MOST_WAGERS:
            wagers = tuple(action for action in wagers if action.all_in)
        actions = (*[FOLD] * bool(state.to_call), state.passive, *wagers)
        nodes[index] = BettingNode(state, actions, range(len(nodes), len(nodes) + len(actions)))
        nodes += [_after(state, action) for action in actions]
        wagers_before += [wagers_before[index] + action.is_wager for action in actions]
    return tuple(nodes)


def _after(state: State, action: Action) -> BettingNode:
    if action == FOLD:
        return BettingNode(bet=min(state.bets), folder=state.actor)
    if action != CALL and (after := state.act(action)).actor is not None:
        return BettingNode(after)
    bet = min(state.top_bet, state.effective_to)
    behind = (state.effective_to - bet) / (state.pot - sum(state.bets) + 2 * bet)
    return BettingNode(bet=bet, pots_behind=float(behind) * (state.street.board_size < 5))
