"""How two ranges' combos compare on a board: as it stands, and when every card is out."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ...cards.deck import COMBOS
from ...cards.evaluator import combo_strengths
from ...cards.matchups import WEIGHT_BITS, Ints, Tally, compatible_weight
from ...cards.pairs import Combos, Pairs
from ..shares import Flags, Floats, Ranking, ratio
from .stakes import Payoff
from .sweep import Sweep


class ShowdownCounter(Protocol):
    def showdown(self, villain: Ints) -> Tally: ...


@dataclass(frozen=True, eq=False)
class Runouts:
    """One seat's combos against the other's, over all the cards to come. Matrices are [mine, his].

    The counts are whole numbers held as floats. Every sum stays below 2^53, so it is exact in any
    order, and a matrix product gives the same bits everywhere.
    """

    mine: Combos
    his: Combos
    count: int  # of runouts, for two combos that share no card
    apart: NDArray[np.float32]  # 1 for such combos
    decided: Floats  # the runouts that are no tie
    # These two are OOP's, and count the other way for IP. That lets both seats share them.
    lead: Floats  # wins less losses
    lead_now: NDArray[np.float32]  # 1, 0 or -1, as the board stands
    sign: int = 1

    def turned(self) -> Runouts:
        """The other seat's."""
        matrices = self.apart.T, self.decided.T, self.lead.T, self.lead_now.T
        return Runouts(self.his, self.mine, self.count, *matrices, -self.sign)

    def showdown(self, villain: Ints) -> Tally:
        weights = villain[self.his].astype(np.float64)
        lead, decided = self.sign * (self.lead @ weights), self.decided @ weights
        total = self.count * compatible_weight(villain)[self.mine]
        counts = np.zeros((3, len(COMBOS)), dtype=np.int64)
        counts[:, self.mine] = (decided + lead) / 2, total - decided, total
        return Tally(*counts)

    def against(self, parts: Floats) -> Floats:
        """[count, part, mine]: the weight of each part of his range that a combo meets, wins
        against and is ahead of now. A tie counts half.

        The parts' weights are multiples of 2^-22 and add up to under 2, so float32 is exact too.
        """
        singles = parts.astype(np.float32)
        met = (singles @ self.apart.T).astype(np.float64)
        leads = np.array([parts @ self.lead.T / self.count, singles @ self.lead_now.T])
        return np.concatenate([met[None], (met + self.sign * leads) / 2])


class Showdowns:
    """All that depends only on a board and on which combos each seat may hold."""

    def __init__(self, board: tuple[int, ...], held: tuple[Combos, Combos]) -> None:
        self.board, self.held = board, held
        self.as_it_stands = Sweep(board)

    @cached_property
    def pairs(self) -> Pairs:
        return Pairs(self.board, np.union1d(*self.held))

    @cached_property
    def runouts(self) -> tuple[Runouts, Runouts]:
        (oop, ip), pairs = self.held, self.pairs
        rows, columns = (np.searchsorted(pairs.combos, combos) for combos in self.held)
        apart = pairs.apart[rows].take(columns, axis=1)
        wins = pairs.wins[rows].take(columns, axis=1)
        losses = pairs.wins[columns].take(rows, axis=1).T
        now = combo_strengths(self.board)
        first = Runouts(
            oop,
            ip,
            pairs.runouts,
            apart.astype(np.float32),
            decided=np.add(wins, losses, dtype=np.float64),
            lead=np.subtract(wins, losses, dtype=np.float64),
            lead_now=(np.sign(now[oop, None] - now[ip]) * apart).astype(np.float32),
        )
        return first, first.turned()

    def in_the_end(self, seat: int) -> ShowdownCounter:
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

    def __init__(self, counter: ShowdownCounter, weights: Floats) -> None:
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
