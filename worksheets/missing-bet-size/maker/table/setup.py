"""How a hand starts: seats and forced bets, or a pot that two players have built already."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import pairwise
from typing import Literal

from ..formats.errors import InputError, located, quoted, suggestion
from ..formats.records import Amount, PositiveAmount
from .state import ZERO, State, Street

MAX_SEATS = 10
OOP, IP = 0, 1
SPOT_SEATS = ("oop", "ip")

_CountsAs = Literal["bet", "paid", "dead"]  # toward a call; toward side pots; toward neither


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


@cache
def seat_names_at(players: int, has_small_blind: bool) -> tuple[str, ...]:
    """The same, at a table whose small blind may have left."""
    if has_small_blind:
        return seat_names(players)
    return tuple(name for name in seat_names(players + 1) if name != "SB")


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
    counts_as: _CountsAs


@dataclass(frozen=True)
class Table:
    """Stacks before antes and blinds, in preflop acting order. Straddles start at the first.

    A small blind of 0 means that its seat is empty, unless it is `free_small_blind`. A straddle of
    0 passes over its seat, and a blind's straddle includes his blind.
    """

    stacks: tuple[PositiveAmount, ...]
    blinds: tuple[Amount, PositiveAmount]
    ante: Amount = ZERO
    bb_ante: Amount = ZERO
    straddles: tuple[Amount, ...] = ()
    live_posts: Mapping[str, Amount] = field(default_factory=dict)  # a newcomer's blind, by seat
    dead_posts: Mapping[str, Amount] = field(default_factory=dict)  # a missed small blind
    added: Amount = ZERO  # by the house
    free_small_blind: bool = False

    def __post_init__(self) -> None:
        seats = len(self.stacks)
        if not 2 <= seats <= MAX_SEATS:
            raise InputError(f"a table has 2 to {MAX_SEATS} seats, not {seats}", "stacks")
        if self.blinds[0] > self.blinds[1]:
            raise InputError("the small blind comes first, and cannot be the larger", "blinds")
        if not self.has_small_blind and seats == MAX_SEATS:
            raise InputError("a full table has a small blind", "blinds")
        if len(self.straddles) > seats:
            raise InputError("there are more straddles than seats", "straddles")
        if self.straddles and not self.straddles[-1]:
            raise InputError("cannot end in 0, which passes over a seat", "straddles")
        rising = (self.blinds[1], *filter(None, self.straddles))
        if any(this < 2 * last for last, this in pairwise(rising)):
            raise InputError("each is at least twice the blind or straddle before it", "straddles")
        if self.dead_posts or self.live_posts:
            self._check_posts()

    def _check_posts(self) -> None:
        with located("dead_posts"):
            self._by_seat(self.dead_posts)
        with located("live_posts"):
            for seat, chips in self._by_seat(self.live_posts):
                is_blind = self.names[seat] in ("SB", "BB") or any(self.straddles[seat:][:1])
                if is_blind or chips > self.blinds[1]:
                    raise InputError("is at most a big blind, from a seat with no other blind")

    @property
    def has_small_blind(self) -> bool:
        return bool(self.blinds[0]) or self.free_small_blind

    @property
    def names(self) -> tuple[str, ...]:
        return seat_names_at(len(self.stacks), self.has_small_blind)

    def posts(self) -> tuple[Post, ...]:
        """The forced bets in their order.

        A short stack goes to the ante and a dead post, then the blind, then a big-blind ante.
        """
        return self._posted()[0]

    def _posted(self) -> tuple[tuple[Post, ...], tuple[Fraction, ...]]:
        """The forced bets, and the stacks behind them."""
        seats, behind = range(len(self.stacks)), list(self.stacks)

        def pay(name: str, kind: _CountsAs, due: Iterable[tuple[int, Fraction]]) -> list[Post]:
            paid = []
            for seat, chips in due:
                if chips and behind[seat]:
                    paid.append(Post(seat, name, min(chips, behind[seat]), kind))
                    behind[seat] -= paid[-1].chips
            return paid

        blinds = dict(zip(seats[-2:], self.blinds, strict=True))
        straddles = [(s, c - blinds.get(s, ZERO)) for s, c in enumerate(self.straddles) if c]
        posts = pay("ante", "paid", ((seat, self.ante) for seat in seats)) if self.ante else []
        dead = pay("dead post", "dead", self._by_seat(self.dead_posts))
        posts += pay("small blind", "bet", [(seats[-2], self.blinds[0])])
        posts += pay("big blind", "bet", [(seats[-1], self.blinds[1])])
        posts += pay("big-blind ante", "dead", [(seats[-1], self.bb_ante)])
        posts += pay("straddle", "bet", straddles)
        posts += pay("post", "bet", self._by_seat(self.live_posts))
        return (*posts, *dead), tuple(behind)

    def start(self) -> State:
        """The first decision, with every forced bet posted."""
        return self.posts_and_start()[1]

    def posts_and_start(self) -> tuple[tuple[Post, ...], State]:
        seats = tuple(range(len(self.stacks)))
        posts, stacks = self._posted()
        posted = {kind: [ZERO] * len(seats) for kind in ("bet", "paid", "dead")}
        for post in posts:
            earlier = posted[post.counts_as][post.seat]
            posted[post.counts_as][post.seat] = earlier + post.chips if earlier else post.chips
        # Heads-up the small blind is the button, and acts last after the flop.
        first = -2 if self.has_small_blind and len(seats) > 2 else -1
        top_bet = max((self.blinds[1], *self.straddles))
        return posts, State(
            names=self.names,
            order=seats[first:] + seats[:first],
            big_blind=self.blinds[1],
            street=Street.PREFLOP,
            stacks=stacks,
            bets=tuple(posted["bet"]),
            paid=tuple(posted["paid"]),
            dead=sum(filter(None, posted["dead"]), self.added),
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
