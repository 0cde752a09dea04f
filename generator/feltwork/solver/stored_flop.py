"""A flop's solve, cut down to what the flop's betting needs, so that it is small enough to keep.

It holds every hand's strategy on the flop, and every hand's EV at each end of the flop's betting.
Those EVs stand for the turns and rivers, which are a thousand times larger and are not kept.
"""

import base64
import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from importlib.metadata import version
from math import ceil
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..cards.deck import COMBOS
from ..formats.errors import InputError
from ..formats.records import load
from ..tree.builder import walk
from ..tree.spot import Spot
from .postflop.game import PLAYERS, Floats
from .postflop.holdem import FixedPlay
from .postflop.solution import Solution, View
from .postflop.solve import DEFAULT_ITERATIONS, solve
from .postflop.solver import Progress

WHOLE = 10_000  # a share of one, and one pot
PLACES = 7
_LARGEST = 32_767

# By line, then by token: a row of shares. The first action has no row, and takes what is left.
Strategies = Mapping[str, Mapping[str, str]]


@dataclass(frozen=True)
class FlopGame:
    """All that decides a solve. Equal games have the same solve."""

    spot: Spot
    target: Fraction  # a share of the pot
    fixed: Strategies = field(default_factory=dict)  # locks beside the spot's own


@dataclass(frozen=True)
class StoredFlop:
    """Pairs are (oop, ip). A row is 16-bit numbers in Base64, one for each of a player's hands."""

    game: FlopGame
    solver: str
    iterations: int
    values: tuple[float, float]  # shares of the pot
    gains: tuple[float, float]  # by a best response over all three streets
    strategy: Strategies
    step: int  # the unit of `ends`, in ten-thousandths of the pot
    ends: Mapping[str, tuple[str, str]]  # by line, for each end that is not a fold


def flop_game(spot: Spot, target: Fraction, fixed: Strategies | None = None) -> FlopGame:
    """The game of a spot, less what is only a way of writing it."""
    plain = replace(spot, board=tuple(sorted(spot.board, reverse=True)), pot_type="raised")
    return FlopGame(plain, target, fixed or {})


def hands_of(spot: Spot, player: int) -> list[int]:
    """The combos that a player's rows are about, in order."""
    return list((spot.ranges.oop, spot.ranges.ip)[player].without(spot.board).combos)


def stored_numbers(spot: Spot) -> int:
    """How many numbers a stored solve of this spot holds."""
    oop, ip = (len(hands_of(spot, player)) for player in PLAYERS)
    return sum(
        (len(node.actions) - 1) * (ip if node.state.actor else oop)
        if node.actions
        else (oop + ip) * (len(node.state.live) == 2)
        for node in walk(spot.tree(), one_street=True)
    )


def packed_strategy(hands: Sequence[int], strategy: Mapping[str, Floats]) -> dict[str, str]:
    """Shares by combo as rows. Running totals are rounded, so the shares still add up to one."""
    totals = np.rint(WHOLE * np.cumsum([shares[list(hands)] for shares in strategy.values()], 0))
    totals[-1] = WHOLE
    return dict(zip(list(strategy)[1:], map(_row, np.diff(totals, axis=0)), strict=True))


def unpacked_strategy(
    hands: Sequence[int], tokens: Sequence[str], rows: Mapping[str, str]
) -> dict[str, Floats]:
    """The way back. A combo that is not among `hands` has no share of anything."""
    later = {token: unpacked(hands, rows[token]) for token in tokens[1:]}
    first = np.zeros(len(COMBOS), dtype=np.float64)
    first[list(hands)] = WHOLE
    for shares in later.values():
        first -= shares
    return {token: shares / WHOLE for token, shares in {tokens[0]: first, **later}.items()}


def unpacked(hands: Sequence[int], row: str) -> Floats:
    """A row's numbers, by combo."""
    numbers = np.zeros(len(COMBOS), dtype=np.float64)
    if row:
        numbers[list(hands)] = np.frombuffer(base64.b64decode(row), dtype="<i2")
    return numbers


def _row(numbers: NDArray[np.float64]) -> str:
    """A row of nothing but zeros is left empty."""
    return base64.b64encode(numbers.astype("<i2").tobytes()).decode() if numbers.any() else ""


def solve_to_store(
    game: FlopGame,
    threads: int = 1,
    checkpoint: Path | None = None,
    report: Callable[[Progress], bool] = lambda _: True,
) -> StoredFlop:
    """Solve a game. If `report` stops it, the checkpoint is saved and it is interrupted."""
    spot, locks = game.spot, []
    for line, rows in game.fixed.items():
        node = spot.tree().follow(line)
        hands, tokens = hands_of(spot, node.state.actor or 0), [a.token for a in node.actions]
        locks.append(FixedPlay(line, unpacked_strategy(hands, tokens, rows)))
    target = float(100 * game.target)
    solution = solve(spot, target, threads, locks=locks, checkpoint=checkpoint, report=report)
    if solution.converged:
        return _cut_down(game, solution)
    if solution.iterations < DEFAULT_ITERATIONS:
        raise KeyboardInterrupt
    cause = f"was not reached in {DEFAULT_ITERATIONS:,} iterations; ask for less"
    raise InputError(cause, "target")


def _cut_down(game: FlopGame, solution: Solution) -> StoredFlop:
    hands = [hands_of(game.spot, player) for player in PLAYERS]
    views = list(_flop_views(solution.root))
    # A hand that meets no opposing hand at an end has no EV there, and needs none.
    evs = {
        view.line: [np.nan_to_num(view.ev(p)[hands[p]]) / solution.pot_worth[p] for p in PLAYERS]
        for view in views
        if view.actor is None and len(view.state.live) == 2
    }
    largest = max(float(np.abs(row).max()) for rows in evs.values() for row in rows)
    step = max(1, ceil(largest * WHOLE / _LARGEST))
    return StoredFlop(
        game=game,
        solver=solver_name(),
        iterations=solution.iterations,
        values=_rounded(solution.values),
        gains=_rounded(solution.score.gains),
        strategy={
            view.line: game.fixed.get(view.line) or packed_strategy(hands[actor], view.strategy)
            for view in views
            if (actor := view.actor) is not None and len(view.tokens) > 1
        },
        step=step,
        ends={
            line: (_row(np.rint(oop * WHOLE / step)), _row(np.rint(ip * WHOLE / step)))
            for line, (oop, ip) in evs.items()
        },
    )


def _flop_views(view: View) -> Iterator[View]:
    yield view
    for token in view.tokens:
        yield from _flop_views(view.after(token))


def _rounded(pair: tuple[float, float]) -> tuple[float, float]:
    return round(pair[0], PLACES) + 0.0, round(pair[1], PLACES) + 0.0


@cache
def solver_name() -> str:
    """The release, and a digest of a tiny solve's bits, which tells one solver from the next."""
    ranges = {"oop": "AA,99,QJs,65s", "ip": "KQs,A9s,JTs"}
    spot = load(Spot, {"board": "Ks9d7h4s", "pot": 10, "stack": 12, "ranges": ranges})
    score = solve(spot, target=0, max_iterations=20).score
    bits = " ".join(number.hex() for number in (*score.values, *score.gains))
    return f"feltwork {version('feltwork')} {hashlib.sha256(bits.encode()).hexdigest()[:8]}"
