"""Compiled evaluation and showdown counting. This module loads numba, so import it lazily.

The kernels share one file because numba's cache does not notice a change in another.
"""

from collections.abc import Callable
from typing import TypeVar, cast

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import ArrayLike, NDArray

from .tables import CARD_BITS, COMBO_BITS, COMBO_CARDS, STRENGTHS, SUIT_FIELD, Tables, tables

Ints = NDArray[np.int64]
Boards = NDArray[np.uint8]
Strengths = NDArray[np.int16]

_Kernel = TypeVar("_Kernel", bound=Callable[..., object])
_END = 0xFFFF


def _compiled(kernel: _Kernel) -> _Kernel:
    return cast(_Kernel, njit(cache=True, nogil=True)(kernel))


def combo_strengths(boards: ArrayLike) -> NDArray[np.int16]:
    """The same integers as `evaluator.combo_strengths`, from compiled code."""
    given = np.asarray(boards, dtype=np.uint8)
    cards = np.ascontiguousarray(given.reshape(-1, given.shape[-1]))
    strengths = np.zeros((len(cards), len(COMBO_CARDS)), dtype=np.int16)
    _fill_strengths(tables(), cards, strengths)
    return strengths.reshape(*given.shape[:-1], len(COMBO_CARDS))


@_compiled
def _evaluate(table: Tables, boards: Boards, row: int, combos: Ints, strengths: Strengths) -> None:
    """Fill in the strengths of `combos` on one board, with 0 for those that it blocks."""
    step, plain, flush = table
    state = held = suit_counts = field = 0
    for at in range(boards.shape[1]):
        card = int(boards[row, at])
        state = step[state, card >> 2]
        held |= CARD_BITS[card]
        # Four bits count each suit. Only one that reaches three cards can make a flush.
        suit_counts += 1 << 4 * (card & 3)
        if suit_counts >> 4 * (card & 3) & 15 == 3:
            field = 13 * (card & 3)
    # Unsigned indices spare numba's check for negative ones.
    for at in range(len(combos)):
        combo = np.uint64(combos[at])
        with_high = step[np.uint64(state), np.uint8(COMBO_CARDS[combo, 0] >> 2)]
        with_both = step[np.uint64(with_high), np.uint8(COMBO_CARDS[combo, 1] >> 2)]
        suited = (held | COMBO_BITS[combo]) >> field & SUIT_FIELD
        best = max(plain[np.uint64(with_both)], flush[np.uint64(suited)])
        strengths[at] = best * (COMBO_BITS[combo] & held == 0)


@_compiled
def _fill_strengths(table: Tables, boards: Boards, strengths: Strengths) -> None:
    combos = np.arange(len(COMBO_BITS), dtype=np.int64)
    for row in range(len(boards)):
        _evaluate(table, boards, row, combos, strengths[row])


