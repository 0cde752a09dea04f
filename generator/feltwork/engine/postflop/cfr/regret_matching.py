"""B1: discounted CFR on a subgame, in which the two seats update their strategies by turns.

Every combo keeps its regret for each action: what it would have gained by taking that one. It then
favours the actions that it regrets most, and the average of its strategies is played.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ....solver.postflop.schedule import STEPS_AT_ONCE, steps
from ....table.setup import IP, OOP
from ...shares import Flags, Floats
from . import fields as f
from .layout import Layout
from .slots import Indices
from .subgame import SeatStrategy, Subgame
from .workspace import Workspace

# The strategies swing between iterations, so each takes only this much of the network's output.
# That falls to the second share as a later run ends, or the two would chase each other for ever.
_REFRESH, _LAST_REFRESH = 0.5, 0.03
_REFRESH_EVERY, _LATER_REFRESH_EVERY = 2, 3
# What the buckets miss swings too, and is averaged over the last few exact counts.
_RECOUNT, _RECOUNT_EVERY = 0.6, 5
# A later run starts with this share of the first one's regrets, as if at this iteration.
_WARMTH, _WARM_STEP = 0.2, 4


@dataclass(frozen=True)
class Menu:
    """What a seat may do in a run. By default he is free everywhere."""

    node: int | None = None  # a decision at which he is held back
    played: tuple[int, ...] = ()  # the children that his shown strategy keeps to there
    freedom: float = 0.0  # B3: how often he takes any of them all the same


FREE = Menu()
Plan = Menu | SeatStrategy
"""R3: a strategy is a habit. He keeps to it, but now and then answers a raise as well as he can.

