"""Solving a tree spec before the flop."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ...table.pots import Rake
from ...tree.spec import TreeSpec
from .classes import CLASSES, Floats
from .fields import Pace
from .flop_model.realisation import Realisation, fitted
from .game import build_game
from .outline import FlatTree, outline
from .rounding import assemble, rounded
from .solution import RARE, WHOLE, Solution, Summary
from .tournament.event import Prizes
from .walker import Walker

Report = Callable[[float, str], None]

_SHARPNESS = 2.5  # at the end, for each iteration of the run
_SETTLING = 2 / 3  # from this part of the run on, the rate falls and the floor sinks
_AVERAGED = 30  # the last iterations, whose mean is the answer
_ROUNDS_FROM = 300  # iterations; a shorter run is too vague to settle
_ITERATIONS_A_ROUND = 10  # the run's, for each round of `_settle` that it may take
_LONGER, _VAGUER, _VAGUEST = 3, np.float32(0.85), np.float32(450)
_STRICTNESS = 1.1  # so that rounding an EV cannot make a blunder
# For prizes a fold is worth what the others go on to do. That changes slowly, and is most of the
# tree, so it is walked only in these first iterations, and then once in so many.
_THOROUGH, _THOROUGH_EVERY = (1, 3, 8), 16
_NO_LINE = np.zeros((0, CLASSES))


def solve(
    spec: TreeSpec,
    iterations: int,
    prizes: Prizes | None = None,
    model: Realisation | None = None,
    report: Report = lambda share, note: None,
) -> Solution:
    """Every seat's strategy, in chips or for `prizes`."""
    solution = solve_outline(spec, outline(spec.tree()), iterations, prizes, model, report)
    return replace(solution, event=prizes.event) if prizes else solution


def solve_outline(
    spec: TreeSpec,
    flat: FlatTree,
    iterations: int,
    prizes: Prizes | None = None,
    model: Realisation | None = None,
    report: Report = lambda share, note: None,
    given: Floats = _NO_LINE,
    answer: Callable[[Walker], Floats] = lambda walker: walker.shares,
) -> Solution:
    """The same for an outline of the spec, which may start with a line of `given` shares."""
    game = build_game(flat, model or fitted(), spec.table.rake or Rake(), prizes)
    walker = Walker(game, flat, given)
    paces = [_pace(done, iterations, bool(prizes)) for done in range(1, iterations + 1)]
    averaged = min(_AVERAGED, iterations // 4 + 1)
    for done, pace in enumerate(paces[:-averaged], 1):
        walker.learn(pace)
        report(done / iterations, f"{len(flat.states):,} decisions")
    walker.learn_mean(paces[-averaged:])
    if iterations >= _ROUNDS_FROM:
        _settle(walker, paces[-1], iterations // _ITERATIONS_A_ROUND)
    play = rounded(flat, answer(walker))
    # Off the path, what a flop is worth turns on slivers of a range too small to store. So only
    # a game with no flops is measured on its rounded play.
    if not len(game.curves):
        walker.adopt(play.shares / WHOLE, ~play.assumed)
    values = walker.values()
    gains = (
        max(best - own, 0.0) for best, own in zip(walker.best_responses(), values, strict=True)
    )
    return assemble(Summary(spec, iterations, values, tuple(gains)), play, walker.ev)


def _pace(iteration: int, iterations: int, for_prizes: bool) -> Pace:
    """Play starts vague, and sharpens as far as the length of the run allows."""
    done = iteration / iterations
    is_thorough = iteration in _THOROUGH or iteration % _THOROUGH_EVERY == 0
    settled = max(done - _SETTLING, 0.0) / (1 - _SETTLING)
    return Pace(
        rate=np.float32(30 - 15 * settled),
        sharpness=np.float32(30 + _SHARPNESS * iterations * done * done),
        floor=np.float32(-8 - 4 * settled),
        recalls=np.float32(for_prizes and not is_thorough),
    )


def _settle(walker: Walker, pace: Pace, rounds: int) -> None:
    """Go on solving from each decision that is not rare and has a blunder, until none has.

    A few thin raises and their answers circle for ever. This stops each where it is sound. Each
    round is a little vaguer and longer than the last, so that its mean takes in more of the circle.
    """
    for done in range(rounds):
        walker.values()
        play, ev = rounded(walker.flat, walker.shares, RARE), walker.ev
        restless = [
            decision
            for decision in np.flatnonzero(play.chances).tolist()
            if play.blunders(decision, ev[walker.flat.rows(decision)], _STRICTNESS)
        ]
        if not restless:
            return
        walker.confine(restless)
        walker.learn_mean([pace] * (_AVERAGED + _LONGER * done))
        pace = pace._replace(sharpness=max(pace.sharpness * _VAGUER, _VAGUEST))
