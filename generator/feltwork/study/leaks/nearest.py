"""The library's table and line that lie nearest to a hand before the flop, and how far they drift.

Amounts are floats, in big blinds: nothing here is exact, and it runs for every hand of a history.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from ...solver.preflop.library import library_solution
from ...solver.preflop.solution import UNSETTLED, Point
from ...solver.preflop.tables import TableFormat, table_formats
from ...table.history.replay import RecordedHand
from ...table.line import Step
from ...table.state import Move, State
from .decision import Drift, Pair, UnfairError
from .statistics import is_raise

# The most that a hand may differ from its table: as factors, in big blinds, and in equity needed.
STACK_APART, SIZE_APART, ANTE_APART, PRICE_APART = 1.5, 1.6, 1.05, 0.08
# From this depth on, and while the bet is under this share of it, any two stacks play alike.
DEEP_BB, SMALL_BET = 40, 1 / 8
# A raise of this share of the stack may stand for all-in, and from the next one on it must.
COMMITTED, ALL_BUT_IN = 1 / 3, 1 / 2
# An action that less of a range takes says too little about the hands behind it.
RARE = 0.002
# In pots: how far an EV may move if a stack is twice the table's.
_DEEP_SHIFT, _ALL_IN_SHIFT, _SHIFT = 0.05, 0.1, 0.4
# In pots: the same for one more player to get past, and for the ranges of one more bb of antes.
_SEAT_SHIFT, _ANTE_SHIFT = 0.05, 0.06
# Sites rake this share, up to a cap of about this much money at any stakes.
_USUAL_RAKE, _USUAL_CAP = 0.05, 2.5

OWN_LIMP = "your limp is one that the library does not have"


class Place(NamedTuple):
    """A moment of a hand, on the library's tree."""

    table: TableFormat
    stack: int
    point: Point
    effective: float  # the hand's own stack
    is_early: bool  # the first player sits one seat earlier than the table's first


