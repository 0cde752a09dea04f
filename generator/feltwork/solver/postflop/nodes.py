"""A game's tree as the kernels walk it: its size, and the place of each node."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from . import fields as f
from .game import Deal, DecisionNode, Ending, Game, Lock, Node, showdown


class StreetSize(NamedTuple):
    """The size of one street's part of the tree, which is the same on each of its boards."""

    lines: int = 0  # the ways into it
    nodes: int = 0
    rows: tuple[int, int] = (0, 0)  # of regrets, for each player
    lock_rows: tuple[int, int] = (0, 0)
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
            rows = (0, len(children)) if node.player else (len(children), 0)
            streets[0] = StreetSize(nodes=1, rows=rows, lock_rows=rows if node.locks else (0, 0))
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
    locked = one.lock_rows[0] + other.lock_rows[0], one.lock_rows[1] + other.lock_rows[1]
    most = max(one.most_nodes, other.most_nodes)
    return StreetSize(one.lines + other.lines, one.nodes + other.nodes, rows, locked, most)


@dataclass(eq=False)
class Placed:
    """A node of the table. Decisions with one action are left out of it."""

    node: Node
    address: int
    street: int
    rows_before: int = 0
    lock_rows_before: int = 0
    # For each player, what the kernels' values here leave out of every payoff.
    baselines: list[float] = field(default_factory=lambda: [0.0, 0.0])
    children: list[Placed] = field(default_factory=list)

    @property
    def kind(self) -> int:
        """As the kernels' KIND."""
        if isinstance(self.node, DecisionNode):
            return self.node.player
        if isinstance(self.node, Deal) or self.children:
            return f.DEAL
        return f.SHOWDOWN if self.node.is_showdown else f.FOLD


def place_nodes(game: Game, start: int) -> list[Placed]:
    """Every node, parents first, with the addresses of a table at `start`.

    The first is the root. The second is a bare showdown for the pot, which measures equity.
    Rows are given out in the order in which a walk needs them: line by line, breadth first.
    """
    placed = [
        Placed(_skip_forced(game.root), start, 0),
        Placed(showdown(0.5), start + f.NODE_SIZE, 0),
    ]
    rows, lock_rows = ([[0, 0] for _ in range(game.cards_to_come + 1)] for _ in range(2))
    lines = deque(placed)
    while lines:
        waiting = deque([lines.popleft()])
        while waiting:
            place = waiting.popleft()
            node, street = place.node, place.street
            if isinstance(node, DecisionNode):
                place.rows_before = rows[street][node.player]
                place.lock_rows_before = lock_rows[street][node.player]
                rows[street][node.player] += len(node.actions)
                lock_rows[street][node.player] += len(node.actions) if node.locks else 0
            for child in _children(node, game.cards_to_come - street):
                address, dealt = (
                    start + len(placed) * f.NODE_SIZE,
                    not isinstance(node, DecisionNode),
                )
                placed.append(Placed(child, address, street + dealt))
                place.children.append(placed[-1])
                (lines if dealt else waiting).append(placed[-1])
    return placed
