"""The ledger of a hand: every chip that moves, a row at a time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction

from ..formats.errors import InputError, located
from ..formats.records import Amount, PositiveAmount
from .line import Played, Step, play
from .pots import Award, Rake, award_pots, split_pots
from .setup import Post, Table, find_seat, heads_up
from .state import ZERO, Move, State, Street

_OF_TABLE = tuple(table_field.name for table_field in fields(Table))


@dataclass(frozen=True)
class Hand:
    """A hand as a person gives it: the fields of a `Table`, or `pot` and `stack` from the flop."""

    line: str = ""
    stacks: tuple[PositiveAmount, ...] | None = None
    blinds: tuple[Amount, PositiveAmount] | None = None
    ante: Amount = ZERO
    bb_ante: Amount = ZERO
    straddles: tuple[Amount, ...] = ()
    live_posts: Mapping[str, Amount] = field(default_factory=dict)
    dead_posts: Mapping[str, Amount] = field(default_factory=dict)
    added: Amount = ZERO
    pot: PositiveAmount | None = None
    stack: PositiveAmount | None = None
    bb: PositiveAmount | None = None
    winners: str = ""  # the showdown, best hand first: "BTN > SB = BB"
    rake: Rake | None = None
    chip: PositiveAmount | None = None  # the smallest; without one, pots split exactly
    lenient: bool = False  # as in `State.act`
    free_small_blind: bool = False
    min_bet: PositiveAmount | None = None  # where that is not the big blind

    def start(self) -> tuple[tuple[Post, ...], State]:
        """The forced bets, and the first decision."""
        from_flop = self.stacks is None and self.blinds is None
        needed = ("pot", "stack") if from_flop else ("stacks", "blinds")
        for name in (*_OF_TABLE, "min_bet") if from_flop else ("pot", "stack", "bb"):
            if getattr(self, name):
                raise InputError(f"does not go with {needed[0]} and {needed[1]}", name)
        for name in needed:
            if getattr(self, name) is None:
                raise InputError("is missing; give stacks and blinds, or pot and stack", name)
        if self.pot and self.stack:
            return (), heads_up(self.pot, self.stack, self.bb or Fraction(1))
        table = Table(**{name: getattr(self, name) for name in _OF_TABLE})
        posts, start = table.posts_and_start()
        if self.min_bet:
            start = replace(start, min_bet=self.min_bet, full_raise=self.min_bet)
        return posts, start


@dataclass(frozen=True)
class Row:
    """One event. `chips` go from the seat into the pot, or out of the pot when negative."""

    street: str
    seat: int | None  # None for a deal, the rake and the house
    event: str  # a forced bet's name, a move, deal, uncalled, rake, win or house
    token: str  # in line notation, where the event has one; "cash-out" for such a win
    chips: Fraction
    pot: Fraction  # afterwards, as are the stacks
    stacks: tuple[Fraction, ...]
    break_even: Fraction | None = None  # facing a bet: the share of the pot that a call needs


@dataclass(frozen=True)
class NextToAct:
    seat: int
    to_call: Fraction
    min_raise_to: Fraction | None
    break_even: Fraction | None


@dataclass(frozen=True)
class Result:
    """A hand paid out."""

    rake: Fraction
    stacks: tuple[Fraction, ...]
    net: tuple[Fraction, ...]  # against the stacks at the ledger's start


@dataclass(frozen=True)
class Ledger:
    seats: tuple[str, ...]
    line: str
    rows: tuple[Row, ...]
    total_pot: Fraction  # before rake, without an uncalled bet
    pots: tuple[Fraction, ...]
    eligible: tuple[tuple[int, ...], ...]  # who can win each pot
    uncalled: Fraction
    next: NextToAct | None
    result: Result | None  # None until the hand is over and its winners are known


@dataclass(frozen=True)
class Ledgers:
    """The record of `feltwork ledger`."""

    hands: tuple[Ledger, ...]


def break_even_share(state: State) -> Fraction | None:
    """The share of what the actor can win at which a call equals a fold, if nobody adds more."""
    if state.actor is None or not state.to_call:
        return None
    cap = state.put_in[state.actor] + state.to_call
    return state.to_call / sum((min(c, cap) for c in state.put_in), state.dead + state.to_call)


def build_ledger(hand: Hand) -> Ledger:
    """Play a hand and account for it.

    >>> from ..formats.records import load
    >>> hand = load(Hand, {"stacks": [120, 50, 20], "blinds": [1, 2], "line": "a c c"})
    >>> ledger = build_ledger(hand)
    >>> [int(pot) for pot in ledger.pots], int(ledger.uncalled)
    ([60, 60], 70)
    """
    posts, start = hand.start()
    with located("line"):
        played = play(start, hand.line, lenient=hand.lenient)
    with located("winners"):
        return account(posts, start, played, _awards(hand, played.state))


def account(posts: Sequence[Post], start: State, played: Played, awards: Sequence[Award]) -> Ledger:
    """The ledger of a hand that has been played, and paid out if there are `awards`."""
    end = played.state
    opening = list(start.stacks)
    for post in posts:
        opening[post.seat] += post.chips
    book = _Book(start.pot - sum(post.chips for post in posts), opening)
    for post in posts:
        book.enter(start.street, post.seat, post.name, post.chips)
    uncalled = _enter_play(book, start, played)
    for award in awards:
        if award.rake:
            book.enter(end.street, None, "rake", -award.rake)
        for seat, chips in award.shares:
            book.enter(end.street, seat, "win", -chips)
        if award.cash_outs:
            owed = sum((chips for _, chips in award.cash_outs), ZERO)
            book.enter(end.street, None, "house", owed - book.pot)
        for seat, chips in award.cash_outs:
            book.enter(end.street, seat, "win", -chips, "cash-out")
    pots = split_pots(end)
    net = tuple(after - before for after, before in zip(book.stacks, opening, strict=True))
    rake = sum((award.rake for award in awards), ZERO)
    return Ledger(
        seats=end.names,
        line=played.text,
        rows=tuple(book.rows),
        total_pot=sum((pot.chips for pot in pots), ZERO),
        pots=tuple(pot.chips for pot in pots),
        eligible=tuple(pot.seats for pot in pots),
        uncalled=uncalled,
        next=_next_to_act(end),
        result=Result(rake, tuple(book.stacks), net) if awards else None,
    )


class _Book:
    """Rows, with the running pot and stacks."""

    def __init__(self, pot: Fraction, stacks: Sequence[Fraction]) -> None:
        self.pot, self.stacks = pot, list(stacks)
        self.rows: list[Row] = []

    def enter(
        self,
        street: Street,
        seat: int | None,
        event: str,
        chips: Fraction,
        token: str = "",
        break_even: Fraction | None = None,
    ) -> None:
        self.pot += chips
        if seat is not None:
            self.stacks[seat] -= chips
        stacks = tuple(self.stacks)
        self.rows.append(Row(street.label, seat, event, token, chips, self.pot, stacks, break_even))


def _enter_play(book: _Book, start: State, played: Played) -> Fraction:
    """Enter the line's steps, and the return of an uncalled bet where it happens."""
    returned = ZERO
    for step, state in _moments(start, played):
        if step and step.action and step.before.actor is not None:
            seat, move = step.before.actor, step.action.move
            chips = step.before.stacks[seat] - state.stacks[seat]
            price = break_even_share(step.before) if move in (Move.CALL, Move.FOLD) else None
            book.enter(state.street, seat, move.name.lower(), chips, step.token, price)
        elif step:
            book.enter(state.street, None, "deal", ZERO, step.token)
        if state.uncalled:
            seat, returned = state.uncalled
            book.enter(state.street, seat, "uncalled", -returned)
    return returned


