"""Seeded hands of a made-up student, written as a site would: for the page's example, and tests.

Everyone follows the library before the flop, but for the student's fault.
"""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from random import Random
from typing import NamedTuple

from ...cards.deck import CARD_NAMES, COMBO_CLASS, combo_index
from ...cards.ranking import Category, best_hand
from ...solver.preflop.library import library_solution
from ...solver.preflop.solution import Point
from ...table.line import parse_action
from ...table.pots import Rake, award_pots
from ...table.setup import Table
from ...table.state import FOLD, Action, Move, State
from .spots import preflop_spot

STUDENT = "Student"


class Turn(NamedTuple):
    """A decision after the flop."""

    state: State
    line: tuple[str, ...]  # in cents after the flop, and in the library's tokens before it
    board: tuple[int, ...]
    cards: tuple[int, ...]
    student: int  # his seat


Fault = Callable[[Point, str, Random], str]
"""The student's token, given the one that the library has drawn for his cards."""
Postflop = Callable[[Turn, Random], Action]


def no_fault(point: Point, token: str, chance: Random) -> str:
    return token


def overfolds_big_blind(point: Point, token: str, chance: Random) -> str:
    """He folds half of the hands that should call an open."""
    is_defence = token == "c" and preflop_spot(point) == "defend-big-blind"
    return "f" if is_defence and chance.random() < 0.5 else token


def never_three_bets(point: Point, token: str, chance: Random) -> str:
    is_three_bet = token[0] in "ra" and preflop_spot(point).startswith("defend")
    return "c" if is_three_bet else token


def timid(point: Point, token: str, chance: Random) -> str:
    """Both faults: one shows in his statistics, and the other only once his play is graded."""
    return never_three_bets(point, overfolds_big_blind(point, token, chance), chance)


