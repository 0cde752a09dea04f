"""Which choices are right: those that lose no more EV than the figures' own error."""

from collections.abc import Iterable
from math import hypot
from typing import Any

# In big blinds, before the flop; and in pots after it, for the engine's EVs and for a solve's.
LIBRARY_FLOOR, ENGINE_ERROR, SOLVER_FLOOR = 0.03, 0.02, 0.01


def losses(evs: dict[str, float]) -> dict[str, float]:
    return {token: round(max(evs.values()) - ev, 4) for token, ev in evs.items()}


def right_choices(evs: dict[str, float], margin: float) -> dict[str, bool]:
    """
    >>> right_choices({"f": 0.0, "c": 0.3, "a": 0.2}, 0.1)
    {'f': False, 'c': True, 'a': True}
    """
    return {token: lost <= margin for token, lost in losses(evs).items()}


def library_margin(evs: dict[str, float], errors: dict[str, float]) -> float:
    """The most that is lost by a choice which the errors cannot tell from the best."""
    best, lost = max(evs, key=lambda token: evs[token]), losses(evs)
    unsure = (lost[t] for t in evs if lost[t] <= hypot(errors[best], errors[t]) + 1e-9)
    return max(LIBRARY_FLOOR, errors[best], *unsure)


def first_format_margin(least: float, hands: Iterable[dict[str, Any]]) -> float:
    """Format 1 also calls right whatever one of the hands plays a twentieth of the time."""
    lost = (x for h in hands for t, x in losses(h["ev"]).items() if h["share"][t] >= 0.05)
    return max(least, *lost)
