"""B1, B2: each range clustered into buckets of similar hands, and the equities against them.

Every combo has a strategy of its own. Buckets only make the ends of a street quicker to value.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ....cards.pairs import Combos
from ...shares import Floats, proportions
from ..showdowns import Runouts, Showdowns
from .exact import on_grid
from .slots import Indices

# On each runout a hand reaches one of eight levels: these are the shares of both ranges below them.
_LEVELS = np.array([0.2, 0.4, 0.58, 0.73, 0.85, 0.93, 0.98])
LEVELS = len(_LEVELS) + 1
_STRENGTH = np.array([0.1, 0.3, 0.49, 0.655, 0.79, 0.89, 0.955, 0.99])
_POTENTIALS = [0, 1, 3, 5]  # levels, counted from the top
# Boards are counted this many at a time: few enough for a byte, and for the cache.
_BATCH = 49
_K_MEANS_STEPS = 4
WEIGHT_BITS, COUNT_BITS, HISTOGRAM_BITS = 22, 28, 10


@dataclass(frozen=True, eq=False)
class EquityTable:
    """A seat's buckets against the other seat's."""

    weights: Floats  # of each bucket, adding up to 1
    counts: Floats  # [count, his bucket, mine]: the chance to meet it, to win and to be ahead
    potentials: Floats  # [potential, bucket]: how often it ends at each of four levels, or higher


@dataclass(frozen=True, eq=False)
class Buckets:
    """One seat's range."""

    combos: Combos
    weights: Floats  # of each combo, adding up to 1
    of_combo: Indices

    @cached_property
    def shares(self) -> Floats:
        return np.bincount(self.of_combo, self.weights).astype(np.float64)

    def sums(self, by_combo: NDArray[np.floating]) -> Floats:
        """[combo, any] as [bucket, any], by weight. On the grid of the counts, that is exact."""
        order = np.argsort(self.of_combo, kind="stable")
        ends = np.cumsum(np.bincount(self.of_combo)).tolist()
        members = (order[start:end] for start, end in pairwise([0, *ends]))
        return np.array([self.weights[each] @ by_combo[each] for each in members])


class Abstraction:
    """Both ranges in at most `most` buckets each. With None, every combo is a bucket."""

    def __init__(self, showdowns: Showdowns, ranges: tuple[Floats, Floats], most: int | None):
        self._runouts = showdowns.runouts
        oop, ip = (range_weights(ranges[seat][held]) for seat, held in enumerate(showdowns.held))
        # Both ranges together, over the combos of the showdowns' pairs.
        rows = [showdowns.pairs.combos.searchsorted(held) for held in showdowns.held]
        both = np.bincount(np.concatenate(rows), np.concatenate([oop, ip])).astype(np.float64)
        histogram, buckets = _histogram(showdowns.pairs.rungs, both), []
        histograms = [histogram[own] for own in rows]
        for seat, (mine, his) in enumerate(((oop, ip), (ip, oop))):
            of_combo = np.arange(len(mine))
            if most:
                features = _features(
                    self._runouts[seat], his, histograms[seat], histograms[1 - seat]
                )
                of_combo = _clustered(features, mine, most)
            buckets.append(Buckets(showdowns.held[seat], mine, of_combo))
        self.buckets = tuple(buckets)
        self._potentials = [np.cumsum(each.T[::-1], axis=0)[_POTENTIALS] for each in histograms]
        self._against: dict[int, Floats] = {}

    def against_buckets(self, seat: int) -> Floats:
        """[count, his bucket, my combo]: the chance to meet it, and to win. A tie counts half."""
        if seat not in self._against:
            his, buckets = self._runouts[1 - seat], self.buckets[1 - seat]
            met, lead = buckets.sums(his.apart), his.sign * buckets.sums(his.lead) / his.count
            self._against[seat] = on_grid(np.array([met, (met - lead) / 2]), COUNT_BITS)
        return self._against[seat]

    @cached_property
    def by_bucket(self) -> tuple[EquityTable, EquityTable]:
        (oop, ip), runouts = self.buckets, self._runouts[0]
        met, won = self.against_buckets(1)
        ahead = (met - oop.sums(runouts.lead_now)) / 2
        # [count, OOP's bucket, IP's], for IP. What he does not win of a showdown, OOP does.
        met, won, ahead = (ip.sums(each.T).T for each in (met, won, ahead))
        counts = np.maximum([met, met - won, met - ahead], 0.0).swapaxes(1, 2), [met, won, ahead]
        oop_table, ip_table = (
            EquityTable(own.shares, each / own.shares, own.sums(potentials.T).T / own.shares)
            for own, each, potentials in zip(self.buckets, counts, self._potentials, strict=True)
        )
        return oop_table, ip_table


