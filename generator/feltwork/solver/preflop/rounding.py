"""From the solver's floats to the whole numbers of a stored solution."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...table.state import FOLD
from .classes import CLASSES, COMBO_COUNTS, Floats
from .outline import FlatTree
from .solution import RARE, WHOLE, Solution, Summary

_TREMBLING = 0.01  # an action that no hand takes more often counts as never taken
_OFTEN, _CLEARLY_BB, _CLEARLY_POTS = 0.1, 0.1, 0.005
# From this chance of a line up, the step of its EVs, as a share of the largest of them.
_EV_STEPS = ((RARE / 2, 1 / 16000), (1e-6, 1 / 800), (0.0, 1 / 60))


@dataclass(frozen=True, eq=False)
class Rounded:
    flat: FlatTree
    shares: NDArray[np.int16]  # [edge, class], of WHOLE
    assumed: NDArray[np.bool_]  # [edge]: no hand takes it
    chances: Floats  # [decision], without card removal
    present: NDArray[np.bool_]  # [decision, class]: whether the actor can hold it there

    def blunders(self, decision: int, ev_bb: Floats, strictness: float = 1.0) -> bool:
        """Whether a hand often takes an action there that is clearly worse than its best."""
        rows, pot = self.flat.rows(decision), float(self.flat.states[decision].pot)
        losses = strictness * (np.max(ev_bb, axis=0) - ev_bb)
        often = self.shares[rows] * ~self.assumed[rows, None] >= _OFTEN * WHOLE
        worse = losses > max(_CLEARLY_BB, _CLEARLY_POTS * pot)
        return bool(np.any(worse & often & self.present[decision]))


def rounded(flat: FlatTree, mean: Floats, least: float = 0.0) -> Rounded:
    """`mean` is [edge, class]. Lines with less than the `least` chance are left blank."""
    shares, assumed = np.zeros(mean.shape, np.int16), np.zeros(len(mean), np.bool_)
    chances, present = np.zeros(len(flat.states)), np.zeros((len(flat.states), CLASSES), np.bool_)
    waiting = [(0, 1.0, (np.ones(CLASSES),) * len(flat.states[0].names))]
    while waiting:
        decision, chances[decision], ranges = waiting.pop()
        rows, actor = flat.rows(decision), flat.states[decision].actor or 0
        reach, present[decision] = ranges[actor], ranges[actor] > 0
        combos = reach * COMBO_COUNTS / np.sum(reach * COMBO_COUNTS)
        assumed[rows] = np.max(mean[rows] * reach, axis=1) < _TREMBLING * np.max(reach)
        # A rare hand still needs its action.
        needed = (np.sum(mean[rows] * ~assumed[rows, None], axis=0) < 0.5) & (reach > 0)
        assumed[rows.start + np.argmax(mean[rows], axis=0)[needed]] = False
        shares[rows] = _whole((mean[rows] + 1e-18) * ~assumed[rows, None])
        for edge in flat.edges(decision):
            chance = chances[decision] * np.sum(shares[edge] * combos) / WHOLE
            if assumed[edge]:
                nearest = mean[edge] * (reach > 0)
                shares[edge] = np.rint(WHOLE * nearest / np.max(nearest))
            if flat.targets[edge] >= 0 and chance >= least:
                after = (*ranges[:actor], reach * shares[edge] / WHOLE, *ranges[actor + 1 :])
                waiting.append((flat.targets[edge], chance, after))
    return Rounded(flat, shares, assumed, chances, present)


def _whole(weights: Floats) -> Floats:
    """Columns of whole numbers that add up to WHOLE."""
    running = np.cumsum(weights, axis=0)
    steps: Floats = np.diff(np.rint(WHOLE * running / running[-1]), axis=0, prepend=0)
    return steps


def _completed(play: Rounded, decision: int, ev: Floats) -> NDArray[np.int16]:
    """A decision's shares, in which a hand that never comes there has its best action in use."""
    rows = play.flat.rows(decision)
    best = np.argmax(np.where(play.assumed[rows, None], -np.inf, ev), axis=0)
    pure = WHOLE * (np.arange(len(ev))[:, None] == best)
    return np.where(play.present[decision], play.shares[rows], pure).astype(np.int16)


def assemble(summary: Summary, play: Rounded, values: Floats) -> Solution:
    """`values` are [edge, class], from the start of the hand."""
    flat = play.flat
    shares, ev = np.zeros((2, *values.shape), np.int16)
    steps, unsettled = np.zeros(len(flat.states), np.float32), np.zeros(len(flat.states), np.uint8)
    for decision, (state, chance) in enumerate(zip(flat.states, play.chances, strict=True)):
        rows = flat.rows(decision)
        can_fold = flat.actions[rows.start] == FOLD
        given_up = values[rows.start] if can_fold else -float(state.put_in[state.actor or 0])
        from_here = values[rows] - given_up
        fineness = next(step for least, step in _EV_STEPS if chance >= least)
        step = steps[decision] = np.float32(fineness * np.max(np.abs(from_here)))
        ev[rows] = np.rint(from_here / (float(step) or 1))
        shares[rows] = _completed(play, decision, from_here)
        if chance < RARE:
            unsettled[decision] = play.blunders(decision, ev[rows] * float(step))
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
        assumed=play.assumed.astype(np.uint8),
        shares=shares,
        ev=ev,
        unsettled=unsettled,
    )
