"""What a history says about one hand, before any rule is applied. Each reader fills one in."""

from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from ...formats.errors import InputError
from ..setup import MAX_SEATS
from ..state import ZERO


def fault_at(line: int, cause: str) -> InputError:
    """An error at a line of the file."""
    return InputError(cause, f"line {line}")


class Verb(Enum):
    """Sites state a wager in different ways. The replay works out which move it is."""

    FOLD = auto()
    CHECK = auto()
    CALL = auto()  # for its cost
    CHECK_OR_CALL = auto()
    ADD = auto()  # chips on top of the player's own bet
    MAKE_IT = auto()  # a total for the street
    RAISE_TO = auto()  # the same, where that is known to be a bet or raise
    ALL_IN = auto()
    DEAL = auto()


class Event(NamedTuple):
    """An action of a player, or the deal of a street."""

    line: int
    verb: Verb
    player: str = ""
    chips: Fraction = ZERO
    cards: tuple[int, ...] = ()  # none, where a street's cards are unknown
    is_all_in: bool = False  # the site says so, and then the stack overrules a larger figure
    is_away: bool = False  # the site folds or checks for him


class Seat(NamedTuple):
    number: int  # rising clockwise
    stack: Fraction


@dataclass
class Transcript:
    """Players are known by name. The methods are the things that a line of a history can say."""

    site: str
    id: str
    line: int
    at: int = 0  # the line that is being read
    is_tournament: bool = False
    may_be_partial: bool = False  # the hand may stop anywhere, and every seat is dealt in

    seats: dict[str, Seat] = field(default_factory=dict)  # those who sit out too
    button: int | None = None
    stakes: tuple[Fraction, Fraction] | None = None  # the header's, which posted blinds overrule
    cap: Fraction | None = None
    min_bet: Fraction | None = None
    small_blinds: dict[str, Fraction] = field(default_factory=dict)  # missed ones too
    big_blinds: dict[str, Fraction] = field(default_factory=dict)  # newcomers' too
    posts: dict[str, Fraction] = field(default_factory=dict)  # live up to a big blind, then dead
    dead_posts: dict[str, Fraction] = field(default_factory=dict)
    straddles: dict[str, Fraction] = field(default_factory=dict)
    antes: dict[str, Fraction] = field(default_factory=dict)
    are_antes_dead: bool = False  # a player who is short of his ante can still win them all
    added: Fraction = ZERO

    events: list[Event] = field(default_factory=list)
    board: tuple[int, ...] = ()  # from the summary, for hands whose streets are not marked
    away: set[str] = field(default_factory=set)  # those who have timed out, or sit out
    hero: str | None = None
    are_names_seats: bool = False  # so that one player's name changes from hand to hand
    dealt: list[str] = field(default_factory=list)  # those whose cards are seen at the deal
    cards: dict[str, tuple[int, ...]] = field(default_factory=dict)

    total: Fraction | None = None  # the site's figure for the pot
    is_total_after_fees: bool = False
    fees: Fraction | None = None
    returned: Fraction = ZERO
    winnings_hold_uncalled: bool = False  # the site's habit, for when the figures allow both
    is_added_paid_apart: bool = False  # the winnings leave out what the house added
    collected: dict[str, Fraction] = field(default_factory=dict)
    cash_outs: dict[str, Fraction] = field(default_factory=dict)  # negative where the house is paid
    final_stacks: dict[str, Fraction] = field(default_factory=dict)

    def seat(self, number: int, player: str, chips: Fraction) -> None:
        if player in self.seats:
            raise InputError("two seats have the same name")
        if len(self.seats) == 2 * MAX_SEATS:  # not all who are listed are dealt in
            raise InputError(f"a table has at most {MAX_SEATS} seats")
        self.seats[player] = Seat(number, chips)

    def post_small_blind(self, player: str, chips: Fraction) -> None:
        _add(self.dead_posts if player in self.small_blinds else self.small_blinds, player, chips)

    def post_big_blind(self, player: str, chips: Fraction) -> None:
        self.big_blinds[player] = chips

    def post(self, player: str, chips: Fraction) -> None:
        _add(self.posts, player, chips)

    def post_dead(self, player: str, chips: Fraction) -> None:
        _add(self.dead_posts, player, chips)

    def post_missed(self, player: str, chips: Fraction) -> None:
        """A dead small blind, which may have a live big blind in the same figure."""
        holds_big_blind = any(chips >= blind for blind in self.big_blinds.values())
        _add(self.posts if holds_big_blind else self.dead_posts, player, chips)

    def post_ante(self, player: str, chips: Fraction) -> None:
        if chips:
            _add(self.antes, player, chips)

    def straddle(self, player: str, chips: Fraction) -> None:
        self.straddles[player] = chips

    def add_to_pot(self, chips: Fraction) -> None:
        self.added += chips

    def deal_to(self, player: str, cards: tuple[int, ...]) -> None:
        self.show(player, cards)
        if len(cards) == 2:
            self.dealt.append(player)

    def show(self, player: str, cards: tuple[int, ...]) -> None:
        if len(cards) > 2:
            raise InputError(f"a game of {len(cards)} hole cards, such as Omaha, is not hold'em")
        if len(cards) == 2:
            self.cards.setdefault(player, cards)

    def deal(self, cards: tuple[int, ...]) -> None:
        self.events.append(Event(self.at, Verb.DEAL, cards=cards))

    def set_board(self, cards: tuple[int, ...]) -> None:
        self.board = cards

    def leave(self, player: str) -> None:
        self.away.add(player)

    def come_back(self, player: str) -> None:
        self.away.discard(player)

    def fold(self, player: str) -> None:
        self.events.append(Event(self.at, Verb.FOLD, player, is_away=player in self.away))

    def check(self, player: str) -> None:
        self.events.append(Event(self.at, Verb.CHECK, player, is_away=player in self.away))

    def check_or_call(self, player: str) -> None:
        self.events.append(Event(self.at, Verb.CHECK_OR_CALL, player))

    def call(self, player: str, chips: Fraction, all_in: bool = False) -> None:
        self.events.append(Event(self.at, Verb.CALL, player, chips, (), all_in))

    def add(self, player: str, chips: Fraction) -> None:
        self.events.append(Event(self.at, Verb.ADD, player, chips))

    def make_it(self, player: str, chips: Fraction, all_in: bool = False) -> None:
        self.events.append(Event(self.at, Verb.MAKE_IT, player, chips, (), all_in))

    def raise_to(self, player: str, chips: Fraction) -> None:
        self.events.append(Event(self.at, Verb.RAISE_TO, player, chips))

    def go_all_in(self, player: str) -> None:
        self.events.append(Event(self.at, Verb.ALL_IN, player))

    def return_uncalled(self, chips: Fraction) -> None:
        self.returned += chips

    def take_back(self, player: str, chips: Fraction) -> None:
        self.return_uncalled(chips)

    def collect(self, player: str, chips: Fraction) -> None:
        _add(self.collected, player, chips)

    def cash_out(self, player: str, chips: Fraction) -> None:
        _add(self.cash_outs, player, chips)

    def state_total(self, chips: Fraction, fees: Fraction | None = None) -> None:
        self.total, self.fees = chips, fees

    def state_total_after_fees(self, chips: Fraction, fees: Fraction | None = None) -> None:
        self.total, self.fees, self.is_total_after_fees = chips, fees or ZERO, True

    def names(self) -> set[str]:
        """Of everyone who is seated, acts or wins."""
        return {*self.seats, *self.collected, *self.cash_outs, *(e.player for e in self.events)}

    def left_of_button(self) -> list[str]:
        """Every seated player, clockwise, ending with the button."""
        numbers = {name: seat.number for name, seat in self.seats.items()}
        return sorted(
            numbers, key=lambda name: (numbers[name] <= (self.button or 0), numbers[name])
        )

    def put_in(self, player: str) -> Fraction:
        """What the lines so far have a player put in, for sites that state a cap only by that."""
        forced = (self.small_blinds, self.big_blinds, self.posts, self.straddles)
        paid, bet = self.antes.get(player, ZERO), max(each.get(player, ZERO) for each in forced)
        for event in self.events:
            if event.verb is Verb.DEAL:
                paid, bet = paid + bet, ZERO
            elif event.player == player:
                bet = event.chips + (ZERO if event.verb in (Verb.MAKE_IT, Verb.RAISE_TO) else bet)
        return paid + bet


def _add(chips_by_player: dict[str, Fraction], player: str, chips: Fraction) -> None:
    chips_by_player[player] = (
        chips_by_player[player] + chips if player in chips_by_player else chips
    )
