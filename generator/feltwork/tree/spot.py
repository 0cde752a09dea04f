"""The spot file: a heads-up board, pot and stack, both ranges, and the sizes of its tree."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Literal

from ..cards.deck import COMBO_NAMES, COMBOS, Board, cards_text
from ..cards.ranges import Range, parse_range, range_text
from ..formats.errors import InputError, located
from ..formats.numbers import decimal_text
from ..formats.records import Amount, Parsed, PositiveAmount, load
from ..formats.text import read_json
from ..table.pots import Rake
from ..table.setup import SPOT_SEATS, heads_up
from ..table.state import ZERO, State, Street
from .builder import Node, Rules
from .overrides import Line, Token
from .postflop import Postflop, PotSizes
from .preflop import Preflop
from .sizing import Limits
from .story import Story

WrittenRange = Annotated[Range, Parsed(parse_range, range_text)]


@dataclass(frozen=True)
class Ranges:
    oop: WrittenRange
    ip: WrittenRange


@dataclass(frozen=True)
class Behind:
    oop: PositiveAmount | None = None
    ip: PositiveAmount | None = None


@dataclass(frozen=True)
class Tournament:
    """The prizes, and every stack that shares them."""

    payouts: tuple[Amount, ...]
    others: tuple[Amount, ...] = ()  # the stacks of the players who are not in the hand
    behind: Behind = Behind()  # the two players' whole stacks, where one covers the other

    def __post_init__(self) -> None:
        if not any(self.payouts):
            raise InputError("needs at least one prize", "payouts")


# Shares pasted from another solver are rounded, so they need only come this close to 1.
LOCK_ROUNDING = Fraction(11, 1000)


@dataclass(frozen=True)
class Lock:
    """A fixed strategy at a decision: each hand's share of each action. Other hands stay free."""

    line: Line
    strategy: Mapping[Token, WrittenRange]

    def __post_init__(self) -> None:
        columns = zip(*(hands.weights for hands in self.strategy.values()), strict=True)
        for name, shares in zip(COMBO_NAMES, columns, strict=False):
            if (total := sum(filter(None, shares), ZERO)) > 1 + LOCK_ROUNDING:
                cause = f"the shares of {name} add up to {decimal_text(total)}, more than 1"
                raise InputError(cause, "strategy")


@dataclass(frozen=True, kw_only=True)
class Spot:
    format: Literal[1] = 1
    board: Board
    pot: PositiveAmount
    stack: PositiveAmount  # the effective stack, behind
    ranges: Ranges
    sizes: PotSizes = field(default_factory=PotSizes)
    limits: Limits = field(default_factory=Limits)
    bb: PositiveAmount = Fraction(1)
    pot_type: Literal["limped", "raised", "3bet"] = "raised"
    initiative: Literal["oop", "ip"] | None = None
    rake: Rake | None = None
    tournament: Tournament | None = None
    locks: tuple[Lock, ...] = ()

    def __post_init__(self) -> None:
        if not self.board:
            raise InputError("is empty; a spot starts on a flop, a turn or a river", "board")
        self._check_ranges()
        if min(self.behind) != self.stack:
            cause = f"the smaller must be the spot's stack, {decimal_text(self.stack)}"
            raise InputError(cause, "tournament.behind")
        for index, lock in enumerate(self.locks):
            with located(f"locks[{index}]"):
                self._check_lock(lock)

    @property
    def street(self) -> Street:
        return Street(len(self.board) - 2)

    @property
    def behind(self) -> tuple[Fraction, Fraction]:
        """Each player's whole stack, which in a tournament may cover the other's."""
        behind = self.tournament.behind if self.tournament else Behind()
        return behind.oop or self.stack, behind.ip or self.stack

    def start(self) -> State:
        return heads_up(self.pot, self.stack, self.bb, self.street)

    def tree(self) -> Node:
        """The first decision, from which every other node is reached."""
        rules = Rules(Preflop(), Postflop(self.sizes, self.sizes, self.limits))
        leader = SPOT_SEATS.index(self.initiative) if self.initiative else None
        return Node(rules, self.start(), Story(initiative=leader))

    def _check_ranges(self) -> None:
        holdings = []
        for side, hands in zip(SPOT_SEATS, (self.ranges.oop, self.ranges.ip), strict=True):
            holdings.append([set(COMBOS[combo]) for combo in hands.without(self.board).combos])
            if not holdings[-1]:
                cause = f"has no hand left on the board {cards_text(self.board)}"
                raise InputError(cause, f"ranges.{side}")
        if not any(mine.isdisjoint(theirs) for mine in holdings[0] for theirs in holdings[1]):
            raise InputError(
                "every hand of one shares a card with every hand of the other", "ranges"
            )

    def _check_lock(self, lock: Lock) -> None:
        with located("line"):
            node = self.tree().follow(lock.line, self.board)
            if not node.actions:
                raise InputError("ends where nobody is to act")
        with located("strategy"):
            for token in lock.strategy:
                node.follow(token)


def read_spot(path: Path) -> Spot:
    with located(file=path):
        return load(Spot, read_json(path))
