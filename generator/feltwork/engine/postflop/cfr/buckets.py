"""B1: each range clustered into buckets of similar hands, and the equities between them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ....cards.pairs import Combos
from ...shares import Floats, proportions
from ..showdowns import Runouts, Showdowns
from .exact import on_grid

Indices = NDArray[np.intp]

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
    """Some of a seat's hands, be they buckets or combos, against the other seat's buckets."""

    weights: Floats  # of each hand, adding up to 1
    counts: Floats  # [count, his bucket, my hand]: the chance to meet it, to win and to be ahead
    potentials: Floats  # [potential, my hand]: how often it ends at each of four levels, or higher


@dataclass(frozen=True, eq=False)
class Buckets:
    """One seat's range."""

    combos: Combos
    weights: Floats  # of each combo, adding up to 1
    of_combo: Indices

    @cached_property
    def members(self) -> Floats:
        """[bucket, combo]: its weight, if it is of that bucket."""
        members = np.zeros((int(self.of_combo.max()) + 1, len(self.combos)))
        members[self.of_combo, np.arange(len(self.combos))] = self.weights
        return members

    @cached_property
    def shares(self) -> Floats:
        shares: Floats = self.members.sum(axis=1)
        return shares

    def means(self, by_combo: Floats) -> Floats:
        """Over each bucket, along the last axis, of numbers on the grid of the counts."""
        return by_combo @ self.members.T / self.shares


class Abstraction:
    """Both ranges in at most `most` buckets each. With None, every combo is a bucket."""

    def __init__(self, showdowns: Showdowns, ranges: tuple[Floats, Floats], most: int | None):
        self._runouts = showdowns.runouts
        oop, ip = (_weights(ranges[seat][held]) for seat, held in enumerate(showdowns.held))
        histograms, buckets = _histograms(showdowns, (oop, ip)), []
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
        self._by_combo: dict[int, EquityTable] = {}

    def by_combo(self, seat: int) -> EquityTable:
        if seat not in self._by_combo:
            counts = on_grid(
                self._runouts[seat].against(self.buckets[1 - seat].members), COUNT_BITS
            )
            self._by_combo[seat] = EquityTable(
                self.buckets[seat].weights, counts, self._potentials[seat]
            )
        return self._by_combo[seat]

    @cached_property
    def by_bucket(self) -> tuple[EquityTable, EquityTable]:
        oop, ip = self.buckets
        counts = oop.means(self.by_combo(0).counts)
        # What one bucket does not win of a showdown, the other does.
        met, won, ahead = (counts * oop.shares).transpose(0, 2, 1) / ip.shares
        turned = np.maximum([met, met - won, met - ahead], 0.0)
        return (
            EquityTable(oop.shares, counts, oop.means(self._potentials[0])),
            EquityTable(ip.shares, turned, ip.means(self._potentials[1])),
        )


def _weights(weights: Floats) -> Floats:
    """A combo that has left the range keeps a trace, so that it still has a bucket."""
    return np.maximum(on_grid(proportions(weights), WEIGHT_BITS), 2.0**-WEIGHT_BITS)


def _histograms(showdowns: Showdowns, weights: tuple[Floats, Floats]) -> list[Floats]:
    """For each seat, [combo, level]."""
    pairs = showdowns.pairs
    rows = [np.searchsorted(pairs.combos, combos) for combos in showdowns.held]
    both = np.zeros(len(pairs.combos))
    np.add.at(both, np.concatenate(rows), np.concatenate(weights))
    counts = np.zeros((len(both), LEVELS))
    for at in range(0, pairs.rungs.shape[1], _BATCH):
        counts += _count_levels(pairs.rungs[:, at : at + _BATCH], both)
    histogram = on_grid(counts / np.sum(counts, axis=1, keepdims=True), HISTOGRAM_BITS)
    return [histogram[seat_rows] for seat_rows in rows]


def _count_levels(rungs: NDArray[np.uint8], weights: Floats) -> Floats:
    """[combo, level]: on how many of these boards it is at that level."""
    boards, height = rungs.shape[1], int(rungs.max()) + 1
    cells = rungs + np.arange(boards, dtype=np.intp) * height
    on_rung = np.bincount(cells.ravel(), np.repeat(weights, boards), boards * height)
    on_rung = on_rung.reshape(boards, height)
    on_rung[:, 0] = 0
    up_to = np.cumsum(on_rung, axis=1)
    below = (up_to - on_rung / 2) / np.maximum(up_to[:, -1:], 2.0**-WEIGHT_BITS)
    # A word holds a byte for each level, so one sum counts them all.
    marks = np.uint64(1) << (8 * np.searchsorted(_LEVELS, below)).astype(np.uint64)
    marks[:, 0] = 0
    packed: NDArray[np.uint64] = marks.take(cells).sum(axis=1)
    return packed.view(np.uint8).reshape(-1, LEVELS).astype(np.float64)


def _features(runouts: Runouts, his: Floats, histogram: Floats, his_histogram: Floats) -> Floats:
    """[combo, feature]: what makes two hands play alike, each scaled by how much it matters."""
    strength = (his_histogram * _STRENGTH).sum(axis=1)
    strength *= strength
    strength *= strength
    met, won, ahead = runouts.against(np.array([his, _weights(his * strength * strength)]))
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
