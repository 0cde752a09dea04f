"""How a hand starts: seats and forced bets, or a pot that two players have built already."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from ..formats.errors import InputError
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


@dataclass(frozen=True)
class Post:
    """A forced bet, as far as the seat's stack covered it."""

    seat: int
    name: str
    chips: Fraction


@dataclass(frozen=True)
class Table:
    """Stacks before antes and blinds, in preflop acting order. Straddles start at the first."""

    stacks: tuple[PositiveAmount, ...]
    blinds: tuple[Amount, PositiveAmount]
    ante: Amount = ZERO
    bb_ante: Amount = ZERO
    straddles: tuple[PositiveAmount, ...] = ()

    def __post_init__(self) -> None:
        seats = len(self.stacks)
        if not 2 <= seats <= MAX_SEATS:
            raise InputError(f"a table has 2 to {MAX_SEATS} seats, not {seats}", "stacks")
        if self.blinds[0] > self.blinds[1]:
            raise InputError("the small blind comes first, and cannot be the larger", "blinds")
        if len(self.straddles) > seats - 2:
            raise InputError("there are more straddles than seats outside the blinds", "straddles")
        if any(this < 2 * last for last, this in pairwise((self.blinds[1], *self.straddles))):
            raise InputError("each is at least twice the blind or straddle before it", "straddles")

    def posts(self) -> tuple[Post, ...]:
        """The forced bets in their order. A short big blind pays his blind before his ante."""
        seats = len(self.stacks)
        due = [
            *((seat, "ante", self.ante) for seat in range(seats)),
            (seats - 2, "small blind", self.blinds[0]),
            (seats - 1, "big blind", self.blinds[1]),
            (seats - 1, "big-blind ante", self.bb_ante),
            *((seat, "straddle", chips) for seat, chips in enumerate(self.straddles)),
        ]
        behind, posts = list(self.stacks), []
        for seat, name, owed in due:
            if chips := min(owed, behind[seat]):
                behind[seat] -= chips
                posts.append(Post(seat, name, chips))
        return tuple(posts)

    def start(self) -> State:
        """The first decision, with every forced bet posted."""
        seats = tuple(range(len(self.stacks)))
        stacks, bets, paid, dead = list(self.stacks), [ZERO] * len(seats), [ZERO] * len(seats), ZERO
        for post in self.posts():
            stacks[post.seat] -= post.chips
            if post.name == "big-blind ante":
                dead += post.chips
            else:
                (paid if post.name == "ante" else bets)[post.seat] += post.chips
        top_bet = max((self.blinds[1], *self.straddles))
        return State(
            names=seat_names(len(seats)),
            # Heads-up the small blind is the button, and acts last after the flop.
            order=(1, 0) if len(seats) == 2 else seats[-2:] + seats[:-2],
            big_blind=self.blinds[1],
            street=Street.PREFLOP,
            stacks=tuple(stacks),
            bets=tuple(bets),
            paid=tuple(paid),
            dead=dead,
            live=seats,
            top_bet=top_bet,
            full_raise=top_bet,
            answered=(None,) * len(seats),
            next_seat=len(self.straddles),
        )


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
