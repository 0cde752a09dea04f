"""How much each iteration keeps of the past, and when to measure the result."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

STEPS_AT_ONCE = 1024


@lru_cache(maxsize=4)
def steps(block: int) -> NDArray[np.float32]:
    t = np.arange(1, STEPS_AT_ONCE + 1, dtype=np.float64) + block * STEPS_AT_ONCE
    grown = (t - 1) * np.sqrt(t - 1)
    scaled = t / 256
    weight = scaled * scaled * scaled * scaled
    columns = grown / (grown + 1), np.full_like(t, 0.5), weight, weight * 1e-5
    return np.column_stack(columns).astype(np.float32)


def next_check(iterations: int, gap: float, target: float) -> int:
    if not iterations:
        return 16
    guess = iterations * np.sqrt(gap / target)
    return int(min(max(guess, iterations * 1.04 + 2), iterations * 3))
