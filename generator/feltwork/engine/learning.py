"""B1: how each player's strategy for a street is found, by turns against the other's.

Every kind of hand keeps its regret for each action: what it would have gained by taking that one.
It then takes each action in proportion to its regret, and the average of its strategies is played.
"""

from __future__ import annotations

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from ..table.setup import IP, OOP
from .shares import Floats
from .street_game import StreetGame

# What later streets add changes slowly, and costs more to work out than a round does.
_ROUNDS_PER_SURPLUS = 4
# In pots: a hand suits a size that costs it at most this much more than it costs any other hand.
_SUITED = 0.03
_RIVER_FACTOR = 3
_TINY = 2.0**-200


class Learner:
    """One seat. `played` is [action, node]: the legal actions that his strategy may hold.

    Each other size is still thought of, as if he might take it instead, so that it has an answer.
    """

    def __init__(self, game: StreetGame, seat: int, played: NDArray[np.bool_]) -> None:
        self.game, self.seat, self.is_fixed = game, seat, False
        self.side, self.kinds = game.street.sides[seat], game.sorting.kinds[seat]
        self._regrets = np.zeros((*played.shape, len(self.kinds.shares)))
        self.forget()
        self._limit(played, self.side.legal[:, :, None] + self._regrets)

    def forget(self) -> None:
        """Start the averages afresh."""
        self.worth, self._shares_sum = np.zeros_like(self._regrets), np.zeros_like(self._regrets)
        self._reach_sum = np.zeros(self._regrets.shape[1:])

    def _limit(self, played: NDArray[np.bool_], regrets: Floats) -> None:
        self.played, self._mask = played, played[:, :, None] * 1.0
        self._unplayed = self.side.legal[:, :, None] - self._mask
        self.counted = np.ones((len(self.game.street.rows) + 1, 1))
        self.counted[self.side.leads_to[self.side.legal & ~played]] = 0
        self.follow(self._matched(regrets))

    def follow(self, strategy: Floats) -> None:
        self.strategy, self.real = strategy, strategy * self._mask
        self.reach = self.game.reach(self.seat, strategy)

    def learn(self, rival: Learner, later: Floats, turn: int, weight: float) -> None:
        game, meeting = self.game, self.game.sorting.by_kind[self.seat]
        values = game.values(meeting, self.real, rival.reach, later, rival.counted)
        self.worth += weight * values
        values -= (values * self.real).sum(axis=0)
        # B3: a size that is only thought of is made just good enough for the hands that suit it.
        rows = game.node_rows(self.seat)
        arrives = (rival.reach.chances[rows] * rival.kinds.shares).sum(axis=1, keepdims=True)
        lacking = _SUITED * arrives - values.max(axis=2, keepdims=True)
        self._regrets += values + self._unplayed * np.maximum(lacking, 0.0)
        # The discounts of Brown and Sandholm (2019).
        age = turn * sqrt(turn)
        self._regrets *= np.where(self._regrets > 0, age / (age + 1), 0.5)
        self.follow(self._matched(self._regrets))
        here = weight * self.reach.chances[rows] + _TINY
        self._shares_sum += here * self.strategy
        self._reach_sum += here

    @property
    def average(self) -> Floats:
        return self._shares_sum / self._reach_sum

    def keep_one_size(self) -> None:
        """P12: where he opens the betting, only the median of the sizes that he bets stays."""
        played = self.played.copy()
        for index, node in enumerate(self.side.nodes):
            sizes = np.flatnonzero(played[1:, index]) + 1
            if not node.state.top_bet and len(sizes) > 1:
                there = self._reach_sum[index] * self.kinds.shares
                taken = np.cumsum((self.average[sizes, index] * there).sum(axis=1))
                best = sizes[np.searchsorted(taken, taken[-1] / 2)]
                self._regrets[best, index] = np.maximum(self._regrets[sizes, index], 0).sum(axis=0)
                played[sizes, index] = sizes == best
        self._limit(played, self._regrets)

    def round_off(self) -> None:
        """Drop the slivers."""
        least = np.minimum(self.game.situation.rules.least_share, self.real.max(axis=0))
        real = self.real * (self.real >= least)
        self.follow(real / real.sum(axis=0) + self.strategy * self._unplayed)

    def _matched(self, regrets: Floats) -> Floats:
        wishes = np.maximum(regrets, 0.0)
        real = (wishes + _TINY) * self._mask
        whole = real.sum(axis=0)
        wishes *= self._unplayed
        shares: Floats = (real + wishes) / (whole + wishes)
        return shares


def learn_together(learners: tuple[Learner, Learner]) -> None:
    """Let those who are not fixed learn, and leave them with their average strategies."""
    game, turn = learners[OOP].game, 0
    rules, free = game.situation.rules, [one for one in learners if not one.is_fixed]
    later: list[Floats] = []
    # With no later street to value, a river's rounds are cheap, and nothing smooths their errors.
    more = _RIVER_FACTOR if game.situation.on_river else 1
    for rounds, settles in ((rules.sizing_rounds, False), (rules.settling_rounds, True)):
        for learner in free * settles:
            learner.keep_one_size()
            learner.forget()
        for done in range(more * rounds):
            turn += 1
            if done % _ROUNDS_PER_SURPLUS == 0:
                now = game.surpluses([learners[OOP].reach, learners[IP].reach])
                later = [(old + new) / 2 for old, new in zip(later or now, now, strict=True)]
            for one in free:
                one.learn(learners[1 - one.seat], later[one.seat], turn, weight=(done + 1) ** 2)
    for learner in free:
        learner.follow(learner.average)
