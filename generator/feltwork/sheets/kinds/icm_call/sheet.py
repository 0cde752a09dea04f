"""The big blind faces an all-in near the money: the equity needed in chips, and in prizes."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from ....icm.bounties import BountyModel
from ....table.setup import seat_names
from ...kind import Kind, WithAttachments
from ...page.tags import Ref, percent
from ...parts.all_in import Choice, FacingAllIn, Model, Seat, choice, holding, setting
from ...parts.showdowns import Counted
from ...parts.tournament import Hunt, bounty_layout, check_length, hunt_of
from ...questions import Option, Question, Slip, decision, number

if TYPE_CHECKING:
    from ...page.pictures.canvas import Picture


@dataclass(frozen=True, kw_only=True)
class IcmCall(FacingAllIn):
    bounty_model: BountyModel = "proportional"


@dataclass(frozen=True)
class Shove:
    seat: str
    stack: Fraction
    chips: Choice
    money: Choice
    bubble_factor: Fraction
    risk_premium: Fraction


@dataclass(frozen=True)
class Bubble:
    seats: tuple[Seat, ...]
    prizes: tuple[Fraction, ...]
    blinds: tuple[Fraction, ...]
    ante: Fraction
    bb_ante: Fraction
    equity: Fraction
    faced: Shove
    shoves: tuple[Shove, ...]  # from each opponent in turn
    counted: Counted | None
    hunt: Hunt | None


def compute(fixture: IcmCall) -> WithAttachments:
    names, (counted, evidence) = seat_names(len(fixture.stacks)), fixture.count()
    shoves = tuple(_shove(fixture, counted, seat, name) for seat, name in enumerate(names[:-1]))
    hunt = None
    if bounties := fixture.heads(fixture.stacks):
        hunt = hunt_of(bounties, fixture.stacks, fixture.payouts, fixture.bounty_model)
    results = Bubble(
        seats=tuple(map(Seat, names, fixture.stacks)),
        prizes=fixture.payouts[: len(names)],
        blinds=fixture.blinds or (),
        ante=fixture.ante,
        bb_ante=fixture.bb_ante,
        equity=fixture.chances(counted).equity,
        faced=shoves[fixture.shover_seat],
        shoves=shoves,
        counted=counted,
        hunt=hunt,
    )
    return WithAttachments(results, evidence)


def _shove(fixture: IcmCall, counted: Counted | None, shover: int, name: str) -> Shove:
    model: Model = fixture.bounty_model if fixture.bounties else "icm"
    chips, money = (choice(fixture, counted, shover, each) for each in ("chips", model))
    factor = (money.risk / money.gain) / (chips.risk / chips.gain)
    premium = money.equity_needed - chips.equity_needed
    check_length([money.call_ev, money.risk, money.gain, money.tie, factor, premium])
    return Shove(name, fixture.stacks[shover], chips, money, factor, premium)


def questions(r: Ref) -> Iterator[Question]:
    faced, money, chips = r.faced, r.faced.money, r.faced.chips
    table, valued = setting(r), "With the bounties" if r.hunt else "By ICM"
    by_chips = "Counting chips where prizes are at stake"
    yield decision(
        "call-or-fold",
        f"{table} {faced.seat} is all-in, and only you are left to act. {holding(r)} "
        "What do you do?",
        [
            Option("Fold", None, "Paying more for survival than it is worth"),
            Option("Call", money.call_ev, by_chips if chips.call_ev > 0 else "Calling too light"),
        ],
        "prize",
        f"A call risks {money.risk:fixed} in prize money to gain {money.gain:fixed}, so it needs "
        f"{money.equity_needed:percent:2}. For chips it would need "
        f"{chips.equity_needed:percent:2}.",
    )
    in_chips = Slip(chips.equity_needed, by_chips, "Measure the risk and the gain in prize money.")
    yield _equity_needed("equity-needed", table, valued, faced, [in_chips])
    both_ways = (
        f"Calling an all-in risks {chips.risk} chips to gain {chips.gain}. In prize money it risks "
        f"{money.risk:fixed} to gain {money.gain:fixed}."
    )
    yield number(
        "risk-premium",
        f"{both_ways} How much more equity does the call need in prize money than in chips?",
        faced.risk_premium,
        "share",
        f"{money.equity_needed:percent:2} − {chips.equity_needed:percent:2} = "
        f"{faced.risk_premium:both}.",
        [Slip(money.equity_needed, "Giving the whole price", "Take away what chips alone need.")],
    )
    yield number(
        "bubble-factor",
        f"{both_ways} The bubble factor is risk ÷ gain in money, over risk ÷ gain in chips. "
        "What is it?",
        faced.bubble_factor,
        "ratio",
        f"({money.risk:fixed} ÷ {money.gain:fixed}) ÷ ({chips.risk} ÷ {chips.gain}) = "
        f"{faced.bubble_factor:fixed}.",
        [Slip(money.equity_needed, "Giving the equity needed")],
    )
    mildest = min(r.shoves, key=lambda shove: shove.risk_premium)
    if mildest.risk_premium != faced.risk_premium:
        slips = [
            Slip(money.equity_needed, "Using one premium for the whole table"),
            Slip(mildest.chips.equity_needed, by_chips),
        ]
        yield _equity_needed("another-opponent", table, valued, mildest, slips)


def _equity_needed(name: str, table: str, valued: str, shove: Ref, slips: list[Slip]) -> Question:
    m = shove.money
    return number(
        name,
        f"{table} {shove.seat} is all-in. {valued} your stack is worth {m.fold:fixed} if you "
        f"fold, {m.win:fixed} if you call and win, and {m.lose:fixed} if you call and lose. What "
        "equity does a call need?",
        m.equity_needed,
        "share",
        f"Risk ÷ (risk + gain) = {m.risk:fixed} ÷ ({m.risk:fixed} + {m.gain:fixed}) = "
        f"{m.equity_needed:both}.",
        slips,
    )


def pictures(r: Ref) -> "dict[str, Picture]":
    from ...page.pictures.bars import Bar, Part, bar_chart
    from ...page.pictures.canvas import BET, CALL, FOLD

    bars, legend = [], {FOLD: "Needed for chips alone", BET: "Risk premium"}
    for s in r.shoves:
        needed = [(s.chips.equity_needed, FOLD), (s.risk_premium, BET)]
        if s.risk_premium < 0:
            needed = [(s.money.equity_needed, CALL)]
            legend[CALL] = "Less than chips alone need"
        parts = [Part(share, fill, percent(share, 1)) for share, fill in needed]
        label, note = (s.seat, " all-in"), (s.stack, " chips")
        bars.append(Bar(label, parts, note, result=percent(s.money.equity_needed, 1)))
    is_level = all(s.risk_premium == r.faced.risk_premium for s in r.shoves)
    cover = bar_chart(
        "What a call needs" + ("" if is_level else " depends on who is all-in"),
        "Against each opponent, the equity that chips alone need, and the risk premium on top.",
        bars,
        legend,
        result_heading="Equity needed",
    )
    return {"cover.svg": cover}


KIND = Kind(
    title="A call on the bubble",
    summary="You face an all-in with prizes at stake. Price the call in chips, then in prize "
    "money, and see how the risk premium changes with the opponent.",
    topic="Tournaments",
    fixture=IcmCall,
    example={"stacks": [10, 10, 10], "payouts": [70, 30], "shover": "SB", "equity": "55%"},
    compute=compute,
    results=Bubble,
    questions=questions,
    layout=bounty_layout,
    pictures=pictures,
    tables={"calls.csv": "results.shoves"},
)
