"""Preflop sizes by level and position, and the rules on who may call."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from enum import Enum
from fractions import Fraction
from typing import Annotated

from ..formats.errors import InputError, quoted, suggestion
from ..formats.numbers import decimal_text
from ..formats.records import Amount, Parsed
from ..table.setup import MAX_SEATS, seat_names
from ..table.sizes import ALL_IN, Size
from ..table.state import ZERO, State
from .sizing import Limits, Sizes, Wanted, sizes, totals
from .story import Story

SEATS = seat_names(MAX_SEATS)


def _seat(name: str) -> str:
    seat = "BTN" if name.upper() == "BU" else name.upper()
    if seat not in SEATS:
        raise InputError(f"{quoted(name)} is not a seat; {suggestion(seat, SEATS)}")
    return seat


def _in_order(seats: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(seats), key=SEATS.index))


def _by_seat(listed: Mapping[str, tuple[Size, ...]]) -> dict[str, list[str]]:
    return {seat: [str(size) for size in listed[seat]] for seat in _in_order(listed)}


Seat = Annotated[str, Parsed(_seat)]
Seats = Annotated[tuple[str, ...], Parsed(_in_order, list, tuple[Seat, ...])]
SeatSizes = Annotated[Mapping[str, tuple[Size, ...]], Parsed(dict, _by_seat, dict[Seat, Sizes])]


class CallRule(Enum):
    """Who may flat a raise."""

    ANYONE = "anyone"
    IP = "ip"
    OOP = "oop"
    VPIP = "vpip"
    NOBODY = "nobody"


@dataclass(frozen=True)
class Level:
    """The raises of one level, and who may call them."""

    ip: Sizes
    oop: Sizes
    call: CallRule = CallRule.VPIP
    seats: SeatSizes = field(default_factory=dict)  # for these seats, in place of ip and oop


@dataclass(frozen=True)
class OverLimps:
    """An open over limpers. The open's call rule applies."""

    ip: Sizes
    oop: Sizes
    per_caller: Amount = ZERO  # limps added for each limper
    seats: SeatSizes = field(default_factory=dict)


@dataclass(frozen=True)
class Squeeze:
    """A 3-bet over an open and a caller, by squeezer and last caller against the opener."""

    ip_vs_ip: Sizes
    ip_vs_oop: Sizes
    oop_vs_ip: Sizes
    oop_vs_oop: Sizes
    per_caller: Amount = ZERO  # opens added for each caller
    seats: SeatSizes = field(default_factory=dict)


@dataclass(frozen=True)
class ColdCalls:
    ip: bool = True
    oop: bool = True
    limit: int | None = 1  # in one hand

    def __post_init__(self) -> None:
        if self.limit is not None and self.limit < 0:
            raise InputError("cannot be negative", "limit")


_OPEN = Level(sizes("2.5bb"), sizes("3.5bb"), CallRule.ANYONE)
_OVER_LIMPS = OverLimps(sizes("2.5bb"), sizes("2.5bb"), per_caller=Fraction(1))
_THREE_BET = Level(sizes("3x"), sizes("4x"))
_SQUEEZE = Squeeze(sizes("4x"), sizes("3.5x"), sizes("4.5x"), sizes("4x"))
_FOUR_BET = Level(sizes("2.5x"), sizes("2.5x"))
_FIVE_BET = Level(sizes("2.2x"), sizes("2.2x"))
_LIMITS = Limits(6, Fraction(5), all_in_percent=Fraction(67), merge_percent=Fraction(10))


