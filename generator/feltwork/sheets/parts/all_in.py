"""The big blind faces an all-in: the fixture, and what each answer leaves him by each model."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from ...cards.ranges import Range, parse_range, range_text
from ...formats.errors import InputError, quoted, suggestion
from ...formats.records import Amount, Parsed, PositiveAmount
from ...icm.exact import icm_values
from ...table.pots import Rake, award_pots
from ...table.setup import Table, seat_names
from ...table.state import CALL, FOLD, ZERO
from ..notations import Blinds, Equity, PositivePrizes
from ..page.tags import Ref
from ..questions import listed, verdict
from .actions import forced_bets, stacks
from .showdowns import Counted, HandClass, count_showdowns
from .tournament import WithBounties, bounty_rules, check_table

Model = Literal["chips", "icm", "power", "proportional"]
Stacks = list[Fraction]


class Chances(NamedTuple):
    wins: Fraction
    ties: Fraction

    @property
    def equity(self) -> Fraction:
        return self.wins + self.ties / 2


@dataclass(frozen=True, kw_only=True)
class FacingAllIn(WithBounties):
    stacks: tuple[PositiveAmount, ...]  # of everyone left, in acting order: the reader's is last
    payouts: PositivePrizes
    blinds: Blinds | None = None  # without them, a pure flip
    ante: Amount = ZERO
    bb_ante: Amount = ZERO
    shover: str  # the seat that goes all-in; the others fold
    hand: HandClass | None = None  # the reader's
    range: Annotated[Range, Parsed(parse_range, range_text)] | None = None  # the shover's
    equity: Equity | None = None  # in place of those two

    def __post_init__(self) -> None:
        check_table(self.stacks, self.payouts)
        self.heads(self.stacks)
        rivals = seat_names(len(self.stacks))[:-1]
        if self.shover.strip().upper() not in rivals:
            cause = (
                f"{quoted(self.shover)} is no opponent's seat; {suggestion(self.shover, rivals)}"
            )
            raise InputError(cause, "shover")
        for name in ("hand", "range"):
            if self.equity is None and getattr(self, name) is None:
                cause = "is missing; give your hand and the shover's range, or else the equity"
                raise InputError(cause, name)
            if self.equity is not None and getattr(self, name) is not None:
                raise InputError(
                    "is counted from the hand and the range, so leave it out", "equity"
                )
        if not self.blinds and (self.ante or self.bb_ante):
            raise InputError("is missing, and antes need it", "blinds")
        for seat, stack in enumerate(self.stacks):
            own_ante = self.ante + (self.bb_ante if seat == len(rivals) else ZERO)
            if self.blinds and stack <= own_ante + self.blinds[1]:
                raise InputError("must be more than the big blind, after antes", f"stacks[{seat}]")

    @property
    def shover_seat(self) -> int:
        return seat_names(len(self.stacks)).index(self.shover.strip().upper())

    def count(self) -> tuple[Counted | None, dict[str, object]]:
        """The hand's showdowns and the evidence for them, unless the equity is given."""
        if self.hand is None or self.range is None:
            return None, {}
        return count_showdowns(self.hand, self.range)

    def chances(self, counted: Counted | None) -> Chances:
        return (
            Chances(counted.wins, counted.ties) if counted else Chances(self.equity or ZERO, ZERO)
        )


@dataclass(frozen=True)
class Seat:
    name: str
    stack: Fraction


@dataclass(frozen=True)
class Choice:
    """What the reader is left with after each outcome, in chips or in money."""

    fold: Fraction
    win: Fraction
    lose: Fraction
    tie: Fraction
    risk: Fraction
    gain: Fraction
    equity_needed: Fraction  # of a hand that never ties
    call_ev: Fraction  # against a fold
    verdict: str


def choice(
    fixture: FacingAllIn,
    counted: Counted | None,
    shover: int,
    model: Model,
    scale: Fraction | int = 1,
) -> Choice:
    """Every amount is multiplied by `scale`."""
    fold, win, lose, tie = (
        scale * _worth(fixture, shover, model, after) for after in _outcomes(fixture, shover)
    )
    wins, ties = fixture.chances(counted)
    risk, gain = fold - lose, win - fold
    call_ev = wins * gain + ties * (tie - fold) - (1 - wins - ties) * risk
    return Choice(fold, win, lose, tie, risk, gain, risk / (risk + gain), call_ev, verdict(call_ev))


def _worth(fixture: FacingAllIn, shover: int, model: Model, after: Stacks) -> Fraction:
    hero, bounties = len(after) - 1, fixture.heads(fixture.stacks)
    if model == "chips":
        return after[hero]
    if model == "icm" or not bounties:
        return icm_values(after, fixture.payouts)[hero]
    if model == "power":
        cash = ZERO if after[shover] else bounties.cash(shover)
        return after[hero] / bounties.power(fixture.stacks, fixture.payouts) + cash
    busts = [pair for pair in ((hero, shover), (shover, hero)) if not after[pair[1]]]
    return icm_values(after, fixture.payouts)[hero] + bounties.worth(after, busts)[hero]


def _outcomes(fixture: FacingAllIn, shover: int) -> list[Stacks]:
    """Everyone's stack after the reader folds, and after a call that wins, loses and ties."""
    hero = len(fixture.stacks) - 1
    if not fixture.blinds:
        stake = min(fixture.stacks[hero], fixture.stacks[shover])
        moves = [{hero: won, shover: -won} for won in (ZERO, stake, -stake, ZERO)]
        return [[s + move.get(seat, 0) for seat, s in enumerate(fixture.stacks)] for move in moves]
    state = Table(fixture.stacks, fixture.blinds, fixture.ante, fixture.bb_ante).start()
    for seat in range(hero):
        state = state.act(state.wager(state.all_in_to) if seat == shover else FOLD)
    outcomes = []
    for answer, best in (
        (FOLD, [shover]),
        (CALL, [hero]),
        (CALL, [shover]),
        (CALL, [hero, shover]),
    ):
        end = state.act(answer)
        after = list(end.gathered().stacks)
        for award in award_pots(end, [best], Rake()):
            for seat, chips in award.shares:
                after[seat] += chips
        outcomes.append(after)
    return outcomes


def setting(r: Ref) -> str:
    """The givens of a question, up to the all-in."""
    parts = [f"The prizes are {listed(f'{prize}' for prize in r.prizes)}.", stacks(r.seats)]
    if r.hunt:
        heads = listed(f"{head}" for head in r.hunt.heads)
        parts += [f"Their bounties are {heads}.", bounty_rules(r.hunt)]
    return " ".join([*parts, forced_bets(r) if r.blinds else "Ignore the blinds.", "You are BB."])


def holding(r: Ref) -> str:
    if r.counted:
        return f"You hold {r.counted.hand}, which has {r.equity:percent} equity against his range."
    return f"Your hand wins {r.equity:percent} of the time."
