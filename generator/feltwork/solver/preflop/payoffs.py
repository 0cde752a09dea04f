"""What each seat has gained when a hand ends: in chips, or in prize money."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from ...table.pots import Rake, split_pots
from ...table.state import State
from .classes import Floats

Prizes = Callable[[tuple[float, ...]], Sequence[float]]
"""What the stacks at the end of a hand are worth to each seat."""


class Payer:
    """Gains count from the stacks before any blind or ante."""

    def __init__(self, root: State, rake: Rake, prizes: Prizes | None) -> None:
        self.rake, self.prizes = rake, cache(prizes) if prizes else None
        self.start = _floats([sum(chips) for chips in zip(root.stacks, root.put_in, strict=True)])
        self.before = self._worth(self.start)
        self.chip = float(np.sum(self.before) / np.sum(self.start))  # on average

    def given_up(self, state: State) -> Floats:
        """Each seat's gain if it wins nothing back."""
        return self._worth(_floats(state.stacks)) - self.before

    def uncontested(self, state: State) -> Floats:
        """All but one have folded. With no flop there is no rake."""
        stacks = _floats(state.stacks)
        stacks[state.live[0]] += float(state.pot)
        return self._worth(stacks) - self.before

    def showdown(self, state: State, live: list[int]) -> tuple[Floats, Floats]:
        """[seat, a bit for each rival beaten], and what a tie between two adds to a coin flip.

        Who has folded is given the rivals of `live[0]`. Finishing orders that the bits do not tell
        apart count as equally likely, which matters only for prize money.
        """
        state, (ranks, outcomes) = state.gathered(), _orders(len(live))
        behind, called, prize = _floats(state.stacks), Fraction(0), 0.0
        stacks = np.tile(behind, (len(ranks), 1))
        for pot in reversed(split_pots(state)):
            places = [live.index(seat) for seat in pot.seats]
            winners = np.array(pot.seats)[np.argmin(ranks[:, places], axis=1)]
            below = state.pot - called - pot.chips
            prize = float(pot.chips - self.rake.of(below + pot.chips) + self.rake.of(below))
            stacks[np.arange(len(ranks)), winners] += prize
            called += pot.chips
        gains = np.array([self._worth(row) for row in stacks]) - self.before
        followed = outcomes[
            [live.index(seat) if seat in live else 0 for seat in range(len(behind))]
        ]
        payoff = np.sum(followed * gains.T[:, None, :], axis=2) / np.sum(followed, axis=2)
        if not self.prizes or len(live) > 2:
            return payoff, np.zeros(len(behind))
        behind[live] += prize / 2
        return payoff, self._worth(behind) - self.before - (payoff[:, 0] + payoff[:, 1]) / 2

    def _worth(self, stacks: Floats) -> Floats:
        return np.array(self.prizes(tuple(stacks.tolist()))) if self.prizes else stacks


def _floats(amounts: Sequence[Fraction | int]) -> Floats:
    return np.array([float(amount) for amount in amounts])


@cache
def _orders(players: int) -> tuple[NDArray[np.int64], Floats]:
    """[order, place]: a rank, 0 for the best. [place, outcome, order]: 1 where they agree."""
    ranks = np.array(list(permutations(range(players))), dtype=np.int64)
    outcomes = np.zeros((players, 1 << players - 1, len(ranks)))
    for place in range(players):
        beaten = np.delete(ranks, place, axis=1) > ranks[:, [place]]
        outcomes[place, np.sum(beaten << np.arange(players - 1), axis=1), np.arange(len(ranks))] = 1
    return ranks, outcomes
