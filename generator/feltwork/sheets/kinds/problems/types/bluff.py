"""A bet that wins in two ways: when he folds, and when he calls and loses."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from .....formats.records import PositiveAmount
from .....table.state import ZERO
from ....notations import Equity
from ....page.tags import Ref, percent, signed
from ....parts.problem import Form
from ....questions import Option, Question, Slip, decision, number

if TYPE_CHECKING:
    from ....page.pictures.canvas import Picture


@dataclass(frozen=True)
class Worked:
    pot: Fraction
    bet: Fraction
    folds: Fraction
    equity: Fraction
    calls: Fraction
    final_pot: Fraction
    when_called: Fraction
    won_by_folds: Fraction
    won_at_showdown: Fraction
    paid: Fraction  # the bet, as often as it is called
    ev: Fraction
    ev_in_pots: Fraction
    less_own_half: Fraction
    without_equity: Fraction
    break_even: Fraction
    pure_break_even: Fraction  # of a bet that never wins when called
    his_price: Fraction
    type: str = "bluff"


@dataclass(frozen=True)
class Given:
    pot: PositiveAmount
    bet: PositiveAmount
    folds: Equity
    equity: Equity = ZERO  # when called

    def worked(self) -> Worked:
        pot, bet, calls, final = self.pot, self.bet, 1 - self.folds, self.pot + 2 * self.bet
        called = self.equity * final - bet
        ev = self.folds * pot + calls * called
        return Worked(
            **vars(self),
            calls=calls,
            final_pot=final,
            when_called=called,
            won_by_folds=self.folds * pot,
            won_at_showdown=calls * self.equity * final,
            paid=calls * bet,
            ev=ev,
            ev_in_pots=ev / pot,
            less_own_half=ev - pot / 2,
            without_equity=self.folds * pot - calls * bet,
            break_even=called / (called - pot) if called < 0 else ZERO,
            pure_break_even=bet / (pot + bet),
            his_price=bet / final,
        )


def story(p: Ref) -> str:
    called = f"you win {p.equity:percent} of the time" if p.equity else "you lose"
    return (
        f"The pot is {p.pot}, half of it put in by you. If you bet your last {p.bet}, he folds "
        f"{p.folds:percent} of the time, and when he calls {called}. If you check, you will lose "
        "the pot."
    )


def ask(p: Ref) -> Iterator[Question]:
    sunk = "Counting the chips in the pot as still yours"
    hopeless = "Forgetting that a called bet can still win"
    called = f"{p.equity:percent} × {p.final_pot} − {p.bet} = {p.when_called}"
    yield decision(
        "choice",
        "What do you do?",
        [
            Option("Check", None, "Passing up a bet that gains"),
            Option("Bet", p.ev, "Betting without the folds"),
        ],
        "chips",
        f"A check wins nothing. The bet wins {p.pot} when he folds, and is worth {called} when "
        f"he calls. Over both cases it comes to {p.ev:signed} on average.",
    )
    yield number(
        "ev",
        "What is the bet worth, over giving up?",
        p.ev,
        "chips",
        f"A called bet is worth {called}. In all, {p.folds:percent} × {p.pot} + {p.calls:percent} "
        f"× ({p.when_called}) = {p.ev:signed}.",
        [
            Slip(p.less_own_half, sunk, "They are gone whichever you choose."),
            Slip(p.without_equity, hopeless),
            Slip(p.won_by_folds, "Counting only the folds", "Add what happens when he calls."),
            Slip(p.when_called, "Counting only the calls", "Add the pots that he gives up."),
        ],
    )
    yield number(
        "break-even",
        "How often must he fold for the bet to lose nothing?",
        p.break_even,
        "share",
        f"If he folds you win the pot of {p.pot}. A called bet is worth {called}. Take that loss "
        f"without its minus sign: the loss ÷ (the loss + the pot) is {p.break_even:both}."
        if p.when_called < 0
        else "Even a call does not cost you, so he need never fold.",
        [
            Slip(p.pure_break_even, hopeless),
            Slip(p.his_price, "Using the caller's price", "A fold wins you the pot and no call."),
        ],
    )


def picture(p: Ref) -> "Picture":
    from ....page.pictures.bars import Bar, Part, bar_chart
    from ....page.pictures.canvas import BET, CALL, FOLD

    won = [
        Part(p.won_by_folds, FOLD, p.won_by_folds),
        Part(p.won_at_showdown, CALL, p.won_at_showdown),
    ]
    bars = [
        Bar("You collect", won, ("folds: ", percent(p.folds)), signed(p.ev)),
        Bar("You pay", [Part(p.paid, BET, p.paid)], ("calls: ", percent(p.calls))),
    ]
    about = "What a bet collects on average, from folds and from showdowns, beside what it costs."
    legend = {
        FOLD: "Pots that he gives up",
        CALL: "Calls that you beat",
        BET: "Your bet, when called",
    }
    return bar_chart("What a bet collects, and what it costs", about, bars, legend, "EV")


FORM = Form(
    "<b>EV is each outcome times its chance, added up.</b> Count from now: chips that are in the "
    "pot belong to the pot, so giving up is worth nothing, whatever you have put in.",
    story,
    ask,
    picture,
)
