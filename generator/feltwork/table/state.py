"""The rules of no-limit betting. Ledgers, trees and the engine all ask here what is legal."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, fields
from enum import Enum, IntEnum
from fractions import Fraction
from functools import cached_property, reduce
from operator import attrgetter
from typing import Generic, TypeVar

from ..formats.errors import InputError
from ..formats.numbers import decimal_text

ZERO = Fraction(0)
_Item = TypeVar("_Item")


class Street(IntEnum):
    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3

    @property
    def label(self) -> str:
        return self.name.lower()

    @property
    def board_size(self) -> int:
        return (0, 3, 4, 5)[self]


class Move(Enum):
    FOLD = "f"
    CHECK = "x"
    CALL = "c"
    BET = "b"
    RAISE = "r"


@dataclass(frozen=True)
class Action:
    """A move. A bet or raise goes `to` a total for the street; `State.wager` makes one."""

    move: Move
    to: Fraction = ZERO
    all_in: bool = False

    def __hash__(self) -> int:
        """Actions key every strategy, and a Fraction's own hash is slow."""
        return hash((self.to.numerator, self.to.denominator, self.move is Move.FOLD))

    @property
    def is_wager(self) -> bool:
        return self.move in (Move.BET, Move.RAISE)

    @cached_property
    def token(self) -> str:
        """The action in line notation: `c`, `r2.5`, `a`."""
        if self.all_in:
            return "a"
        return self.move.value + (decimal_text(self.to) if self.is_wager else "")


FOLD, CHECK, CALL = Action(Move.FOLD), Action(Move.CHECK), Action(Move.CALL)


class _Remembered(Generic[_Item]):
    """`functools.cached_property` without its lock, which before Python 3.12 costs more than
    most of the sums here."""

    def __init__(self, work_out: Callable[[State], _Item]) -> None:
        self.work_out, self.name, self.__doc__ = work_out, work_out.__name__, work_out.__doc__

    def __get__(self, state: State, owner: object = None) -> _Item:
        if state is None:
            return self  # asked of the class, as by `help`
        value = state.__dict__[self.name] = self.work_out(state)
        return value


