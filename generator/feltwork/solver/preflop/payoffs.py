"""What each seat has gained when a hand ends: in chips, or in prizes and bounties."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from ...table.pots import Rake, split_pots
from ...table.state import State
from .classes import Floats
from .tournament.event import Prizes

Ranks = NDArray[np.int64]


class Payer:
    """Gains are in big blinds. With prizes, each seat's money is counted in its own `units`."""

    def __init__(self, root: State, rake: Rake, prizes: Prizes | None) -> None:
        self.rake, self.prizes = rake, prizes
        self.start = _floats([sum(chips) for chips in zip(root.stacks, root.put_in, strict=True)])
        self._units = prizes.units if prizes else np.ones_like(self.start)

    def given_up(self, state: State) -> Floats:
        """Each seat's gain in chips if it wins nothing back."""
        return _floats(state.stacks) - self.start

    def uncontested(self, state: State) -> Floats:
        """All but one have folded. With no flop there is no rake."""
        stacks = _floats(state.stacks)
        stacks[state.live[0]] += float(state.pot)
        gains: Floats = self._gains(stacks[None])[0] / self._units
        return gains

    def showdown(self, state: State, live: list[int]) -> tuple[Floats, Floats]:
        """[seat, a bit for each rival beaten], and what a tie between two adds to a coin flip.

        Who has folded is given the rivals of `live[0]`. Finishing orders that the bits do not tell
        apart count as equally likely, which matters only for prize money.
        """
        state, (ranks, outcomes) = state.gathered(), _orders(len(live))
        tie = np.zeros_like(self.start)
        if self.prizes and len(state.with_chips) == len(live):
            return self._by_winner(self.flop(state, live, self.prizes) / self._units, live), tie
        if self.prizes and len(live) == 2:
            *each, split = self.ranked(state, live, np.vstack([ranks, [0, 0]])) / self._units
            gains, tie = np.array(each), split - (each[0] + each[1]) / 2
        else:
            gains = self.ranked(state, live, ranks) / self._units
        followed = outcomes[[live.index(seat) if seat in live else 0 for seat in range(len(tie))]]
        return np.sum(followed * gains.T[:, None, :], axis=2) / np.sum(followed, axis=2), tie

    def ranked(self, state: State, live: list[int], ranks: Ranks) -> Floats:
        """[case, seat]: the chips or money gained, given a rank for each of `live`, 0 the best."""
        stacks, called = np.tile(_floats(state.stacks), (len(ranks), 1)), Fraction(0)
        takers, counted = np.zeros((*stacks.shape, stacks.shape[1])), set[int]()
        for pot in reversed(split_pots(state)):
            held = ranks[:, [live.index(seat) for seat in pot.seats]]
            is_best = held == np.min(held, axis=1, keepdims=True)
            shares = np.zeros_like(stacks)
            shares[:, pot.seats] = is_best / np.sum(is_best, axis=1, keepdims=True)
            below = state.pot - called - pot.chips
            stacks += shares * float(
                pot.chips - self.rake.of(below + pot.chips) + self.rake.of(below)
            )
            takers[:, [seat for seat in pot.seats if seat not in counted]] = shares[:, None]
            counted.update(pot.seats)
            called += pot.chips
        return self._gains(stacks, takers)

    def flop(self, state: State, live: list[int], prizes: Prizes) -> Floats:
        """[winner, seat]: the money gained, with what later betting does to it.

        Now and then two of the players go on to a fair gamble for their stacks: as often as makes
        it vary as much as the `later_stake` would. It is nothing in chips. In money, the hands that
        win pots are the ones that run that risk, so the winner bears what it costs them together.
        """
        behind, pot, count = _floats(state.stacks), float(state.pot), len(live)
        winners, losers = np.array(list(permutations(live, 2)), dtype=np.int64).T
        stakes, seats = np.minimum(behind[winners], behind[losers]), np.eye(len(behind))
        for_the_pot = behind + pot * seats[winners]
        for_the_stacks = for_the_pot + stakes[:, None] * (seats[winners] - seats[losers])
        takers = seats[losers][:, :, None] * seats[winners][:, None, :]
        both = self._gains(np.vstack([for_the_pot, for_the_stacks]), np.vstack([takers, takers]))
        plain, all_in = np.split(both, 2)
        later = prizes.later_stake * pot
        chances = np.minimum(later * (later + pot) / (stakes * (stakes + pot)), 1.0)
        change = np.sum(chances[:, None] * (all_in - plain), axis=0) / len(chances)
        cost = -np.sum(change[live])
        change[live] += cost / count
        gains: Floats = plain[:: count - 1] + change - cost * seats[live]
        return gains

    def _by_winner(self, gains: Floats, live: list[int]) -> Floats:
        """A flop's gains as `showdown` has them. To lose, or to have folded, is one mean figure."""
        won, count = gains[range(len(live)), live], len(live)
        total = np.sum(gains, axis=0)
        payoff = np.repeat(total[:, None] / count, 1 << count - 1, axis=1)
        payoff[live] = ((total[live] - won) / (count - 1))[:, None]
        payoff[live, -1] = won
        return payoff

    def _gains(self, stacks: Floats, takers: Floats | None = None) -> Floats:
        if self.prizes:
            return self.prizes.worth(stacks, takers) - self.prizes.before
        return stacks - self.start


def _floats(amounts: Sequence[Fraction | int]) -> Floats:
    return np.array([float(amount) for amount in amounts])


@cache
def _orders(players: int) -> tuple[Ranks, Floats]:
    """[order, place]: a rank, 0 for the best. [place, outcome, order]: 1 where they agree."""
    ranks = np.array(list(permutations(range(players))), dtype=np.int64)
    outcomes = np.zeros((players, 1 << players - 1, len(ranks)))
    for place in range(players):
        beaten = np.delete(ranks, place, axis=1) > ranks[:, [place]]
        outcomes[place, np.sum(beaten << np.arange(players - 1), axis=1), np.arange(len(ranks))] = 1
    return ranks, outcomes
