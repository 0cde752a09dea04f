"""The rules of no-limit betting. Ledgers, trees and the engine all ask here what is legal."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from enum import Enum, IntEnum
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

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

    @property
    def token(self) -> str:
        """The action in line notation: `c`, `r2.5`, `a`."""
        if self.all_in:
            return "a"
        return self.move.value + (decimal_text(self.to) if self.is_wager else "")


FOLD, CHECK, CALL = Action(Move.FOLD), Action(Move.CHECK), Action(Move.CALL)


@dataclass(frozen=True)
class State:
    """One moment of a hand. Seats are indexes into every tuple; `setup` makes the first state."""

    names: tuple[str, ...]
    order: tuple[int, ...]  # the seats, as they act after the flop
    big_blind: Fraction  # also the smallest bet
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

    @cached_property
    def actor(self) -> int | None:
        """The seat to act, or None when this street's betting is done."""
        if len(self.live) < 2:
            return None
        for step in range(len(self.names)):
            seat = (self.next_seat + step) % len(self.names)
            if seat in self.with_chips and (
                self._owed(seat) or (self.answered[seat] is None and self._covered(seat))
            ):
                return seat
        return None

    @cached_property
    def with_chips(self) -> tuple[int, ...]:
        """The seats that are still in the hand and not all-in."""
        return tuple(seat for seat in self.live if self.stacks[seat])

    @cached_property
    def pot(self) -> Fraction:
        """Everything in the middle, this street's bets included."""
        return sum(filter(None, self.paid + self.bets), self.dead)

    @cached_property
    def depths(self) -> tuple[Fraction, ...]:
        """Each seat's total for the street if it goes all-in."""
        return tuple(s + bet if bet else s for s, bet in zip(self.stacks, self.bets, strict=True))

    @cached_property
    def to_call(self) -> Fraction:
        """What a call costs the actor: at most his stack."""
        seat = self.actor
        return ZERO if seat is None else min(self._owed(seat), self.stacks[seat])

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

    @cached_property
    def effective_to(self) -> Fraction:
        """The highest total for the street that the actor can bet and someone can call."""
        rivals = [self.depths[seat] for seat in self.live if seat != self.actor]
        return min(self.all_in_to, max(rivals, default=ZERO))

    @cached_property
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

    @cached_property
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
            live = tuple(other for other in self.live if other != seat)
            return self._next(self.pot, live=live, next_seat=seat + 1)
        if action.is_wager:
            bet = top_bet = action.to
            chips, full_raise = bet - self.bets[seat], max(self.full_raise, bet - self.top_bet)
        else:
            bet, top_bet = self.bets[seat] + self.to_call, self.top_bet
            chips, full_raise = self.to_call, self.full_raise
        return self._next(
            self.pot + chips,
            stacks=_with(self.stacks, seat, self.stacks[seat] - chips),
            bets=_with(self.bets, seat, bet),
            top_bet=top_bet,
            full_raise=full_raise,
            answered=_with(self.answered, seat, top_bet),
            next_seat=seat + 1,
        )

    @cached_property
    def put_in(self) -> tuple[Fraction, ...]:
        """Each seat's chips in the pot, dead money aside."""
        return tuple(paid + bet for paid, bet in zip(self.paid, self.bets, strict=True))

    @cached_property
    def uncalled(self) -> tuple[int, Fraction] | None:
        """Once a street's betting is done: the seat whose last chips nobody matched, and those."""
        if self.actor is not None:
            return None
        *_, second, most = sorted(self.put_in)
        return (self.put_in.index(most), most - second) if most > second else None

    def gathered(self) -> State:
        """A finished street with any uncalled bet returned, and the other bets in the pot."""
        if self.actor is not None:
            raise InputError(f"{self.names[self.actor]} is still to act")
        stacks, paid = self.stacks, self.put_in
        if self.uncalled:
            seat, excess = self.uncalled
            stacks = _with(stacks, seat, stacks[seat] + excess)
            paid = _with(paid, seat, paid[seat] - excess)
        zeros = (ZERO,) * len(self.names)
        return replace(self, stacks=stacks, paid=paid, bets=zeros, top_bet=ZERO, answered=zeros)

    def next_street(self) -> State:
        """The start of the next street. After an all-in it has no actor."""
        gathered = self.gathered()
        if len(self.live) < 2 or self.street is Street.RIVER:
            raise InputError("the hand is over")
        return replace(
            gathered,
            street=Street(self.street + 1),
            full_raise=self.big_blind,
            answered=(None,) * len(self.names),
            next_seat=self.order[0],
        )

    def _next(self, pot: Fraction, **changes: object) -> State:
        """A later state of this street. Trees make millions, so known sums are handed on."""
        after = object.__new__(State)
        known = vars(self)
        vars(after).update({name: known[name] for name in _FIELDS}, **changes)
        vars(after).update(pot=pot, depths=self.depths)
        return after

    def _owed(self, seat: int) -> Fraction:
        if len(self.with_chips) > 1:
            return self.top_bet - self.bets[seat]
        # The last player with chips need only match what a short big blind really posted.
        return max(self.bets[other] for other in self.live) - self.bets[seat]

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


_FIELDS = tuple(field.name for field in fields(State))


def _with(items: tuple[_Item, ...], seat: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:seat], item, *items[seat + 1 :])
