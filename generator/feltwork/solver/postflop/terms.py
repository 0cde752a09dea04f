"""The kernels' table of nodes, with its payoffs written so that folds cost next to nothing.

Taking the same amount off every payoff below a node changes no decision there. So each part of the
tree counts from its own *baseline*: what the hero gets if the villain folds. The villain's folds
are then worth nothing, and are never visited. Where the baseline changes, the difference is put
back, times each hand's mass. That is mostly where the hero faces a bet, and there the value of
his own fold is a multiple of the mass already. On the last street, that value in turn comes with
the showdown of his call.

A node has these terms for each hero:

WIN, TIE, LOSS  A win over a tie, a tie over a loss, and a loss over the baseline.
FOLD_BESIDE     At a showdown, the payoff of the fold that it values too.
FIRST_IS_IDLE   The first action is a fold that needs no task, in one of the two ways above.
LIFT            What to add to the node's values, times the row of its masses or of its fold.
OWN_MASS        That row is one of its own, which is valued as a fold that pays LOSS.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from . import fields as f
from .game import PLAYERS, DecisionNode, Ending
from .nodes import Placed

_SAME = 1e-9


def node_table(placed: Sequence[Placed], is_sampled: bool) -> NDArray[np.uint32]:
    """The nodes' records. This also notes each node's `baselines`."""
    table = np.zeros((len(placed), f.NODE_SIZE), dtype=np.uint32)
    table[:, : f.TERMS] = [
        (
            place.kind,
            len(place.children),
            place.children[0].address if place.children else 0,
            place.rows_before,
            isinstance(place.node, DecisionNode) and bool(place.node.locks),
            place.lock_rows_before,
        )
        for place in placed
    ]
    for hero in PLAYERS:
        terms = np.array(_terms(placed, hero, is_sampled), dtype=np.float32)
        own = table[:, f.TERMS + hero * f.TERMS_SIZE :][:, : f.TERMS_SIZE]
        own[:, : f.OWN_MASS] = (terms + np.float32(0)).view(np.uint32)[:, : f.OWN_MASS]
        own[:, f.OWN_MASS :] = terms[:, f.OWN_MASS :]
    return table


def _fold_payoff(place: Placed, hero: int) -> float | None:
    """What the hero gets from a decision's first action, if that is a fold."""
    if place.kind < f.DEAL and (first := place.children[0]).kind == f.FOLD:
        assert isinstance(first.node, Ending)
        return first.node.payoffs[hero].lose
    return None


def _wanted(placed: Sequence[Placed], hero: int, is_sampled: bool) -> dict[Placed, float]:
    """The payoff of the villain's next folds, for each node that has some below it."""
    wanted: dict[Placed, float] = {}
    for place in reversed(placed):
        below = [wanted[child] for child in place.children if child in wanted]
        if place.kind == f.DEAL and is_sampled:
            wanted[place] = 0  # a sample's chances do not add up to 1, so no baseline can cross it
        elif place.kind == 1 - hero and (fold := _fold_payoff(place, hero)) is not None:
            wanted[place] = fold
        elif below:
            wanted[place] = below[-1 if place.kind == hero else 0]
    return wanted


def _terms(placed: Sequence[Placed], hero: int, is_sampled: bool) -> list[list[float]]:
    wanted = _wanted(placed, hero, is_sampled)
    terms = {place: [0.0] * f.TERMS_SIZE for place in placed}
    starts = {place.children[0] for place in placed if place.kind == f.DEAL}
    placed[0].baselines[hero] = wanted.get(placed[0], 0)
    for place in placed:
        own, fold = terms[place], _fold_payoff(place, hero)
        above = place.baselines[hero]
        baseline = wanted.get(place, above)
        if abs(baseline - above) < _SAME:
            baseline = above
        elif place.kind == hero and fold is not None and abs(fold - baseline) > _SAME:
            own[f.LIFT] = (baseline - above) / (fold - baseline)
        elif place.kind == f.DEAL or place in starts:
            own[f.LIFT], own[f.OWN_MASS], own[f.LOSS] = baseline - above, True, 1
        else:
            baseline = above
        for child in place.children:
            child.baselines[hero] = baseline
        if place.kind > f.DEAL:
            assert isinstance(place.node, Ending)
            win, tie, lose = place.node.payoffs[hero]
            own[f.WIN], own[f.TIE], own[f.LOSS] = win - tie, tie - lose, lose - baseline
        elif fold is not None and place.kind != hero:
            own[f.FIRST_IS_IDLE] = abs(fold - baseline) < _SAME
        elif fold is not None and place.children[1].kind == f.SHOWDOWN:
            own[f.FIRST_IS_IDLE], terms[place.children[1]][f.FOLD_BESIDE] = True, fold - baseline
    return list(terms.values())
