"""A whole hand as one record: the table, the players, the line and what the user changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Literal, TypeVar, cast

from ..formats.errors import InputError, located
from ..formats.records import Parsed, PositiveAmount
from ..solver.preflop.tables import TableFormat, chosen_table
from ..table.setup import find_seat, seat_names
from ..tree.overrides import Line
from .config import Config, changed_preset
from .edits import Edit
from .profiles import BALANCED, Profile, parse_profile, parse_profiles
from .tournament import Pressure, StackClass, TournamentStatus

MAX_EDITS = 200

WrittenProfile = Annotated[Profile, Parsed(parse_profile)]
_Trait = TypeVar("_Trait")
_THE_TABLES = cast(int, None)  # filled in as the hand is made


@dataclass(frozen=True, kw_only=True)
class Hand:
    """The file of `feltwork advise`, and the state of the table in the browser."""

    format: Literal[1] = 1
    table: str | None = None  # an id; without one, the table that `players` stands for
    players: int = _THE_TABLES
    stack: PositiveAmount  # in big blinds
    line: Line = ""
    profiles: Mapping[str, WrittenProfile] = field(default_factory=dict)  # by seat
    stack_classes: Mapping[str, StackClass] = field(default_factory=dict)
    tournament: TournamentStatus | None = None
    preset: str = "default"
    assumptions: Mapping[str, object] = field(default_factory=dict)  # changes to the preset
    edits: Mapping[Line, Edit] = field(default_factory=dict)  # by the line before the decision

    def __post_init__(self) -> None:
        if self.table is not None or self.players is _THE_TABLES:
            object.__setattr__(self, "players", self.game.players)
            if self.tournament and self.game.is_cash:
                raise InputError(f"{self.table} is a cash game, with no prizes", "tournament")
        with located("players"):
            seat_names(self.players)
        if len(self.edits) > MAX_EDITS:
            raise InputError(f"has {len(self.edits)} entries; the limit is {MAX_EDITS}", "edits")
        if self.tournament:
            with located("tournament"):
                self.tournament.check_seats(self.players)
        # Each of these refuses what it cannot use.
        _ = self.seat_profiles, self.seat_classes, self.config

    @property
    def game(self) -> TableFormat:
        """The library's table. A hand that another solution plays may have none."""
        return chosen_table(self.table, self.players)

    @property
    def seats(self) -> tuple[str, ...]:
        return seat_names(self.players)

    @cached_property
    def seat_profiles(self) -> tuple[Profile, ...]:
        with located("profiles"):
            return self._by_seat(self.profiles, BALANCED)

    @cached_property
    def seat_classes(self) -> tuple[StackClass, ...]:
        average: StackClass = "average"
        with located("stack_classes"):
            return self._by_seat(self.stack_classes, average)

    @cached_property
    def config(self) -> Config:
        return changed_preset(self.preset, self.assumptions)

    @property
    def pressure(self) -> Pressure | None:
        status = self.tournament
        return Pressure(status, self.seat_classes, self.config.shared) if status else None

    def _by_seat(self, named: Mapping[str, _Trait], usual: _Trait) -> tuple[_Trait, ...]:
        given = {find_seat(name, self.seats): trait for name, trait in named.items()}
        if len(given) < len(named):
            raise InputError("names one seat twice")
        return tuple(given.get(seat, usual) for seat in range(self.players))


def with_players(hand: Hand, profiles: Sequence[str], classes: Mapping[str, StackClass]) -> Hand:
    """With other profiles, written `BB=loose,passive`, and stack classes for the seats named."""
    written = zip(hand.seats, parse_profiles(profiles, hand.seats), strict=True)
    named = {text.partition("=")[0].strip().upper() for text in profiles}

    def upper(by_seat: Mapping[str, _Trait]) -> dict[str, _Trait]:
        return {seat.strip().upper(): trait for seat, trait in by_seat.items()}

    return replace(
        hand,
        profiles=upper(hand.profiles) | {seat: p for seat, p in written if seat in named},
        stack_classes=upper(hand.stack_classes) | upper(classes),
    )


def next_hand(hand: Hand) -> Hand:
    """R5: the next deal at the same table. The button moves on, and each player keeps his profile.

    >>> from ..formats.records import dump, load
    >>> three = load(Hand, {"players": 3, "stack": 20, "profiles": {"BTN": "tight", "BB": "loose"}})
    >>> dump(next_hand(three))["profiles"]
    {'BB': 'tight', 'SB': 'loose'}
    """

    def moved(named: Mapping[str, _Trait]) -> dict[str, _Trait]:
        return {hand.seats[find_seat(seat, hand.seats) - 1]: kept for seat, kept in named.items()}

    profiles, classes = moved(hand.profiles), moved(hand.stack_classes)
    return replace(hand, line="", edits={}, profiles=profiles, stack_classes=classes)


def new_hand(hand: Hand) -> Hand:
    """R5: a fresh deal among strangers, in the same game."""
    return replace(hand, line="", edits={}, profiles={}, stack_classes={})
