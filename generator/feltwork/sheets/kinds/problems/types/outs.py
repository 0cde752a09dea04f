"""A draw on the flop: its chances with one card and with two, against the price."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from .....formats.errors import InputError
from .....formats.records import PositiveAmount
from ....page.tags import Ref, percent
from ....parts.problem import Form
from ....questions import Option, Question, Slip, decision, number

if TYPE_CHECKING:
    from ....page.pictures.canvas import Picture

UNSEEN, MOST_OUTS = 47, 21


@dataclass(frozen=True)
class Worked:
    outs: int
    pot: Fraction
    bet: Fraction
    unseen: int
    turn: Fraction
    misses: tuple[Fraction, Fraction]  # the turn, and then the river
    river: Fraction  # by then
    twice: Fraction
    rule_of_four: Fraction
    of_whole_deck: Fraction
    per_miss: Fraction
    final_pot: Fraction
    price: Fraction
    call_ev: Fraction
    all_in_ev: Fraction
    type: str = "outs"


@dataclass(frozen=True)
class Given:
    outs: int
    pot: PositiveAmount
    bet: PositiveAmount

    def worked(self) -> Worked:
        if not 1 <= self.outs <= MOST_OUTS:
            raise InputError(f"must be from 1 to {MOST_OUTS}", "outs")
        misses = 1 - Fraction(self.outs, UNSEEN), 1 - Fraction(self.outs, UNSEEN - 1)
        turn, river, final = 1 - misses[0], 1 - misses[0] * misses[1], self.pot + 2 * self.bet
        return Worked(
            **vars(self),
            unseen=UNSEEN,
            turn=turn,
            misses=misses,
            river=river,
            twice=2 * turn,
            rule_of_four=Fraction(4 * self.outs, 100),
            of_whole_deck=Fraction(self.outs, 52),
            per_miss=turn / misses[0],
            final_pot=final,
            price=self.bet / final,
            call_ev=turn * final - self.bet,
            all_in_ev=river * final - self.bet,
        )


def story(p: Ref) -> str:
    return (
        f"On the flop you have {p.outs} outs, and win only if one comes. He bets {p.bet} bb into "
        f"a pot of {p.pot} bb."
    )


def ask(p: Ref) -> Iterator[Question]:
    of_four = "Using the rule of four when paying for one card"
    yield number(
        "turn",
        "What is your chance to hit on the turn?",
        p.turn,
        "share",
        f"Outs ÷ unseen cards = {p.outs} ÷ {p.unseen} = {p.turn:both}.",
        [
            Slip(p.rule_of_four, of_four),
            Slip(p.river, "Counting two cards for one"),
            Slip(p.of_whole_deck, "Dividing by the whole deck", "You have seen five cards."),
            Slip(p.per_miss, "Dividing hits by misses", "Divide by all the unseen cards."),
        ],
    )
    yield number(
        "river",
        "What is your chance to hit by the river?",
        p.river,
        "share",
        f"You miss twice with chance {p.misses[0]:fraction} × {p.misses[1]:fraction}. The rest is "
        f"{p.river:both}.",
        [
            Slip(p.twice, "Adding the two chances", "That counts hitting twice as two wins."),
            Slip(p.turn, "Counting one card for two", "The river is a second try."),
            Slip(p.rule_of_four, "Taking the rule of four for exact", "It is only an estimate."),
        ],
    )
    cases = (
        (
            "one-card",
            "If you miss he will bet again and you will fold; if you hit he pays no more.",
            p.turn,
            p.call_ev,
        ),
        ("all-in", "Suppose instead that his bet is all-in.", p.river, p.all_in_ev),
    )
    for name, case, chance, ev in cases:
        mistake = of_four if name == "one-card" else "Calling without the price"
        yield decision(
            name,
            f"{case} Do you call?",
            [
                Option("Fold", None, "Folding a draw that has its price"),
                Option("Call", ev, mistake),
            ],
            "bb",
            f"You need {p.price:both} and have {chance:percent:2}. A call is worth "
            f"{chance:fraction} × {p.final_pot} − {p.bet} = {ev:signed} bb.",
        )


def picture(p: Ref) -> "Picture":
    from ....page.pictures.bars import Bar, Part, bar_chart
    from ....page.pictures.canvas import BET, CALL

    bars = [
        Bar("One card", [Part(p.turn, CALL)], "the turn", percent(p.turn, 1)),
        Bar("The price", [Part(p.price, BET)], "call ÷ final pot", percent(p.price, 1)),
        Bar("Two cards", [Part(p.river, CALL)], "turn and river", percent(p.river, 1)),
    ]
    about = (
        "The chance of hitting ",
        p.outs,
        " outs with one card and with two, beside the price.",
    )
    legend = {CALL: "Your chance to hit", BET: "The chance that you need"}
    return bar_chart("Count only the cards that you pay for", about, bars, legend)


FORM = Form(
    "<b>An out is an unseen card that wins for you.</b> On the flop, forty-seven cards are unseen. "
    "A call needs a chance of call ÷ final pot, on the cards that it is sure to see.",
    story,
    ask,
    picture,
)
