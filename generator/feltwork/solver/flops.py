"""The 1,755 flops that differ by more than the names of their suits, and fair samples of them."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, groupby, permutations
from math import fsum
from typing import Any

from numpy.typing import NDArray

from ..cards.deck import cards_text, parse_cards
from ..cards.matchups import compatible_weight
from ..cards.runouts import renamed_card
from ..formats.errors import InputError, located, quoted
from ..formats.numbers import parse_number

DEALS = 22_100
# Up to here, the steps of a sample are wider than any flop, so none is taken twice.
MAX_SAMPLE = 300
_GOLDEN = 2_654_435_769  # 0.618… of 2^32

HEIGHTS = ("A-high", "K-high", "Q-high", "J-high", "T-high", "lower")
SUITINGS = ("rainbow", "two-tone", "monotone")
PAIRINGS = ("unpaired", "paired", "trips")
TEXTURES = (*HEIGHTS, *SUITINGS, *PAIRINGS)


@dataclass(frozen=True)
class Flop:
    """Three cards, and how many of the 22,100 deals they stand for."""

    cards: tuple[int, ...]
    deals: float = 1

    @property
    def ranks(self) -> list[int]:
        return sorted((card // 4 for card in self.cards), reverse=True)

    @property
    def suiting(self) -> str:
        return SUITINGS[3 - len({card % 4 for card in self.cards})]

    @property
    def pairing(self) -> str:
        return PAIRINGS[3 - len(set(self.ranks))]

    @property
    def traits(self) -> tuple[str, str, str]:
        """The three of `TEXTURES` that it has."""
        return HEIGHTS[min(12 - self.ranks[0], 5)], self.suiting, self.pairing

    @cached_property
    def texture(self) -> tuple[str, str]:
        return self.pairing, self.suiting


@cache
def all_flops() -> tuple[Flop, ...]:
    """Each flop in its highest suits, from three aces down.

    >>> len(all_flops()), sum(flop.deals for flop in all_flops())
    (1755, 22100)
    """
    seen: set[tuple[int, ...]] = set()
    flops = []
    for cards in combinations(range(51, -1, -1), 3):
        if cards not in seen:
            twins = {_renamed(cards, suits) for suits in permutations(range(4))}
            flops.append(Flop(cards, len(twins)))
            seen |= twins
    return tuple(sorted(flops, key=lambda flop: flop.ranks, reverse=True))


def sample_flops(count: int, seed: int = 0) -> tuple[Flop, ...]:
    """Flops spread evenly over the textures and over the ranks, from a start that the seed picks.

    A flop's chance of being taken follows its deals, so each one taken stands for as many. Even
    steps through the deals choose the textures, and steps of the golden ratio the ranks.
    """
    if not 1 <= count <= MAX_SAMPLE:
        raise InputError(f"must be from 1 to {MAX_SAMPLE}; past that, take all the flops")
    deals = [flop for flop in all_flops() for _ in range(int(flop.deals))]
    deals.sort(key=lambda flop: flop.texture)
    textures = {name: list(group) for name, group in groupby(deals, lambda flop: flop.texture)}
    digest = int.from_bytes(hashlib.sha256(b"flops %d" % seed).digest(), "big")
    start, rank = digest % DEALS, digest // DEALS
    taken = set()
    for step in range(count):
        alike = textures[deals[(start + step * DEALS) // count].texture]
        taken.add(alike[(rank + step * _GOLDEN) % 2**32 * len(alike) >> 32])
    return tuple(Flop(flop.cards, DEALS / count) for flop in all_flops() if flop in taken)


def parse_flops(text: str) -> tuple[Flop, ...]:
    """Flops between commas, semicolons or line ends, each with a weight if it is not 1.

    >>> [(cards_text(flop.cards), flop.deals) for flop in parse_flops("2d Ks 7h, 9h8h4c:2.5")]
    [('Ks7h2d', 1.0), ('9h8h4c', 2.5)]
    """
    flops: dict[tuple[int, ...], Flop] = {}
    for entry in filter(None, map(str.strip, re.split(r"[,;\n]", text))):
        written, colon, weight = entry.strip('"').partition(":")
        cards = tuple(sorted(parse_cards(written), reverse=True))
        if len(cards) != 3:
            raise InputError(f"{quoted(entry)} is not a flop of three cards, such as Ks7h2d")
        if cards in flops:
            raise InputError(f"lists {cards_text(cards)} twice")
        with located(cards_text(cards)):
            if (deals := parse_number(weight) if colon else 1) <= 0:
                raise InputError("its weight must be more than 0")
        flops[cards] = Flop(cards, float(deals))
    if not flops:
        raise InputError("holds no flop; write them like Ks7h2d,9h8h4c")
    return tuple(flops.values())


def pair_weight(oop: NDArray[Any], ip: NDArray[Any]) -> float:
    """The weight of all the ways to deal two ranges of 1,326 weights together."""
    return fsum((oop * compatible_weight(ip)).tolist())


def _renamed(cards: Sequence[int], suits: Sequence[int]) -> tuple[int, ...]:
    return tuple(sorted((renamed_card(card, suits) for card in cards), reverse=True))