So the other does not raise any two cards: a restricted response (Johanson and others, 2007).
"""


class RegretMatcher:
    """A subgame in a workspace."""

    def __init__(self, game: Subgame) -> None:
        self.game, self._workspace = game, Workspace(Layout(game).contents())
        self._warm_regrets: list[Floats] = []
        for seat, slots in enumerate(game.slots):
            self._workspace.write(seat, f.REACH, slots.weights[slots.leaders])

    def explore(self, plans: Sequence[Plan], iterations: int) -> list[SeatStrategy]:
        """A run whose regrets the later ones start from."""
        strategies = self.run(plans, iterations)
        self._warm_regrets = [_WARMTH * self._read(seat, f.REGRETS) for seat in (OOP, IP)]
        return strategies

    def run(
        self, plans: Sequence[Plan], iterations: int, recounts: bool = False
    ) -> list[SeatStrategy]:
        """Both seats' average strategies. Without `recounts`, showdowns are left to the buckets."""
        for seat, plan in enumerate(plans):
            if self._warm_regrets:
                warmth = self._warmth(plans[1 - seat])[:, None]
                self._workspace.write(seat, f.REGRETS, warmth * self._warm_regrets[seat])
            self._hold(seat, plan)
        self._workspace.write(0, f.STEPS, self._steps(iterations, recounts))
        self._workspace.run(f.ITERATE, iterations)
        return [
            self._average(seat, plan) if isinstance(plan, Menu) else self._kept_to(plan)
            for seat, plan in enumerate(plans)
        ]

    def values(self, strategies: Sequence[SeatStrategy], seat: int) -> Floats:
        """[node, slot]: in pots, times the weight of the other range that each combo meets."""
        for each, strategy in enumerate(strategies):
            self._workspace.write(each, f.SHARES, strategy.shares)
            self._workspace.write(each, f.PLAYED, strategy.played)
        self._workspace.run(f.VALUE, seat)
        return self._read(seat, f.VALUES)

    def _read(self, seat: int, matrix: int, rows: int | None = None) -> Floats:
        found = self._workspace.read(seat, matrix, rows or len(self.game.tree))
        return found[:, : len(self.game.slots[seat].leaders)]

    def _played(self, menu: Menu) -> Floats:
        played = np.ones(len(self.game.tree), dtype=np.float64)
        if menu.node is not None:
            children = self.game.tree[menu.node].children
            played[children] = [child in menu.played for child in children]
        return played

    def _warmth(self, rival: Plan) -> Floats:
        """For each node, a factor on the first run's regrets. They shrink with the rival's reach.

        Otherwise they would outweigh all that is learned against a size that he now seldom takes.
        A flop keeps them whole, since the network misjudges the narrow ranges of such sizes.
        """
        if isinstance(rival, Menu) and rival.freedom and not self.game.situation.on_flop:
            return self.game.along_lines(np.where(self._played(rival), 1.0, rival.freedom))
        return np.ones(len(self.game.tree), dtype=np.float64)

    def _hold(self, seat: int, plan: Plan) -> None:
        game, workspace = self.game, self._workspace
        trust, subsidised = np.zeros((2, len(game.tree)), dtype=np.float64)
        opening = len(game.tree)
        if isinstance(plan, SeatStrategy):
            workspace.write(seat, f.SHOWN, plan.shares)
            trust[:] = [game.assumptions.trust_in_habits if n.is_raised else 1 for n in game.tree]
        elif plan.node is not None:
            opening, played = plan.node, self._played(plan)
            trust[opening], subsidised = 1 - plan.freedom, (1 - played) * (plan.freedom > 0)
            workspace.write(seat, f.PLAYED, played)
            # The one size starts with the regrets of them all.
            children = game.tree[opening].children
            regrets = self._read(seat, f.REGRETS, children.stop)
            regrets[children[1:]] = np.sum(np.maximum(regrets[children[1:]], 0), axis=0)
            workspace.write(seat, f.SHOWN_REGRETS, regrets)
        workspace.set(seat, f.OPENING, opening)
        workspace.write(seat, f.TRUST, trust)
        workspace.write(seat, f.SUBSIDISED, subsidised)

    def _steps(self, iterations: int, recounts: bool) -> Floats:
        """[iteration, field]. Regrets are discounted as in the solver, and as if from its start."""
        done = np.arange(iterations, dtype=np.intp)
        table = np.zeros((iterations, f.STEP_SIZE), dtype=np.float64)
        age = np.minimum(done + _WARM_STEP * bool(self._warm_regrets), STEPS_AT_ONCE - 1)
        table[:, [f.EXTRA_FOR_GAINS, f.KEEP_LOSSES]] = steps(0).view(np.float32)[age, :2]
        late = (done + 1) / iterations
        table[:, f.AVERAGE_WEIGHT] = late * late * late
        if recounts:
            table[:, f.RECOUNT] = np.where(done % _RECOUNT_EVERY, 0.0, _RECOUNT)
        if self.game.looks_ahead and self.game.situation.on_flop:
            table[:, f.REFRESH] = self._refreshes(done)
        return table

    def _refreshes(self, done: Indices) -> Floats:
        """B2: how far each iteration moves the future values towards the network's output."""
        if not self._warm_regrets:
            return np.where(done, _REFRESH * (done % _REFRESH_EVERY == 0), 1.0)
        falling = _REFRESH / (1 + (_REFRESH / _LAST_REFRESH - 1) * (done / len(done)))
        return np.where(done % _LATER_REFRESH_EVERY, 0.0, falling)

    def _average(self, seat: int, menu: Menu) -> SeatStrategy:
        shares = self._learned(seat, self.game.chosen_by(seat), otherwise=1.0)
        if menu.node is not None:
            shown = self._read(seat, f.SHOWN_SUMS, max(menu.played) + 1)[list(menu.played)]
            shares[list(menu.played)] = shown / np.sum(shown, axis=0)
        return SeatStrategy(seat, self._played(menu) > 0, shares)

    def _kept_to(self, habit: SeatStrategy) -> SeatStrategy:
        """R3: a habit as it was played, so that EVs hold against what the other has answered."""
        is_freed = self.game.chosen_by(habit.seat, lambda node: node.is_raised)
        return replace(habit, shares=self._learned(habit.seat, is_freed, otherwise=habit.shares))

    def _learned(self, seat: int, actions: Flags, otherwise: Floats | float) -> Floats:
        """[node, slot]: the average shares of some actions, for the combos that came to them."""
        sums = self._read(seat, f.REACH_SUMS)
        whole = self.game.among_actions(np.add, sums)
        shares: Floats = np.zeros_like(sums) + otherwise
        return np.divide(sums, whole, out=shares, where=actions & (whole > 0))


def paired(seat: int, own: Plan, rival: Plan) -> list[Plan]:
    """Two plans in the order of the seats."""
    plans = {seat: own, 1 - seat: rival}
    return [plans[OOP], plans[IP]]
