"""The one share of the pot that, bet on every street, is all-in on the river."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from .....formats.errors import InputError
from .....formats.records import PositiveAmount
from .....table.setup import heads_up
from .....table.sizes import parse_size
from .....table.state import Street
from ....page.tags import Ref, percent
from ....parts.problem import Form
from ....questions import Question, Slip, listed, number

if TYPE_CHECKING:
    from ....page.pictures.canvas import Picture


@dataclass(frozen=True)
class Round:
    street: str
    pot: Fraction
    bet: Fraction
    size: Fraction


@dataclass(frozen=True)
class Worked:
    pot: Fraction
    stack: Fraction
    streets: int
    final_pot: Fraction
    growth: Fraction  # of the pot, over all the streets
    rounds: tuple[Round, ...]
    equal_bet: Fraction
    equal_sizes: tuple[Fraction, ...]
    type: str = "geometric"


@dataclass(frozen=True)
class Given:
    pot: PositiveAmount  # in big blinds
    stack: PositiveAmount
    streets: int

    def worked(self) -> Worked:
        if self.streets not in (2, 3):
            raise InputError("must be 2, from the turn, or 3, from the flop", "streets")
        if not 1 <= self.pot <= self.stack:
            raise InputError("must be at least one big blind, and at most the stack", "pot")
        pot, left, rounds = self.pot, self.stack, []
        for street in tuple(Street)[-self.streets :]:
            bet = parse_size("e").total(heads_up(pot, left, street=street))
            rounds.append(Round(street.label, pot, bet, bet / pot))
            pot, left = pot + 2 * bet, left - bet
        equal = self.stack / self.streets
        return Worked(
            **vars(self),
            final_pot=pot,
            growth=pot / self.pot,
            rounds=tuple(rounds),
            equal_bet=equal,
            equal_sizes=tuple(equal / (self.pot + 2 * n * equal) for n in range(self.streets)),
        )


def story(p: Ref) -> str:
    return (
        f"On the {p.rounds[0].street} the pot is {p.pot} bb, with {p.stack} bb behind. You will "
        "bet the same share of the pot on each street, be called, and be all-in on the river."
    )


def ask(p: Ref) -> Iterator[Question]:
    first, equal = p.rounds[0], "Splitting the stack into equal bets"
    root = "cube" if p.streets == 3 else "square"
    yield number(
        "first-bet",
        "How much is your first bet?",
        first.bet,
        "bb",
        f"The pot must grow from {p.pot} to {p.final_pot}, by a factor of {p.growth}. Take its "
        f"{root} root, subtract one and halve: {first.size:percent:1} of the pot, or "
        f"{first.bet} bb.",
        [Slip(p.equal_bet, equal, "That makes the first bet huge and the last one small.")],
    )
    bets = listed(f"{each.bet} into {each.pot}" for each in p.rounds)
    yield number(
        "last-bet",
        "How much is your bet on the river?",
        p.rounds[-1].bet,
        "bb",
        f"The bets are {bets}. They add up to {p.stack}.",
        [Slip(p.equal_bet, equal)],
    )


def picture(p: Ref) -> "Picture":
    from ....page.pictures.bars import Bar, Part, bar_chart
    from ....page.pictures.canvas import BET, CALL, FOLD

    bars = [
        Bar(
            each.street,
            [
                Part(each.pot, FOLD, each.pot),
                Part(each.bet, BET, each.bet),
                Part(each.bet, CALL, each.bet),
            ],
            result=percent(each.size, 0),
        )
        for each in p.rounds
    ]
    about = (
        "The pot, the bet and the call on each street. Each street's whole is the next one's pot."
    )
    legend = {FOLD: "Pot", BET: "Bet", CALL: "Call"}
    return bar_chart("The same share of a growing pot", about, bars, legend, "Of the pot")


FORM = Form(
    "<b>A called bet multiplies the pot</b> by one plus twice its share. To be all-in on the "
    "river, the pot must end as the pot plus both stacks, so each street takes an equal root of "
    "that growth.",
    story,
    ask,
    picture,
)