def _moments(start: State, played: Played) -> Iterator[tuple[Step | None, State]]:
    yield None, start  # the blinds alone can put a player all-in
    for step in played.steps:
        yield step, step.after


def _next_to_act(state: State) -> NextToAct | None:
    if state.actor is None:
        return None
    return NextToAct(state.actor, state.to_call, state.min_raise_to, break_even_share(state))


def _awards(hand: Hand, end: State) -> tuple[Award, ...]:
    if hand.winners.strip() and not end.is_over:
        raise InputError("the line stops before the hand is over")
    if not hand.winners.strip() and len(end.live) > 1:
        return ()
    return award_pots(end, parse_ranking(hand.winners, end), hand.rake or Rake(), hand.chip)


def parse_ranking(winners: str, state: State) -> list[list[int]]:
    """Seats from the best hand down, as `BTN > SB = BB` has them."""
    ranking: list[list[int]] = []
    for tied in filter(str.strip, winners.replace(",", ">").split(">")):
        ranking.append([])
        for name in map(str.strip, tied.split("=")):
            seat = find_seat(name, state.names)
            if seat not in state.live:
                raise InputError(f"{state.names[seat]} has folded")
            if any(seat in group for group in ranking):
                raise InputError(f"names {state.names[seat]} twice")
            ranking[-1].append(seat)
    return ranking
