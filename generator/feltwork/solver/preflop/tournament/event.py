"""A tournament as one table meets it, and what each end of a hand is then worth to each seat."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

import numpy as np

from ....formats.errors import InputError
from ....formats.numbers import trimmed_text
from ....formats.records import Amount, PositiveAmount
from ....icm.bounties import Bounties, BountyModel, Knockout, bounties_on
from ....icm.floats import MAX_PLAYERS
from ....icm.seated import SeatedIcm
from ....tree.spec import Seating
from ..classes import Floats

LATER_STAKE = 0.75
"""What each player goes on to risk after the flop, in pots."""

# A seat that is sure of its prize gains next to nothing by a chip. Its unit stays above this share
# of the table's mean, so that its losses are still numbers that the solver can weigh.
_LEAST_UNIT = 0.05


@dataclass(frozen=True, kw_only=True)
class Event:
    """Stacks are in big blinds, and prizes and bounties in one unit of money."""

    payouts: tuple[Amount, ...]
    others: tuple[PositiveAmount, ...] = ()  # the stacks at other tables
    bounties: tuple[Amount, ...] = ()  # one for all, one for each seat, or then the others' too
    knockout: Knockout = "regular"
    bounty_model: BountyModel = "proportional"

    def check(self, table: Seating) -> None:
        """Refuse what cannot happen at this table, or leaves nothing to play for."""
        if table.rake:
            raise InputError("are for a tournament, whose pots have no rake", "payouts")
        if (left := table.players + len(self.others)) > MAX_PLAYERS:
            raise InputError(f"at most {MAX_PLAYERS:,} players fit, not {left:,}", "others")
        paid = self.prizes(table.players)
        if any(lower > higher for higher, lower in pairwise(paid)):
            raise InputError("must not rise from one place to the next", "payouts")
        if not self.heads(table.all_stacks) and paid[0] == paid[-1]:
            raise InputError("are the same for every place, so no play matters", "payouts")

    def words(self, table: Seating) -> str:
        """What a reader has to know of a solution for this event."""
        seats = zip(table.start().names, table.all_stacks, strict=True)
        stacks = ", ".join(f"{name} {trimmed_text(stack)}" for name, stack in seats)
        return (
            f"Solved for prizes{' and bounties' * bool(self.bounties)}, with stacks of {stacks} "
            "bb. An EV is money, counted in what a big blind is worth to its player."
        )

    def prizes(self, seats: int) -> tuple[Fraction, ...]:
        """One for each player left, if only 0."""
        left = seats + len(self.others)
        return (*self.payouts[:left], *[Fraction()] * (left - len(self.payouts)))

    def heads(self, stacks: tuple[Fraction, ...]) -> Bounties | None:
        """Everyone's bounty. Where only the seats' are given, each other player has their mean."""
        if not (listed := self.bounties):
            return None
        if len(listed) == len(stacks) and self.knockout != "mystery":
            listed += (Fraction(sum(listed), len(listed)),) * len(self.others)
        return bounties_on(stacks + self.others, listed, self.knockout)


class Prizes:
    """Values a table's stacks in money. Arrays run over the seats, or over cases and seats.

    `kept` are chips that a seat owns beyond its stack at the `table`, and cannot lose in this hand.
    """

    def __init__(
        self,
        event: Event,
        table: Seating,
        kept: tuple[Fraction, ...] = (),
        later_stake: float = LATER_STAKE,
    ) -> None:
        event.check(table)
        self.event, self.later_stake = event, later_stake
        seats = table.players
        self.kept = kept or (Fraction(),) * seats
        self._kept = np.array(self.kept, dtype=np.float64)
        # An ante that is in nobody's stack came out of everybody's.
        self.start = np.array(table.all_stacks, dtype=np.float64) + float(table.pot / seats)
        self._pot = float(table.start().pot)
        self._prizes = np.array(event.prizes(seats), dtype=np.float64)
        self._others = np.array(event.others, dtype=np.float64)
        self._table_chips = float(np.sum(self.start + self._kept))
        self._chips = self._table_chips + float(np.sum(self._others))
        bounties = event.heads(table.all_stacks)
        self._pool = float(bounties.pool) if bounties else 0.0
        self._cash = np.array([float(bounties.cash(s)) if bounties else 0.0 for s in range(seats)])
        self._known: dict[bytes, Floats] = {}

    def worth(self, stacks: Floats, takers: Floats | None = None) -> Floats:
        """`takers` is [case, seat, rival]: the rival's share of the last pot that the seat was in.

        Whoever takes a player's last chips has his bounty.
        """
        chips = stacks + self._kept
        cash = np.zeros_like(chips)
        if takers is not None and self._pool:
            cash = np.sum(((chips == 0) * self._cash)[:, :, None] * takers, axis=1)
        if self._pool and self.event.bounty_model == "power":
            money = self._pool + float(np.sum(self._prizes))
            return chips * (money / self._chips) + cash
        left = self._pool - np.sum(cash, axis=1, keepdims=True)
        worth: Floats = self._in_prizes(chips) + cash + chips * (left / self._chips)
        return worth

    @cached_property
    def before(self) -> Floats:
        """What each seat is worth before any blind or ante."""
        worth: Floats = self.worth(self.start[None])[0]
        return worth

    @cached_property
    def units(self) -> Floats:
        """What a big blind is worth to each seat, when it wins as many as the blinds and antes."""
        rivals = self.start * (1 - np.eye(len(self.start)))
        theirs = np.sum(rivals, axis=1)
        won = np.minimum(self._pot, theirs / 2)
        after = self.start + np.diag(won) - rivals * (won / theirs)[:, None]
        units = (np.diag(self.worth(after)) - self.before) / won
        floored: Floats = np.maximum(units, _LEAST_UNIT * np.sum(units) / len(units))
        return floored

    def onlooker_gain(self) -> float:
        """The most that a seat gains, in its units, when the shortest stack plays the longest."""
        order = np.argsort(self.start + self._kept, kind="stable")
        move = np.zeros_like(self.start)
        move[order[[0, -1]]] = np.min(self.start[order[[0, -1]]]) * np.array([1, -1])
        after = np.sum(self.worth(self.start + np.array([move, -move])), axis=0) / 2
        return float(np.max((after - self.before) / self.units))

    @cached_property
    def _icm(self) -> SeatedIcm:
        return SeatedIcm(len(self.start), self._table_chips, self._others, self._prizes)

    def _in_prizes(self, chips: Floats) -> Floats:
        """By ICM, to which the order of the seats is nothing, so most cases are known already."""
        order = np.argsort(chips, axis=1, kind="stable")
        rising = np.take_along_axis(chips, order, axis=1)
        keys = [row.tobytes() for row in rising]
        if new := {key: case for case, key in enumerate(keys) if key not in self._known}:
            self._known.update(zip(new, self._icm.values(rising[list(new.values())]), strict=True))
        values = np.empty_like(chips)
        np.put_along_axis(values, order, [self._known[key] for key in keys], axis=1)
        for case in np.flatnonzero(rising[:, 0] == 0):
            busted = np.flatnonzero(chips[case] == 0)
            values[case, busted] = self._last_prizes(self.start[busted])
        return values

    def _last_prizes(self, stacks: Floats) -> list[float]:
        """Of those who bust in one hand, the one who began it with more finishes higher."""
        prizes = self._prizes[::-1]
        places = [(np.sum(stacks < own), np.sum(stacks <= own)) for own in stacks]
        return [float(np.sum(prizes[first:last]) / (last - first)) for first, last in places]