class Nearest:
    """Maps the moments of one hand, as one seat sees them."""

    def __init__(self, hand: RecordedHand, hero: int, only: TableFormat | None = None) -> None:
        self._hand, self._hero, self._only = hand, hero, only
        self._big_blind = float(hand.start.big_blind)
        self._depths = [self.in_bb(depth) for depth in hand.start.depths]
        self._dead = round(self.in_bb(hand.start.pot - sum(filter(None, hand.start.bets))), 2)

    def in_bb(self, chips: Fraction) -> float:
        return chips.numerator / chips.denominator / self._big_blind

    def place(self, steps: Sequence[Step]) -> Place:
        """Where the hand's first steps lead."""
        start, hero = self._hand.start, self._hero
        self._check_blinds()
        state = steps[-1].after if steps else start
        entered = [
            s.before.actor or 0 for s in steps if s.action and s.action.move is not Move.FOLD
        ]
        others = [seat for seat in state.live if seat != hero]
        rivals = [seat for seat in others if seat in entered] or others
        effective = min(self._depths[hero], max(self._depths[seat] for seat in rivals))
        first = min([hero, *entered])
        needed, followed = len(start.names) - first, steps[first:]
        # One seat before the largest table's first plays as that one, unless both are in the hand.
        is_early = needed == _most_players() + 1 and first + 1 not in (hero, *entered)
        if is_early:
            needed, followed = needed - 1, [*followed[:1], *followed[2:]]
        table, stack = _nearest_table(
            _Game(
                players=len(start.names),
                needed=needed,
                stack=round(effective, 1),
                is_small_bet=_is_small(self.in_bb(state.top_bet), effective),
                dead=self._dead,
                cap=None if self._hand.source.tournament else _USUAL_CAP / self._big_blind,
            ),
            self._only,
        )
        place = Place(table, stack, _folded_to(table, stack, needed), effective, is_early)
        for step in followed:
            token = self.token(step, place)
            if place.point.frequencies[token] < RARE:
                raise UnfairError("an earlier action is one that the library all but never takes")
            place = Place(table, stack, _child(place.point, token), effective, is_early)
        self._check_turn(state, place.point)
        if place.point.unreached == UNSETTLED:
            raise UnfairError("the line is so rare that the library’s play on it is not settled")
        if entered and abs(_price(state) - _price(place.point.state)) > PRICE_APART:
            raise UnfairError("the price of a call is too far from the library’s")
        return place

    def token(self, step: Step, place: Place) -> str:
        """The tree's action for a step. An all-in stays an all-in."""
        state, action, tokens = step.before, step.action, place.point.tokens
        self._check_turn(state, place.point)
        if action is None or action.move is Move.FOLD:
            token = "f"
        elif is_raise(step) and tokens[-1][0] in "ra":
            token = self._wager(step, place)
        else:
            token = "c" if state.to_call else "x"
        seat = state.actor or 0
        if not step.after.stacks[seat] and self._depths[seat] * STACK_APART < place.effective:
            raise UnfairError("a short stack is all-in among deeper ones")
        if token not in tokens:
            raise UnfairError(_lacking(token, place.point, is_own=seat == self._hero))
        return token

    def drift(self, state: State, place: Place, equity: float | None, size: Pair | None) -> Drift:
        """`equity` is the share of the pot that his call comes to, if the tree has one."""
        tree = place.point.state
        pot = Pair(round(self.in_bb(state.pot), 2), round(float(tree.pot), 2))
        to_call = Pair(round(self.in_bb(state.to_call), 2), round(float(tree.to_call), 2))
        dearer = to_call.hand - to_call.table
        share = 0.5 if equity is None else equity
        ev_bb = abs(share * (pot.hand - pot.table + dearer) - dearer)
        is_deep = _is_small(self.in_bb(state.top_bet), min(place.effective, place.stack))
        is_all_in = place.point.tokens == ("f", "c")
        shift = _DEEP_SHIFT if is_deep else _ALL_IN_SHIFT if is_all_in else _SHIFT
        # A larger raise leaves as few bets behind as a shorter stack does.
        in_bets = place.effective * float(tree.top_bet) / self.in_bb(state.top_bet)
        apart = max(_apart(place.effective, place.stack), _apart(in_bets, place.stack))
        ev_bb += shift * pot.table * apart
        if place.table.is_cash == self._hand.source.tournament:
            ev_bb += _rake_shift(pot.table + to_call.table)
        ev_bb += _SEAT_SHIFT * pot.table * place.is_early
        ev_bb += _ANTE_SHIFT * pot.table * abs(self._dead - float(place.table.ante))
        stack = Pair(round(place.effective, 1), float(place.stack))
        return Drift(stack, pot, to_call, size, place.is_early, round(ev_bb, 2))

    def _wager(self, step: Step, place: Place) -> str:
        seat, tokens = step.before.actor or 0, place.point.tokens
        to = self.in_bb(step.after.bets[seat])
        is_all_in = not step.after.stacks[seat] or to >= ALL_BUT_IN * place.effective
        sizes = {token: raised_to(token) for token in tokens if token[0] == "r"}
        near = [token for token in sizes if _apart(sizes[token], to) + 1 <= SIZE_APART + 1e-9]
        if near and not is_all_in:
            return min(near, key=lambda token: _apart(sizes[token], to))
        if is_all_in or to >= COMMITTED * place.effective:
            return "a"
        raise UnfairError("a raise is of a size too far from the library’s")

    def _check_blinds(self) -> None:
        setup, names = self._hand.setup, self._hand.start.names
        if setup.straddles:
            raise UnfairError("the hand has a straddle")
        if setup.live_posts:
            raise UnfairError("a player posts a blind out of turn")
        if "SB" not in names or setup.free_small_blind:
            raise UnfairError("the hand has no small blind")

    @staticmethod
    def _check_turn(state: State, point: Point) -> None:
        """Seats are paired from the big blind backwards."""
        here, there = (
            None if each.actor is None else min(len(each.names) - each.actor, _most_players())
            for each in (state, point.state)
        )
        if here != there:
            raise UnfairError(
                "with unequal stacks, the betting takes a turn that the library’s cannot"
            )


