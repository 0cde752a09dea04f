"""Jam or fold at any table, for chips or for prize money."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ...formats.errors import InputError
from ...formats.records import Amount, PositiveAmount
from ...icm.exact import check_tournament
from ...icm.floats import icm_floats
from ...table.state import ZERO
from ...tree.preflop import Preflop
from ...tree.spec import Seating, TreeSpec
from .classes import range_share
from .export import exported
from .solution import Point, Solution

MAX_PLAYERS = 9
MAX_FIELD = 60

_ITERATIONS = 4000  # shared among the seats
_PLACES = 5


@dataclass(frozen=True, kw_only=True)
class PushFold:
    """Amounts are in big blinds. Stacks are in acting order, before any ante or blind."""

    stacks: tuple[PositiveAmount, ...]
    small_blind: Amount = Fraction(1, 2)
    ante: Amount = ZERO
    bb_ante: Amount = ZERO
    payouts: tuple[Amount, ...] = ()  # none for a game of chips
    others: tuple[PositiveAmount, ...] = ()  # the stacks at other tables

    def __post_init__(self) -> None:
        if not 2 <= len(self.stacks) <= MAX_PLAYERS:
            raise InputError(f"takes 2 to {MAX_PLAYERS} players, not {len(self.stacks)}", "stacks")
        if self.small_blind >= 1:
            raise InputError("must be less than the big blind", "small_blind")
        if self.others and not self.payouts:
            raise InputError("matter only for prize money, so give the payouts too", "others")
        if len(self.stacks + self.others) > MAX_FIELD:
            raise InputError(f"the limit is {MAX_FIELD} players in all", "others")
        if self.payouts:
            check_tournament(self.stacks, self.payouts)
            paid = (self.payouts + (ZERO,) * MAX_FIELD)[: len(self.stacks + self.others)]
            if len(set(paid)) == 1:
                raise InputError("are the same for every place, so no play matters", "payouts")
            if list(paid) != sorted(paid, reverse=True):
                raise InputError("must not rise from one place to the next", "payouts")
        self.spec()

    def spec(self) -> TreeSpec:
        table = Seating(
            players=len(self.stacks),
            stacks=self.stacks,
            small_blind=self.small_blind,
            ante=self.ante,
            bb_ante=self.bb_ante,
        )
        return TreeSpec(table=table, preflop=Preflop(jam_or_fold=True))

    def solve(self) -> Solution:
        from .solve import solve

        return solve(
            self.spec(), _ITERATIONS // len(self.stacks), self._prizes if self.payouts else None
        )

    def _prizes(self, stacks: tuple[float, ...]) -> tuple[float, ...]:
        return icm_floats((*stacks, *self.others), self.payouts).values[: len(stacks)]


@dataclass(frozen=True)
class Choice:
    """One decision: which hands go all-in."""

    seat: str
    line: str
    facing: tuple[str, ...]  # the seats that are all-in by choice; none for a first jam
    pct: float
    hands: str
    reached: bool


@dataclass(frozen=True)
class SeatResult:
    seat: str
    stack: Fraction
    value: float  # a hand, the blinds and antes included
    gain: float  # from a best response, within the model


@dataclass(frozen=True)
class PushFoldRecord:
    format: Literal[1]
    label: Literal["bounded", "heuristic"]
    unit: Literal["bb", "prize money"]
    # These three are for when all fold to the small blind, and null where he has no choice then.
    sb_jam_pct: float | None
    bb_call_pct: float | None
    sb_value_bb: float | None  # null for prize money too
    seats: tuple[SeatResult, ...]
    decisions: tuple[Choice, ...]


def push_fold_record(game: PushFold, solution: Solution) -> PushFoldRecord:
    summary, names = solution.summary, solution.root.state.names
    points = [point for point in solution.root.below() if len(point.tokens) > 1]
    points.sort(key=lambda point: (len(_all_in(point)), _all_in(point), point.state.actor))
    choices = {(choice.seat, choice.facing): choice for choice in map(_choice, points)}
    jam, call = choices.get(("SB", ())), choices.get(("BB", ("SB",)))
    value = None
    if jam and not game.payouts:
        point = solution.at(jam.line)
        blind = float(point.state.put_in[-2])
        heads_up = len(names) == 2
        mean = (
            summary.values[0] if heads_up else range_share(point.strategy[1] * point.ev[1]) - blind
        )
        value = round(mean, _PLACES)
    seats = zip(names, game.stacks, summary.values, summary.gains, strict=True)
    return PushFoldRecord(
        format=1,
        label="bounded" if len(names) == 2 else "heuristic",
        unit="prize money" if game.payouts else "bb",
        sb_jam_pct=jam.pct if jam else None,
        bb_call_pct=call.pct if call else None,
        sb_value_bb=value,
        seats=tuple(SeatResult(n, s, round(v, _PLACES), round(g, _PLACES)) for n, s, v, g in seats),
        decisions=tuple(choices.values()),
    )


def _all_in(point: Point) -> list[int]:
    start = point.solution.root.state
    return [seat for seat in start.live if point.state.bets[seat] > start.bets[seat]]


def _choice(point: Point) -> Choice:
    names = point.state.names
    return Choice(
        seat=names[point.state.actor or 0],
        line=point.line,
        facing=tuple(names[seat] for seat in _all_in(point)),
        pct=round(100 - 100 * point.frequencies["f"], 2),
        hands=exported(1 - point.strategy[0], "compact"),
        reached=not point.unreached,
    )
