"""The evaluator's lookup tables, built from `ranking` on first use.

A hand's strength is the better of two lookups. Its ranks, fed one at a time through `step`, end
in a state whose `plain` entry is the strength without flushes. The ranks that it holds in one
suit, as a 13-bit mask, index `flush`.
"""

from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .deck import COMBOS
from .ranking import HandRank, rank_five

STRENGTHS = 7462
"""The number of different five-card hands. Strengths run from 1 to this, and 0 is no hand."""

COMBO_CARDS = np.array(COMBOS, dtype=np.uint8)
CARD_BITS = np.array([1 << 13 * (card % 4) + card // 4 for card in range(52)], dtype=np.int64)
"""Each card's bit in a set of cards: four 13-bit fields, one for each suit."""
COMBO_BITS = CARD_BITS[COMBO_CARDS[:, 0]] | CARD_BITS[COMBO_CARDS[:, 1]]
CARD_COMBOS = np.nonzero(CARD_BITS[:, None] & COMBO_BITS)[1].astype(np.int32).reshape(52, 51)
"""The 51 combos that hold each card."""
SUIT_FIELD = (1 << 13) - 1

# A multiset of ranks is a number in base 5, with one digit for each rank's count.
_DIGITS = [5**rank for rank in range(13)]


class Tables(NamedTuple):
    """Arrays only, so that compiled kernels can take the whole tuple."""

    step: NDArray[np.int32]
    """[state, rank]: the state after one more card. State 0 is the empty hand."""
    plain: NDArray[np.int16]
    """[state]: the strength of five to seven cards, leaving flushes aside."""
    flush: NDArray[np.int16]
    """[mask]: the strength of the cards of one suit, or 0 for fewer than five."""


@cache
def tables() -> Tables:
    """The tables, about 1.5 MB."""
    unsuited, suited = _five_card_hands()
    strength = {hand: index + 1 for index, hand in enumerate(hand_ranks())}
    step, plain = _rank_tables({key: strength[hand] for key, hand in unsuited.items()})
    return Tables(step, plain, _flush_table({key: strength[hand] for key, hand in suited.items()}))


@cache
def hand_ranks() -> tuple[HandRank, ...]:
    """Every five-card hand, weakest first: strength `s` is entry `s - 1`."""
    unsuited, suited = _five_card_hands()
    return tuple(sorted([*unsuited.values(), *suited.values()]))


@cache
def _five_card_hands() -> tuple[dict[int, HandRank], dict[int, HandRank]]:
    """Hands of mixed suits by their base-5 number, and hands of one suit by their mask."""
    unsuited = {
        sum(map(_DIGITS.__getitem__, ranks)): rank_five(ranks, suited=False)
        for ranks in combinations_with_replacement(range(13), 5)
        if ranks[0] != ranks[4]
    }
    suited = {
        sum(1 << rank for rank in ranks): rank_five(ranks, suited=True)
        for ranks in combinations(range(13), 5)
    }
    return unsuited, suited


def _rank_tables(fives: dict[int, int]) -> tuple[NDArray[np.int32], NDArray[np.int16]]:
    digits = np.array(_DIGITS, dtype=np.int32)
    keys = np.zeros(1, dtype=np.int32)
    steps, plains = [], [np.zeros(1, dtype=np.int16)]
    states = 1
    for size in range(1, 8):
        # A fifth card of one rank leads back to state 0. Only impossible hands go there.
        possible = keys[:, None] // digits % 5 < 4
        step = np.zeros(possible.shape, dtype=np.int32)
        keys, target = np.unique((keys[:, None] + digits)[possible], return_inverse=True)
        step[possible] = states + target
        plain = np.zeros(len(keys), dtype=np.int16)
        if size == 5:
            plain[:] = [fives[key] for key in keys.tolist()]
        elif size > 5:
            # A longer hand is as strong as the best of the hands that lead to it.
            np.maximum.at(plain, target, np.repeat(plains[-1], possible.sum(axis=1)))
        steps.append(step)
        plains.append(plain)
        states += len(keys)
    return np.concatenate(steps), np.concatenate(plains)


def _flush_table(fives: dict[int, int]) -> NDArray[np.int16]:
    flush = np.zeros(SUIT_FIELD + 1, dtype=np.int16)
    flush[list(fives)] = list(fives.values())
    masks = np.arange(SUIT_FIELD + 1, dtype=np.int32)
    for rank in range(13):
        flush = np.maximum(flush, flush[masks & ~(1 << rank)])
    return flush
