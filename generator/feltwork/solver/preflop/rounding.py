"""From the solver's floats to the whole numbers of a stored solution."""

import numpy as np
from numpy.typing import NDArray

from ...table.state import FOLD
from .classes import CLASSES, COMBO_COUNTS, Floats
from .outline import FlatTree
from .solution import RARE, WHOLE, Solution, Summary

_TREMBLING = 0.01  # an action that no hand takes more often counts as never taken
_OFTEN, _CLEARLY_BB, _CLEARLY_POTS = 0.1, 0.1, 0.005
# From this chance of a line up, the step of its EVs, as a share of the largest of them.
_EV_STEPS = ((RARE / 2, 1 / 8000), (1e-6, 1 / 800), (0.0, 1 / 60))


def rounded(flat: FlatTree, mean: Floats) -> tuple[NDArray[np.int16], NDArray[np.bool_], Floats]:
    """Whole shares; which actions no hand takes; and each decision's chance, without removal."""
    shares, assumed = np.zeros(mean.shape, np.int16), np.zeros(len(mean), np.bool_)
    chances = np.zeros(len(flat.states))
    waiting = [(0, 1.0, (np.ones(CLASSES),) * len(flat.states[0].names))]
    while waiting:
        decision, chances[decision], ranges = waiting.pop()
        edges, actor = flat.edges(decision), flat.states[decision].actor or 0
        rows, reach = slice(edges.start, edges.stop), ranges[actor]
        combos = reach * COMBO_COUNTS / np.sum(reach * COMBO_COUNTS)
        assumed[rows] = np.max(mean[rows] * reach, axis=1) < _TREMBLING * np.max(reach)
        # A rare hand still needs its action.
        needed = (np.sum(mean[rows] * ~assumed[rows, None], axis=0) < 0.5) & (reach > 0)
        assumed[rows.start + np.argmax(mean[rows], axis=0)[needed]] = False
        shares[rows] = _whole((mean[rows] + 1e-18) * ~assumed[rows, None])
        for edge in edges:
            often = np.sum(shares[edge] * combos) / WHOLE
            if assumed[edge]:
                nearest = mean[edge] * (reach > 0)
                shares[edge] = np.rint(WHOLE * nearest / np.max(nearest))
            if flat.targets[edge] >= 0:
                after = (*ranges[:actor], reach * shares[edge] / WHOLE, *ranges[actor + 1 :])
                waiting.append((flat.targets[edge], chances[decision] * often, after))
    return shares, assumed, chances


def _whole(weights: Floats) -> Floats:
    """Columns of whole numbers that add up to WHOLE."""
    running = np.cumsum(weights, axis=0)
    steps: Floats = np.diff(np.rint(WHOLE * running / running[-1]), axis=0, prepend=0)
    return steps


def _complete(
    flat: FlatTree, shares: NDArray[np.int16], assumed: NDArray[np.bool_], ev: Floats
) -> NDArray[np.bool_]:
    """Give each hand that never comes to a decision its best action there, of those in use.

    Returns [decision, class]: the hands that do come.
    """
    comers = np.zeros((len(flat.states), CLASSES), np.bool_)
    waiting = [(0, (np.ones(CLASSES, np.bool_),) * len(flat.states[0].names))]
    while waiting:
        decision, ranges = waiting.pop()
        edges, actor = flat.edges(decision), flat.states[decision].actor or 0
        present, used = ranges[actor], [edge for edge in edges if not assumed[edge]]
        best, comers[decision] = np.array(used)[np.argmax(ev[used], axis=0)], present
        for edge in edges:
            shares[edge] = np.where(present, shares[edge], WHOLE * (best == edge))
            if flat.targets[edge] >= 0:
                after = (*ranges[:actor], present & (shares[edge] > 0), *ranges[actor + 1 :])
                waiting.append((flat.targets[edge], after))
    return comers


def _blunders(strategy: Floats, ev: Floats, pot: float) -> NDArray[np.bool_]:
    """[class]: whether it often takes an action that is clearly worse than its best."""
    worse = np.max(ev, axis=0) - ev > max(_CLEARLY_BB, _CLEARLY_POTS * pot)
    found: NDArray[np.bool_] = np.logical_or.reduce(worse & (strategy >= _OFTEN))
    return found


def assemble(
    summary: Summary,
    flat: FlatTree,
    shares: NDArray[np.int16],
    assumed: NDArray[np.bool_],
    values: Floats,
    chances: Floats,
    chip: float,
) -> Solution:
    """`values` are [edge, class], from the start of the hand. A big blind is worth `chip`."""
    comers, unsettled = _complete(flat, shares, assumed, values), np.zeros(len(chances), np.uint8)
    ev, steps = np.zeros(values.shape, np.int16), np.zeros(len(flat.states), np.float32)
    for decision, state in enumerate(flat.states):
        rows = slice(flat.first[decision], flat.first[decision + 1])
        can_fold = flat.actions[rows.start] == FOLD
        given_up = values[rows.start] if can_fold else -float(state.put_in[state.actor or 0])
        from_here = values[rows] - given_up
        fineness = next(step for least, step in _EV_STEPS if chances[decision] >= least)
        steps[decision] = fineness * np.max(np.abs(from_here))
        ev[rows] = np.rint(from_here / (float(steps[decision]) or 1))
        if chances[decision] < RARE:
            strategy, in_bb = shares[rows] * ~assumed[rows, None] / WHOLE, steps[decision] / chip
            blunders = _blunders(strategy, ev[rows] * in_bb, float(state.pot))
            unsettled[decision] = np.any(blunders & comers[decision])
    tokens = [action.token for action in flat.actions]
    words = {word: place for place, word in enumerate(dict.fromkeys(["", *flat.notes, *tokens]))}
    return Solution(
        summary,
        tuple(words),
        actor=np.array([state.actor for state in flat.states], np.uint8),
        note=np.array([words[note] for note in flat.notes], np.int16),
        pot=np.array([float(state.pot) for state in flat.states], np.float32),
        ev_step=steps,
        first=np.array(flat.first, np.int32),
        token=np.array([words[token] for token in tokens], np.int16),
        target=np.array(flat.targets, np.int32),
        assumed=assumed.astype(np.uint8),
        shares=shares,
        ev=ev,
        unsettled=unsettled,
    )
