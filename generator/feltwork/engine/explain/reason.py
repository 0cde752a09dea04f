"""The reason for one hand's play, as data; and the one place where that becomes words."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import lru_cache
from string import Formatter
from typing import NamedTuple

from .clauses import Clause
from .numbers import amount, percent, two_places


class Role(StrEnum):
    """What a hand is for, in the action that it takes most."""

    OPEN = "open"
    STEAL = "steal"
    LIMP = "limp"
    VALUE = "value bet"
    VALUE_RAISE = "value raise"
    THIN_VALUE = "thin value"
    MERGED = "merged bet"
    PROTECTION = "protection"
    BLOCK = "blocking bet"
    RANGE_BET = "range bet"
    SEMI_BLUFF = "semi-bluff"
    BLUFF = "bluff"
    BLUFF_RAISE = "bluff raise"
    SLOW_PLAY = "slow play"
    SHOWDOWN = "showdown value"
    DRAW = "draw"
    CHECK = "check"
    GIVE_UP = "give up"
    CALL = "call"
    BLUFF_CATCH = "bluff-catch"
    FOLD = "fold"
    PAINTED = "your choice"


# Every figure that a clause may quote, and how it is shown. The manual says what each means.
FIGURES: Mapping[str, Callable[[float], str]] = {
    **dict.fromkeys(("ev", "rival_ev", "gap", "size_gain", "shift", "prize_shift"), two_places),
    **dict.fromkeys(("equity", "called", "denied", "price", "chip_price"), percent),
    **dict.fromkeys(("folds", "raises", "better_folds", "needs_folds"), percent),
    **dict.fromkeys(("size", "rival_size"), percent),
    **dict.fromkeys(("to", "rival_to"), amount),
}

RuleCodes = tuple[str, ...]
Terms = tuple[tuple[str, str], ...]


class Row(NamedTuple):
    """One hand as a record gives it. The mappings are by token."""

    equity: float
    shares: Mapping[str, float]
    ev: dict[str, float]
    best: str
    margin: float


class Reason(NamedTuple):
    row: Row
    role: Role
    clauses: tuple[Clause, ...]
    compares: tuple[str, ...]  # the action that the hand takes most, and any that it is set against
    moves: tuple[str, ...]  # the word for each of those, such as "limp"
    terms: Terms
    known: Mapping[str, float]  # the hand's figures, of which the clauses quote some
    rules: RuleCodes

    @property
    def wording(self) -> str:
        """The whole text, with the figures and the two moves still in curly brackets."""
        return _wording(self.clauses, self.terms)[0]

    @property
    def figures(self) -> dict[str, float]:
        """The hand's equity and its action's EV, and every other figure that the words quote."""
        return {name: self.known[name] for name in _wording(self.clauses, self.terms)[1]}

    @property
    def words(self) -> str:
        shown = {name: FIGURES[name](figure) for name, figure in self.figures.items()}
        text = self.wording.format(move=self.moves[0], rival_move=self.moves[-1], **shown)
        return _capitalised(text)


class Remark(NamedTuple):
    """A sentence on a whole range, and the rules behind it."""

    words: str
    rules: RuleCodes = ()


def in_order(rules: RuleCodes) -> RuleCodes:
    """Each once, as the manual lists them.

    >>> in_order(("B1", "P12", "R3", "P1", "B1"))
    ('R3', 'P1', 'P12', 'B1')
    """
    return tuple(sorted(set(rules), key=lambda rule: ("FRAIPB".index(rule[0]), int(rule[1:]))))


@lru_cache(maxsize=2048)
def _wording(clauses: tuple[Clause, ...], terms: Terms) -> tuple[str, tuple[str, ...]]:
    slots = {name: f"{{{name}}}" for name in FIGURES} | dict(terms)
    wording = " ".join(_capitalised(clause.format_map(slots)) for clause in clauses)
    quoted = {"equity", "ev", *(name for _, name, _, _ in Formatter().parse(wording))}
    return wording, tuple(name for name in FIGURES if name in quoted)


def _capitalised(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]
