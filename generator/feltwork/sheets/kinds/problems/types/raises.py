"""The two ways to name a raise: as a multiple of the bet, and as a share of the pot."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from .....formats.errors import InputError
from .....formats.records import PositiveAmount
from ....notations import Share
from ....page.tags import Ref, percent
from ....parts.problem import Form
from ....questions import Question, Slip, number

if TYPE_CHECKING:
    from ....page.pictures.canvas import Picture


@dataclass(frozen=True)
class Worked:
    pot: Fraction
    bet: Fraction
    multiple: Fraction
    share: Fraction
    by_multiple: Fraction
    multiple_on_top: Fraction
    pot_after_call: Fraction
    rise: Fraction
    by_share: Fraction
    share_without_call: Fraction
    type: str = "raises"


@dataclass(frozen=True)
class Given:
    pot: PositiveAmount  # before the bet
    bet: PositiveAmount
    multiple: PositiveAmount
    share: Share

    def worked(self) -> Worked:
        pot, bet = self.pot, self.bet
        rise = self.share * (pot + 2 * bet)
        for name, to in (("multiple", self.multiple * bet), ("share", bet + rise)):
            if to < 2 * bet:
                raise InputError("gives less than the least raise, which is twice the bet", name)
        return Worked(
            **vars(self),
            by_multiple=self.multiple * bet,
            multiple_on_top=bet + self.multiple * bet,
            pot_after_call=pot + 2 * bet,
            rise=rise,
            by_share=bet + rise,
            share_without_call=bet + self.share * (pot + bet),
        )


def story(p: Ref) -> str:
    return f"He bets {p.bet} into a pot of {p.pot}."


def ask(p: Ref) -> Iterator[Question]:
    yield number(
        "multiple",
        f"You raise to {p.multiple} times his bet. How much do you put in?",
        p.by_multiple,
        "chips",
        f"{p.multiple} × {p.bet} = {p.by_multiple}, your call included.",
        [Slip(p.multiple_on_top, "Raising by the multiple, not to it")],
    )
    yield number(
        "share",
        f"You raise {p.share:percent} of the pot. How much do you put in?",
        p.by_share,
        "chips",
        f"Calling makes the pot {p.pot_after_call}. Then {p.share:percent} of that is {p.rise} "
        f"more, so you raise to {p.bet} + {p.rise} = {p.by_share}.",
        [
            Slip(p.share_without_call, "Leaving your own call out of the pot"),
            Slip(p.rise, "Giving the rise without the call"),
        ],
    )


def picture(p: Ref) -> "Picture":
    from ....page.pictures.bars import Bar, Part, bar_chart
    from ....page.pictures.canvas import ALL_IN, BET, CALL, FOLD

    pot, bet, call = Part(p.pot, FOLD, p.pot), Part(p.bet, BET, p.bet), Part(p.bet, CALL, p.bet)
    bars = [
        Bar("Pot, if you call", [pot, bet, call], result=p.pot_after_call),
        Bar((percent(p.share), " raise"), [call, Part(p.rise, ALL_IN, p.rise)], result=p.by_share),
    ]
    about = "A raise by a share of the pot is a call, and then that share of the pot with the call."
    legend = {FOLD: "Pot", BET: "His bet", CALL: "Your call", ALL_IN: "Your rise"}
    return bar_chart("First call, then measure the pot", about, bars, legend)


FORM = Form(
    "<b>A raise is named by its total.</b> A multiple multiplies the bet. For a share of the pot, "
    "call first, and add that share of the pot with your call in it.",
    story,
    ask,
    picture,
)