@dataclass(frozen=True)
class Preflop:
    open: Level = _OPEN
    over_limps: OverLimps = _OVER_LIMPS
    three_bet: Level = _THREE_BET
    squeeze: Squeeze = _SQUEEZE
    four_bet: Level = _FOUR_BET
    cold_four_bet: Level = _FOUR_BET
    five_bet: Level = _FIVE_BET
    six_bet: Level = _FIVE_BET  # and any level above it
    limps: Seats = ("SB",)
    cold_calls: ColdCalls = ColdCalls()
    max_flop_players: int | None = 3
    max_entering: int | None = None  # the one rule that gates a call of an all-in too
    jam_or_fold: bool = False  # in place of every size, limp and call rule
    limits: Limits = _LIMITS

    def __post_init__(self) -> None:
        for name in ("max_flop_players", "max_entering"):
            if getattr(self, name) is not None and getattr(self, name) < 2:
                raise InputError("must be at least 2, or null for no limit", name)

    @property
    def named_seats(self) -> set[str]:
        """The seats that some rule picks out by name."""
        cells = (getattr(self, each.name) for each in fields(self))
        return {*self.limps, *(seat for cell in cells for seat in getattr(cell, "seats", ()))}

    def level(self, number: int, cold: bool) -> tuple[str, Level]:
        """A level's name and rules. The open is level 2."""
        if number == 4 and cold:
            return "cold 4-bet", self.cold_four_bet
        levels = (self.open, self.three_bet, self.four_bet, self.five_bet, self.six_bet)
        return "open" if number == 2 else f"{number}-bet", levels[min(number, 6) - 2]

    def cells(
        self, state: State, story: Story, seat: int
    ) -> tuple[str, Level | OverLimps | Squeeze, tuple[Size, ...]]:
        """The name of the seat's raise, its settings, and its sizes by position."""
        side = "ip" if story.in_position(state, seat) else "oop"
        if story.level == 2 and story.callers:
            caller = "ip" if story.in_position(state, story.callers[-1]) else "oop"
            listed = getattr(self.squeeze, f"{side}_vs_{caller}")
            return f"squeeze over an {caller.upper()} caller", self.squeeze, listed
        if story.level == 1 and story.callers:
            return "raise over limps", self.over_limps, getattr(self.over_limps, side)
        name, level = self.level(story.level + 1, cold=seat not in story.entered)
        return name, level, getattr(level, side)

    def wanted(self, state: State, story: Story, seat: int) -> Wanted:
        """The raises that these sizes give the seat to act."""
        if self.jam_or_fold:
            return Wanted("jam or fold", 0, totals([ALL_IN], state))
        position = "IP" if story.in_position(state, seat) else "OOP"
        rule, cells, listed = self.cells(state, story, seat)
        if state.names[seat] in cells.seats:
            position, listed = state.names[seat], cells.seats[state.names[seat]]
        amounts = totals(listed, state)
        if story.callers and not isinstance(cells, Level) and cells.per_caller:
            extra = cells.per_caller * len(story.callers) * state.top_bet
            rule = f"{rule}, plus {decimal_text(extra)} for those in"
            amounts = tuple((size, to + extra) for size, to in amounts)
        return Wanted(f"{position} {rule}", story.level + 1, amounts)

    def why_no_entry(self, story: Story, seat: int) -> str:
        """Why the seat may put no more chips in at all, or nothing."""
        if seat not in story.entered and len(story.entered) >= (self.max_entering or MAX_SEATS):
            return f"at most {self.max_entering} players enter a pot"
        return ""

    def why_no_call(self, state: State, story: Story, seat: int) -> str:
        """Why the seat to act may not call, or nothing."""
        if self.jam_or_fold:
            return "" if state.min_raise_to is None else "this tree is jam or fold"
        facing_all_in = story.raiser is not None and not state.stacks[story.raiser]
        if facing_all_in or state.effective_to <= state.top_bet:
            return ""
        if story.raiser is None:
            fault = "" if state.names[seat] in self.limps else f"{state.names[seat]} may not limp"
        else:
            fault = self._against_call_rule(state, story, seat)
            fault = fault or self._against_cold_calls(state, story, seat)
        return fault or self._against_flop_cap(state)

    def _against_call_rule(self, state: State, story: Story, seat: int) -> str:
        name, level = self.level(story.level, story.cold_raise)
        if level.call is CallRule.NOBODY:
            return f"nobody may call the {name}"
        if level.call is CallRule.VPIP and seat not in story.entered:
            return f"no cold calls at this level: only VPIP players may call the {name}"
        barred = CallRule.OOP if story.in_position(state, seat) else CallRule.IP
        if level.call is barred:
            return f"only {barred.name} players may call the {name}"
        return ""

    def _against_cold_calls(self, state: State, story: Story, seat: int) -> str:
        if not story.call_is_cold(state):
            return ""
        rules, in_position = self.cold_calls, story.in_position(state, seat)
        if not (rules.ip if in_position else rules.oop):
            return f"{'IP' if in_position else 'OOP'} cold calls are switched off"
        if rules.limit is not None and story.cold_calls >= rules.limit:
            return f"the limit on cold calls, {rules.limit} a hand, is reached"
        return ""

    def _against_flop_cap(self, state: State) -> str:
        staying = sum(state.bets[s] == state.top_bet or not state.stacks[s] for s in state.live)
        if staying >= (self.max_flop_players or MAX_SEATS):
            return f"at most {self.max_flop_players} players see a flop"
        return ""
