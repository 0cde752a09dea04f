"""What the solver makes of the streets to come: the samples that B2's network is fitted to.

A rough solve of a flop supplies pairs of ranges that might end it. Each pair is skewed at random,
so that the fit also sees unbalanced ranges, and then the later streets are solved.
"""

import io
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from ....cards.evaluator import live_combos
from ....cards.ranges import Range, parse_range
from ....formats.records import load
from ....solver.postflop import game
from ....solver.postflop.holdem import Holdem
from ....solver.postflop.layout import Layout
from ....solver.postflop.position import Position
from ....solver.postflop.solution import Solution, View
from ....solver.postflop.solve import solve_game
from ....solver.postflop.solver import Solver
from ....tree.postflop import SideSizes, StreetSizes
from ....tree.spot import Ranges, Spot
from ...config import DEFAULT
from ...shares import Floats
from ..solves import graded_spot, trimmed

# A range is thinned to this many combos, which saves more than it costs in noise.
_COMBOS = 200
_ROUGH_RUNOUTS, _ROUGH_ITERATIONS = 8, 24
_RUNOUTS, _ITERATIONS = 16, 40
_ENDS = 12
# Every combo keeps this much weight, so that the solver learns to play it.
_TRACE = 0.004


@dataclass(frozen=True)
class TrainingSample:
    """Some ends of one flop. The last two axes of the larger arrays are seat and combo."""

    board: NDArray[np.int64]
    start: Floats  # the ranges when the street began
    pots_behind: Floats
    ranges: Floats
    future_value: Floats  # a combo's value less its equity, in pots; NaN where it is not held


def solve_sample(inputs: str) -> bytes:
    """A job: the sample of one flop."""
    seed, written = json.loads(inputs)
    # Python promises the stream of `random()`, and nothing else of it is used.
    rng, flop = Random(seed), load(Spot, written)
    ranges = (np.array(r.weights, dtype=np.float64) for r in (flop.ranges.oop, flop.ranges.ip))
    flop = _with_ranges(flop, [_thinned(r * live_combos(flop.board), rng) for r in ranges])
    stored = io.BytesIO()
    for array in vars(_sample(flop, _ends(flop), rng)).values():
        np.save(stored, array.astype(np.float32), allow_pickle=False)
    return stored.getvalue()


def read_sample(result: bytes) -> TrainingSample:
    """What `solve_sample` returned."""
    stored = io.BytesIO(result)
    board, *rest = (np.load(stored, allow_pickle=False).astype(np.float64) for _ in range(5))
    return TrainingSample(board.astype(np.int64), *rest)


def _thinned(weights: Floats, rng: Random) -> Floats:
    chances = np.minimum(weights * _COMBOS / weights.sum(), 1.0)
    kept = np.array([rng.random() for _ in weights]) < chances
    return np.where(kept, np.maximum(weights * _COMBOS / weights.sum(), 1.0), 0.0)


def _with_ranges(spot: Spot, ranges: Sequence[Floats]) -> Spot:
    whole = (np.ceil(1000 * weights / weights.max()).tolist() for weights in ranges)
    return replace(
        spot, ranges=Ranges(*(Range(tuple(Fraction(int(w), 1000) for w in r)) for r in whole))
    )


def _ends(spot: Spot) -> list[View]:
    """The ways for a roughly solved street to end with chips behind."""
    assumptions = replace(DEFAULT.shared, bet_sizes=(Fraction(1, 4), Fraction(3, 4)))
    holdem = trimmed(Holdem(graded_spot(spot, assumptions), runouts=_ROUGH_RUNOUTS))
    solver = Solver(Layout(holdem.game, threads=1))
    solution = Solution(holdem, solver, solver.solve(0, _ROUGH_ITERATIONS), 0.0, False)

    def below(view: View) -> Iterator[View]:
        if view.next_cards and all(reach.any() for reach in view.reach):
            yield view
        for token in view.tokens:
            yield from below(view.after(token))

    return list(below(solution.root))


