"""How two ranges' combos compare on a board: as it stands, and when every card is out."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Protocol

import numpy as np

from ..cards.deck import COMBOS
from ..cards.matchups import WEIGHT_BITS, Ints, Tally
from ..cards.pairs import Combos, Pairs
from .river import River
from .shares import Flags, Floats, Ranking, ratio
from .stakes import Payoff


class Counter(Protocol):
    def showdown(self, villain: Ints) -> Tally: ...


class Runouts:
    """One seat's combos against the other's, over all the cards to come.

    The counts are whole numbers held as floats. Every sum stays below 2^53, so it is exact in any
    order, and a matrix product gives the same bits everywhere.
    """

    def __init__(self, pairs: Pairs, mine: Combos, his: Combos) -> None:
        self.mine, self.his = mine, his
        rows, columns = (np.searchsorted(pairs.combos, combos) for combos in (mine, his))
        wins, losses, played = (
            m[rows][:, columns] for m in (pairs.wins, pairs.wins.T, pairs.played)
        )
        self.counts = np.array([wins, played - wins - losses, played], dtype=np.float64)

    def showdown(self, villain: Ints) -> Tally:
        counts = np.zeros((3, len(COMBOS)), dtype=np.int64)
        counts[:, self.mine] = self.counts @ villain[self.his].astype(np.float64)
        return Tally(*counts)


class Showdowns:
    """All that depends only on a board and on which combos each seat may hold."""

    def __init__(self, board: tuple[int, ...], held: tuple[Combos, Combos]) -> None:
        self.board, self.held = board, held
        self.as_it_stands = River(board)

    @cached_property
    def pairs(self) -> Pairs:
        return Pairs(self.board, np.union1d(*self.held))

    @cached_property
    def runouts(self) -> tuple[Runouts, Runouts]:
        oop, ip = self.held
        return Runouts(self.pairs, oop, ip), Runouts(self.pairs, ip, oop)

    def in_the_end(self, seat: int) -> Counter:
        """What counts the showdowns of a seat's combos."""
        return self.as_it_stands if len(self.board) == 5 else self.runouts[seat]


def showdowns_on(board: tuple[int, ...], ranges: tuple[Floats, Floats]) -> Showdowns:
    """The last few are kept, since counting a flop costs more than a decision on it."""
    return _counted(board, (ranges[0] > 0).tobytes(), (ranges[1] > 0).tobytes())


@lru_cache(maxsize=3)
def _counted(board: tuple[int, ...], *held: bytes) -> Showdowns:
    oop, ip = (np.flatnonzero(np.frombuffer(flags, dtype=np.bool_)) for flags in held)
    return Showdowns(board, (oop, ip))


@dataclass(frozen=True)
class Chances:
    """For each combo, the chances that it meets some part of a range and wins, ties or loses."""

    win: Floats
    tie: Floats
    lose: Floats

    @property
    def met(self) -> Floats:
        return self.win + self.tie + self.lose

    @property
    def equity(self) -> Floats:
        """Against that part alone; 0 for a combo that blocks all of it."""
        return ratio(self.win + self.tie / 2, self.met)

    def worth(self, payoff: Payoff) -> Floats:
        return self.win * payoff.win + self.tie * payoff.tie + self.lose * payoff.lose


class Opposition:
    """One player's range, as each combo that the other might hold meets it."""

    def __init__(self, counter: Counter, weights: Floats) -> None:
        self._counter = counter
        # Whole weights count exactly, and rounding up keeps every combo in the range.
        self._whole = np.ceil(weights / (weights.max() or 1.0) * 2.0**WEIGHT_BITS)
        tally = counter.showdown(self._whole.astype(np.int64))
        self.unblocked: Floats = tally.total.astype(np.float64)
        self.chances = self._chances(tally)
        self.equity = self.chances.equity

    def part(self, shares: Floats) -> Chances:
        """Against the given share of each of his combos."""
        tally = self._counter.showdown(np.rint(self._whole * shares).astype(np.int64))
        return self._chances(tally)

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.equity)

    @cached_property
    def unbeaten(self) -> Flags:
        """The combos that lose to nothing in this range."""
        return (self.chances.lose <= 0) & (self.unblocked > 0)

    def _chances(self, tally: Tally) -> Chances:
        deals = np.maximum(self.unblocked, 1.0)
        losses = tally.total - tally.wins - tally.ties
        return Chances(tally.wins / deals, tally.ties / deals, losses / deals)
