"""A decision of the student's: graded, with how far its mapping drifts; or not, with the cause."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple, cast

from ...engine.advice import ComboAdvice
from ...engine.explain.verdict import LEAST_SHARE
from ...engine.margins import PLACES, loss
from ..marking import Mark, Verdict, mark

AWAY = "you timed out or sat out, and the site acted for you"


class UnfairError(Exception):
    """A decision cannot fairly be graded. The text is the cause, the same for all of its kind."""


@dataclass(frozen=True, slots=True)
class Ungraded:
    hand: str
    street: str
    step: int  # how many actions and deals of the hand come before it
    cause: str
    seat: str
    cards: str | None


class Pair(NamedTuple):
    """An amount in big blinds."""

    hand: float
    table: float


@dataclass(frozen=True, slots=True)
class Drift:
    """The hand beside the table that stands for it. After the flop, `pot` is the flop's."""

    stack: Pair  # effective, at the start of the hand
    pot: Pair
    to_call: Pair
    size: Pair | None  # of his own bet or raise, unless it is all-in
    is_early: bool  # the first to play sits one seat before the table's first
    ev_bb: float  # how far all that may move an EV; it widens the margin


class Figures(NamedTuple):
    """What the library or the engine makes of one holding at one decision, by token."""

    strategy: Mapping[str, float]
    ev: Mapping[str, float]
    best: str
    margin: float

    def mark(self, token: str, drift_bb: float, blunder_bb: float) -> Mark:
        """The trainer's mark. But the drift excuses more, and so does the model's own play."""
        ev = self.ev if token in self.ev else {**self.ev, token: 0.0}  # a fold to no bet
        own = (t for t, share in self.strategy.items() if share >= LEAST_SHARE)
        margin = max(self.margin + drift_bb, 0.0, *(loss(ev, self.best, t) for t in own))
        advice = self._asdict() | {"ev": ev, "margin": round(margin, PLACES)}
        return mark(cast(ComboAdvice, advice), token, blunder_bb)


@dataclass(frozen=True, slots=True)
class Decision:
    hand: str
    street: str
    loss_bb: float  # against the best action
    margin_bb: float  # no loss up to this is called a mistake
    verdict: Verdict
    spot: str
    seat: str
    cards: str
    step: int
    played: str  # this and the rest are in the tokens of the table that stands for the hand
    best: str
    strategy: Mapping[str, float]
    ev: Mapping[str, float]
    table: str
    stack: int
    line: str | None  # up to the decision; None if that table's stacks are all-in sooner
    drift: Drift

    @property
    def is_mistake(self) -> bool:
        return self.loss_bb > self.margin_bb

    @property
    def better(self) -> str:
        """What the model mostly does in its place, though another may lead by a hair in EV."""
        gains = [t for t in self.strategy if self.ev[t] > self.ev.get(self.played, 0.0)]
        return max(gains, key=self.strategy.__getitem__, default=self.best)

    @property
    def usual_loss_bb(self) -> float:
        """What the model's own mix would be charged here for mistakes, on average."""
        losses = ((share, loss(self.ev, self.best, t)) for t, share in self.strategy.items())
        return fsum(share * lost for share, lost in losses if lost > self.margin_bb)
