"""What the solver makes of the streets to come: the examples that B2's networks are fitted to.

A rough solve of a street supplies pairs of ranges that might end it. Each pair is bent at random,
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

from ...cards.evaluator import live_combos
from ...cards.ranges import Range, parse_range
from ...formats.records import load
from ...solver.postflop import game
from ...solver.postflop.holdem import Holdem
from ...solver.postflop.layout import Layout
from ...solver.postflop.position import Position
from ...solver.postflop.solution import Solution, View
from ...solver.postflop.solve import solve_game
from ...solver.postflop.solver import Solver
from ...tree.postflop import SideSizes, StreetSizes
from ...tree.spot import Ranges, Spot
from ..assumptions import DEFAULT
from ..exams import graded_spot, trimmed
from ..shares import Floats

# A range is thinned to this many combos, which saves more than it costs in noise.
_COMBOS = 200
_ROUGH_RUNOUTS, _ROUGH_ITERATIONS = 8, 24
_RUNOUTS, _ITERATIONS = 16, 40
_ENDS, _TURNS = 12, 2
# Every combo keeps this much weight, so that the solver learns to play it.
_TRACE = 0.004


@dataclass(frozen=True)
class Lesson:
    """Some ends of one street. The last two axes of the larger arrays are seat and combo."""

    board: NDArray[np.int64]
    start: Floats  # the ranges when the street began
    pots_behind: Floats
    ranges: Floats
    surplus: Floats  # a combo's value less its equity, in pots; NaN where it is not held


def teach(inputs: str) -> bytes:
    """A job: a lesson on a flop, and on some turns that follow it."""
    seed, written = json.loads(inputs)
    # Python promises the stream of `random()`, and nothing else of it is used.
    dice, flop = Random(seed), load(Spot, written)
    ranges = (np.array(r.weights, dtype=np.float64) for r in (flop.ranges.oop, flop.ranges.ip))
    flop = _with_ranges(flop, [_thinned(r * live_combos(flop.board), dice) for r in ranges])
    ends = _ends(flop, _ROUGH_RUNOUTS)
    lessons = [_lesson(flop, ends, dice, _RUNOUTS)]
    for end in _drawn(ends, _TURNS, dice):
        deck = [card for card in range(52) if card not in flop.board]
        board = (*flop.board, deck[int(dice.random() * len(deck))])
        turn = replace(flop, board=board, pot=end.state.pot, stack=end.state.stacks[0])
        turn = _with_ranges(turn, [(r / r.max() + _TRACE * (r > 0)) / 2 for r in end.reach])
        lessons.append(_lesson(turn, _ends(turn, _RUNOUTS), dice, None))
    stored = io.BytesIO()
    for array in (array for lesson in lessons for array in vars(lesson).values()):
        np.save(stored, array.astype(np.float32), allow_pickle=False)
    return stored.getvalue()


def read_lessons(result: bytes) -> Iterator[Lesson]:
    """What `teach` returned."""
    stored = io.BytesIO(result)
    while stored.tell() < len(result):
        board, *rest = (np.load(stored, allow_pickle=False).astype(np.float64) for _ in range(5))
        yield Lesson(board.astype(np.int64), *rest)


def _thinned(weights: Floats, dice: Random) -> Floats:
    chances = np.minimum(weights * _COMBOS / weights.sum(), 1.0)
    kept = np.array([dice.random() for _ in weights]) < chances
    return np.where(kept, np.maximum(weights * _COMBOS / weights.sum(), 1.0), 0.0)


def _with_ranges(spot: Spot, ranges: Sequence[Floats]) -> Spot:
    whole = (np.ceil(1000 * weights / weights.max()).tolist() for weights in ranges)
    return replace(
        spot, ranges=Ranges(*(Range(tuple(Fraction(int(w), 1000) for w in r)) for r in whole))
    )


def _ends(spot: Spot, runouts: int) -> list[View]:
    """The ways for a roughly solved street to end with chips behind."""
    rules = replace(DEFAULT, bet_sizes=(Fraction(1, 4), Fraction(3, 4)))
    holdem = trimmed(Holdem(graded_spot(spot, rules), runouts=runouts))
    solver = Solver(Layout(holdem.game, threads=1))
    solution = Solution(holdem, solver, solver.solve(0, _ROUGH_ITERATIONS), 0.0, False)

    def below(view: View) -> Iterator[View]:
        if view.next_cards and all(reach.any() for reach in view.reach):
            yield view
        for token in view.tokens:
            yield from below(view.after(token))

    return list(below(solution.root))


def _drawn(ends: Sequence[View], count: int, dice: Random) -> list[View]:
    """Likelier lines more often, but the rare ones more than their due."""
    steps = np.cumsum(np.sqrt([end.likelihood for end in ends]))
    start = dice.random()
    places = ((start + np.arange(count)) / count * steps[-1]).tolist()
    return [ends[int(np.searchsorted(steps, place))] for place in places]


def _lesson(spot: Spot, ends: Sequence[View], dice: Random, runouts: int | None) -> Lesson:
    holdem = Holdem(_unbet(spot), runouts=runouts)
    start = np.zeros((2, len(spot.ranges.oop.weights)))
    for seat in game.PLAYERS:
        start[seat, holdem.combos[seat]] = holdem.game.weights[seat]
    drawn = _drawn(ends, _ENDS, dice)
    behind = [float(end.state.stacks[0] / end.state.pot) for end in drawn]
    behind = [float(f"{pots * (0.7 + 0.7 * dice.random()):.2g}") for pots in behind]
    ranges = np.array([[_bent(end, s, start[s], dice) for s in game.PLAYERS] for end in drawn])

    # The ends are solved side by side, behind two locked choices that deal out their ranges.
    kept = [ranges[:, s, holdem.combos[s]] / holdem.game.weights[s] for s in game.PLAYERS]
    ways: dict[str, game.Node] = {}
    for index, pots in enumerate(behind):
        later = _later_streets(len(spot.board), pots)
        lock = game.Lock(np.array([kept[1][index], 1 - kept[1][index]]))
        ways[str(index)] = game.Decision(1, {"on": later, "off": game.fold(0)}, (lock,))
    lock = game.Lock(np.array([*kept[0] / _ENDS, 1 - kept[0].sum(axis=0) / _ENDS]))
    root = game.Decision(0, ways | {"off": game.fold(0)}, (lock,))
    top, _ = solve_game(replace(holdem.game, root=root), 0, _ITERATIONS)

    surplus = np.full(ranges.shape, np.nan)
    for index in range(_ENDS):
        end: Position = top.after(str(index)).after("on")
        for seat in game.PLAYERS:
            surplus[index, seat, holdem.combos[seat]] = end.values(seat) + 0.5 - end.equity(seat)
    return Lesson(np.array(spot.board), start, np.array(behind), ranges, surplus)


def _bent(end: View, seat: int, start: Floats, dice: Random) -> Floats:
    """A range with more or fewer of its strong, middling and weak hands."""
    equity, bend = np.nan_to_num(end.equity(seat)), 4 * dice.random() * dice.random()
    factors = [1 + bend * (2 * dice.random() - 1) for _ in range(6)]
    factors = [max(factor, 0.05) for factor in factors]
    weights = end.reach[seat] * np.array(factors)[np.minimum(6 * equity, 5).astype(np.intp)]
    kept = np.divide(weights, start, out=np.zeros_like(start), where=start > 0)
    bent: Floats = start * np.clip(kept / (kept.max() or 1.0), _TRACE, 1 - _TRACE)
    return bent


def _unbet(spot: Spot) -> Spot:
    """The grading tree, with no betting on its first street."""
    graded, none = graded_spot(spot, DEFAULT), SideSizes(bet=(), raise_=())
    sizes = replace(graded.sizes, **{spot.street.label: StreetSizes(none, none)})
    return replace(graded, sizes=sizes, limits=type(graded.limits)())


@cache
def _later_streets(cards: int, pots_behind: float) -> game.Node:
    ranges = Ranges(parse_range("AA"), parse_range("KK"))
    stack = Fraction(f"{100 * pots_behind:.2f}")
    spot = Spot(board=tuple(range(cards)), pot=Fraction(100), stack=stack, ranges=ranges)
    node = Holdem(_unbet(spot)).game.root
    while isinstance(node, game.Decision):
        node = node.actions["x"]
    return node
