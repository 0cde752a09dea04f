"""ICM for large fields, as an integral over a race.

Give each player a clock that rings after an exponential time whose rate is his stack. Handing
out the places in the order of ringing is exactly the Malmuth-Harville model. So a player's value
is the integral over time of (the density of his clock) × (his mean prize, given how many of the
others have rung).

Only + − × ÷ and square roots are used, in a fixed order, so every machine gives the same bits.
"""

from functools import cache
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Each panel of time is integrated by two Gauss-Legendre rules. Their difference is the error.
_FINE, _COARSE = 18, 14
# A panel spans this many standard deviations of the number of clocks that have rung.
_PANEL_SIGMAS = 5.0
_NEGLIGIBLE = 1e-17
_LN2_HIGH, _LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10


class Counts(NamedTuple):
    """`chances[k, group, moment]` is the chance that `least + k` of a group's clocks have rung."""

    least: int
    chances: Floats


def race_values(stacks: Floats, prizes: Floats) -> tuple[Floats, float]:
    """Prize equities for positive stacks, and the largest difference from a coarser rule."""
    order = np.argsort(stacks, kind="stable")
    # Clocks that never ring fill the field up to a power of two.
    rates = np.zeros(1 << max(len(stacks) - 1, 1).bit_length(), dtype=np.float64)
    rates[: len(stacks)] = stacks[order] / stacks.sum()
    points, weights = np.concatenate([gauss_legendre(_FINE), gauss_legendre(_COARSE)], axis=1)
    fine, coarse = np.zeros_like(rates), np.zeros_like(rates)
    start, prizes_left = 0.0, True
    while prizes_left:
        width = panel_width(rates, start)
        silent = decay(rates[:, None] * (start + width * points))
        levels = count_rung(silent, len(prizes))
        terms = rates[:, None] * silent * _mean_prizes(levels, prizes) * (width * weights)
        fine += terms[:, :_FINE].sum(axis=1)
        coarse += terms[:, _FINE:].sum(axis=1)
        start += width
        prizes_left = bool(levels[-1].chances[:, 0, _FINE - 1].sum() > _NEGLIGIBLE)
    values = np.empty_like(stacks)
    values[order] = fine[: len(stacks)]
    return values, float(np.abs(fine - coarse).max())


def panel_width(rates: Floats, start: float) -> float:
    """How much time one rule can cover from `start` on."""
    if not start:
        return _PANEL_SIGMAS
    silent = decay(rates * start)
    sigma = sqrt(1 + float((silent * (1 - silent)).sum()))
    rings_per_time = float((rates * silent).sum())
    # Time at most triples, so that the last of a big stack's density is not stepped over.
    return _PANEL_SIGMAS * sigma / max(rings_per_time, _PANEL_SIGMAS * sigma / (2 * start))


def count_rung(silent: Floats, paid: int) -> list[Counts]:
    """Merge players into pairs, pairs into fours, and so on up to the whole field.

    The first half of the groups merges with the second. As the players are sorted, all groups are
    then alike, and the counts that matter form one narrow band.
    """
    levels = [Counts(0, np.stack([silent, 1 - silent]))]
    while levels[-1].chances.shape[1] > 1:
        least, chances = levels[-1]
        left, right = np.split(chances, 2, axis=1)
        levels.append(joined(Counts(least, left), Counts(least, right), paid))
    return levels


def joined(left: Counts, right: Counts, paid: int) -> Counts:
    """The counts of two groups together, as far as a prize is left after them."""
    least, band = left.least + right.least, len(right.chances)
    size = len(left.chances) + band - 1 if band and len(left.chances) else 0
    merged = np.zeros((size, *left.chances.shape[1:]), dtype=np.float64)
    for count, chance in enumerate(left.chances):
        merged[count : count + band] += chance * right.chances
    merged = merged[: max(paid - least, 0)]
    kept = np.flatnonzero(merged.max(axis=(1, 2)) > _NEGLIGIBLE)
    low, high = (int(kept[0]), int(kept[-1]) + 1) if len(kept) else (0, 0)
    return Counts(least + low, merged[low:high].copy())


def _mean_prizes(levels: list[Counts], prizes: Floats) -> Floats:
    """[player, moment]: the mean prize for ringing now. Walks back down the merges."""
    least, chances = levels[-1]
    # worth[k, group]: the next prize on average, if `least + k` of this group have rung.
    worth = np.broadcast_to(prizes[least : least + len(chances), None, None], chances.shape)
    for level in reversed(levels[:-1]):
        band = len(level.chances)
        padded = np.zeros((2 * band, *worth.shape[1:]), dtype=np.float64)
        padded[least - 2 * level.least :][: len(worth)] = worth
        least, worth = level.least, np.zeros_like(level.chances)
        partners = np.split(level.chances, 2, axis=1)[::-1]
        for half, partner in zip(np.split(worth, 2, axis=1), partners, strict=True):
            for count in range(band):
                half += partner[count] * padded[count : count + band]
    prize_if_silent: Floats = worth[0]
    return prize_if_silent


def decay(x: Floats) -> Floats:
    """e^−x for x ≥ 0, by its series: the last bit of `np.exp` depends on the machine."""
    x = np.minimum(x, 200.0)
    halvings = np.rint(x / _LN2_HIGH)
    rest = (halvings * _LN2_HIGH - x) + halvings * _LN2_LOW
    series = np.ones_like(x)
    for term in range(14, 0, -1):
        series *= rest
        series /= term
        series += 1
    return np.ldexp(series, -halvings.astype(np.int32))


@cache
def gauss_legendre(count: int) -> Floats:
    """Points and weights on [0, 1], by Newton's method on the Legendre polynomial."""
    # A polynomial stands in for the usual first guess, a sine.
    even = (4 * np.arange(count, dtype=np.float64) + 2 - 2 * count) / (2 * count + 1)
    x = even * (1.5706268 - even * even * (0.6432292 - 0.0727102 * even * even))
    for _ in range(8):
        lower, value = np.ones_like(x), x
        for degree in range(2, count + 1):
            lower, value = value, ((2 * degree - 1) * x * value - (degree - 1) * lower) / degree
        slope = count * (lower - x * value) / (1 - x * x)
        x = x - value / slope
    return np.stack([(1 + x) / 2, 1 / ((1 - x * x) * slope * slope)])
