"""B1: each range sorted into a few dozen kinds of hand, and how those fare against each other."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..cards.evaluator import combo_strengths
from ..cards.pairs import Combos
from .exact import on_grid
from .shares import Floats, proportions
from .showdowns import Showdowns

Indices = NDArray[np.intp]

# On each runout a hand reaches one of eight levels: these are the shares of both ranges below them.
_LEVELS = np.array([0.2, 0.4, 0.58, 0.73, 0.85, 0.93, 0.98])
LEVELS = len(_LEVELS) + 1
_STRENGTH = np.array([0.1, 0.3, 0.49, 0.655, 0.79, 0.89, 0.955, 0.99])
_BYTE = 255
_REGROUPINGS = 4
WEIGHT_BITS, COUNT_BITS, OUTLOOK_BITS = 22, 28, 10


@dataclass(frozen=True, eq=False)
class Meeting:
    """Some of a seat's hands, be they kinds or combos, against the other seat's kinds."""

    seat: int
    counts: Floats  # [count, his kind, my hand]: the chance to meet it, to win and to be ahead
    outlook: Floats  # [my hand, level]: how often it ends at that level


@dataclass(frozen=True, eq=False)
class Kinds:
    """One seat's range."""

    combos: Combos
    weights: Floats  # of each combo, adding up to 1
    outlook: Floats  # of each combo
    of_combo: Indices

    @cached_property
    def members(self) -> Floats:
        """[kind, combo]: its weight, if it is of that kind."""
        members = np.zeros((int(self.of_combo.max()) + 1, len(self.combos)))
        members[self.of_combo, np.arange(len(self.combos))] = self.weights
        return members

    @cached_property
    def shares(self) -> Floats:
        shares: Floats = self.members.sum(axis=1)
        return shares

    @cached_property
    def levels(self) -> Floats:
        """[kind, level]: the share of the range that is of this kind and ends at that level."""
        return on_grid(self.members @ self.outlook, COUNT_BITS)

    def means(self, by_combo: Floats) -> Floats:
        """Over each kind, along the last axis, of numbers on the grid of the counts."""
        return by_combo @ self.members.T / self.shares


class Sorting:
    """Both ranges in at most `most` kinds each. With None, every combo is a kind."""

    def __init__(self, showdowns: Showdowns, ranges: tuple[Floats, Floats], most: int | None):
        held = showdowns.held
        oop, ip = (_weights(ranges[seat][held[seat]]) for seat in (0, 1))
        outlooks = _outlooks(showdowns, (oop, ip))
        counts = showdowns.runouts[0].counts, showdowns.runouts[1].counts
        runouts = counts[0][2].max()
        ahead = _ahead(showdowns, counts[0][2] > 0)
        kinds = []
        for seat, (mine, his) in enumerate(((oop, ip), (ip, oop))):
            of_combo = np.arange(len(mine))
            if most:
                traits = _traits(counts[seat], ahead[seat], his, outlooks[seat], outlooks[1 - seat])
                of_combo = _sorted(traits, mine, most)
            kinds.append(Kinds(held[seat], mine, outlooks[seat], of_combo))
        self.kinds = tuple(kinds)

        by_combo, by_kind = [], []
        for seat, (own, other) in enumerate((kinds, kinds[::-1])):
            wins, ties, met = (other.members @ count.T / runouts for count in counts[seat])
            now = other.members @ ahead[seat].T
            table = on_grid(np.array([met, wins + ties / 2, now]), COUNT_BITS)
            by_combo.append(Meeting(seat, table, own.outlook))
            outlook = on_grid(own.means(own.outlook.T).T, OUTLOOK_BITS)
            by_kind.append(Meeting(seat, on_grid(own.means(table), COUNT_BITS), outlook))
        self.by_combo, self.by_kind = tuple(by_combo), tuple(by_kind)


def _weights(weights: Floats) -> Floats:
    """A combo that has left the range keeps a trace, so that it still has a kind."""
    return np.maximum(on_grid(proportions(weights), WEIGHT_BITS), 2.0**-WEIGHT_BITS)


def _outlooks(showdowns: Showdowns, weights: tuple[Floats, Floats]) -> list[Floats]:
    """For each seat, [combo, level]."""
    pairs = showdowns.pairs
    rows = [np.searchsorted(pairs.combos, combos) for combos in showdowns.held]
    both = np.bincount(np.concatenate(rows), np.concatenate(weights), len(pairs.combos))
    boards, height = pairs.rungs.shape[1], int(pairs.rungs.max()) + 1
    cells = pairs.rungs + np.arange(boards, dtype=np.intp) * height
    on_rung = np.bincount(cells.ravel(), np.repeat(both, boards), boards * height)
    on_rung = on_rung.reshape(boards, height)
    on_rung[:, 0] = 0
    up_to = np.cumsum(on_rung, axis=1)
    below = (up_to - on_rung / 2) / np.maximum(up_to[:, -1:], 2.0**-WEIGHT_BITS)
    # A word holds a byte for each level, so one sum counts them all.
    marks = np.uint64(1) << (8 * np.searchsorted(_LEVELS, below)).astype(np.uint64)
    marks[:, 0] = 0
    sums = np.add.reduceat(marks.take(cells), np.arange(0, boards, _BYTE), axis=1)
    counts = sums.view(np.uint8).reshape(len(sums), -1, LEVELS).sum(axis=1, dtype=np.float64)
    outlook = on_grid(counts / counts.sum(axis=1, keepdims=True), OUTLOOK_BITS)
    return [outlook[seat_rows] for seat_rows in rows]


def _ahead(showdowns: Showdowns, apart: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """For each seat, [mine, his]: 1 where his combo is behind as the board stands, ½ for a tie."""
    oop, ip = (combo_strengths(showdowns.board)[combos][:, None] for combos in showdowns.held)
    halves = ((oop > ip.T).view(np.uint8) + (oop >= ip.T).view(np.uint8)) * apart
    his = 2 * apart.view(np.uint8) - halves
    return np.multiply(halves, 0.5, dtype=float), np.multiply(his.T, 0.5, dtype=float)


def _traits(
    counts: Floats, ahead: Floats, his: Floats, outlook: Floats, his_outlook: Floats
) -> Floats:
    """[combo, trait]: what makes two hands play alike, each scaled by how much it matters."""
    strength = (his_outlook * _STRENGTH).sum(axis=1)
    strength *= strength
    strength *= strength
    parts = np.array([his, on_grid(his * strength * strength, 30) + 2.0**-30]).T
    wins, ties, met = counts @ parts
    met = np.maximum(met, 2.0**-30)
    equity, against_strong = ((wins + ties / 2) / met).T
    now = ahead @ his * counts[2].max() / met[:, 0]
    top = outlook[:, -1] + outlook[:, -2] / 2
    high = outlook[:, -4:].sum(axis=1)
    return np.array([equity, against_strong, 0.35 * now, 0.7 * top, 0.5 * high]).T


def _sorted(traits: Floats, weights: Floats, most: int) -> Indices:
    """Each combo's kind, by k-means from the points that lie farthest apart."""
    whole = np.rint(traits * 1000)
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
    for _ in range(_REGROUPINGS):
        kind = ((centres * centres).sum(axis=1) - 2 * (points @ centres.T)).argmin(axis=1)
        kind = np.unique(kind, return_inverse=True)[1]
        sums = np.array([np.bincount(kind, mass * trait) for trait in points.T])
        centres = np.rint(sums / np.bincount(kind, mass)).T
    kinds: Indices = kind[point_of]
    return kinds
