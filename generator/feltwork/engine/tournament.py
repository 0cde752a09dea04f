"""A multi-table tournament, and what chips are worth in it to each stack class (I1, I2)."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil, fsum
from typing import Literal

import numpy as np

from ..formats.errors import InputError
from ..formats.records import Amount
from ..icm.crowd import crowd_value
from ..icm.floats import MAX_PLAYERS
from ..solver.preflop.tournament.event import Event, Prizes
from ..table.state import State
from ..tree.spec import Seating
from ..tree.spot import Behind, Tournament
from .assumptions import Assumptions
from .shares import TINY, Floats

StackClass = Literal["short", "average", "big"]

_LOWEST_PRIZE = 2  # buy-ins


@dataclass(frozen=True, kw_only=True)
class TournamentStatus:
    """How far a tournament has come. `payouts`, from first place down, replace the usual curve."""

    field: int | None = None
    left: int
    payouts: tuple[Amount, ...] | None = None

    def __post_init__(self) -> None:
        if self.field is None and self.payouts is None:
            raise InputError("is needed to set the prizes, unless payouts are given", "field")
        for name, players in (("field", self.field), ("left", self.left)):
            if players is not None and not 2 <= players <= MAX_PLAYERS:
                raise InputError(f"must be from 2 to {MAX_PLAYERS:,}, not {players:,}", name)
        if self.field and self.left > self.field:
            raise InputError(f"{self.left:,} is more than the field of {self.field:,}", "left")
        if self.payouts is not None:
            _check_payouts(self.payouts, self.left)

    def check_seats(self, seats: int) -> None:
        if self.left < seats:
            cause = f"this table alone seats {seats}, so give {seats} or more"
            raise InputError(f"{cause}, or choose a smaller table", "left")


def _check_payouts(payouts: tuple[Fraction, ...], left: int) -> None:
    for place in range(1, len(payouts)):
        if payouts[place] > payouts[place - 1]:
            cause = f"place {place + 1} pays more than place {place}; list them from first down"
            raise InputError(cause, "payouts")
    if not payouts or payouts[0] == (payouts[left - 1] if left <= len(payouts) else 0):
        raise InputError(f"are the same for all {left:,} left, so chips win nothing", "payouts")


@lru_cache(maxsize=8)
def usual_payouts(field: int, paid_share: Fraction) -> tuple[Fraction, ...]:
    """In buy-ins, to the cent: two for every paid place, and the rest by 1/place − 1/paid.

    >>> prizes = usual_payouts(1000, Fraction(15, 100))
    >>> len(prizes), [float(prizes[place - 1]) for place in (1, 2, 9, 150)]
    (150, [153.45, 77.22, 17.92, 2.0])
    """
    paid = ceil(field * paid_share)
    lowest = min(_LOWEST_PRIZE, field / (paid + 1))
    steps = [1 / place - 1 / paid for place in range(1, paid + 1)] if paid > 1 else [1.0]
    scale = (field - lowest * paid) / fsum(steps)
    return tuple(Fraction(round(100 * (lowest + scale * step)), 100) for step in steps)


@dataclass(frozen=True)
class Pressure:
    """A tournament as one table feels it.

    After the flop, and before it in `classic`, any two players meet with the hand's depth as the
    smaller of their stacks. Their classes then give the larger, and the average stack, which
    everyone else in the field holds.
    """

    status: TournamentStatus
    classes: tuple[StackClass, ...]  # by seat
    assumptions: Assumptions

    @cached_property
    def all_payouts(self) -> tuple[Fraction, ...]:
        return self.status.payouts or usual_payouts(
            self.status.field or 0, self.assumptions.paid_share
        )

    @cached_property
    def payouts(self) -> tuple[Fraction, ...]:
        """The prizes that are still to be won."""
        return self.all_payouts[: self.status.left]

    def size(self, seat: int) -> Fraction:
        """A seat's stack over the average."""
        sizes = {"short": self.assumptions.short_stack, "big": self.assumptions.big_stack}
        return sizes.get(self.classes[seat], Fraction(1))

    def seated(self, table: Seating, live: tuple[int, ...]) -> "SeatedPressure":
        """One real table, at which the shortest class of the `live` seats has the tree's stack."""
        stacks, least = table.all_stacks, min(map(self.size, live))
        kept = tuple(stack * (self.size(seat) / least - 1) for seat, stack in enumerate(stacks))
        average = Fraction(sum(stacks) + table.pot, len(stacks)) / least
        event = Event(payouts=self.payouts, others=(average,) * (self.status.left - len(stacks)))
        prizes = Prizes(event, table, kept, self.assumptions.later_stake)
        return SeatedPressure(prizes, table.start())

    def curve(self, seat: int, rival: int, depth_bb: float, pot_bb: float) -> "PrizeCurve":
        """The seat's curve against one rival, on which winning `pot_bb` is worth its size."""
        own, his = float(self.size(seat)), float(self.size(rival))

        def equity(won_bb: float) -> float:
            won, shorter = won_bb / depth_bb, min(own, his)
            # What he wins beyond the effective stack is dead money, and not the rival's.
            stacks = max(own + won * shorter, 0.0), his - min(won, 1.0) * shorter
            return crowd_value(*stacks, self.status.left - 2, self._prizes)

        return PrizeCurve(equity, depth_bb, pot_bb / (equity(pot_bb) - equity(0.0)))

    def tournament(self, seats: tuple[int, int], state: State) -> Tournament:
        """For the flop between two seats, after the betting of `state`."""
        sizes = [self.size(seat) for seat in seats]
        depth, behind = (min(part[seat] for seat in seats) for part in (state.depths, state.stacks))
        average = depth / min(sizes)
        stacks = (behind + size * average - depth for size in sizes)
        return Tournament(self.payouts, (average,) * (self.status.left - 2), Behind(*stacks))

    @cached_property
    def _prizes(self) -> Floats:
        return np.array([float(prize) for prize in self.payouts], dtype=np.float64)


