"""The mark of each answer that a student might give, by the EV that it loses."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ..engine.advice import ComboAdvice
from ..engine.explain.verdict import LEAST_SHARE
from ..engine.margins import loss

# "close" is a right answer too: one that is not the best, and that the engine seldom gives.
Verdict = Literal["right", "close", "mistake", "blunder"]

PREFLOP_BLUNDER_BB, POSTFLOP_BLUNDER_POTS = 1.0, 0.25


@dataclass(frozen=True)
class Mark:
    """Of one action with one holding. Amounts are in big blinds."""

    share: float  # how often the engine takes it
    ev: float
    error: float  # of that EV, where it has been measured
    loss: float
    margin: float  # no loss up to this is called a mistake
    verdict: Verdict

    @property
    def is_right(self) -> bool:
        return self.loss <= self.margin


def blunder_bb(pot_bb: float, is_preflop: bool) -> float:
    """The least that a blunder loses."""
    return PREFLOP_BLUNDER_BB if is_preflop else POSTFLOP_BLUNDER_POTS * pot_bb


def mark(advice: ComboAdvice, token: str, blunder: float) -> Mark:
    """An answer that loses no more than the hand's margin is right, however often it is played.

    >>> ev = {"f": 0.0, "c": 0.5, "r6": 0.45, "a": -1.0}
    >>> advice = {"strategy": {"c": 0.8, "a": 0.2}, "ev": ev, "best": "c", "margin": 0.1}
    >>> [(m.verdict, m.loss) for m in (mark(advice, token, blunder=1.0) for token in ev)]
    [('mistake', 0.5), ('right', 0.0), ('close', 0.05), ('blunder', 1.5)]
    """
    ev, margin = advice["ev"], advice["margin"]
    share, error = advice["strategy"].get(token, 0.0), advice.get("ev_error", {}).get(token, 0.0)
    lost = loss(ev, advice["best"], token)
    verdict: Verdict
    if lost > margin:
        verdict = "mistake" if lost < blunder else "blunder"
    else:
        verdict = "right" if share >= LEAST_SHARE or token == advice["best"] else "close"
    return Mark(share, ev[token], error, lost, margin, verdict)


def is_worth_asking(advice: ComboAdvice, played: Iterable[str]) -> bool:
    """Whether one of the `played` actions is wrong with this hand, and none of its own is."""
    ev = advice["ev"]
    wrong = {token for token in ev if loss(ev, advice["best"], token) > advice["margin"]}
    own = (token for token, share in advice["strategy"].items() if share >= LEAST_SHARE)
    return not wrong.isdisjoint(played) and wrong.isdisjoint(own)