def _drawn(ends: Sequence[View], count: int, rng: Random) -> list[View]:
    """Likelier lines more often, but the rare ones more than their due."""
    steps = np.cumsum(np.sqrt([end.likelihood for end in ends]))
    start = rng.random()
    places = ((start + np.arange(count)) / count * steps[-1]).tolist()
    return [ends[int(np.searchsorted(steps, place))] for place in places]


def _sample(spot: Spot, ends: Sequence[View], rng: Random) -> TrainingSample:
    holdem = Holdem(_without_first_street(spot), runouts=_RUNOUTS)
    start = np.zeros((2, len(spot.ranges.oop.weights)))
    for seat in game.PLAYERS:
        start[seat, holdem.combos[seat]] = holdem.game.weights[seat]
    drawn = _drawn(ends, _ENDS, rng)
    behind = [float(end.state.stacks[0] / end.state.pot) for end in drawn]
    behind = [float(f"{pots * (0.7 + 0.7 * rng.random()):.2g}") for pots in behind]
    ranges = np.array([[_perturbed(end, s, start[s], rng) for s in game.PLAYERS] for end in drawn])

    # The ends are solved side by side, behind two locked choices that deal out their ranges.
    kept = [ranges[:, s, holdem.combos[s]] / holdem.game.weights[s] for s in game.PLAYERS]
    ways: dict[str, game.Node] = {}
    for index, pots in enumerate(behind):
        later = _later_streets(pots)
        lock = game.Lock(np.array([kept[1][index], 1 - kept[1][index]]))
        ways[str(index)] = game.DecisionNode(1, {"on": later, "off": game.fold(0)}, (lock,))
    lock = game.Lock(np.array([*kept[0] / _ENDS, 1 - kept[0].sum(axis=0) / _ENDS]))
    root = game.DecisionNode(0, ways | {"off": game.fold(0)}, (lock,))
    top, _ = solve_game(replace(holdem.game, root=root), 0, _ITERATIONS)

    future_value = np.full(ranges.shape, np.nan)
    for index in range(_ENDS):
        end: Position = top.after(str(index)).after("on")
        for seat in game.PLAYERS:
            future_value[index, seat, holdem.combos[seat]] = (
                end.values(seat) + 0.5 - end.equity(seat)
            )
    return TrainingSample(np.array(spot.board), start, np.array(behind), ranges, future_value)


def _perturbed(end: View, seat: int, start: Floats, rng: Random) -> Floats:
    """A range with more or fewer of its strong, middling and weak hands."""
    equity, bend = np.nan_to_num(end.equity(seat)), 4 * rng.random() * rng.random()
    factors = [1 + bend * (2 * rng.random() - 1) for _ in range(6)]
    factors = [max(factor, 0.05) for factor in factors]
    weights = end.reach[seat] * np.array(factors)[np.minimum(6 * equity, 5).astype(np.intp)]
    kept = np.divide(weights, start, out=np.zeros_like(start), where=start > 0)
    perturbed: Floats = start * np.clip(kept / (kept.max() or 1.0), _TRACE, 1 - _TRACE)
    return perturbed


def _without_first_street(spot: Spot) -> Spot:
    """The grading tree, with no betting on its first street."""
    graded, none = graded_spot(spot, DEFAULT.shared), SideSizes(bet=(), raise_=())
    sizes = replace(graded.sizes, **{spot.street.label: StreetSizes(none, none)})
    return replace(graded, sizes=sizes, limits=type(graded.limits)())


@cache
def _later_streets(pots_behind: float) -> game.Node:
    ranges = Ranges(parse_range("AA"), parse_range("KK"))
    stack = Fraction(f"{100 * pots_behind:.2f}")
    spot = Spot(board=(0, 1, 2), pot=Fraction(100), stack=stack, ranges=ranges)
    node = Holdem(_without_first_street(spot)).game.root
    while isinstance(node, game.DecisionNode):
        node = node.actions["x"]
    return node
