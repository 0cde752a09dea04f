"""How much each iteration keeps of the past, and when to measure the result.

The discounts are a variant of Brown and Sandholm's discounted CFR, chosen by trial on rivers,
turns and flops. They use only arithmetic that gives the same bits on every machine.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

STEPS_AT_ONCE = 1024
_FIRST_CHECK = 16


@lru_cache(maxsize=4)
def steps(block: int) -> NDArray[np.float32]:
    """A block of iterations, each with its KEEP_GAINS, KEEP_LOSSES, AVERAGE_WEIGHT and FLOOR."""
    done = np.arange(STEPS_AT_ONCE, dtype=np.float64) + block * STEPS_AT_ONCE
    # Later iterations weigh more, as the fourth power. The scale keeps that inside float32.
    square = (done + 1) * (done + 1) / 65536
    weight = square * square
    # Old gains fade steadily at first. From iteration 200 they fade less, which tight targets need.
    fading = 0.5 / np.sqrt(np.maximum(1, done / 200))
    columns = done / (done + fading), np.full_like(done, 0.75), weight, weight * 1e-5
    return np.column_stack(columns).astype(np.float32)


def next_check(measured_at: int, gap: float, target: float) -> int:
    """When to measure again, which costs about one iteration.

    The gap falls a little more slowly than the square of the iterations, so that guess comes a
    little early, and few checks are wasted.

    >>> next_check(100, gap=0.004, target=0.001)
    200
    """
    if not measured_at:
        return _FIRST_CHECK
    guess = measured_at * math.sqrt(gap / target)
    return int(min(max(guess, measured_at * 1.04 + 2), measured_at * 2.5))
