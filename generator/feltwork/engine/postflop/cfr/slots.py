"""Both ranges in the order in which the kernels hold them, which no renaming of suits changes."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from ....cards.deck import COMBOS
from ....cards.evaluator import combo_strengths
from ....cards.pairs import Combos
from ....cards.tables import COMBO_CARDS
from ...shares import Floats

Indices = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Slots:
    """One seat's range, weakest first. Combos that differ only by idle suits share a slot."""

    combos: Combos
    cards: Indices  # [combo, 2], under the suits' new names
    strengths: Indices  # as the board stands
    weights: Floats
    of_combo: Indices

    @cached_property
    def leaders(self) -> Indices:
        """The first combo of each slot."""
        return np.flatnonzero(np.diff(self.of_combo, prepend=-1))

    @cached_property
    def sizes(self) -> Floats:
        return np.bincount(self.of_combo).astype(np.float64)

    @cached_property
    def shares(self) -> Floats:
        """Of the range, for each slot."""
        return self.weights[self.leaders] * self.sizes

    def spread(self, rows: Floats) -> Floats:
        """[row, slot] as rows of 1,326 combos."""
        by_combo = np.zeros((len(rows), len(COMBOS)), dtype=np.float64)
        by_combo[:, self.combos] = rows[:, self.of_combo]
        return by_combo

    def twins(self, other: "Slots") -> Indices:
        """For each slot, the other seat's slot that holds its first combo, or else -1."""
        slot_of = np.full(len(COMBOS), -1, dtype=np.intp)
        slot_of[other.combos] = other.of_combo
        return slot_of[self.combos[self.leaders]]

    def meets(self, other: "Slots", reach: Floats) -> Floats:
        """For each slot, how much of the other seat's `reach` shares no card with it."""
        each, cards = reach[other.of_combo], self.cards[self.leaders]
        by_card = np.bincount(other.cards.ravel(), each.repeat(2), 52)
        apart = np.sum(each) - by_card[cards[:, 0]] - by_card[cards[:, 1]]
        met: Floats = apart + np.append(reach, 0.0)[self.twins(other)]
        return met


@dataclass(frozen=True, eq=False)
class Seating:
    """Both seats' slots."""

    slots: tuple[Slots, Slots]
    names: Indices  # each card's, once the suits are renamed


def seated(board: tuple[int, ...], weights: tuple[Floats, Floats]) -> Seating:
    """Of the 24 ways to name the suits, this takes the least. Any that tie with it are idle."""
    cards, combos = _renamings()

    def spelling(way: int) -> tuple[list[int], bytes]:
        moved = np.empty((2, len(COMBOS)), dtype=np.float64)
        moved[:, combos[way]] = weights
        return sorted(cards[way, list(board)].tolist()), moved.tobytes()

    spellings = [spelling(way) for way in range(len(cards))]
    least = min(spellings)
    ways = [way for way, each in enumerate(spellings) if each == least]
    names, families = combos[ways[0]], combos[ways].min(axis=0)
    strengths = combo_strengths(board).astype(np.intp)

    def slots(own: Floats) -> Slots:
        held = np.flatnonzero(own)
        held = held[np.lexsort((names[held], families[held], strengths[held]))]
        of_combo = np.cumsum(np.diff(families[held], prepend=-1) != 0, dtype=np.intp) - 1
        renamed = COMBO_CARDS[names[held]].astype(np.intp)
        return Slots(held, renamed, strengths[held], own[held], of_combo)

    return Seating((slots(weights[0]), slots(weights[1])), cards[ways[0]])


@cache
def _renamings() -> tuple[Indices, Indices]:
    """[way, card] and [way, combo]: what each becomes."""
    deck = np.arange(52, dtype=np.intp)
    cards = deck - deck % 4 + np.array([*permutations(range(4))], dtype=np.intp)[:, deck % 4]
    high, low = cards[:, COMBO_CARDS].max(axis=2), cards[:, COMBO_CARDS].min(axis=2)
    return cards, high * (high - 1) // 2 + low