@dataclass(frozen=True)
class State:
    """One moment of a hand. Seats are indexes into every tuple; `setup` makes the first state."""

    names: tuple[str, ...]
    order: tuple[int, ...]  # the seats, as they act after the flop
    big_blind: Fraction  # also the smallest bet, unless there is a `min_bet`
    street: Street
    stacks: tuple[Fraction, ...]  # behind
    bets: tuple[Fraction, ...]  # on this street
    paid: tuple[Fraction, ...]  # on earlier streets, and as antes
    dead: Fraction  # in the main pot and matched by nobody: a starting pot, a big-blind ante
    live: tuple[int, ...]  # the seats that have not folded
    top_bet: Fraction  # the whole big blind, even where that was posted short
    full_raise: Fraction  # the least by which the next bet or raise lifts `top_bet`
    answered: tuple[Fraction | None, ...]  # `top_bet` when each seat last acted on this street
    next_seat: int  # where the search for the actor starts
    min_bet: Fraction | None = None

    @_Remembered
    def actor(self) -> int | None:
        """The seat to act, or None when this street's betting is done."""
        if len(self.live) < 2:
            return None
        seats, with_chips = len(self.names), self.with_chips
        for step in range(self.next_seat, self.next_seat + seats):
            seat = step % seats
            if seat in with_chips and (
                self._owes(seat) or (self.answered[seat] is None and self._covered(seat))
            ):
                return seat
        return None

    @_Remembered
    def with_chips(self) -> tuple[int, ...]:
        """The seats that are still in the hand and not all-in."""
        return tuple(seat for seat in self.live if self.stacks[seat])

    @_Remembered
    def pot(self) -> Fraction:
        """Everything in the middle, this street's bets included."""
        return reduce(_plus, self.paid + self.bets, self.dead)

    @_Remembered
    def depths(self) -> tuple[Fraction, ...]:
        """Each seat's total for the street if it goes all-in."""
        return tuple(map(_plus, self.stacks, self.bets))

    @_Remembered
    def to_call(self) -> Fraction:
        """What a call costs the actor: at most his stack."""
        seat = self.actor
        if seat is None or not self._owes(seat):
            return ZERO
        return min(_less(self._to_match, self.bets[seat]), self.stacks[seat])

    @property
    def called_pot(self) -> Fraction:
        """The pot once the actor has checked or called."""
        return self.pot + self.to_call

    @property
    def full_raise_to(self) -> Fraction:
        """The smallest bet or raise that is a full one, whether or not he has the chips."""
        return self.top_bet + self.full_raise

    @property
    def all_in_to(self) -> Fraction:
        """The actor's total for the street if he goes all-in."""
        return ZERO if self.actor is None else self.depths[self.actor]

    @_Remembered
    def effective_to(self) -> Fraction:
        """The highest total for the street that the actor can bet and someone can call."""
        rivals = [self.depths[seat] for seat in self.live if seat != self.actor]
        return min(self.all_in_to, max(rivals, default=ZERO))

    @_Remembered
    def min_raise_to(self) -> Fraction | None:
        """The smallest bet or raise, which may be a short all-in. None if none is allowed."""
        if self.why_no_raise:
            return None
        return min(self.full_raise_to, self.all_in_to)

    def covering(self, action: Action) -> Action:
        """A wager that nobody can match plays as all-in, or as a call where no raise is allowed."""
        if not action.is_wager or action.to < self.effective_to:
            return action
        return self.wager(self.all_in_to) if self.min_raise_to else self.passive

    @_Remembered
    def why_no_raise(self) -> str:
        """Why the actor may not bet or raise, or nothing if he may."""
        if self.actor is None:
            return "nobody is to act"
        if self.all_in_to <= self.top_bet:
            return "a call takes the whole stack"
        if not self._is_open_to(self.actor):
            return "a short all-in does not reopen the betting"
        if not self._covered(self.actor):
            return "no opponent has chips left to call a raise"
        return ""

    @property
    def is_over(self) -> bool:
        """No decision is left in the hand, though cards may be still to come."""
        return self.actor is None and (self.street is Street.RIVER or len(self.with_chips) < 2)

    @property
    def passive(self) -> Action:
        """The actor's way to stay in without raising: a call, or a check."""
        return CALL if self.to_call else CHECK

    def acts_after(self, seat: int, other: int) -> bool:
        """Whether `seat` has position on `other` after the flop."""
        return self.order.index(seat) > self.order.index(other)

    def wager(self, to: Fraction) -> Action:
        """The actor's bet or raise to a total. At or above his stack it is all-in."""
        move = Move.RAISE if self.top_bet else Move.BET
        return Action(move, to) if to < self.all_in_to else Action(move, self.all_in_to, True)

    def act(self, action: Action, lenient: bool = False) -> State:
        """The state after the actor's action. An illegal one is an InputError that says why.

        `lenient` also takes what poker sites let through: a fold to no bet, and a raise of any
        size that the stack covers.
        """
        seat = self.actor
        if seat is None:
            between = "this street is over; deal the next one's cards"
            raise InputError("the hand is over" if self.is_over else between)
        is_payable = action.move is Move.FOLD or self.top_bet < action.to <= self.all_in_to
        if not (lenient and is_payable) and (fault := self._fault(seat, action)):
            raise InputError(f"{self.names[seat]} {fault}")
        if action.move is Move.FOLD:
            live, with_chips = _without(self.live, seat), _without(self.with_chips, seat)
            return self._next(live=live, with_chips=with_chips, next_seat=seat + 1)
        if action.is_wager:
            bet = top_bet = action.to
            chips = _less(bet, self.bets[seat])
            full_raise = max(self.full_raise, _less(bet, self.top_bet))
        elif chips := self.to_call:
            is_all_in = chips == self.stacks[seat]
            bet = self.depths[seat] if is_all_in else self._to_match
            top_bet, full_raise = self.top_bet, self.full_raise
        else:
            answered = _with(self.answered, seat, self.top_bet)
            return self._next(answered=answered, next_seat=seat + 1)
        stack = self.stacks[seat] - chips
        return self._next(
            pot=self.pot + chips,
            with_chips=self.with_chips if stack else _without(self.with_chips, seat),
            stacks=_with(self.stacks, seat, stack),
            bets=_with(self.bets, seat, bet),
            top_bet=top_bet,
            full_raise=full_raise,
            answered=_with(self.answered, seat, top_bet),
            next_seat=seat + 1,
        )

    @_Remembered
    def put_in(self) -> tuple[Fraction, ...]:
        """Each seat's chips in the pot, dead money aside."""
        return tuple(map(_plus, self.paid, self.bets))

    @_Remembered
    def uncalled(self) -> tuple[int, Fraction] | None:
        """Once a street's betting is done: the seat whose last chips nobody matched, and those."""
        if self.actor is not None:
            return None
        if len(self.with_chips) > 1:
            return None  # they have matched each other, and nobody has put in more
        put_in = self.put_in
        seats = [seat for seat, chips in enumerate(put_in) if chips is not ZERO] or [0]
        *others, seat = sorted(seats, key=put_in.__getitem__)
        excess = _less(put_in[seat], put_in[others[-1]] if others else ZERO)
        return (seat, excess) if excess else None

    def gathered(self) -> State:
        """A finished street with any uncalled bet returned, and the other bets in the pot."""
        if self.actor is not None:
            raise InputError(f"{self.names[self.actor]} is still to act")
        stacks, paid, pot = self.stacks, self.put_in, self.pot
        if self.uncalled:
            seat, excess = self.uncalled
            stacks = _with(stacks, seat, stacks[seat] + excess)
            paid = _with(paid, seat, paid[seat] - excess)
            pot -= excess
        zeros = (ZERO,) * len(self.names)
        return self._next(
            stacks=stacks,
            paid=paid,
            bets=zeros,
            top_bet=ZERO,
            answered=zeros,
            pot=pot,
            depths=stacks,
            with_chips=tuple(seat for seat in self.live if stacks[seat]),
        )

    def next_street(self) -> State:
        """The start of the next street. After an all-in it has no actor."""
        gathered = self.gathered()
        if len(self.live) < 2 or self.street is Street.RIVER:
            raise InputError("the hand is over")
        return gathered._next(
            street=Street(self.street + 1),
            full_raise=self.min_bet or self.big_blind,
            answered=(None,) * len(self.names),
            next_seat=self.order[0],
        )

    def _next(self, **changes: object) -> State:
        """A later state. Trees make millions, so the sums that do not change are handed on."""
        after = object.__new__(State)
        after.__dict__.update(zip(_HANDED_ON, _handed_on(self), strict=True), **changes)
        return after

    @property
    def _to_match(self) -> Fraction:
        if len(self.with_chips) > 1:
            return self.top_bet
        # The last player with chips need only match what a short big blind really posted.
        return max(self.bets[other] for other in self.live)

    def _owes(self, seat: int) -> bool:
        return self.bets[seat] is not (most := self._to_match) and self.bets[seat] != most

    def _covered(self, seat: int) -> bool:
        """Whether an opponent could call some part of a raise."""
        return any(self.depths[other] > self.top_bet for other in self.with_chips if other != seat)

    def _is_open_to(self, seat: int) -> bool:
        """A player who has acted may raise again only if he now faces a full raise in all."""
        answered = self.answered[seat]
        return answered is None or self.top_bet - answered >= self.full_raise

    def _fault(self, seat: int, action: Action) -> str:
        if action.is_wager:
            return self._wager_fault(seat, action)
        if action.move is Move.CHECK and self.to_call:
            return f"cannot check: it is {decimal_text(self.to_call)} to call"
        if action.move is not Move.CHECK and not self.to_call:
            return f"cannot {action.move.name.lower()}: there is no bet, and a check is written x"
        return ""

    def _wager_fault(self, seat: int, action: Action) -> str:
        if action.to > self.all_in_to:
            return f"has only {decimal_text(self.all_in_to)}; all-in is written a"
        # People do push a big stack in over an all-in. It is a call whose excess comes back.
        if action.to == self.all_in_to > self.top_bet and self._is_open_to(seat):
            return ""
        if self.min_raise_to is None:
            return f"cannot raise: {self.why_no_raise}"
        if action.to < self.min_raise_to:
            verb = "raise to" if self.top_bet else "bet"
            return f"must {verb} at least {decimal_text(self.min_raise_to)}"
        return ""


_HANDED_ON = (*(field.name for field in fields(State)), "pot", "depths", "with_chips")
_handed_on = attrgetter(*_HANDED_ON)


def _plus(chips: Fraction, more: Fraction) -> Fraction:
    """Most bets are nothing, and a Fraction's own sum is slow even then."""
    return chips if more is ZERO else more if chips is ZERO else chips + more


def _less(chips: Fraction, fewer: Fraction) -> Fraction:
    return chips if fewer is ZERO else chips - fewer


def _without(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    place = seats.index(seat)
    return seats[:place] + seats[place + 1 :]


def _with(items: tuple[_Item, ...], seat: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:seat], item, *items[seat + 1 :])
