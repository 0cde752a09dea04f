"""Preflop all-in equity by class: exact between two players, and a model of it among more."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache, cached_property
from math import comb

import numpy as np
from numpy.typing import NDArray

from .classes import COMBO_COUNTS, HIGH_RANK, LOW_RANK, Floats, unblocked
from .packing import LIBRARY, packed, unpacked

Counts = NDArray[np.int32]

FILE_NAME = "matchups.bin"
STRONG_PERCENT = 80
"""A hand is strong on a full board if it beats this percentage of all hands there."""
HEIGHTS = np.array([*range(-5, 7), 9], np.int64)
"""[rank]. Players fold low cards, and that favours each rank in the deck by about this much."""

# Strong or not is only part of what a board decides for all of a hand's opponents at once. This
# stands for the rest. It gave the least error on real three-way deals between typical ranges.
_STRETCH = 1.25
_KIND = "preflop matchups"


@dataclass(frozen=True, eq=False)
class Matchups:
    """Counts over every deal of two hands and a board. Matrices are indexed [mine, his]."""

    wins: Counts
    strong_halves: Counts  # half pots that I take with a strong hand: two a win, one a tie
    strong_boards: Counts  # for each class, its combos and boards that make a strong hand
    high_wins: Counts  # the wins, each counted by the sum of its board's HEIGHTS

    @cached_property
    def deals(self) -> NDArray[np.int64]:
        return unblocked() * COMBO_COUNTS[:, None] * comb(48, 5)

    @cached_property
    def tie_chance(self) -> Floats:
        return (self.deals - self.wins - self.wins.T) / self.deals

    @cached_property
    def equity(self) -> Floats:
        """My share of the pot, all-in before the flop.

        >>> round(float(matchups().equity[0, 14]), 4)  # aces against kings
        0.8195
        """
        return (self.deals + self.wins - self.wins.T) / (2 * self.deals)

    @cached_property
    def strong_chance(self) -> Floats:
        return self.strong_boards / (COMBO_COUNTS * comb(50, 5))

    @cached_property
    def equity_squared(self) -> Floats:
        return self.equity * self.equity

    @cached_property
    def bunching(self) -> Floats:
        """How fast my equity changes as high cards grow likelier: its covariance with the height.

        >>> bool(matchups().bunching[13, 167] > 0)  # AKo against 32o
        True
        """
        held = HEIGHTS[HIGH_RANK] + HEIGHTS[LOW_RANK]
        usual = 5 * (4 * np.sum(HEIGHTS) - held[:, None] - held) / 48
        ahead = (self.high_wins.astype(np.int64) - self.high_wins.T) / (2 * self.deals)
        covariance: Floats = ahead - (self.equity - 0.5) * usual
        return covariance

    @cached_property
    def swing(self) -> Floats:
        """How much more equity I have on the boards that make me strong than on the others."""
        chance = self.strong_chance[:, None]
        if_strong = self.strong_halves / (2 * self.deals) / chance
        return _STRETCH * (if_strong - self.equity) / (1 - chance)

    def equity_against(self, ranges: Sequence[Floats]) -> Floats:
        """Each class's share of the pot against opponents, each with a weight for every class.

        It is exact against one. Several are taken to be independent, once it is known whether the
        board makes my hand strong.
        """
        chance = self.strong_chance
        if_strong, if_weak = np.ones_like(chance), np.ones_like(chance)
        for weights in ranges:
            equity, swing = against(self.equity, weights), against(self.swing, weights)
            if_strong = if_strong * (equity + (1 - chance) * swing)
            if_weak = if_weak * (equity - chance * swing)
        return chance * if_strong + (1 - chance) * if_weak

    def to_bytes(self) -> bytes:
        return packed(_KIND, {}, {field.name: getattr(self, field.name) for field in fields(self)})


def against(matrix: Floats, weights: Floats) -> Floats:
    """For each class of mine, the mean of its row over an opponent's range, with card removal."""
    left = unblocked() * weights
    mean: Floats = np.sum(matrix * left, axis=1) / np.maximum(np.sum(left, axis=1), 1e-300)
    return mean


@cache
def matchups() -> Matchups:
    """The library's counts."""
    return Matchups(**unpacked(_KIND, (LIBRARY / FILE_NAME).read_bytes())[1])