def fit_or_fold(turn: Turn, chance: Random) -> Action:
    """He goes on when his own cards improve the board, and seldom otherwise."""
    state, board = turn.state, turn.board
    on_board = Category.PAIR if len({card // 4 for card in board}) < len(board) else 0
    has_hit = best_hand([*turn.cards, *board]).category > on_board
    if state.to_call:
        return state.passive if has_hit or chance.random() < 0.2 else FOLD
    if chance.random() < (0.6 if has_hit else 0.25):
        return state.wager(Fraction(state.pot // 2))
    return state.passive


def sample_history(
    hands: int,
    seed: int = 1,
    fault: Fault = no_fault,
    table: str = "cash6-nl50",
    stack: int = 100,
    postflop: Postflop = fit_or_fold,
    big_blind: int = 100,
) -> Iterator[str]:
    """The text of each hand. The student's seat moves round, and `big_blind` is in cents."""
    root = library_solution(table, stack).root
    for number in range(hands):
        deal = _Deal(root, seed * 10**7 + number, big_blind)
        yield "\n".join(deal.lines(fault, postflop)) + "\n\n\n"


@cache
def _child(point: Point, token: str) -> Point:
    return point.child(token)


def _money(cents: Fraction | int) -> str:
    return f"${int(cents) // 100}.{int(cents) % 100:02}"


def _shown(cards: tuple[int, ...]) -> str:
    return f"[{' '.join(CARD_NAMES[card] for card in cards)}]"


class _Deal:
    def __init__(self, root: Point, number: int, big_blind: int) -> None:
        seats, self.game = range(len(root.state.names)), root.solution.summary.spec.table
        self.root, self.number, self.chance = root, number, Random(number)
        self.student, self.big_blind = seats[-1 - number % len(seats)], Fraction(big_blind)
        self.names = [STUDENT if seat == self.student else f"Rival{seat + 1}" for seat in seats]
        deck = self.chance.sample(range(len(CARD_NAMES)), 5 + 2 * len(seats))
        self.board = tuple(deck[:5])
        self.holes = [tuple(deck[5 + 2 * seat : 7 + 2 * seat]) for seat in seats]
        ante = (root.state.pot - sum(root.state.bets)) * big_blind
        *others, last = (depth * big_blind for depth in root.state.depths)
        blinds = self.big_blind / 2, self.big_blind
        self.table = Table((*others, last + ante), blinds, bb_ante=ante)
        self.state, self.line = self.table.start(), list[str]()

    def lines(self, fault: Fault, postflop: Postflop) -> Iterator[str]:
        yield from self._heading()
        point = self.root
        while not point.ending:
            seat = self.state.actor or 0
            shares = point.strategy[:, COMBO_CLASS[combo_index(*self.holes[seat])]].tolist()
            token = self.chance.choices(point.tokens, shares)[0]
            token = fault(point, token, self.chance) if seat == self.student else token
            point, size = _child(point, token), token[0] == "r" and Fraction(token[1:])
            in_cents = f"r{round(size * self.big_blind)}" if size else token
            yield self._act(parse_action(in_cents, self.state))
            self.line[-1] = token
        while len(self.state.live) > 1 and (self.state.actor is not None or self._is_card_due):
            yield self._deal() if self.state.actor is None else self._act(self._later(postflop))
        yield from self._summary()

    @property
    def _is_card_due(self) -> bool:
        return self.state.street.board_size < len(self.board)

    def _later(self, postflop: Postflop) -> Action:
        state, seat = self.state, self.state.actor or 0
        board = self.board[: state.street.board_size]
        turn = Turn(state, tuple(self.line), board, self.holes[seat], self.student)
        return postflop(turn, self.chance)

    def _heading(self) -> Iterator[str]:
        names, stakes = self.names, "/".join(map(_money, self.table.blinds))
        event = "" if self.game.rake else " Tournament #1,"
        yield f"PokerStars Hand #{self.number}:{event} Hold'em No Limit ({stakes}) - 2026/01/01"
        yield f"Table 'Sample' Seat #{max(len(names) - 2, 1)} is the button"
        for seat, stack in enumerate(self.table.stacks):
            yield f"Seat {seat + 1}: {names[seat]} ({_money(stack)} in chips)"
        for post in self.table.posts():
            what = post.name.replace("big-blind", "the")
            yield f"{names[post.seat]}: posts {what} {_money(post.chips)}"
        yield "*** HOLE CARDS ***"
        yield f"Dealt to {STUDENT} {_shown(self.holes[self.student])}"

    def _act(self, action: Action) -> str:
        state = self.state
        words: Mapping[Move, str] = {
            Move.FOLD: "folds",
            Move.CHECK: "checks",
            Move.CALL: f"calls {_money(state.to_call)}",
            Move.BET: f"bets {_money(action.to)}",
            Move.RAISE: f"raises {_money(action.to - state.top_bet)} to {_money(action.to)}",
        }
        self.state = state.act(action, lenient=True)
        self.line.append(action.token)
        return f"{self.names[state.actor or 0]}: {words[action.move]}"

    def _deal(self) -> str:
        dealt, self.state = self.state.street.board_size, self.state.next_street()
        cards = self.board[dealt : self.state.street.board_size]
        self.line.append("".join(CARD_NAMES[card] for card in cards))
        earlier = f"{_shown(self.board[:dealt])} " if dealt else ""
        return f"*** {self.state.street.name} *** {earlier}{_shown(cards)}"

    def _summary(self) -> Iterator[str]:
        end, names, rake = self.state, self.names, self.game.rake
        if end.uncalled:
            yield f"Uncalled bet ({_money(end.uncalled[1])}) returned to {names[end.uncalled[0]]}"
        shown = end.live if len(end.live) > 1 else ()
        ranks = {seat: best_hand([*self.holes[seat], *self.board]) for seat in shown}
        yield from (f"{names[seat]}: shows {_shown(self.holes[seat])}" for seat in shown)
        ranking = [[s for s in shown if ranks[s] == rank] for rank in sorted({*ranks.values()})]
        taken = Rake()
        if rake and end.street.board_size:
            taken = Rake(rake.percent, rake.cap and rake.cap * self.big_blind)
        awards = award_pots(end, ranking[::-1], taken, Fraction(1))
        for seat, chips in (share for award in awards for share in award.shares):
            yield f"{names[seat]} collected {_money(chips)} from pot"
        yield "*** SUMMARY ***"
        fee = sum(award.rake for award in awards)
        yield f"Total pot {_money(end.gathered().pot)} | Rake {_money(fee)}"
