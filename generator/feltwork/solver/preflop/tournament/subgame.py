"""Part of a solved tree, solved again for prizes, in about the time that a reader will wait.

The part is all that follows one decision, with the ranges that come there held fixed. Every pot
between two players is kept whole. A further player may come in only where that is likely enough to
matter, and elsewhere he has to fold.
"""

from collections.abc import Sequence

import numpy as np

from ....table.line import parse_action
from ....table.state import State
from ..classes import CLASSES, COMBO_COUNTS, Floats
from ..outline import FlatTree
from ..solution import WHOLE, Solution
from ..solve import solve_outline
from ..walker import Walker
from .event import Prizes

# A further player has a choice where a line is at least this likely, once the first actor is in.
_LIKELY = 0.02
# Prizes change how often each action is taken, so none counts as rarer than this.
_RAREST = 0.025
# A call counts as likelier still. It would look far too good if those behind it had to fold.
_RAREST_CALL = 0.1
# If an all-in between two others gains a seat fewer big blinds, nothing after its fold is solved.
_WORTH_WATCHING = 0.15
# Iterations times decisions with a choice, within these counts of iterations.
_WORK, _ITERATIONS = 15_000, (70, 280)
# A sliver is under this share of a hand, and costs it this part of the pot.
_SLIVER, _COSTLY = 0.3, 0.002
_TRACE = 1e-4  # what is left of one, so that a line that nobody takes still has its nearest hands


def solve_below(
    whole: Solution, path: tuple[str, ...], earlier: Solution, prizes: Prizes
) -> Solution:
    """The part of `whole` from the end of `path` on. `earlier` gives the ranges that come there."""
    flat = _Part(whole, path, prizes.onlooker_gain() > _WORTH_WATCHING).flat
    fewest, most = _ITERATIONS
    iterations = max(fewest, min(_WORK // int(np.sum(np.diff(flat.first) > 1)), most))
    given = earlier.shares[_edges_along(earlier, path)]
    part = solve_outline(
        whole.summary.spec, flat, iterations, prizes, given=given / WHOLE, answer=_without_slivers
    )
    part.shares[: len(path)] = given
    return part


def _without_slivers(walker: Walker) -> Floats:
    """A short solve ends with hands still on their way out of worse actions. Take them out."""
    walker.values()
    flat, shares, ev = walker.flat, walker.shares, walker.ev
    for decision, state in enumerate(flat.states):
        own, values = shares[flat.rows(decision)], ev[flat.rows(decision)]
        if len(own) > 1:
            is_worse = np.sum(own * values, axis=0) - values > _COSTLY * float(state.pot)
            own[is_worse & (own < np.minimum(_SLIVER, np.max(own, axis=0)))] *= _TRACE
            own /= np.sum(own, axis=0)
    return shares


class _Part:
    """Builds the outline. The line to its root comes first, as decisions of one action each."""

    def __init__(self, whole: Solution, path: tuple[str, ...], watches: bool) -> None:
        self._whole, self._watches, self.flat = whole, watches, FlatTree()
        decision, state = 0, whole.root.state
        self._posted, ranges = state.bets, [np.ones(CLASSES)] * len(state.names)
        for edge in _edges_along(whole, path):
            self._append(decision, state, [edge])
            self.flat.targets[-1] = len(self.flat.states)
            ranges[state.actor or 0] = ranges[state.actor or 0] * whole.shares[edge] / WHOLE
            decision, state = int(whole.target[edge]), self.flat.after[-1]
        self._add(decision, state, ranges, None)

    def _add(self, decision: int, state: State, ranges: list[Floats], chance: float | None) -> int:
        """`chance` is that of the line from the root, where it is None. Returns the new number."""
        whole, flat, actor = self._whole, self.flat, state.actor or 0
        number, edges = len(flat.states), _edges_of(whole, decision)
        if chance is not None and _token(whole, edges[0]) == "f" and self._sits_out(state, chance):
            edges = edges[:1]
        self._append(decision, state, edges)
        for own, edge in zip(flat.edges(number), edges, strict=True):
            flat.targets[own] = target = int(whole.target[edge])
            if target < 0:
                continue
            after, onward = ranges, chance
            if chance is None:
                # The root's fold counts only for what the others then do to each other.
                onward = float(_token(whole, edge) != "f")
            if onward and len(edges) > 1:
                after = [*ranges[:actor], ranges[actor] * whole.shares[edge] / WHOLE]
                often = np.sum(after[actor] * COMBO_COUNTS) / np.sum(ranges[actor] * COMBO_COUNTS)
                after += ranges[actor + 1 :]
                least = _RAREST_CALL if _token(whole, edge) == "c" else _RAREST
                onward *= 1 if chance is None else max(often * (not whole.assumed[edge]), least)
            flat.targets[own] = self._add(target, flat.after[own], after, onward)
        return number

    def _sits_out(self, state: State, chance: float) -> bool:
        entered = [seat for seat in state.live if state.bets[seat] != self._posted[seat]]
        if not (chance or entered or self._watches):
            return True
        return chance < _LIKELY and len(entered) > 1 and state.actor not in entered

    def _append(self, decision: int, state: State, edges: Sequence[int]) -> None:
        whole, flat = self._whole, self.flat
        actions = [parse_action(_token(whole, edge), state) for edge in edges]
        flat.states.append(state)
        flat.notes.append(whole.words[whole.note[decision]])
        flat.actions += actions
        flat.after += [state.act(action) for action in actions]
        flat.targets += [0] * len(actions)
        flat.first.append(len(flat.actions))


def _edges_along(solution: Solution, path: tuple[str, ...]) -> list[int]:
    edges: list[int] = []
    for token in path:
        offered = _edges_of(solution, solution.target[edges[-1]] if edges else 0)
        edges += [edge for edge in offered if _token(solution, edge) == token]
    return edges


def _edges_of(solution: Solution, decision: int) -> range:
    return range(*solution.first[decision : decision + 2].tolist())


def _token(solution: Solution, edge: int) -> str:
    return solution.words[int(solution.token[edge])]
