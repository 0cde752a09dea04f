"""Jam or fold at any table, for chips or for prizes and bounties."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal

from ...formats.errors import InputError
from ...formats.records import Amount, PositiveAmount, load
from ...icm.bounties import KNOCKOUT_RULES, MODEL_RULES
from ...table.state import ZERO
from ...tree.preflop import Preflop
from ...tree.spec import Seating, TreeSpec
from .classes import range_share
from .export import exported
from .solution import Point, Solution
from .solve import Report, solve
from .tournament.event import Event, Prizes
from .tournament.written import Written

MAX_PLAYERS = 9

_ITERATIONS = 4000  # shared among the seats
_PLACES = 5
_DEEP = 50  # big blinds


@dataclass(frozen=True, kw_only=True)
class PushFold:
    """Amounts are in big blinds. Stacks are in acting order, before any ante or blind."""

    stacks: tuple[PositiveAmount, ...]
    small_blind: Amount = Fraction(1, 2)
    ante: Amount = ZERO
    bb_ante: Amount = ZERO
    event: Event | None = None  # none for a game of chips

    def __post_init__(self) -> None:
        if not 2 <= len(self.stacks) <= MAX_PLAYERS:
            raise InputError(f"takes 2 to {MAX_PLAYERS} players, not {len(self.stacks)}", "stacks")
        if self.small_blind >= 1:
            raise InputError("must be less than the big blind", "small_blind")
        table = self.spec().table
        if self.event:
            self.event.check(table)

    def spec(self) -> TreeSpec:
        table = Seating(
            players=len(self.stacks),
            stacks=self.stacks,
            small_blind=self.small_blind,
            ante=self.ante,
            bb_ante=self.bb_ante,
        )
        return TreeSpec(table=table, preflop=Preflop(jam_or_fold=True))

    @cached_property
    def prizes(self) -> Prizes | None:
        return Prizes(self.event, self.spec().table) if self.event else None

    def unit(self, seat: int) -> float:
        """What 1 of a seat's EV in the solution is in the game's own unit."""
        return float(self.prizes.units[seat]) if self.prizes else 1.0

    def solve(self, report: Report = lambda share, note: None) -> Solution:
        return solve(self.spec(), _ITERATIONS // len(self.stacks), self.prizes, report=report)


def written_game(written: Written, stacks: tuple[Fraction, ...]) -> PushFold:
    """The game that flags or fields describe, at a table of these stacks."""
    game = load(PushFold, {"stacks": stacks, **written.forced_bets()})
    return replace(game, event=written.event(stacks))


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
    bounty: Fraction | None
    bb_worth: float | None  # in prize money, when he wins the blinds and antes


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
    notes: tuple[str, ...]


def push_fold_record(game: PushFold, solution: Solution) -> PushFoldRecord:
    summary, names = solution.summary, solution.root.state.names
    points = [point for point in solution.root.below() if len(point.tokens) > 1]
    points.sort(
        key=lambda point: (len(all_in_seats(point)), all_in_seats(point), point.state.actor)
    )
    choices = {(choice.seat, choice.facing): choice for choice in map(_choice, points)}
    jam, call = choices.get(("SB", ())), choices.get(("BB", ("SB",)))
    value = None
    if jam and not game.event:
        point = solution.at(jam.line)
        blind = float(point.state.put_in[-2])
        heads_up = len(names) == 2
        mean = (
            summary.values[0] if heads_up else range_share(point.strategy[1] * point.ev[1]) - blind
        )
        value = round(mean, _PLACES)
    return PushFoldRecord(
        format=1,
        label="bounded" if len(names) == 2 else "heuristic",
        unit="prize money" if game.event else "bb",
        sb_jam_pct=jam.pct if jam else None,
        bb_call_pct=call.pct if call else None,
        sb_value_bb=value,
        seats=tuple(_seats(game, solution)),
        decisions=tuple(choices.values()),
        notes=tuple(_notes(game)),
    )


def _seats(game: PushFold, solution: Solution) -> Iterator[SeatResult]:
    summary, state = solution.summary, solution.root.state
    bounties = game.event.heads(game.stacks) if game.event else None
    for seat, stack in enumerate(game.stacks):
        # In chips, the solver counts from after the big blind's ante.
        ante = 0 if game.event else stack - state.stacks[seat] - state.put_in[seat]
        unit = game.unit(seat)
        yield SeatResult(
            seat=state.names[seat],
            stack=stack,
            value=round(summary.values[seat] * unit - float(ante), _PLACES),
            gain=round(summary.gains[seat] * unit, _PLACES),
            bounty=bounties.heads[seat] if bounties else None,
            bb_worth=round(unit, _PLACES) if game.event else None,
        )


def _notes(game: PushFold) -> Iterator[str]:
    if min(game.stacks) > _DEEP:
        yield (
            f"Every stack is over {_DEEP} big blinds, where nobody plays jam or fold. If the "
            "stacks are in chips, give the blinds too."
        )
    if game.event and game.event.bounties:
        yield f"{KNOCKOUT_RULES[game.event.knockout]} {MODEL_RULES[game.event.bounty_model]}"


def all_in_seats(point: Point) -> list[int]:
    """Those that are all-in by choice."""
    start = point.solution.root.state
    return [seat for seat in start.live if point.state.bets[seat] > start.bets[seat]]


def _choice(point: Point) -> Choice:
    names = point.state.names
    return Choice(
        seat=names[point.state.actor or 0],
        line=point.line,
        facing=tuple(names[seat] for seat in all_in_seats(point)),
        pct=round(100 - 100 * point.frequencies["f"], 2),
        hands=exported(1 - point.strategy[0], "compact"),
        reached=not point.unreached,
    )
