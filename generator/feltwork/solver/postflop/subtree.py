"""Trying locks on a later street of a solution, by solving only the subtree that they are in.

The subtree is a spot of its own: it starts at a dealt card, with the ranges that the solution
brings there. So the players adapt from that card on, and all play before it is held fixed.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import takewhile
from pathlib import Path
from typing import Literal

import numpy as np

from ...cards.ranges import Range
from ...formats.errors import InputError, located, quoted
from ...formats.records import load
from ...formats.text import read_json
from ...table.line import play
from ...tree.spot import Behind, Lock, Ranges, Spot
from .game import PLAYERS, Floats
from .holdem import Holdem
from .payoffs import Worth
from .solution import HeldPlay, Solution, View
from .solve import DEFAULT_ITERATIONS, solve
from .solver import Progress


@dataclass(frozen=True, kw_only=True)
class _LocksFile:
    format: Literal[1] = 1
    locks: tuple[Lock, ...]


def read_locks(path: Path) -> tuple[Lock, ...]:
    with located(file=path):
        return load(_LocksFile, read_json(path)).locks


@dataclass(frozen=True)
class Subtree:
    """The part of a solution that some new locks are in, ready to be solved."""

    spot: Spot
    held: HeldPlay
    _whole: Solution

    def own_line(self, line: str) -> str:
        """A line from the start of the hand as a line of this spot. An empty one is its root."""
        tokens, start = _tokens(self._whole.spot, line), self.held.line.split()
        if tokens and tokens[: len(start)] != start:
            raise InputError(
                f"must start with {quoted(self.held.line)}, where the locks are solved"
            )
        return " ".join(tokens[len(start) :])

    def solve(
        self,
        target: float = 0.1,
        threads: int = 1,
        *,
        max_iterations: int = DEFAULT_ITERATIONS,
        memory_limit: int | None = None,
        report: Callable[[Progress], bool] = lambda _: True,
    ) -> Solution:
        """As `solve`, with the target in percent of the pot at the subtree's start."""
        solution = solve(
            self.spot,
            target,
            threads,
            max_iterations=max_iterations,
            runouts=self._whole.holdem.runouts,
            memory_limit=memory_limit,
            report=report,
        )
        return replace(solution, held=self.held)


def locked_subtree(solution: Solution, locks: Sequence[Lock]) -> Subtree:
    """The subtree from the last card that all of `locks` come after, with them and the spot's."""
    if not locks:
        raise InputError("is empty; list at least one lock", "locks")
    spot = solution.spot
    Holdem(replace(spot, locks=tuple(locks)))  # refuses a bad lock by its place in this list
    start = _shared_start([_tokens(spot, lock.line) for lock in locks])
    with located("locks"):
        view = solution.at(" ".join(start))
        if not view.likelihood or not all(reach.any() for reach in view.reach):
            raise InputError(
                f"the solution never plays {quoted(view.line)}, so it has no ranges there; "
                "lock that line in the spot file, and solve it again"
            )
    below = []
    for lock in (*spot.locks, *locks):
        tokens = _tokens(spot, lock.line)
        if len(tokens) >= len(start) and all(map(_fits, tokens, start)):
            below.append(replace(lock, line=" ".join(tokens[len(start) :])))
    later = _spot_at(spot, view, tuple(below))
    pots = Worth(later).pot
    oop, ip = (float(np.nansum(view.presence(p) * view.ev(p))) / pots[p] for p in PLAYERS)
    return Subtree(later, HeldPlay(view.line, view.likelihood, (oop, ip)), solution)


def _tokens(spot: Spot, line: str) -> list[str]:
    """A line's tokens as a solution spells them."""
    path = spot.tree().follow(line, spot.board).path
    steps = play(spot.start(), line, spot.board).steps
    return [(action or step).token for action, step in zip(path, steps, strict=True)]


def _is_card(token: str) -> bool:
    return token[0].isupper() or token[0].isdigit()


def _fits(written: str, played: str) -> bool:
    return written == played or (written == "/" and _is_card(played))


def _shared_start(lines: Sequence[Sequence[str]]) -> list[str]:
    columns = takewhile(lambda c: len(set(c)) == 1 and c[0] != "/", zip(*lines, strict=False))
    shared = [column[0] for column in columns]
    while shared and not _is_card(shared[-1]):
        shared.pop()
    if not shared:
        raise InputError(
            'must all come after the same play and the same named card, such as "x x 9c"; '
            "for other locks, put them in the spot file and solve it again",
            "locks",
        )
    return shared


def _as_range(reach: Floats) -> Range:
    return Range(tuple(map(Fraction, reach.clip(max=1).tolist())))


def _spot_at(spot: Spot, view: View, locks: tuple[Lock, ...]) -> Spot:
    """The spot that starts at a view, which is the start of a street."""
    put_in, leader, prizes = min(view.state.put_in), view.node.story.initiative, spot.tournament
    behind = Behind(*(stack - put_in for stack in spot.behind))
    return replace(
        spot,
        board=view.board,
        pot=spot.pot + 2 * put_in,
        stack=spot.stack - put_in,
        ranges=Ranges(*map(_as_range, view.reach)),
        initiative=None if leader is None else "ip" if leader else "oop",
        tournament=prizes and replace(prizes, behind=behind),
        locks=locks,
    )
