"""What each size of river bet asks of one hand (pot odds) and of a whole range (defence)."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from ....formats.errors import InputError
from ....formats.records import PositiveAmount
from ....table.setup import heads_up
from ...kind import Fixture, Kind
from ...notations import Bet, Equity
from ...page.tags import Ref, both, percent
from ...questions import Option, Question, Slip, decision, number, verdict

if TYPE_CHECKING:
    from ...page.pictures.canvas import Picture

MAX_BETS = 6


@dataclass(frozen=True, kw_only=True)
class PotOdds(Fixture):
    pot: PositiveAmount  # in big blinds, before the bet
    bets: tuple[Bet, ...]
    equity: Equity  # of the reader's hand, against the hands that bet

    def __post_init__(self) -> None:
        if not 1 <= len(self.bets) <= MAX_BETS:
            raise InputError(f"must hold 1 to {MAX_BETS} sizes", "bets")


@dataclass(frozen=True)
class Price:
    size: Fraction
    bet: Fraction
    final_pot: Fraction
    equity_needed: Fraction
    folds_needed: Fraction  # by a bluff that never wins a showdown
    defence: Fraction
    call_ev: Fraction
    verdict: str


@dataclass(frozen=True)
class Prices:
    pot: Fraction
    equity: Fraction
    prices: tuple[Price, ...]
    largest_call: Fraction | None  # None where no bet is too large
    largest_call_left_out: Fraction | None  # what a reader gets who leaves the call out of the pot
    example: Price  # if there is one, a call that becomes a fold when the call is left out


def compute(fixture: PotOdds) -> Prices:
    pot, equity = fixture.pot, fixture.equity
    # No size that a fixture may give depends on the stack.
    river = heads_up(pot, stack=pot)
    prices = tuple(_price(pot, size.total(river), equity) for size in fixture.bets)
    misled = (p for p in prices if p.equity_needed < equity < p.folds_needed)
    largest_call = equity * pot / (1 - 2 * equity) if 2 * equity < 1 else None
    left_out = None if largest_call is None else equity * pot / (1 - equity)
    return Prices(pot, equity, prices, largest_call, left_out, next(misled, prices[0]))


def _price(pot: Fraction, bet: Fraction, equity: Fraction) -> Price:
    final_pot = pot + 2 * bet
    call_ev = equity * final_pot - bet
    return Price(
        size=bet / pot,
        bet=bet,
        final_pot=final_pot,
        equity_needed=bet / final_pot,
        folds_needed=bet / (pot + bet),
        defence=pot / (pot + bet),
        call_ev=call_ev,
        verdict=verdict(call_ev),
    )


def questions(r: Ref) -> Iterator[Question]:
    p = r.example
    spot = f"On the river your opponent bets {p.bet} bb into a pot of {r.pot} bb."
    left_out = "Leaving your own call out of the pot"
    yield decision(
        "call-or-fold",
        f"{spot} Your hand wins {r.equity:percent} of the time. What do you do?",
        [
            Option("Fold", None, "Folding a hand that has its price"),
            Option("Call", p.call_ev, "Calling without the price"),
        ],
        "bb",
        f"A call is worth {r.equity:percent} × {p.final_pot} − {p.bet} = {p.call_ev:signed} bb, "
        "and a fold nothing.",
    )
    yield number(
        "equity-needed",
        f"{spot} How often must your hand win for a call to break even?",
        p.equity_needed,
        "share",
        f"Call ÷ final pot = {p.bet} ÷ ({r.pot} + {p.bet} + {p.bet}) = {p.equity_needed:both}.",
        [
            Slip(p.folds_needed, left_out, "When you win, your call comes back with the rest."),
            Slip(p.size, "Dividing by the pot before the bet", "The bet and your call join it."),
            Slip(p.defence, "Giving how many hands must call, not how often one must win"),
        ],
    )
    yield number(
        "folds-needed",
        f"On the river you bluff {p.bet} bb into a pot of {r.pot} bb, with a hand that never wins "
        "a showdown. How often must your opponent fold for the bluff to break even?",
        p.folds_needed,
        "share",
        f"Risk ÷ (risk + reward) = {p.bet} ÷ ({p.bet} + {r.pot}) = {p.folds_needed:both}.",
        [
            Slip(p.equity_needed, "Using the caller's price", "A bluff never wins the call."),
            Slip(p.defence, "Giving the calls for the folds"),
            Slip(p.size, "Dividing risk by reward", "Divide by the risk plus the reward."),
        ],
    )
    yield number(
        "minimum-defence",
        f"{spot} What share of your range must continue, so that a bluff gains nothing?",
        p.defence,
        "share",
        f"Pot ÷ (pot + bet) = {r.pot} ÷ ({r.pot} + {p.bet}) = {p.defence:both}.",
        [
            Slip(
                p.equity_needed,
                "Taking the equity needed for the minimum defence",
                "That is how often one hand must win. This is how many hands must stay.",
            ),
            Slip(p.folds_needed, "Giving the folds for the calls"),
        ],
    )
    yield number(
        "bluff-share",
        f"On the river you bet {p.bet} bb into a pot of {r.pot} bb, with the nuts or with nothing. "
        "What share of your bets must be bluffs, so that calling and folding earn the same?",
        p.equity_needed,
        "share",
        f"A bluff-catcher wins just when you bluff, and its call needs {p.bet} ÷ {p.final_pot} = "
        f"{p.equity_needed:both}.",
        [
            Slip(p.folds_needed, "Using the folds that a bluff needs", "Use the caller's price."),
            Slip(p.defence, "Using the minimum defence", "That is the caller's frequency."),
        ],
    )
    if r.largest_call:
        yield number(
            "largest-call",
            f"The pot is {r.pot} bb on the river, and your hand wins {r.equity:percent} of the "
            "time whatever the bet. What is the largest bet that you can call without loss?",
            r.largest_call,
            "bb",
            f"{r.equity:percent} × ({r.pot} + bet + bet) = bet, at a bet of {r.largest_call} bb.",
            [Slip(r.largest_call_left_out, left_out, "The final pot holds the bet twice.")],
        )


def pictures(r: Ref) -> "dict[str, Picture]":
    from ...page.pictures.bars import Bar, Part, bar_chart
    from ...page.pictures.canvas import BET, CALL, FOLD

    bars = [
        Bar(
            (percent(p.size), " pot"),
            [Part(r.pot, FOLD, r.pot), Part(p.bet, BET, p.bet), Part(p.bet, CALL, p.bet)],
            note=("defend ", percent(p.defence, 1)),
            result=both(p.equity_needed),
        )
        for p in r.prices
    ]
    cover = bar_chart(
        "Your call is part of the pot that you play for",
        "For each bet, the final pot is the pot, the bet and the call. The call's share of it is "
        "the equity needed.",
        bars,
        {FOLD: "Pot, in bb", BET: "Bet", CALL: "Your call"},
        result_heading="Equity needed",
    )
    return {"cover.svg": cover}


KIND = Kind(
    title="Pot odds and minimum defence",
    summary="One bet sets two numbers: the equity that a hand needs to call, and the share of a "
    "range that must continue. Work out both, and learn to keep them apart.",
    topic="Counting",
    fixture=PotOdds,
    example={"pot": 30, "bets": ["20%", "50%", "80%", "150%"], "equity": "27%"},
    compute=compute,
    results=Prices,
    questions=questions,
    pictures=pictures,
    tables={"prices.csv": "results.prices"},
)
