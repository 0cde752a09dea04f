"""Counts every heads-up showdown of hold'em by class. This module loads numba."""

from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from ...cards.kernels import combo_strengths
from ...cards.runouts import complete_boards, distinct_boards
from ...cards.tables import COMBO_CARDS
from .classes import CLASS_OF_COMBO, CLASSES
from .compiling import entry, part
from .matchups import HEIGHTS, STRONG_PERCENT, Counts, Matchups

_BOARDS_AT_ONCE = 4096
_WIDTH = 176  # the classes, padded to whole vector registers
_ALL = 52
_LIVE_COMBOS = 1081


def count_matchups(boards: NDArray[np.uint8] | None = None) -> Matchups:
    """Count the showdowns on some five-card boards. All of them take half a minute."""
    if boards is None:
        boards, repeats = distinct_boards(complete_boards(()), list(permutations(range(4))))
    else:
        repeats = np.ones(len(boards), dtype=np.int64)
    # By whether ties count, whether my hand is strong, my class and his.
    counts = np.zeros((2, 2, CLASSES, _WIDTH), dtype=np.int32)
    high_counts, (strong_boards, unused) = counts.copy(), np.zeros((2, CLASSES), dtype=np.int32)
    heights = repeats * np.sum(HEIGHTS[boards // 4], axis=1)
    passed = np.zeros((_ALL + 1, _WIDTH), np.int32)  # those that hold each card, and all of them
    for start in range(0, len(boards), _BOARDS_AT_ONCE):
        batch = slice(start, start + _BOARDS_AT_ONCE)
        strengths = combo_strengths(boards[batch])
        rising = np.argsort(strengths, axis=1, kind="stable")[:, -_LIVE_COMBOS:]
        rising = np.ascontiguousarray(rising)
        _sweep(strengths, rising, repeats[batch], counts, strong_boards, passed)
        _sweep(strengths, rising, heights[batch], high_counts, unused, passed)
    wins, wins_or_ties = counts[..., :CLASSES]
    high_wins = high_counts[0, 0, :, :CLASSES] + high_counts[0, 1, :, :CLASSES]
    return Matchups(wins[0] + wins[1], wins[1] + wins_or_ties[1], strong_boards, high_wins)


@entry
def _sweep(
    strengths: NDArray[np.int16],
    rising: NDArray[np.int64],
    repeats: NDArray[np.int64],
    counts: Counts,
    strong_boards: Counts,
    passed: Counts,
) -> None:
    """Go up each board's hands in groups that tie, with a count by class of the hands passed."""
    for board in range(len(strengths)):
        passed[:] = 0
        combos, start = rising[board], 0
        while start < _LIVE_COMBOS:
            end = start + 1
            strength = strengths[board, combos[start]]
            while end < _LIVE_COMBOS and strengths[board, combos[end]] == strength:
                end += 1
            strong = int((start + end - 1) // 2 * 100 >= STRONG_PERCENT * _LIVE_COMBOS)
            _add_passed(counts[0, strong], passed, combos[start:end])
            for combo in combos[start:end]:
                hand = CLASS_OF_COMBO[combo]
                strong_boards[hand] += strong * repeats[board]
                passed[_ALL, hand] += repeats[board]
                passed[COMBO_CARDS[combo, 0], hand] += repeats[board]
                passed[COMBO_CARDS[combo, 1], hand] += repeats[board]
                # It will be taken off its own count twice, once for each of its cards.
                counts[1, strong, hand, hand] += repeats[board]
            _add_passed(counts[1, strong], passed, combos[start:end])
            start = end


@part
def _add_passed(counts: Counts, passed: Counts, combos: NDArray[np.int64]) -> None:
    for combo in combos:
        mine = np.uint64(CLASS_OF_COMBO[combo])
        high, low = COMBO_CARDS[combo, 0], COMBO_CARDS[combo, 1]
        for his in range(_WIDTH):
            counts[mine, his] += passed[_ALL, his] - passed[high, his] - passed[low, his]
