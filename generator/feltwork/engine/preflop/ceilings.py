"""A4: how far a player re-raises opponents who fold more than the solution does.

Their answers are estimated against the solution's range. Taken at face value, they would make any
two cards a raise, and against that range they would no longer fold.
"""

from collections.abc import Callable, Mapping

import numpy as np

from ..edits import ByToken, is_wager
from ..shares import Flags

# Holding back one wager sends hands to another, so each is looked at several times.
_PASSES, _HALVINGS = 6, 8


def trust_within(
    most: Mapping[str, float],
    gains: ByToken,
    frequencies: Callable[[ByToken], Mapping[str, float]],
) -> dict[str, float]:
    """The part of each action's gain from the opponents that keeps every wager near `most`."""
    trust = dict.fromkeys(gains, 1.0)

    def is_over(token: str, part: float) -> bool:
        return frequencies(trusted(gains, trust | {token: part}))[token] > most[token]

    for token in [*most] * _PASSES:
        if trust[token] and is_over(token, trust[token]):
            low, high = 0.0, trust[token]
            for _ in range(_HALVINGS):
                middle = (low + high) / 2
                low, high = (low, middle) if is_over(token, middle) else (middle, high)
            trust[token] = low
    return trust


def trusted(gains: ByToken, trust: Mapping[str, float]) -> ByToken:
    return {token: trust[token] * gain for token, gain in gains.items()}


def with_value_kept(gains: ByToken, from_prizes: ByToken, is_value: Flags) -> ByToken:
    """The gains, raised until a value hand's wagers fare no worse than its call.

    Against an opponent who only folded more, every such hand would trap, and leave the raises to
    bluffs that he would then call.
    """
    called = gains["c"] + from_prizes["c"]
    kept = dict(gains)
    for token in filter(is_wager, gains):
        least = called - from_prizes[token]
        kept[token] = np.where(is_value, np.maximum(gains[token], least), gains[token])
    return kept