@_compiled
def count_heads_up(
    table: Tables, boards: Boards, repeats: Ints, combos: Ints, weights: Ints
) -> tuple[Ints, Ints]:
    """For each of `combos`, the weight of those that it beats and ties, summed over the boards.

    Each board costs one sweep from the weakest combo up, not a comparison for each pair. A combo
    beats the weight that the sweep has passed, less the part that holds one of its own cards.
    """
    wins, ties = np.zeros((2, len(combos)), np.int64)
    highs, lows = COMBO_CARDS[:, 0][combos], COMBO_CARDS[:, 1][combos]
    strengths = np.zeros(len(combos), np.int16)
    # A bit for each strength that occurs on the board; reading them off sorts them.
    occurs, rising = np.zeros(STRENGTHS // 64 + 1, np.int64), np.zeros(len(combos), np.uint16)
    # The combos of each strength form a linked list.
    first, following = np.full(STRENGTHS + 1, _END, np.uint16), np.zeros(len(combos), np.uint16)
    passed_by_card = np.zeros(52, np.int64)
    for row in range(len(boards)):
        _evaluate(table, boards, row, combos, strengths)
        for index in range(len(combos)):
            value = np.uint16(strengths[index])
            following[index], first[value] = first[value], index
            occurs[np.uint16(value >> 6)] |= 1 << (value & 63)
        occurs[0] &= ~1
        levels = 0
        for word in range(len(occurs)):
            while occurs[word]:
                rising[levels] = 64 * word + trailing_zeros(occurs[word])
                occurs[word] &= occurs[word] - 1
                levels += 1

        passed, times = 0, repeats[row]
        passed_by_card[:] = 0
        for level in range(levels):
            at = head = first[rising[level]]
            while at != _END:
                beaten = times * (passed - passed_by_card[highs[at]] - passed_by_card[lows[at]])
                wins[at] += beaten
                ties[at] -= beaten
                at = following[at]
            at = head
            while at != _END:
                passed += weights[at]
                passed_by_card[highs[at]] += weights[at]
                passed_by_card[lows[at]] += weights[at]
                at = following[at]
            at = head
            while at != _END:
                # The combo itself is taken off once for each of its cards, so add it back once.
                shared = passed_by_card[highs[at]] + passed_by_card[lows[at]] - weights[at]
                ties[at] += times * (passed - shared)
                at = following[at]
            first[rising[level]] = _END
    return wins, ties


@_compiled
def count_deals(combos: Ints, starts: Ints, limit: int, patience: int) -> int:
    """The ways to give each player a combo with no card twice; -1 past `limit` or `patience`.

    Player p's combos are `combos[starts[p]:starts[p + 1]]`. Patience is a number of steps.
    """
    bits = COMBO_BITS[combos]
    last = len(starts) - 2
    cursor = starts.copy()
    used = np.zeros(last + 1, np.int64)
    deals, player = 0, 0
    while player >= 0:
        patience -= 1
        if deals > limit or patience < 0:
            return -1
        if player == last:
            for at in range(starts[last], starts[last + 1]):
                deals += not bits[at] & used[last]
            player -= 1
        elif cursor[player] == starts[player + 1]:
            cursor[player] = starts[player]
            player -= 1
        else:
            at = cursor[player]
            cursor[player] += 1
            if not bits[at] & used[player]:
                used[player + 1] = used[player] | bits[at]
                player += 1
    return deals


@_compiled
def _times(reduced: int, factor: int, modulus: int) -> int:
    return reduced * (factor % modulus) % modulus if modulus else reduced * factor


@_compiled
def count_multiway(
    table: Tables,
    boards: Boards,
    repeats: Ints,
    combos: Ints,
    starts: Ints,
    weights: Ints,
    modulus: int,
) -> Ints:
    """The weight of the showdowns that each set of players wins, indexed by the set's bits.

    Unless `modulus` is 0, each term is reduced by it. It is below 2^31, so 2^32 terms fit.
    """
    last = len(starts) - 2
    totals = np.zeros(2 << last, np.int64)
    strengths = np.zeros(len(combos), np.int16)
    # The combos that the board leaves, player by player.
    bits, values, live_weights = np.zeros((3, len(combos)), np.int64)
    ends, cursor = starts[1:].copy(), starts.copy()
    # What the players before this one have come to.
    used, best, leaders, weight = np.zeros((4, last + 1), np.int64)
    for row in range(len(boards)):
        _evaluate(table, boards, row, combos, strengths)
        for player in range(last + 1):
            end = starts[player]
            for at in range(starts[player], starts[player + 1]):
                if strengths[at]:
                    bits[end], live_weights[end] = COMBO_BITS[combos[at]], weights[at]
                    values[end] = strengths[at]
                    end += 1
            ends[player] = end
        player, weight[0] = 0, repeats[row]
        while player >= 0:
            if player == last:
                taken, top = used[last], best[last]
                loses = ties = wins = 0
                for hand in range(np.uint64(starts[last]), np.uint64(ends[last])):
                    free = live_weights[hand] * (bits[hand] & taken == 0)
                    loses += free * (values[hand] < top)
                    ties += free * (values[hand] == top)
                    wins += free * (values[hand] > top)
                ahead, alone = leaders[last], 1 << last
                totals[ahead] += _times(weight[last], loses, modulus)
                totals[ahead | alone] += _times(weight[last], ties, modulus)
                totals[alone] += _times(weight[last], wins, modulus)
                player -= 1
            elif cursor[player] == ends[player]:
                cursor[player] = starts[player]
                player -= 1
            else:
                at = cursor[player]
                cursor[player] += 1
                if not bits[at] & used[player]:
                    top = max(best[player], values[at])
                    kept = leaders[player] * (best[player] == top)
                    leaders[player + 1] = kept | (values[at] == top) << player
                    best[player + 1] = top
                    used[player + 1] = used[player] | bits[at]
                    weight[player + 1] = _times(weight[player], live_weights[at], modulus)
                    player += 1
    return totals
