"""How far chance could move a share, a mean or a total of rare losses. Each interval is of 95%."""

from collections.abc import Sequence
from math import fsum, sqrt

Interval = tuple[float, float]

_Z = 1.959964


def share_interval(count: int, chances: int) -> Interval:
    """Wilson's, which holds for few chances and near 0 or 1.

    >>> [round(end, 4) for end in share_interval(81, 263)]
    [0.2553, 0.3662]
    """
    middle, weight = count + _Z * _Z / 2, chances + _Z * _Z
    half = _Z * sqrt(count * (chances - count) / chances + _Z * _Z / 4)
    return max((middle - half) / weight, 0.0), min((middle + half) / weight, 1.0)


def mean_interval(values: Sequence[float]) -> Interval:
    """The normal one, for many values."""
    mean = fsum(values) / len(values)
    variance = fsum((value - mean) * (value - mean) for value in values) / (len(values) - 1)
    half = _Z * sqrt(variance / len(values))
    return mean - half, mean + half


def total_interval(losses: Sequence[float]) -> Interval:
    """Of what another run as long would lose, where losses are rare and of very unequal sizes.

    It is Fay and Feuer's gamma interval. For equal losses that is the exact one of a Poisson count:

    >>> [round(end, 1) for end in total_interval([1.0] * 10)]
    [4.8, 18.4]
    """
    if not any(losses):
        return 0.0, 0.0
    return _gamma_quantile(losses, -_Z), _gamma_quantile([*losses, max(losses)], _Z)


def _gamma_quantile(losses: Sequence[float], z: float) -> float:
    """By Wilson and Hilferty's cube."""
    total = fsum(losses)
    spread = fsum(loss * loss for loss in losses) / (9 * total * total)
    root = 1 - spread + z * sqrt(spread)
    return total * root * root * root
