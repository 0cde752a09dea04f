"""Matrix products that give the same bits on every machine.

A product of numbers on a coarse enough grid has no rounding, so the order of its sums is free.
"""

from ...shares import Floats


def on_grid(values: Floats, bits: int) -> Floats:
    """To the nearest multiple of 2 to the power -`bits`.

    >>> import numpy as np
    >>> on_grid(np.array([0.3, -0.9]), 2).tolist()
    [0.25, -1.0]
    """
    # Adding so large a number rounds the lower bits away.
    shift = 1.5 * 2.0 ** (52 - bits)
    rounded = values + shift
    rounded -= shift
    return rounded
