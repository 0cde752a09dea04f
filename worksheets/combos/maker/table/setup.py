"""How a hand starts: seats and forced bets, or a pot that two players have built already."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from ..formats.errors import InputError, located, quoted, suggestion
from ..formats.records import Amount, PositiveAmount
from .state import ZERO, State, Street

MAX_SEATS = 10
OOP, IP = 0, 1
SPOT_SEATS = ("oop", "ip")


def seat_names(players: int) -> tuple[str, ...]:
    """Seats in preflop acting order.

    >>> " ".join(seat_names(8))
    'UTG UTG1 LJ HJ CO BTN SB BB'
    """
    if not 2 <= players <= MAX_SEATS:
        raise InputError(f"a table has 2 to {MAX_SEATS} seats, not {players}")
    late = ("LJ", "HJ", "CO", "BTN", "SB", "BB")
    if players < 6:
        return late[-players:]
    early = ("UTG", "UTG1", "UTG2", "UTG3")[: max(1, players - 6)]
    return early + late[len(early) - players :]


def find_seat(name: str, names: tuple[str, ...]) -> int:
    """The seat of that name, in any case."""
    lowered = [known.lower() for known in names]
    if name.strip().lower() not in lowered:
        raise InputError(f"{quoted(name)} is no seat; {suggestion(name, names)}")
    return lowered.index(name.strip().lower())


@dataclass(frozen=True)
class Post:
    """A forced bet, as far as the seat's stack covered it."""

    seat: int
    name: str
    chips: Fraction
    counts_as: Literal["bet", "paid", "dead"]  # toward a call; toward side pots; toward neither


@dataclass(frozen=True)
class Table:
    """Stacks before antes and blinds, in preflop acting order. Straddles start at the first.

    A small blind of 0 means that its seat is empty.
    """

    stacks: tuple[PositiveAmount, ...]
    blinds: tuple[Amount, PositiveAmount]
    ante: Amount = ZERO
    bb_ante: Amount = ZERO
    straddles: tuple[PositiveAmount, ...] = ()
    live_posts: Mapping[str, Amount] = field(default_factory=dict)  # a newcomer's blind, by seat
    dead_posts: Mapping[str, Amount] = field(default_factory=dict)  # a missed small blind
    added: Amount = ZERO  # by the house

    def __post_init__(self) -> None:
        seats = len(self.stacks)
        if not 2 <= seats <= MAX_SEATS:
            raise InputError(f"a table has 2 to {MAX_SEATS} seats, not {seats}", "stacks")
        if self.blinds[0] > self.blinds[1]:
            raise InputError("the small blind comes first, and cannot be the larger", "blinds")
        if not self.blinds[0] and seats == MAX_SEATS:
            raise InputError("a full table has a small blind", "blinds")
        if len(self.straddles) > seats - (2 if self.blinds[0] else 1):
            raise InputError("there are more straddles than seats outside the blinds", "straddles")
        if any(this < 2 * last for last, this in pairwise((self.blinds[1], *self.straddles))):
            raise InputError("each is at least twice the blind or straddle before it", "straddles")
        with located("dead_posts"):
            self._by_seat(self.dead_posts)
        with located("live_posts"):
            for seat, chips in self._by_seat(self.live_posts):
                is_blind = self.names[seat] in ("SB", "BB") or seat < len(self.straddles)
                if is_blind or chips > self.blinds[1]:
                    raise InputError("is at most a big blind, from a seat with no other blind")

    @property
    def names(self) -> tuple[str, ...]:
        if self.blinds[0]:
            return seat_names(len(self.stacks))
        return tuple(name for name in seat_names(len(self.stacks) + 1) if name != "SB")

    def posts(self) -> tuple[Post, ...]:
        """The forced bets in their order. A short big blind pays his blind before his ante."""
        seats = len(self.stacks)
        due = [
            *(Post(seat, "ante", self.ante, "paid") for seat in range(seats)),
            Post(seats - 2, "small blind", self.blinds[0], "bet"),
            Post(seats - 1, "big blind", self.blinds[1], "bet"),
            Post(seats - 1, "big-blind ante", self.bb_ante, "dead"),
            *(Post(seat, "straddle", chips, "bet") for seat, chips in enumerate(self.straddles)),
            *(Post(seat, "post", chips, "bet") for seat, chips in self._by_seat(self.live_posts)),
            *(Post(s, "dead post", chips, "dead") for s, chips in self._by_seat(self.dead_posts)),
        ]
        behind, posts = list(self.stacks), []
        for post in due:
            if chips := min(post.chips, behind[post.seat]):
                behind[post.seat] -= chips
                posts.append(replace(post, chips=chips))
        return tuple(posts)

    def start(self) -> State:
        """The first decision, with every forced bet posted."""
        seats = tuple(range(len(self.stacks)))
        stacks = list(self.stacks)
        posted = {kind: [ZERO] * len(seats) for kind in ("bet", "paid", "dead")}
        for post in self.posts():
            stacks[post.seat] -= post.chips
            posted[post.counts_as][post.seat] += post.chips
        # Heads-up the small blind is the button, and acts last after the flop.
        first = -2 if self.blinds[0] and len(seats) > 2 else -1
        top_bet = max((self.blinds[1], *self.straddles))
        return State(
            names=self.names,
            order=seats[first:] + seats[:first],
            big_blind=self.blinds[1],
            street=Street.PREFLOP,
            stacks=tuple(stacks),
            bets=tuple(posted["bet"]),
            paid=tuple(posted["paid"]),
            dead=sum(posted["dead"], self.added),
            live=seats,
            top_bet=top_bet,
            full_raise=top_bet,
            answered=(None,) * len(seats),
            next_seat=len(self.straddles),
        )

    def _by_seat(self, posted: Mapping[str, Fraction]) -> list[tuple[int, Fraction]]:
        return [(find_seat(name, self.names), chips) for name, chips in posted.items()]


def heads_up(
    pot: Fraction, stack: Fraction, big_blind: Fraction = Fraction(1), street: Street = Street.FLOP
) -> State:
    """The start of a street between `oop` and `ip`, who each have `stack` behind."""
    return State(
        names=SPOT_SEATS,
        order=(OOP, IP),
        big_blind=big_blind,
        street=street,
        stacks=(stack, stack),
        bets=(ZERO, ZERO),
        paid=(ZERO, ZERO),
        dead=pot,
        live=(OOP, IP),
        top_bet=ZERO,
        full_raise=big_blind,
        answered=(None, None),
        next_seat=OOP,
    )
