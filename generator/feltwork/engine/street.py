"""B1: the betting that is left on a street, laid out as arrays."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..table.state import FOLD, Action, State
from .assumptions import Assumptions
from .kinds import Indices
from .sizes import offered_wagers

Path = tuple[Action, ...]

# After this many more bets and raises, the only raise that is foreseen is all-in.
_MOST_WAGERS = 4


class End(NamedTuple):
    """A way for the street to end."""

    path: Path
    bet: Fraction  # what both have matched on this street
    folder: int | None
    pots_behind: float  # 0 where no betting follows


class Node(NamedTuple):
    path: Path
    state: State
    actions: tuple[Action, ...]


@dataclass(frozen=True, eq=False)
class Side:
    """One seat's decisions, the earliest first. A choice is `action * len(nodes) + node`."""

    nodes: list[Node]
    rounds: list[slice]  # his first decisions, his second, and so on
    legal: NDArray[np.bool_]  # [action, node]
    leads_to: Indices  # [action, node]: the next row
    choices: Indices  # [round, row]: his choices on the way to each row; past the last for none
    below: Indices  # [branch, action, node]: the rows that follow before he chooses again


@dataclass(frozen=True, eq=False)
class Street:
    """Rows are the ends where play goes on, the all-ins, the folds, and each seat's decisions."""

    ends: list[End]
    sides: tuple[Side, Side]
    rows: dict[Path, int]

    def first_row(self, seat: int) -> int:
        return len(self.ends) + seat * len(self.sides[0].nodes)


@lru_cache(maxsize=32)
def street_from(start: State, rules: Assumptions, only: Action | None = None) -> Street:
    """All that the engine's sizes lead to. With `only`, that is the one size at the start."""
    ends: list[End] = []
    nodes: list[Node] = []

    def visit(state: State, path: Path) -> None:
        wagers = offered_wagers(state, rules)
        if sum(action.is_wager for action in path) >= _MOST_WAGERS:
            wagers = tuple(action for action in wagers if action.all_in)
        if only and not path:
            wagers = (only,)
        actions = (*[FOLD] * bool(state.to_call), state.passive, *wagers)
        nodes.append(Node(path, state, actions))
        for action in actions:
            if action == FOLD:
                ends.append(End((*path, action), min(state.bets), state.actor, 0.0))
            elif (after := state.act(action)).actor is not None:
                visit(after, (*path, action))
            else:
                bet = min(state.top_bet, state.effective_to)
                behind = (state.effective_to - bet) / (state.pot - sum(state.bets) + 2 * bet)
                goes_on = state.street.board_size < 5
                ends.append(End((*path, action), bet, None, float(behind) * goes_on))

    visit(start, ())
    ends.sort(key=lambda end: (end.folder is not None, not end.pots_behind))
    nodes.sort(key=lambda node: (node.state.actor, len(node.path)))
    places: list[End | Node] = [*ends, *nodes]
    rows = {place.path: row for row, place in enumerate(places)}
    oop, ip = (
        _side([n for n in nodes if n.state.actor == seat], rows, len(ends)) for seat in (0, 1)
    )
    return Street(ends, (oop, ip), rows)


def _side(nodes: list[Node], rows: dict[Path, int], ends: int) -> Side:
    width = max((len(node.actions) for node in nodes), default=1)
    legal = np.zeros((width, len(nodes)), dtype=np.bool_)
    leads_to, choice_of = np.zeros(legal.shape, dtype=np.intp), {}
    for index, node in enumerate(nodes):
        legal[: len(node.actions), index] = True
        for place, action in enumerate(node.actions):
            leads_to[place, index] = rows[(*node.path, action)]
            choice_of[(*node.path, action)] = place * len(nodes) + index

    depths = sorted({len(node.path) for node in nodes})
    starts = [sum(len(node.path) < depth for node in nodes) for depth in depths]
    choices = np.full((max(len(depths), 1), len(rows)), legal.size, dtype=np.intp)
    following: list[list[int]] = [[] for _ in range(legal.size)]
    own = {node.path for node in nodes}
    for path, row in rows.items():
        made = [choice_of[path[: n + 1]] for n in depths if n < len(path)]
        choices[: len(made), row] = made
        if made and (row < ends or path in own):
            following[made[-1]].append(row)
    most = max(map(len, following), default=1)
    below = np.array([found + [len(rows)] * (most - len(found)) for found in following], np.intp)
    rounds = [slice(*pair) for pair in zip(starts, [*starts[1:], len(nodes)], strict=False)]
    return Side(nodes, rounds, legal, leads_to, choices, below.T.reshape(most, *legal.shape))
