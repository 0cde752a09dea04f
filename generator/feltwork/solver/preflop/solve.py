"""Solving a tree spec before the flop. This module loads numba."""

from collections.abc import Callable

import numpy as np

from ...table.pots import Rake
from ...tree.spec import TreeSpec
from .classes import CLASSES
from .flop_model.realisation import Realisation, fitted
from .game import build_game
from .kernel import Pace
from .outline import outline
from .payoffs import Prizes
from .rounding import assemble, rounded
from .solution import RARE, WHOLE, Solution, Summary
from .walker import Walker

Report = Callable[[float, str], None]

_SHARPNESS = 2.5  # at the end, for each iteration of the run
_SETTLING = 2 / 3  # from this part of the run on, the rate falls and the floor sinks
_AVERAGED = 30  # the last iterations, whose mean is the answer
_ROUNDS_FROM = 300  # iterations; a shorter run is too vague to settle
_ITERATIONS_A_ROUND = 10  # the run's, for each round of `_settle` that it may take
_LONGER, _VAGUER, _VAGUEST = 3, np.float32(0.85), np.float32(450)
_STRICTNESS = 1.1  # so that rounding an EV cannot make a blunder


def solve(
    spec: TreeSpec,
    iterations: int,
    prizes: Prizes | None = None,
    model: Realisation | None = None,
    report: Report = lambda share, note: None,
) -> Solution:
    """Every seat's strategy, in chips or for `prizes`."""
    flat = outline(spec.tree())
    game = build_game(flat, model or fitted(), spec.table.rake or Rake(), prizes)
    walker, chip = Walker(game, flat), float(game.pot[0]) / float(flat.states[0].pot)
    paces = [_pace(done / iterations, iterations) for done in range(1, iterations + 1)]
    averaged = min(_AVERAGED, iterations // 4 + 1)
    for done, pace in enumerate(paces[:-averaged], 1):
        walker.learn(pace)
        report(done / iterations, f"{len(flat.states):,} decisions")
    walker.learn_mean(paces[-averaged:])
    if iterations >= _ROUNDS_FROM:
        _settle(walker, paces[-1], chip, iterations // _ITERATIONS_A_ROUND)
    play = rounded(flat, walker.shares)
    # Off the path, what a flop is worth turns on slivers of a range too small to store. So only
    # a game with no flops is measured on its rounded play.
    if not len(game.curves):
        walker.play.shares[:, :CLASSES], walker.play.taken[:] = play.shares / WHOLE, ~play.assumed
    values = walker.values()
    gains = (
        max(best - own, 0.0) for best, own in zip(walker.best_responses(), values, strict=True)
    )
    return assemble(Summary(spec, iterations, values, tuple(gains)), play, walker.ev, chip)


def _pace(done: float, iterations: int) -> Pace:
    """Play starts vague, and sharpens as far as the length of the run allows."""
    settled = max(done - _SETTLING, 0.0) / (1 - _SETTLING)
    return Pace(
        rate=np.float32(30 - 15 * settled),
        sharpness=np.float32(30 + _SHARPNESS * iterations * done * done),
        floor=np.float32(-8 - 4 * settled),
    )


def _settle(walker: Walker, pace: Pace, chip: float, rounds: int) -> None:
    """Go on solving from each decision that is not rare and has a blunder, until none has.

    A few thin raises and their answers circle for ever. This stops each where it is sound. Each
    round is a little vaguer and longer than the last, so that its mean takes in more of the circle.
    """
    for done in range(rounds):
        walker.values()
        play, ev = rounded(walker.flat, walker.shares, RARE), walker.ev / chip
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
