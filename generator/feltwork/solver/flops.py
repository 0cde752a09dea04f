"""The 1,755 flops that differ by more than the names of their suits, and fair samples of them."""

import hashlib
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, combinations, permutations

from ..formats.errors import InputError

DEALS = 22_100
# A flop stands for at most 24 deals, so up to here no sample takes one twice.
MAX_SAMPLE = DEALS // 24

SUITINGS = ("rainbow", "two-tone", "monotone")
PAIRINGS = ("unpaired", "paired", "trips")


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
    """Flops at even steps through all the deals, from a start that the seed picks.

    A flop's chance of being taken follows its deals, so each one taken stands for as many. The
    deals are lined up by pairing, suits and ranks, which gives each texture its due.
    """
    if not 1 <= count <= MAX_SAMPLE:
        raise InputError(f"must be from 1 to {MAX_SAMPLE}; past that, take all the flops")
    line = sorted(all_flops(), key=lambda flop: (flop.pairing, flop.suiting))
    ends = list(accumulate(flop.deals for flop in line))
    start = int.from_bytes(hashlib.sha256(b"flops %d" % seed).digest(), "big") % DEALS
    taken = {line[bisect_right(ends, (start + step * DEALS) // count)] for step in range(count)}
    return tuple(Flop(flop.cards, DEALS / count) for flop in all_flops() if flop in taken)


def _renamed(cards: Sequence[int], suits: Sequence[int]) -> tuple[int, ...]:
    return tuple(sorted((card - card % 4 + suits[card % 4] for card in cards), reverse=True))
