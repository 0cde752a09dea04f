"""What may follow a preflop decision, cut down to the players who are in and one more at most.

A decision has hundreds of these branches, so they count in floats, and take every action and its
amount from the solved tree without asking the rules of play again.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from ...solver.preflop.classes import unblocked
from ...solver.preflop.matchups import matchups
from ...solver.preflop.outline import Ending
from ...solver.preflop.solution import WHOLE, Point
from ..shares import Floats
from .players import TreePath

# Products of whole numbers add up to the same bits in any order. These scales fill 61 bits.
_EQUITY_SCALE, _WEIGHT_SCALE = 2.0**20, 2.0**30


class ClassRange:
    """A player's range, as each class that another might hold meets it."""

    def __init__(self, reach: Floats) -> None:
        self.reach = reach

    @cached_property
    def odds(self) -> Floats:
        """In proportion to how much of the range each class leaves."""
        return (unblocked() @ self._whole).astype(np.float64)

    @cached_property
    def equity(self) -> Floats:
        """Each class's all-in equity against it."""
        return (_shares_won() @ self._whole) / (np.maximum(self.odds, 1.0) * _EQUITY_SCALE)

    @cached_property
    def _whole(self) -> NDArray[np.int64]:
        return np.ceil(self.reach * _WEIGHT_SCALE).astype(np.int64)


@cache
def _shares_won() -> NDArray[np.int64]:
    return np.rint(matchups().equity * _EQUITY_SCALE).astype(np.int64) * unblocked()


@dataclass(frozen=True, eq=False)
class Root:
    """The decision that the branches grow from."""

    point: Point

    @cached_property
    def depths(self) -> tuple[float, ...]:
        return tuple(map(float, self.point.state.depths))

    @cached_property
    def dead(self) -> float:
        """The antes."""
        return float(self.point.state.pot - sum(self.point.state.bets))

    def rake(self, pot: float) -> float:
        """The house's part of a pot that sees a flop."""
        rake = self.point.solution.summary.spec.table.rake
        return float(rake.of(Fraction(pot))) if rake else 0.0

    @cached_property
    def trunk(self) -> Branch:
        point, state = self.point, self.point.state
        entered = {*entered_seats(point), state.actor or 0}
        bets = tuple(map(float, state.bets))
        return Branch(self, point.index, point.path, bets, state.live, frozenset(entered))


def entered_seats(point: Point) -> list[int]:
    """The seats that are in by their own choice, or that see the flop."""
    state, posted = point.state, point.solution.root.state.bets
    return [seat for seat in state.live if point.ending or state.bets[seat] > posted[seat]]


@dataclass(frozen=True, eq=False)
class Branch:
    """A decision or an ending. Arrays run over the 169 classes."""

    start: Root
    index: int  # in the solution, or an Ending
    path: TreePath
    bets: tuple[float, ...]
    live: tuple[int, ...]
    entered: frozenset[int]  # with those who have folded since

    @cached_property
    def actor(self) -> int | None:
        return None if self.index < 0 else int(self.start.point.solution.actor[self.index])

    @property
    def sees_a_flop(self) -> bool:
        return self.index == Ending.FLOP

    @cached_property
    def edges(self) -> dict[str, int]:
        solution = self.start.point.solution
        first, last = solution.first[self.index : self.index + 2].tolist()
        words = solution.token[first:last].tolist()
        return {solution.words[word]: first + at for at, word in enumerate(words)}

    @cached_property
    def taken(self) -> list[str]:
        """The actions that some hand takes in the solution."""
        assumed = self.start.point.solution.assumed
        return [token for token, edge in self.edges.items() if not assumed[edge]]

    @cached_property
    def shares(self) -> dict[str, Floats]:
        """The solution's strategy. For an action that is not taken, the hands that stand in."""
        shares = self.start.point.solution.shares
        return {token: shares[edge] / WHOLE for token, edge in self.edges.items()}

    @cached_property
    def strategy(self) -> dict[str, Floats]:
        return {t: s if t in self.taken else 0 * s for t, s in self.shares.items()}

    @cached_property
    def ev(self) -> dict[str, Floats]:
        solution = self.start.point.solution
        step = float(solution.ev_step[self.index])
        return {t: solution.ev[edge].astype(np.float64) * step for t, edge in self.edges.items()}

    def after(self, token: str) -> Branch:
        """The next branch. Once two are in the pot, whoever is not yet in folds."""
        if token not in self._children:
            child = self._step(token)
            while child._sits_out:
                child = child._step("f")
            self._children[token] = child
        return self._children[token]

    @cached_property
    def _children(self) -> dict[str, Branch]:
        return {}

    @property
    def _sits_out(self) -> bool:
        if self.actor is None or "f" not in self.edges:
            return False
        return len(self.edges) == 1 or (len(self.entered) > 1 and self.actor not in self.entered)

    def _step(self, token: str) -> Branch:
        actor, start = self.actor or 0, self.start
        index, path = int(start.point.solution.target[self.edges[token]]), (*self.path, token)
        if token == "f":
            live = tuple(seat for seat in self.live if seat != actor)
            return Branch(start, index, path, self.bets, live, self.entered)
        to = min(max(self.bets) if token in "xc" else _raised_to(token), start.depths[actor])
        bets = (*self.bets[:actor], to, *self.bets[actor + 1 :])
        return Branch(start, index, path, bets, self.live, self.entered | {actor})


@cache
def _raised_to(token: str) -> float:
    return np.inf if token == "a" else float(Fraction(token[1:]))
