"""What the solver and its kernels share, beside the game: their requests and their memory."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...compiled.program import Program
from .game import Ints, Singles

PROGRAM = Program(
    "solver/preflop",
    "run",
    also=(
        "classes.py",
        "compiling.py",
        "flop_model/traits.py",
        "game.py",
        "matchups.py",
        "workspace.py",
    ),
    vectorised=True,
)
ENTRY_WORDS = 4
"""Memory starts with an entry for each field of Game, Play, Path and Pace: an array's address and
its shape, or a number."""

LEARN, MEASURE, EXPLOIT = range(3)
"""A walk updates the seat's strategy, or writes each action's value, or takes the best of them."""
PASSING, LEARNING = 1, 2
"""An edge's scope: it leads to a decision that learns, or is an action of one. Else it is 0."""


class Play(NamedTuple):
    """The strategies, and what is remembered in order to improve them."""

    shares: Singles  # [edge, class]
    taken: Singles  # [edge]: 0 where no hand takes it, so that `shares` is only a belief; else 1
    scope: Ints  # [edge]
    logit: Singles  # [edge, class]
    lead: Singles  # [edge, class]: its value less the hand's mean at the last walk, in pots
    unrest: Singles  # [edge, class]: a moving mean of the square of that lead's changes
    value: Singles  # [edge, class], from a walk that measures; for a fold, from any
    excess: Singles  # [end, place]: by how much the model last paid that range beyond its equity


class Path(NamedTuple):
    """A walk's working memory. Row d belongs to the d-th action of the line; row 0 to the deal."""

    decision: Ints
    edge: Ints
    holder: Ints  # [row, seat]: the row that has the seat's range
    played: Singles  # [row, class]: the product of the shares of the actions that a seat took
    spared: Singles  # [row, class]: how likely the third parties are to leave the actor that class
    reach: Singles  # [row, class]: his range, which is the two together, scaled to one combo in all
    left: Singles  # [row, my class]: how much of it my cards leave
    odds: Singles  # [row, my class]: `left` before the scaling
    lean: Singles  # [row]: how far the range, once folded, tilts the deck toward high cards
    product: Singles  # [row, matrix, my class]: the matrix's mean over the range
    known: NDArray[np.bool_]  # [row, matrix]: whether that is computed; last, the shapes
    shapes: Singles  # [row, shape]: the range's
    value: Singles  # [row, action, class]
    mixed: Singles  # [row, class]: the opponent's actions so far, weighted by their odds
    weight: Singles  # [row, class]: the sum of those odds
    spare: Singles
    context: Singles  # of the flop being valued
    scales: Singles  # [term]: the weights in that context
    by_measure: Singles  # [measure, class]: the weighted terms
    held: Ints  # the classes of the range being multiplied
    rivals: Ints  # the rows of the ranges that meet the seat at an end
    facing: Singles  # [rival, class]: the equity against each, from that tilted deck


class Pace(NamedTuple):
    """What `_learn` is told, anew in each iteration."""

    rate: np.float32  # the most logits that a lead of one pot adds in a walk
    sharpness: np.float32  # the logits at which that lead comes to rest
    floor: np.float32  # a logit below this is drawn back up
    recalls: np.float32  # 1 to skip what follows the seat's own folds, and use their last values
