"""What each size of river bet asks of one hand (pot odds) and of a whole range (defence)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from ...formats.errors import InputError
from ...formats.records import PositiveAmount
from ...table.setup import heads_up
from ..kind import Bet, Equity, Fixture, Kind, verdict

if TYPE_CHECKING:
    from ..pictures.canvas import Picture
    from ..tags import Ref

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
    example: Price  # if there is one, a call that becomes a fold when the call is left out


def compute(fixture: PotOdds) -> Prices:
    pot, equity = fixture.pot, fixture.equity
    # No size that a fixture may give depends on the stack.
    river = heads_up(pot, stack=pot)
    prices = tuple(_price(pot, size.total(river), equity) for size in fixture.bets)
    misled = (p for p in prices if p.equity_needed < equity < p.folds_needed)
    largest_call = equity * pot / (1 - 2 * equity) if 2 * equity < 1 else None
    return Prices(pot, equity, prices, largest_call, next(misled, prices[0]))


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


def pictures(r: "Ref") -> "dict[str, Picture]":
    from ..pictures.bars import Bar, Part, bar_chart
    from ..pictures.canvas import BET, CALL, FOLD
    from ..tags import both, percent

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
    pictures=pictures,
    tables={"prices.csv": "results.prices"},
)
