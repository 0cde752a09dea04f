"""What was right at each of the reader's decisions, and what his play cost.

The fixture carries the EVs, as `feltwork review` found them, so that the folder needs no engine.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated

from ....cards.deck import Cards
from ....formats.errors import InputError, located
from ....formats.records import Amount
from ....table.line import Played
from ....table.state import ZERO
from ....tree.overrides import Token
from ...notations import one_line
from .arithmetic import Deed, actor_name, deed

_AGAIN = 'run "feltwork review" again, or take "advice" out'
_Words = Annotated[str, one_line(200)]


@dataclass(frozen=True, kw_only=True)
class Advised:
    """One decision. Either it has a `cause`, or it has all the rest. EVs are in big blinds."""

    line: str  # the hand's, up to his action and with it
    cause: _Words | None = None  # why it is not graded
    source: _Words = ""  # the table that stands for the hand, and the drift
    played: Token = ""
    best: Token = ""
    ev: Mapping[Token, Fraction] = field(default_factory=dict)
    margin: Amount = ZERO

    def __post_init__(self) -> None:
        if not self.cause and not {self.played, self.best} <= self.ev.keys():
            raise InputError('must hold the EVs of "played" and of "best"', "ev")


@dataclass(frozen=True)
class Advice:
    cards: Cards
    decisions: tuple[Advised, ...]


@dataclass(frozen=True)
class Worth:
    token: str
    ev: Fraction


@dataclass(frozen=True)
class Verdict:
    deed: Deed
    source: str
    options: tuple[Worth, ...]
    played: str
    best: str
    loss: Fraction
    margin: Fraction
    is_mistake: bool


@dataclass(frozen=True)
class Unjudged:
    deed: Deed
    cause: str


@dataclass(frozen=True)
class Verdicts:
    graded: tuple[Verdict, ...]
    ungraded: tuple[Unjudged, ...]
    cost: Fraction  # of the mistakes


def verdicts(
    advice: Advice, line: str, played: Played, hero: int, cards: Sequence[int]
) -> Verdicts:
    if set(advice.cards) != set(cards):
        raise InputError(f"are not the reader's; {_AGAIN}", "cards")
    graded, ungraded = [], []
    for index, each in enumerate(advice.decisions):
        with located(f"decisions[{index}].line"):
            done = _deed(each.line.split(), line.split(), played, hero)
        if each.cause:
            ungraded.append(Unjudged(done, each.cause))
            continue
        loss = max(each.ev[each.best] - each.ev[each.played], ZERO)
        options = tuple(Worth(*pair) for pair in each.ev.items())
        figures = each.played, each.best, loss, each.margin, loss > each.margin
        graded.append(Verdict(done, each.source, options, *figures))
    cost = sum((each.loss for each in graded if each.is_mistake), ZERO)
    return Verdicts(tuple(graded), tuple(ungraded), cost)


def _deed(start: list[str], whole: list[str], played: Played, hero: int) -> Deed:
    is_start = start and start == whole[: len(start)] and len(whole) == len(played.steps)
    step = played.steps[len(start) - 1] if is_start else None
    if not (step and step.action and step.before.actor == hero):
        raise InputError(f"must be the hand's, as far as an action of the reader's; {_AGAIN}")
    return deed(actor_name(step), step.before, step.action)
