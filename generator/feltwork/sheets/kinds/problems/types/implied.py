"""A draw without the price: what it must win later, and whether the stacks hold that much."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from .....formats.errors import InputError
from .....formats.records import Amount, PositiveAmount
from .....table.state import ZERO
from ....notations import Equity
from ....page.tags import Ref
from ....parts.problem import Form
from ....questions import Option, Question, Slip, decision, number

if TYPE_CHECKING:
    from ....page.pictures.canvas import Picture


@dataclass(frozen=True)
class Worked:
    pot: Fraction
    bet: Fraction
    hit: Fraction
    behind: Fraction
    final_pot: Fraction
    spr: Fraction
    spr_before_call: Fraction
    pot_needed: Fraction
    more_needed: Fraction
    without_own_call: Fraction
    best_ev: Fraction
    type: str = "implied_odds"


@dataclass(frozen=True)
class Given:
    pot: PositiveAmount
    bet: PositiveAmount
    hit: Equity
    behind: Amount  # the smaller stack, after the call

    def worked(self) -> Worked:
        if not self.hit:
            raise InputError("must be more than 0%", "hit")
        final, needed = self.pot + 2 * self.bet, self.bet / self.hit
        return Worked(
            **vars(self),
            final_pot=final,
            spr=self.behind / final,
            spr_before_call=self.behind / (self.pot + self.bet),
            pot_needed=needed,
            more_needed=max(needed - final, ZERO),
            without_own_call=needed - self.pot - self.bet,
            best_ev=self.hit * (final + self.behind) - self.bet,
        )


def story(p: Ref) -> str:
    return (
        f"On the turn he bets {p.bet} into {p.pot}, and has {p.behind} left; you have more. Your "
        f"draw hits {p.hit:percent} of the time and then wins. If it misses, you give up."
    )


def ask(p: Ref) -> Iterator[Question]:
    yield decision(
        "choice",
        "Suppose that he always pays you all that he has left. Do you call?",
        [
            Option("Fold", None, "Ignoring what a hit wins later"),
            Option("Call", p.best_ev, "Counting on implied odds beyond the stack"),
        ],
        "chips",
        f"At best a call is worth {p.hit:percent} × ({p.final_pot} + {p.behind}) − {p.bet} = "
        f"{p.best_ev:signed}.",
    )
    enough = f"so you need {p.more_needed} more" if p.more_needed else "which is enough"
    yield number(
        "more",
        "How much more must you win from him, when you hit, for a call to break even?",
        p.more_needed,
        "chips",
        f"A hit must collect {p.bet} ÷ {p.hit:percent} = {p.pot_needed}. With your call the pot "
        f"is {p.final_pot}, {enough}.",
        [
            Slip(p.without_own_call, "Leaving your own call out of the pot"),
            Slip(p.pot_needed, "Giving all that a hit must collect", "The pot is a part of that."),
        ],
    )
    yield number(
        "spr",
        "What is the SPR on the river, if you call?",
        p.spr,
        "ratio",
        f"The smaller stack ÷ the pot = {p.behind} ÷ {p.final_pot} = {p.spr}.",
        [Slip(p.spr_before_call, "Leaving your own call out of the pot")],
    )


def picture(p: Ref) -> "Picture":
    from ....page.pictures.bars import Bar, Part, bar_chart
    from ....page.pictures.canvas import BET, CALL, FOLD

    pot = Part(p.final_pot, FOLD, p.final_pot)
    bars = [
        Bar("A hit must win", [pot, Part(p.more_needed, BET, p.more_needed)]),
        Bar("It can win", [pot, Part(p.behind, CALL, p.behind)]),
    ]
    about = "What a hit must collect to pay for the call, beside the most that it can."
    legend = {FOLD: "The pot, with your call", BET: "Needed later", CALL: "His stack"}
    return bar_chart("Implied odds stop at the stack", about, bars, legend)


FORM = Form(
    "<b>Implied odds are what a hit wins later.</b> A call breaks even when a hit collects call ÷ "
    "chance in all. The <b>SPR</b> is the smaller stack ÷ the pot.",
    story,
    ask,
    picture,
)
