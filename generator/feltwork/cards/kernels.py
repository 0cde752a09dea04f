"""Compiled evaluation and showdown counting. This module loads numba, so import it lazily.

The kernels share one file because numba's cache does not notice a change in another.
"""

import numpy as np
from numba import njit
from numpy.typing import ArrayLike, NDArray

from .tables import CARD_BITS, COMBO_BITS, COMBO_CARDS, STRENGTHS, SUIT_FIELD, Tables, tables

Ints = NDArray[np.int64]
Boards = NDArray[np.uint8]

# On one board a strength follows from two ranks (91 ways) or from the cards of the flush suit.
_MAX_LEVELS = 91 + 91
_ALL = 52


def combo_strengths(boards: ArrayLike) -> NDArray[np.int16]:
    """The same integers as `evaluator.combo_strengths`, from compiled code."""
    given = np.asarray(boards, dtype=np.uint8)
    cards = np.ascontiguousarray(given.reshape(-1, given.shape[-1]))
    strengths = np.zeros((len(cards), len(COMBO_CARDS)), dtype=np.int16)
    _fill_strengths(tables(), cards, strengths)
    return strengths.reshape(*given.shape[:-1], len(COMBO_CARDS))


@njit(forceinline=True, _nrt=False)
def _read_board(step: NDArray[np.int32], boards: Boards, row: int) -> tuple[int, int, int]:
    """A board's rank state, its cards as bits, and the field of the suit that it holds most of."""
    state, held, counts, field = 0, 0, 0, 0
    for at in range(boards.shape[1]):
        card = int(boards[row, at])
        state = step[state, card >> 2]
        held |= CARD_BITS[card]
        counts += 1 << 4 * (card & 3)
        if counts >> 4 * (card & 3) & 15 == 3:
            field = 13 * (card & 3)
    return state, held, field


@njit(forceinline=True, _nrt=False)
def _strength(table: Tables, state: int, held: int, field: int, combo: int) -> int:
    # Unsigned indices spare numba's check for negative ones.
    at = np.uint64(combo)
    state = table.step[np.uint64(state), COMBO_CARDS[at, 0] >> 2]
    state = table.step[np.uint64(state), COMBO_CARDS[at, 1] >> 2]
    suited = np.uint64((held | COMBO_BITS[at]) >> field & SUIT_FIELD)
    best: int = max(table.plain[np.uint64(state)], table.flush[suited])
    return best


@njit(cache=True, nogil=True)
def _fill_strengths(table: Tables, boards: Boards, strengths: NDArray[np.int16]) -> None:
    for row in range(len(boards)):
        state, held, field = _read_board(table.step, boards, row)
        for combo in range(len(COMBO_BITS)):
            if not COMBO_BITS[combo] & held:
                strengths[row, combo] = _strength(table, state, held, field, combo)


@njit(cache=True, nogil=True)
def count_heads_up(
    table: Tables, boards: Boards, repeats: Ints, combos: Ints, weights: Ints
) -> tuple[Ints, Ints]:
    """For each of `combos`, the weight of those that it beats and ties, summed over the boards.

    Each board costs one pass, not one for each pair: weight is piled up by strength, in all and
    for each card, and a combo beats what lies below it less what holds one of its own cards.
    """
    wins = np.zeros(len(combos), np.int64)
    ties = np.zeros(len(combos), np.int64)
    # Levels number a board's strengths as they turn up. Level 0 holds the blocked combos.
    level_of = np.zeros(STRENGTHS + 1, np.uint8)
    levels = np.zeros(len(combos), np.uint8)
    found = np.zeros(_MAX_LEVELS + 1, np.int16)
    rising = np.zeros(_MAX_LEVELS + 1, np.uint8)
    level_weight = np.zeros((_MAX_LEVELS + 1, _ALL + 4), np.int64)
    lower_weight = np.zeros((_MAX_LEVELS + 1, _ALL + 4), np.int64)
    for row in range(len(boards)):
        state, held, field = _read_board(table.step, boards, row)
        count = 0
        for at in range(len(combos)):
            combo = np.uint64(combos[at])
            levels[at] = 0
            if COMBO_BITS[combo] & held:
                continue
            value = np.uint64(_strength(table, state, held, field, combos[at]))
            if not level_of[value]:
                found[count] = value
                count += 1
                level_of[value] = count
            level = levels[at] = level_of[value]
            level_weight[level, _ALL] += weights[at]
            level_weight[level, COMBO_CARDS[combo, 0]] += weights[at]
            level_weight[level, COMBO_CARDS[combo, 1]] += weights[at]

        for at in range(count):
            place = 0
            for other in range(count):
                place += found[other] < found[at]
            rising[place] = at + 1
        for card in range(_ALL + 4):
            lower_weight[rising[0], card] = 0
        for place in range(1, count):
            level, below = rising[place], rising[place - 1]
            for card in range(_ALL + 4):
                lower_weight[level, card] = lower_weight[below, card] + level_weight[below, card]

        for at in range(len(combos)):
            level = levels[at]
            if level:
                combo = np.uint64(combos[at])
                high, low = COMBO_CARDS[combo, 0], COMBO_CARDS[combo, 1]
                beaten = lower_weight[level, _ALL] - lower_weight[level, high]
                wins[at] += repeats[row] * (beaten - lower_weight[level, low])
                # The combo itself is taken off once for each of its cards, so add it back once.
                tied = level_weight[level, _ALL] - level_weight[level, high] + weights[at]
                ties[at] += repeats[row] * (tied - level_weight[level, low])
        for at in range(count):
            level_of[found[at]] = 0
            for card in range(_ALL + 4):
                level_weight[at + 1, card] = 0
    return wins, ties