@dataclass(frozen=True, eq=False)
class SeatedPressure:
    """A tournament in which every seat's stack is known. It answers as `Pressure` does."""

    prizes: Prizes
    start: State

    def size(self, seat: int) -> Fraction:
        return self.start.depths[seat] + self.prizes.kept[seat]

    def curve(self, seat: int, rival: int, depth_bb: float, pot_bb: float) -> "PrizeCurve":
        takers = np.zeros((1, *[len(self.start.names)] * 2))
        takers[0, seat, rival] = takers[0, rival, seat] = 1

        def equity(won_bb: float) -> float:
            stacks = np.array([self.start.depths], dtype=np.float64)
            stacks[0, [seat, rival]] += won_bb, -min(won_bb, depth_bb)
            return float(self.prizes.worth(np.maximum(stacks, 0.0), takers)[0, seat])

        return PrizeCurve(equity, depth_bb, 1 / float(self.prizes.units[seat]))

    def tournament(self, seats: tuple[int, int], state: State) -> Tournament:
        """For a table at which no seat has chips that are kept out of play."""
        others = (stack for seat, stack in enumerate(state.stacks) if seat not in seats)
        event, behind = self.prizes.event, Behind(*(state.stacks[seat] for seat in seats))
        return Tournament(event.payouts, (*others, *event.others), behind)


class PrizeCurve:
    """What it is worth to a player, in scaled prize equity, to win or lose chips to one rival."""

    def __init__(self, equity: Callable[[float], float], depth_bb: float, scale: float) -> None:
        self._equity, self._depth_bb, self._scale = equity, depth_bb, scale
        self._now = equity(0.0)
        self._known: dict[float, float] = {}

    def __call__(self, won_bb: float) -> float:
        if won_bb not in self._known:
            self._known[won_bb] = (self._equity(won_bb) - self._now) * self._scale
        return self._known[won_bb]

    @property
    def bubble_factor(self) -> float:
        """What losing an all-in costs, over what winning it gains."""
        return -self(-self._depth_bb) / max(self(self._depth_bb), TINY)
