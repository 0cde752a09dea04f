"""A game's tree as the kernels' table of nodes, and its size before that table is made."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import fields as f
from .game import Deal, DecisionNode, Ending, Game, Lock, Node, showdown


class StreetSize(NamedTuple):
    """The size of one street's part of the tree, which is the same on each of its boards."""

    lines: int = 0  # the ways into it
    nodes: int = 0
    rows: tuple[int, int] = (0, 0)  # of regrets, for each player
    most_nodes: int = 0  # on any one line


def _skip_forced(node: Node) -> Node:
    while isinstance(node, DecisionNode) and len(node.actions) == 1:
        (node,) = node.actions.values()
    return node


def _children(node: Node, cards_to_come: int) -> list[Node]:
    """A showdown before the last card is a deal that leads to the same showdown."""
    if isinstance(node, DecisionNode):
        return [_skip_forced(child) for child in node.actions.values()]
    if isinstance(node, Deal):
        return [_skip_forced(node.then)]
    return [node] if node.is_showdown and cards_to_come else []


def _own_rows(node: DecisionNode) -> int:
    return len(node.actions) + bool(node.locks)


class Survey:
    """A tree's streets and locks. A subtree that occurs many times is measured once."""

    def __init__(self, game: Game) -> None:
        self.locks: list[tuple[int, Lock]] = []
        self.is_zero_sum = True
        self._known: dict[tuple[Node, int], list[StreetSize]] = {}
        self.streets = self._line(_skip_forced(game.root), game.cards_to_come)

    def _line(self, node: Node, cards_to_come: int) -> list[StreetSize]:
        first, *later = self._below(node, cards_to_come)
        return [first._replace(lines=1, most_nodes=first.nodes), *later]

    def _below(self, node: Node, cards_to_come: int) -> list[StreetSize]:
        if (node, cards_to_come) in self._known:
            return self._known[node, cards_to_come]
        children = _children(node, cards_to_come)
        streets = [StreetSize(nodes=1), *[StreetSize()] * cards_to_come]
        if isinstance(node, DecisionNode):
            self.locks += [(node.player, lock) for lock in node.locks]
            rows = (0, _own_rows(node)) if node.player else (_own_rows(node), 0)
            streets[0] = StreetSize(nodes=1, rows=rows)
            for child in children:
                streets = list(map(_together, streets, self._below(child, cards_to_come)))
        elif children:
            streets[1:] = self._line(children[0], cards_to_come - 1)
        else:
            assert isinstance(node, Ending)
            mine, his = node.payoffs
            self.is_zero_sum &= all(abs(a + b) < 1e-9 for a, b in zip(mine, his[::-1], strict=True))
        self._known[node, cards_to_come] = streets
        return streets


def _together(one: StreetSize, other: StreetSize) -> StreetSize:
    rows = one.rows[0] + other.rows[0], one.rows[1] + other.rows[1]
    most = max(one.most_nodes, other.most_nodes)
    return StreetSize(one.lines + other.lines, one.nodes + other.nodes, rows, most)


@dataclass(eq=False)
class Placed:
    """A node of the table. Decisions with one action are left out of it."""

    node: Node
    address: int
    street: int
    rows_before: int = 0
    children: list[Placed] = field(default_factory=list)


def node_table(game: Game, start: int) -> tuple[list[Placed], NDArray[np.uint32]]:
    """Every node, and their records for the address `start`.

    The first is the root. The second is a bare showdown for the pot, which measures equity.
    Rows are given out in the order in which a walk needs them: line by line, breadth first.
    """
    placed = [
        Placed(_skip_forced(game.root), start, 0),
        Placed(showdown(0.5), start + f.NODE_SIZE, 0),
    ]
    rows = [[0, 0] for _ in range(game.cards_to_come + 1)]
    lines = deque(placed)
    while lines:
        waiting = deque([lines.popleft()])
        while waiting:
            place = waiting.popleft()
            node, street = place.node, place.street
            if isinstance(node, DecisionNode):
                place.rows_before = rows[street][node.player]
                rows[street][node.player] += _own_rows(node)
            for child in _children(node, game.cards_to_come - street):
                address, dealt = (
                    start + len(placed) * f.NODE_SIZE,
                    not isinstance(node, DecisionNode),
                )
                placed.append(Placed(child, address, street + dealt))
                place.children.append(placed[-1])
                (lines if dealt else waiting).append(placed[-1])
    table = np.zeros((len(placed), f.NODE_SIZE), dtype=np.uint32)
    for record, place in zip(table, placed, strict=True):
        _fill(record, place)
    return placed, table


def _fill(record: NDArray[np.uint32], place: Placed) -> None:
    node = place.node
    if place.children:
        record[f.KIND], record[f.FIRST_CHILD] = f.DEAL, place.children[0].address
    if isinstance(node, DecisionNode):
        record[f.KIND], record[f.ACTIONS] = node.player, len(node.actions)
        record[f.ROWS_BEFORE], record[f.LOCKED] = place.rows_before, bool(node.locks)
    elif isinstance(node, Ending) and not place.children:
        record[f.KIND] = f.SHOWDOWN if node.is_showdown else f.FOLD
        steps = [step for win, tie, lose in node.payoffs for step in (win - tie, tie - lose, lose)]
        record[f.PAYOFFS :] = np.array(steps, dtype=np.float32).view(np.uint32)
