"""The big blind's price against a raise, and the raw equity that pays it."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from .....formats.errors import InputError
from .....formats.records import Amount, PositiveAmount
from .....table.state import ZERO
from ....notations import Equity, Share
from ....page.tags import Ref, both, percent
from ....parts.problem import Form
from ....questions import Option, Question, Slip, decision, number

if TYPE_CHECKING:
    from ....page.pictures.canvas import Picture


@dataclass(frozen=True)
class Worked:
    raise_to: Fraction
    equity: Fraction
    realised: Fraction
    ante: Fraction
    to_call: Fraction
    final_pot: Fraction
    price: Fraction
    whole_raise: Fraction
    equity_needed: Fraction
    multiplied: Fraction
    call_ev: Fraction
    type: str = "defence"


@dataclass(frozen=True)
class Given:
    raise_to: PositiveAmount  # in big blinds
    equity: Equity
    realised: Share  # of that equity
    ante: Amount = ZERO  # in all

    def worked(self) -> Worked:
        if self.raise_to < 2:
            raise InputError("must be at least 2 big blinds", "raise_to")
        if not self.realised:
            raise InputError("must be more than 0%", "realised")
        call, final = self.raise_to - 1, 2 * self.raise_to + Fraction(1, 2) + self.ante
        return Worked(
            **vars(self),
            to_call=call,
            final_pot=final,
            price=call / final,
            whole_raise=self.raise_to / final,
            equity_needed=call / final / self.realised,
            multiplied=call / final * self.realised,
            call_ev=self.equity * self.realised * final - call,
        )


def story(p: Ref) -> str:
    ante = f"antes of {p.ante} bb in all" if p.ante else "no ante"
    return (
        f"With {ante}, the button raises to {p.raise_to} bb and the small blind folds. In the big "
        f"blind your hand has {p.equity:percent} equity, and realises {p.realised:percent} of it."
    )


def ask(p: Ref) -> Iterator[Question]:
    raw = "Letting raw equity decide the call"
    yield decision(
        "choice",
        "Do you call or fold?",
        [Option("Fold", None, "Folding a hand that has its price"), Option("Call", p.call_ev, raw)],
        "bb",
        f"A call is worth {p.equity:percent} × {p.realised:percent} × {p.final_pot} − {p.to_call} "
        f"= {p.call_ev:signed} bb.",
    )
    yield number(
        "price",
        "What share of the final pot is your call?",
        p.price,
        "share",
        f"Call ÷ final pot = {p.to_call} ÷ {p.final_pot} = {p.price:both}.",
        [Slip(p.whole_raise, "Paying for your blind again")],
    )
    yield number(
        "equity-needed",
        "How much raw equity would such a hand need?",
        p.equity_needed,
        "share",
        f"Price ÷ realisation = {p.price:fraction} ÷ {p.realised:percent} = "
        f"{p.equity_needed:both}.",
        [Slip(p.price, raw), Slip(p.multiplied, "Multiplying by the realisation")],
    )


def picture(p: Ref) -> "Picture":
    from ....page.pictures.bars import Bar, Part, bar_chart
    from ....page.pictures.canvas import BET, CALL

    bars = [
        Bar("The price", [Part(p.price, BET)], "call ÷ final pot", both(p.price)),
        Bar("Your hand", [Part(p.equity, CALL)], "raw equity", percent(p.equity)),
        Bar(
            "Needed",
            [Part(p.equity_needed, BET)],
            ("realising ", percent(p.realised)),
            both(p.equity_needed),
        ),
    ]
    about = "A hand's raw equity, beside the price and the equity needed once realisation counts."
    legend = {BET: "What a call needs", CALL: "What you have"}
    return bar_chart("You will not see every showdown", about, bars, legend)


FORM = Form(
    "<b>Realisation</b> is the part of its equity that a hand really collects, since later bets "
    "can make it fold. A call needs raw equity of price ÷ realisation. Your blind is already in.",
    story,
    ask,
    picture,
)
