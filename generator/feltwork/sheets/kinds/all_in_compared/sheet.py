"""One all-in, priced side by side: in chips, by ICM, and by both models of bounties."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from ....formats.errors import InputError
from ....table.setup import seat_names
from ...kind import Kind, WithAttachments
from ...page.tags import Ref, percent
from ...parts.all_in import Choice, FacingAllIn, Seat, choice, holding, setting
from ...parts.showdowns import Counted
from ...parts.tournament import Hunt, bounty_layout, check_length, hunt_of
from ...questions import Option, Question, Slip, decision, number

if TYPE_CHECKING:
    from ...page.pictures.canvas import Picture

MODELS = {
    "chips": "Chips",
    "icm": "ICM",
    "power": "Bounty power",
    "proportional": "ICM and bounties",
}


@dataclass(frozen=True)
class Price:
    model: str
    choice: Choice  # in chips for the chips and for bounty power, and else in money


@dataclass(frozen=True)
class Comparison:
    seats: tuple[Seat, ...]
    prizes: tuple[Fraction, ...]
    blinds: tuple[Fraction, ...]
    ante: Fraction
    bb_ante: Fraction
    shover: str
    equity: Fraction
    counted: Counted | None
    hunt: Hunt
    chips: Fraction  # in play
    prize_pool: Fraction
    call: Fraction
    pot: Fraction  # the final one
    cash: Fraction  # what a won call pays at once: nothing, unless it knocks the shover out
    cash_in_chips: Fraction
    pool_after_win: Fraction  # the bounties that are left then
    pool_after_loss: Fraction
    prices: tuple[Price, ...]  # in the order of MODELS


def compute(fixture: FacingAllIn) -> WithAttachments:
    if not (bounties := fixture.heads(fixture.stacks)):
        raise InputError("is missing; for an event without them, use the kind icm-call", "bounties")
    names, shover = seat_names(len(fixture.stacks)), fixture.shover_seat
    hunt, prizes = hunt_of(bounties, fixture.stacks, fixture.payouts), fixture.payouts[: len(names)]
    counted, evidence = fixture.count()
    chips, icm = (choice(fixture, counted, shover, model) for model in ("chips", "icm"))
    power = choice(fixture, counted, shover, "power", hunt.power)
    both = choice(fixture, counted, shover, "proportional")
    check_length(
        x for c in (icm, both) for x in (c.call_ev, c.tie, c.risk, c.gain, c.equity_needed)
    )
    cash_in_chips = power.win - chips.win
    results = Comparison(
        seats=tuple(map(Seat, names, fixture.stacks)),
        prizes=prizes,
        blinds=fixture.blinds or (),
        ante=fixture.ante,
        bb_ante=fixture.bb_ante,
        shover=names[shover],
        equity=fixture.chances(counted).equity,
        counted=counted,
        hunt=hunt,
        chips=sum(fixture.stacks, Fraction()),
        prize_pool=sum(prizes, Fraction()),
        call=chips.risk,
        pot=chips.risk + chips.gain,
        cash=cash_in_chips / hunt.power,
        cash_in_chips=cash_in_chips,
        pool_after_win=hunt.pool - cash_in_chips / hunt.power,
        pool_after_loss=hunt.pool - (0 if chips.lose else bounties.cash(len(names) - 1)),
        prices=tuple(map(Price, MODELS.values(), (chips, icm, power, both))),
    )
    return WithAttachments(results, evidence)


def questions(r: Ref) -> Iterator[Question]:
    chips, icm, power, both = (price.choice for price in r.prices)
    given = f"{setting(r)} {r.shover} is all-in, and only you are left to act."
    in_chips = Slip(chips.equity_needed, "Counting chips alone")
    yield decision(
        "call-or-fold",
        f"{given} {holding(r)} Counting both prizes and bounties, what do you do?",
        [
            Option("Fold", None, "Leaving the bounty out" if r.cash else "Folding too much"),
            Option("Call", both.call_ev, "Chasing a bounty" if r.cash else "Calling too light"),
        ],
        "prize",
        f"By the proportional model a call needs {both.equity_needed:percent:2}. In chips it needs "
        f"{chips.equity_needed:percent:2}, and for the prizes alone {icm.equity_needed:percent:2}.",
    )
    yield number(
        "in-chips",
        f"{given} It is {r.call} to call, for a final pot of {r.pot}. In chips alone, what equity "
        "does a call need?",
        chips.equity_needed,
        "share",
        f"{r.call} ÷ {r.pot} = {chips.equity_needed:both}.",
    )
    yield number(
        "by-power",
        f"{given} It is {r.call} to call, for a final pot of {r.pot}. By bounty power, what equity "
        "does a call need?",
        power.equity_needed,
        "share",
        f"The power is {r.chips} ÷ ({r.hunt.pool} + {r.prize_pool}) = {r.hunt.power:fixed:4}, and "
        f"a win pays {r.cash} in cash. {r.call} ÷ ({r.pot} + {r.cash_in_chips:fixed}) = "
        f"{power.equity_needed:both}.",
        [in_chips],
    )
    yield number(
        "with-both",
        f"{given} With prizes and bounties your stack is worth {both.fold:fixed} if you fold, "
        f"{both.win:fixed} if you call and win, and {both.lose:fixed} if you call and lose. What "
        "equity does a call need?",
        both.equity_needed,
        "share",
        f"Risk ÷ (risk + gain) = {both.risk:fixed} ÷ ({both.risk:fixed} + {both.gain:fixed}) = "
        f"{both.equity_needed:both}.",
        [
            in_chips,
            Slip(icm.equity_needed, "Leaving the bounties out"),
            Slip(power.equity_needed, "Using bounty power near the money", "It leaves ICM out."),
        ],
    )


def pictures(r: Ref) -> "dict[str, Picture]":
    from ...page.pictures.bars import Bar, Part, bar_chart
    from ...page.pictures.canvas import BET, CALL, FOLD

    bars, legend = [], {CALL: "A call by this model", FOLD: "Not a call"}
    for price in r.prices:
        needed, fill = price.choice.equity_needed, CALL if price.choice.call_ev > 0 else FOLD
        bars.append(Bar(price.model, [Part(needed, fill)], result=percent(needed, 1)))
    bars.append(Bar("Your hand has", [Part(r.equity, BET)], result=percent(r.equity, 1)))
    cover = bar_chart(
        "One all-in, four prices",
        "The equity that a call needs by each model, and the equity that the hand has.",
        bars,
        legend,
        result_heading="Equity",
    )
    return {"cover.svg": cover}


KIND = Kind(
    title="One all-in, four prices",
    summary="The same all-in in chips, for prize money, and with bounties. Prizes make a call "
    "dearer, and a bounty that you can win makes it cheaper.",
    topic="Tournaments",
    fixture=FacingAllIn,
    example={
        "stacks": [4000, 1500, 4500],
        "payouts": [500, 300, 200],
        "bounties": [200, 200, 100],
        "shover": "SB",
        "equity": "45%",
    },
    compute=compute,
    results=Comparison,
    questions=questions,
    layout=bounty_layout,
    pictures=pictures,
    tables={"prices.csv": "results.prices"},
)
