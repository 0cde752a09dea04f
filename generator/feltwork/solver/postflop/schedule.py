"""How much each iteration keeps of the past, and when to measure the result.

The discounts are a variant of Brown and Sandholm's discounted CFR, chosen by trial on rivers,
turns and flops. They use only arithmetic that gives the same bits on every machine.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

STEPS_AT_ONCE = 1024
_FIRST_CHECK = _FIRST_ERA = 16
_FURTHEST = 16  # the most that one guess expects the gap to shrink by
_GOLDEN = 0x9E3779B9  # steps of this share of 2³² cover the range as evenly as any can


def era_end(iteration: int) -> int:
    """The last iteration before the averages next shrink.

    >>> era_end(1), era_end(16), era_end(17), era_end(100)
    (16, 16, 32, 128)
    """
    return max(_FIRST_ERA, 1 << (iteration - 1).bit_length())


def average_weight(iteration: int) -> float:
    """Later iterations weigh more, as the fourth power. Up to an era's end they add up to 2¹⁴."""
    end = era_end(iteration)
    square = iteration * iteration / (end * end)
    return square * square * 5 * 16384 / end


@lru_cache(maxsize=4)
def steps(block: int) -> NDArray[np.uint32]:
    """A block of iterations, each with the header's fields from EXTRA_FOR_GAINS to DITHER."""
    numbers = range(block * STEPS_AT_ONCE, (block + 1) * STEPS_AT_ONCE)
    done = np.array(numbers, dtype=np.float64)
    # Old gains fade quickly at first, and then slowly. Steps are as large as gains are small, so
    # gains that went on fading quickly would end in bursts of wild play.
    fading = 0.82 / (1 + done * done / 2700) + 0.18 * done / (done + 150)
    gains, losses = done / (done + fading), 0.3 + 0.35 * done / (done + 120)
    columns = gains - losses, losses, [average_weight(number + 1) for number in numbers]
    dither = np.array([(number + 1) * _GOLDEN % (1 << 32) for number in numbers], dtype=np.uint32)
    return np.column_stack([np.column_stack(columns).astype(np.float32).view(np.uint32), dither])


def next_check(measured_at: int, gap: float, target: float) -> int:
    """When to measure again, which costs about one iteration.

    The gap falls about as the square of the iterations. This guess takes the power to be 16/7,
    so it comes a little early: a check too many costs less than running on too far.

    >>> next_check(100, gap=0.004, target=0.001)
    183
    """
    if not measured_at:
        return _FIRST_CHECK
    root = math.sqrt(min(gap / target, _FURTHEST))
    guess = measured_at * root / math.sqrt(math.sqrt(math.sqrt(root)))
    return int(max(guess, measured_at * 1.02 + 1))