def range_weights(weights: Floats) -> Floats:
    """As shares. A combo that has left the range keeps a trace, so that it still learns to play."""
    return np.maximum(on_grid(proportions(weights), WEIGHT_BITS), 2.0**-WEIGHT_BITS)


def _histogram(rungs: NDArray[np.uint8], weights: Floats) -> Floats:
    """[combo, level]: the share of the runouts on which it is at that level."""
    counts = np.zeros((len(weights), LEVELS))
    for at in range(0, rungs.shape[1], _BATCH):
        cells, below = standings(rungs[:, at : at + _BATCH], weights)
        # A word holds a byte for each level, so one sum counts them all.
        marks = np.uint64(1) << (8 * np.searchsorted(_LEVELS, below)).astype(np.uint64)
        marks[:, 0] = 0
        packed: NDArray[np.uint64] = marks.take(cells).sum(axis=1)
        counts += packed.view(np.uint8).reshape(-1, LEVELS)
    return on_grid(counts / np.sum(counts, axis=1, keepdims=True), HISTOGRAM_BITS)


def standings(rungs: NDArray[np.uint8], weights: Floats) -> tuple[Indices, Floats]:
    """[combo, board]: its cell in the second table. [board, rung]: the weight's share below it."""
    boards, height = rungs.shape[1], int(rungs.max()) + 1
    cells = rungs + np.arange(boards, dtype=np.intp) * height
    on_rung = np.bincount(cells.ravel(), np.repeat(weights, boards), boards * height)
    on_rung = on_rung.reshape(boards, height)
    on_rung[:, 0] = 0
    up_to = np.cumsum(on_rung, axis=1)
    return cells, (up_to - on_rung / 2) / np.maximum(up_to[:, -1:], 2.0**-WEIGHT_BITS)


def _features(runouts: Runouts, his: Floats, histogram: Floats, his_histogram: Floats) -> Floats:
    """[combo, feature]: what makes two hands play alike, each scaled by how much it matters."""
    strength = (his_histogram * _STRENGTH).sum(axis=1)
    strength *= strength
    strength *= strength
    met, won, ahead = runouts.against(np.array([his, range_weights(his * strength * strength)]))
    (equity, against_strong), (now, _) = np.array([won, ahead]) / np.maximum(met, 2.0**-30)
    top = histogram[:, -1] + histogram[:, -2] / 2
    high = histogram[:, -4:].sum(axis=1)
    return np.array([equity, against_strong, 0.35 * now, 0.7 * top, 0.5 * high]).T


def _clustered(features: Floats, weights: Floats, most: int) -> Indices:
    """Each combo's bucket, by k-means from the points that lie farthest apart."""
    whole = np.rint(features * 1000)
    keys = (whole.astype(np.int64) << 10 * np.arange(whole.shape[1], dtype=np.int64)).sum(axis=1)
    _, first, point_of = np.unique(keys, return_index=True, return_inverse=True)
    points, mass = whole[first], np.bincount(point_of, weights)
    if len(points) <= most:
        return point_of
    lengths, pull = (points * points).sum(axis=1), np.sqrt(mass)
    chosen, nearest = [len(points) - 1], np.full(len(points), np.inf)
    while len(chosen) < most:
        last = chosen[-1]
        nearest = np.minimum(nearest, lengths - 2 * (points @ points[last]) + lengths[last])
        chosen.append(int((nearest * pull).argmax()))
    centres = points[chosen]
    for _ in range(_K_MEANS_STEPS):
        bucket = ((centres * centres).sum(axis=1) - 2 * (points @ centres.T)).argmin(axis=1)
        bucket = np.unique(bucket, return_inverse=True)[1]
        sums = np.array([np.bincount(bucket, mass * feature) for feature in points.T])
        centres = np.rint(sums / np.bincount(bucket, mass)).T
    buckets: Indices = bucket[point_of]
    return buckets
