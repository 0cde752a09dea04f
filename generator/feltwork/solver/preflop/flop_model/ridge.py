"""Ridge regression on products of a range's factors and a hand's columns. It loads numba.

Every machine gets the same weights: sums of products go through BLAS only on a grid so coarse that
none of them rounds, and LAPACK is not used.
"""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..classes import Floats
from ..compiling import entry

_FACTOR_BITS, _COLUMN_BITS = 7, 9
_EXACT_BELOW = 2.0 ** (53 - 2 * _FACTOR_BITS - 2 * _COLUMN_BITS)
_AT_ONCE = 128  # rows in one exact product


class Row(NamedTuple):
    """One range on one flop."""

    factors: Floats  # [factor]
    columns: Floats  # [column, class]
    wanted: Floats  # [class]
    counts: Floats  # [class]: how much each counts


def regress(rows: Iterable[Row], ridges: Floats) -> Floats:
    """[factor, column]: the weights. `ridges` has one for each factor."""
    sums = _moments(rows, len(ridges) + 1)
    normal = sums[:-1, :-1, :-1, :-1].transpose(0, 2, 1, 3)
    wanted = sums[:-1, -1, :-1, -1]
    normal = normal.reshape(wanted.size, wanted.size) + np.diag(np.repeat(ridges, wanted.shape[1]))
    return solved(normal, wanted.ravel()).reshape(wanted.shape)


def _moments(rows: Iterable[Row], size: int) -> Floats:
    """[factor, factor, column, column]. The last factor is 1, and the last column the wanted."""
    first, second = np.triu_indices(size)
    sums, waiting = np.zeros((1, 1)), iter(rows)
    while some := list(islice(waiting, _AT_ONCE)):
        factors = _on_grid(np.array([[*row.factors, 1] for row in some]), _FACTOR_BITS)
        columns = np.array([np.vstack([r.columns, r.wanted]) * np.sqrt(r.counts) for r in some])
        columns = _on_grid(columns, _COLUMN_BITS)
        by_factor = factors[:, first] * factors[:, second]
        by_column = (columns @ columns.swapaxes(1, 2)).reshape(len(some), -1)
        if np.max((factors * factors).T @ np.max(by_column, axis=1)) >= _EXACT_BELOW:
            raise ValueError("the sums are too large to be exact")
        sums = sums + by_factor.T @ by_column
    whole = np.zeros((size, size, sums.shape[1]))
    whole[first, second] = whole[second, first] = sums
    return whole.reshape(size, size, columns.shape[1], -1)


def _on_grid(values: Floats, bits: int) -> Floats:
    coarse: Floats = np.rint(values * 2**bits) / 2**bits
    return coarse


def solved(matrix: Floats, wanted: Floats) -> Floats:
    """For a symmetric, positive definite matrix.

    >>> solved(np.array([[4.0, 2.0], [2.0, 3.0]]), np.array([8.0, 8.0])).tolist()
    [1.0, 2.0]
    """
    upper, found = np.column_stack([matrix, wanted]), np.zeros(len(wanted))
    _eliminate(upper)
    for at in reversed(range(len(wanted))):
        found[at] = (upper[at, -1] - np.sum(upper[at, at:-1] * found[at:])) / upper[at, at]
    return found


@entry
def _eliminate(upper: Floats) -> None:
    """Gauss's method, which by symmetry needs only the upper triangle."""
    for row in range(len(upper)):
        own = upper[row, row:]
        for earlier in range(row):
            pivot = upper[earlier, row:]
            times = pivot[0] / upper[earlier, earlier]
            for at in range(len(own)):
                own[at] -= times * pivot[at]