@cache
def _most_players() -> int:
    return max(table.players for table in table_formats())


@cache
def raised_to(token: str) -> float:
    return float(Fraction(token[1:]))


class _Game(NamedTuple):
    players: int
    needed: int  # the seats from the first who matters to the big blind
    stack: float
    is_small_bet: bool
    dead: float  # what is in the pot beside the blinds
    cap: float | None  # the likely cap on the rake; None in a tournament


@lru_cache(maxsize=1 << 12)
def _nearest_table(game: _Game, only: TableFormat | None) -> tuple[TableFormat, int]:
    """Of the tables that are near enough, the one whose EVs should be off least."""
    tables = [only] if only else table_formats()
    # Heads-up the small blind has position, so that game is no part of any other.
    tables = [
        t for t in tables if t.players >= game.needed and (t.players > 2) == (game.players > 2)
    ]
    if not tables:
        raise UnfairError("the library has no table with so many seats")
    tables = [table for table in tables if abs(game.dead - float(table.ante)) <= ANTE_APART]
    if not tables:
        raise UnfairError("the antes or other dead money are too far from the library’s")
    stacks = {table: table.nearest_stack(Fraction(max(game.stack, 1))) for table in tables}

    def is_deep(table: TableFormat) -> bool:
        return game.is_small_bet and stacks[table] >= DEEP_BB

    def misfit(table: TableFormat) -> tuple[float, float]:
        shift, pot = _DEEP_SHIFT if is_deep(table) else _SHIFT, 2.5 + game.dead
        ev_bb = abs(game.dead - float(table.ante)) / 2 + 0.03 * abs(table.players - game.players)
        ev_bb += shift * pot * _apart(game.stack, stacks[table])
        ev_bb += _rake_shift(pot) * (table.is_cash == (game.cap is None))
        cap = float(table.rake.cap or 0) if table.rake else 0.0
        return round(ev_bb, 3), _apart(cap, game.cap) if cap and game.cap else cap

    near = [t for t in tables if is_deep(t) or _apart(game.stack, stacks[t]) + 1 <= STACK_APART]
    if not near:
        is_short = game.stack < min(stacks.values())
        raise UnfairError(f"the stacks are too {'short' if is_short else 'deep'} for the library")
    table = min(near, key=misfit)
    return table, stacks[table]


@cache
def _folded_to(table: TableFormat, stack: int, seats: int) -> Point:
    """With so many seats left. This also keeps each solution, as a tournament meets them all."""
    if seats >= table.players:
        return library_solution(table, stack).root
    return _folded_to(table, stack, seats + 1).child("f")


@lru_cache(maxsize=1 << 11)
def _child(point: Point, token: str) -> Point:
    return point.child(token)


def _lacking(token: str, point: Point, is_own: bool) -> str:
    if len(point.tokens) == 1:
        return "more players enter the pot than the library has"
    is_raised = point.state.top_bet > point.state.big_blind
    deed = {"a": "all-in", "f": "fold"}.get(token, "cold call" if is_raised else "limp")
    if is_own and deed == "limp":
        return OWN_LIMP
    return f"{'your' if is_own else 'an opponent’s'} {deed} is one that the library does not have"


def _apart(one: float, other: float) -> float:
    """By how much the larger exceeds the smaller, up to twice."""
    return min(max(one, other) / max(min(one, other), 0.01) - 1, 2.0)


def _is_small(bet: float, stack: float) -> bool:
    return stack >= DEEP_BB and bet <= SMALL_BET * stack


def _price(state: State) -> float:
    to_call = float(state.to_call) * (state.top_bet > state.big_blind)
    return to_call / (float(state.pot) + to_call)


def _rake_shift(pot: float) -> float:
    """Half of the rake, where only one of hand and table has any."""
    return min(_USUAL_RAKE * pot, 2.0) / 2
