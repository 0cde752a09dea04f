"""How far a preflop EV may be off, from the measured error of the model of what a flop is worth.

The model errs by a share of the flop's pot. So an action's EV errs by that share of the pot that it
is expected to take to a flop, and a fold or a called all-in not at all.
"""

from __future__ import annotations

import json
from fractions import Fraction
from functools import cache
from math import sqrt
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .classes import COMBO_COUNTS, Floats
from .outline import Ending
from .packing import LIBRARY

if TYPE_CHECKING:
    from .solution import Solution


@cache
def model_error() -> float:
    """A class's root mean square error, in pots, on ranges that the fit never saw."""
    errors = json.loads((LIBRARY / "realisation.json").read_bytes())["errors"]
    return float(errors["class_error"])


def margin(error: float, other: float) -> float:
    """The least lead that tells two EVs apart, if their errors are independent.

    >>> margin(0.3, 0.4), margin(0.25, 0.0)
    (0.5, 0.25)
    """
    return sqrt(error * error + other * other)


def flop_pots(solution: Solution, whole: int) -> NDArray[np.float32]:
    """[edge]: the mean pot in which its player sees a flop, with 0 for the hands that see none.

    It is for the whole range that takes the action, and leaves card removal aside.
    """
    start = solution.root.state
    depths, seats = [float(depth) for depth in start.depths], np.arange(len(start.names))
    dead, pots = float(start.pot - sum(start.bets)), np.zeros(len(solution.token), np.float32)

    def by_seat(decision: int, bets: list[float], ranges: list[Floats]) -> Floats:
        actor, mean = int(solution.actor[decision]), np.zeros(len(seats))
        for edge in range(*solution.first[decision : decision + 2]):
            token, target = solution.words[solution.token[edge]], int(solution.target[edge])
            paid, held = bets.copy(), ranges.copy()
            paid[actor] = min(_bet_after(token, bets, actor), depths[actor])
            held[actor] = ranges[actor] * solution.shares[edge] / whole
            pot = (dead + float(np.sum(paid))) * (target == Ending.FLOP)
            after = by_seat(target, paid, held) if target >= 0 else np.full(len(seats), pot)
            after[actor] *= token != "f"
            pots[edge] = after[actor]
            if not solution.assumed[edge]:
                mean += after * np.sum(held[actor])
        return mean / float(np.sum(ranges[actor]) or 1)

    by_seat(0, [float(bet) for bet in start.bets], [COMBO_COUNTS.astype(np.float64)] * len(seats))
    return pots


def _bet_after(token: str, bets: list[float], actor: int) -> float:
    if token[0] == "r":
        return float(Fraction(token[1:]))
    return {"c": max(bets), "a": np.inf}.get(token, bets[actor])
