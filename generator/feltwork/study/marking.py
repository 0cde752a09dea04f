"""The mark of each answer that a student might give, by the EV that it loses."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil
from typing import Literal

from ..engine.advice import PLACES, ComboAdvice
from ..solver.preflop.uncertainty import margin

Verdict = Literal["right", "close", "mistake", "blunder"]

# An action that the engine takes this often with a hand is right, whatever its EV.
LEAST_SHARE = 0.1


@dataclass(frozen=True)
class Limits:
    """The most that a close answer loses, and the least that a blunder does."""

    close_bb: float
    blunder_bb: float


PREFLOP_LIMITS = Limits(close_bb=0.05, blunder_bb=1.0)


def postflop_limits(pot_bb: float) -> Limits:
    """After the flop the EVs are the engine's estimates, and less sure than the library's."""
    return Limits(close_bb=0.05 * pot_bb, blunder_bb=0.25 * pot_bb)


@dataclass(frozen=True)
class Mark:
    """Of one action with one holding. Amounts are in big blinds."""

    share: float  # how often the engine takes it
    ev: float
    error: float  # of that EV, where it has been measured
    loss: float
    margin: float  # no loss up to this is called a mistake
    verdict: Verdict


def unsure_loss(ev: Mapping[str, float], errors: Mapping[str, float]) -> float:
    """One limit for a key: every action that loses more is told from the best by their errors.

    >>> unsure_loss({"f": 0.0, "c": 1.0, "r9": 0.55}, {"f": 0.0, "c": 0.3, "r9": 0.4})
    0.45
    """
    best = max(ev, key=ev.__getitem__)
    losses = {token: round(ev[best] - own, PLACES) for token, own in ev.items()}
    unsure = (loss for t, loss in losses.items() if loss <= margin(errors[best], errors[t]) + 1e-9)
    return max(errors[best], *unsure)


def mark(advice: ComboAdvice, token: str, limits: Limits) -> Mark:
    """An answer's loss is the EV of the engine's own play less its EV, and never below nothing.

    >>> advice = {"strategy": {"c": 1.0}, "ev": {"f": 0.0, "c": 0.5, "a": 0.45}}
    >>> [(m.verdict, m.loss) for m in (mark(advice, token, PREFLOP_LIMITS) for token in "fca")]
    [('mistake', 0.5), ('right', 0.0), ('close', 0.05)]
    >>> mark(advice | {"ev_error": {"f": 0.0, "c": 0.6, "a": 0.0}}, "f", PREFLOP_LIMITS).verdict
    'close'
    """
    strategy, ev, errors = advice["strategy"], advice["ev"], advice.get("ev_error", {})
    share, error = strategy.get(token, 0.0), errors.get(token, 0.0)
    own = sum(taken * ev[action] for action, taken in strategy.items())
    own_error = max(errors.get(action, 0.0) for action in strategy)
    most = max(limits.close_bb, ceil(round(100 * margin(own_error, error), 6)) / 100)
    if share >= LEAST_SHARE:
        return Mark(share, ev[token], error, 0.0, most, "right")
    loss = round(max(own - ev[token], 0.0), 3)
    wrong: Verdict = "mistake" if loss < limits.blunder_bb else "blunder"
    return Mark(share, ev[token], error, loss, most, "close" if loss <= most else wrong)
