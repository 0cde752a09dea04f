"""The big blind faces an all-in near the money: the equity needed in chips, and in prizes."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from ....formats.errors import InputError, quoted, suggestion
from ....formats.records import Amount, PositiveAmount
from ....icm.exact import icm_values
from ....table.pots import Rake, award_pots
from ....table.setup import Table, seat_names
from ....table.state import CALL, FOLD, ZERO
from ...kind import Fixture, Kind
from ...notations import Blinds, Equity, PositivePrizes
from ...page.tags import Ref, percent
from ...parts.actions import forced_bets, stacks
from ...parts.tournament import check_length, check_table
from ...questions import Option, Question, Slip, decision, listed, number, verdict

if TYPE_CHECKING:
    from ...page.pictures.canvas import Picture

Stacks = list[Fraction]


@dataclass(frozen=True, kw_only=True)
class IcmCall(Fixture):
    stacks: tuple[PositiveAmount, ...]  # of everyone left, in acting order: the reader's is last
    payouts: PositivePrizes
    blinds: Blinds | None = None  # without them, a pure flip
    ante: Amount = ZERO
    bb_ante: Amount = ZERO
    shover: str  # the seat that goes all-in; the others fold
    equity: Equity  # of the reader's hand, against the all-in range

    def __post_init__(self) -> None:
        check_table(self.stacks, self.payouts)
        rivals = seat_names(len(self.stacks))[:-1]
        if self.shover.strip().upper() not in rivals:
            cause = (
                f"{quoted(self.shover)} is no opponent's seat; {suggestion(self.shover, rivals)}"
            )
            raise InputError(cause, "shover")
        if not self.blinds and (self.ante or self.bb_ante):
            raise InputError("is missing, and antes need it", "blinds")
        for seat, stack in enumerate(self.stacks):
            own_ante = self.ante + (self.bb_ante if seat == len(rivals) else ZERO)
            if self.blinds and stack <= own_ante + self.blinds[1]:
                raise InputError("must be more than the big blind, after antes", f"stacks[{seat}]")


@dataclass(frozen=True)
class Choice:
    """What the reader is left with after each outcome, in chips or in prize equity."""

    fold: Fraction
    win: Fraction
    lose: Fraction
    risk: Fraction
    gain: Fraction
    equity_needed: Fraction
    call_ev: Fraction  # against a fold
    verdict: str


@dataclass(frozen=True)
class Shove:
    seat: str
    stack: Fraction
    chips: Choice
    money: Choice
    bubble_factor: Fraction
    risk_premium: Fraction


@dataclass(frozen=True)
class Seat:
    name: str
    stack: Fraction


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


def compute(fixture: IcmCall) -> Bubble:
    names = seat_names(len(fixture.stacks))
    shoves = tuple(_shove(fixture, seat, name) for seat, name in enumerate(names[:-1]))
    return Bubble(
        seats=tuple(map(Seat, names, fixture.stacks)),
        prizes=fixture.payouts[: len(names)],
        blinds=fixture.blinds or (),
        ante=fixture.ante,
        bb_ante=fixture.bb_ante,
        equity=fixture.equity,
        faced=shoves[names.index(fixture.shover.strip().upper())],
        shoves=shoves,
    )


def _shove(fixture: IcmCall, shover: int, name: str) -> Shove:
    outcomes = _outcomes(fixture, shover)
    chips = _choice(fixture.equity, *(stacks[-1] for stacks in outcomes))
    money = _choice(fixture.equity, *(icm_values(s, fixture.payouts)[-1] for s in outcomes))
    factor = (money.risk / money.gain) / (chips.risk / chips.gain)
    premium = money.equity_needed - chips.equity_needed
    check_length([money.call_ev, money.risk, money.gain, factor, premium])
    return Shove(name, fixture.stacks[shover], chips, money, factor, premium)


def _outcomes(fixture: IcmCall, shover: int) -> list[Stacks]:
    """Everyone's stack after the reader folds, calls and wins, and calls and loses."""
    hero = len(fixture.stacks) - 1
    if not fixture.blinds:
        stake = min(fixture.stacks[hero], fixture.stacks[shover])
        moves = [{hero: won, shover: -won} for won in (ZERO, stake, -stake)]
        return [[s + move.get(seat, 0) for seat, s in enumerate(fixture.stacks)] for move in moves]
    state = Table(fixture.stacks, fixture.blinds, fixture.ante, fixture.bb_ante).start()
    for seat in range(hero):
        state = state.act(state.wager(state.all_in_to) if seat == shover else FOLD)
    outcomes = []
    for answer, ranking in ((FOLD, [shover]), (CALL, [hero, shover]), (CALL, [shover, hero])):
        end = state.act(answer)
        stacks = list(end.gathered().stacks)
        for award in award_pots(end, [[seat] for seat in ranking], Rake()):
            for seat, chips in award.shares:
                stacks[seat] += chips
        outcomes.append(stacks)
    return outcomes


def _choice(equity: Fraction, fold: Fraction, win: Fraction, lose: Fraction) -> Choice:
    risk, gain = fold - lose, win - fold
    call_ev = equity * gain - (1 - equity) * risk
    return Choice(fold, win, lose, risk, gain, risk / (risk + gain), call_ev, verdict(call_ev))


def questions(r: Ref) -> Iterator[Question]:
    faced, money, chips = r.faced, r.faced.money, r.faced.chips
    prizes = listed(f"{prize}" for prize in r.prizes)
    blinds = forced_bets(r) if r.blinds else "Ignore the blinds."
    table = f"The prizes are {prizes}. {stacks(r.seats)} {blinds} You are BB."
    by_chips = "Counting chips where prizes are at stake"
    yield decision(
        "call-or-fold",
        f"{table} {faced.seat} is all-in, and only you are left to act. Your hand wins "
        f"{r.equity:percent} of the time. What do you do?",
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
    yield _equity_needed("equity-needed", table, faced, [in_chips])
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
        yield _equity_needed("another-opponent", table, mildest, slips)


def _equity_needed(name: str, table: str, shove: Ref, slips: list[Slip]) -> Question:
    m = shove.money
    return number(
        name,
        f"{table} {shove.seat} is all-in. By ICM your stack is worth {m.fold:fixed} if you fold, "
        f"{m.win:fixed} if you call and win, and {m.lose:fixed} if you call and lose. What equity "
        "does a call need?",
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
    cover = bar_chart(
        "What a call needs depends on who is all-in",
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
    pictures=pictures,
    tables={"calls.csv": "results.shoves"},
)
