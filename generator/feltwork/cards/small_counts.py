"""Exact all-in results with NumPy alone, as in the browser, where the showdowns are few."""

from collections.abc import Callable, Sequence
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

from .runouts import complete_boards
from .sampling import showdown_winners
from .tables import CARD_BITS, COMBO_BITS, COMBO_CARDS

MAX_HANDS = 4_500_000
"""The most hands to evaluate. It covers any number of known hands, even before the flop."""

_BATCH = 1 << 16


def count_showdowns(
    ranges: Sequence[Sequence[int]],
    board: Sequence[int],
    dead: Sequence[int],
    report: Callable[[float], None],
) -> dict[int, int] | None:
    """The weight that each set of players wins, a bit for each; None if there are too many."""
    runouts = comb(52 - len(board) - len(dead) - 2 * len(ranges), 5 - len(board))
    deals = _deals(ranges, MAX_HANDS // (runouts * len(ranges)))
    if deals is None:
        return None
    if not deals.size:
        return {}
    # Python's integers are slower, but cannot overflow.
    dtype = np.int64 if runouts * prod(map(sum, ranges)) < 1 << 63 else object
    weights = np.prod([np.array(w, dtype)[row] for w, row in zip(ranges, deals, strict=True)], 0)
    held = np.bitwise_or.reduce(COMBO_BITS[deals], axis=0)
    always_held = np.flatnonzero(CARD_BITS & np.bitwise_and.reduce(held)).tolist()
    boards = complete_boards(board, [*dead, *always_held])

    totals = np.zeros(1 << len(ranges), dtype)
    size = _BATCH // len(held) + 1
    for start in range(0, len(boards), size):
        report(start / len(boards))
        batch = boards[start : start + size]
        on_board = np.bitwise_or.reduce(CARD_BITS[batch], axis=1)
        row, deal = np.nonzero(on_board[:, None] & held == 0)
        np.add.at(totals, showdown_winners(COMBO_CARDS[deals[:, deal]], batch[row]), weights[deal])
    return {winners: total for winners, total in enumerate(totals.tolist()) if total}


def _deals(ranges: Sequence[Sequence[int]], most: int) -> NDArray[np.int16] | None:
    """[player, deal]: each way to give every player a combo. None if there are over `most`."""
    deals, held = np.zeros((0, 1), dtype=np.int16), np.zeros(1, dtype=np.int64)
    for weights in ranges:
        combos = np.array([combo for combo, w in enumerate(weights) if w], dtype=np.int16)
        if len(held) * len(combos) > MAX_HANDS:
            return None
        earlier, own = np.nonzero(held[:, None] & COMBO_BITS[combos] == 0)
        deals = np.vstack([deals[:, earlier], combos[own]])
        held = held[earlier] | COMBO_BITS[combos[own]]
    return deals if len(held) <= most else None
