"""Postflop sizes by street and position, and which of them a decision takes."""

from dataclasses import dataclass
from fractions import Fraction

from ..formats.errors import InputError
from ..table.sizes import Size, Unit
from ..table.state import State, Street
from .sizing import Limits, Sizes, Wanted, sizes, totals
from .story import Story


@dataclass(frozen=True)
class SideSizes:
    """One position's sizes on a street. A donk leads into the last street's aggressor."""

    bet: Sizes = ()
    raise_: Sizes = ()
    donk: Sizes | None = None  # None takes the bet sizes

    def __post_init__(self) -> None:
        for name, listed in (("bet", self.bet), ("donk", self.donk or ())):
            for size in listed:
                if size.unit is Unit.MULTIPLE:
                    cause = f"{size} multiplies a bet, and here there is none; write it like 75%"
                    raise InputError(cause, name)


@dataclass(frozen=True)
class StreetSizes:
    oop: SideSizes = SideSizes()
    ip: SideSizes = SideSizes()

    def __post_init__(self) -> None:
        if self.ip.donk:
            raise InputError("the last to act cannot lead into anyone; use bet", "ip.donk")


def _default(bets: str) -> StreetSizes:
    bet, raise_ = sizes(bets), sizes("55%")
    return StreetSizes(oop=SideSizes(bet, raise_, donk=()), ip=SideSizes(bet, raise_))


_FLOP, _LATER = _default("33% 75%"), _default("75% 125%")


@dataclass(frozen=True)
class PotSizes:
    """The sizes of one type of pot."""

    flop: StreetSizes = _FLOP
    turn: StreetSizes = _LATER
    river: StreetSizes = _LATER

    def on(self, street: Street) -> StreetSizes:
        return (self.flop, self.turn, self.river)[street - Street.FLOP]


DEFAULT_LIMITS = Limits(all_in_percent=Fraction(67), merge_percent=Fraction(10))


@dataclass(frozen=True)
class Postflop:
    single_raised: PotSizes = PotSizes()  # limped pots too
    three_bet: PotSizes = PotSizes()  # and beyond
    limits: Limits = DEFAULT_LIMITS

    def sizes_for(self, story: Story) -> PotSizes:
        return self.three_bet if story.three_bet_pot else self.single_raised

    def wanted(self, state: State, story: Story, seat: int) -> Wanted:
        """The bets or raises that these sizes give the seat to act."""
        rule, listed = self._cell(state, story, seat)
        return Wanted(f"{state.street.label} {rule}", story.level + 1, totals(listed, state))

    def _cell(self, state: State, story: Story, seat: int) -> tuple[str, tuple[Size, ...]]:
        street = self.sizes_for(story).on(state.street)
        in_position = story.in_position(state, seat)
        side, position = (street.ip, "IP") if in_position else (street.oop, "OOP")
        if state.top_bet:
            return f"{position} raise", side.raise_
        leader = story.initiative
        if leader is not None and leader in state.with_chips and state.acts_after(leader, seat):
            return "donk bet", side.bet if side.donk is None else side.donk
        return f"{position} bet", side.bet
