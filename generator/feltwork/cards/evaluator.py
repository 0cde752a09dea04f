"""Hand strengths in NumPy: whole numbers from 1 to 7,462, where the higher wins and equal ties."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .ranking import HandRank
from .tables import CARD_BITS, COMBO_BITS, COMBO_CARDS, SUIT_FIELD, hand_ranks, tables

_RANK_PAIR = COMBO_CARDS[:, 0] // 4 * 13 + COMBO_CARDS[:, 1] // 4
_SUIT_MASKS = np.array([COMBO_BITS >> 13 * suit & SUIT_FIELD for suit in range(4)], dtype=np.int16)
_HOLDS = (CARD_BITS[:, None] & COMBO_BITS) != 0


def strength(cards: Sequence[int]) -> int:
    """The strength of one hand of five to seven cards.

    >>> from .deck import parse_cards
    >>> strength(parse_cards("AsKsQsJsTs2c2d")), strength(parse_cards("7c5d4h3s2c"))
    (7462, 1)
    """
    return int(hand_strengths([cards])[0])


def hand_rank(value: int) -> HandRank:
    """The category and deciding ranks behind a strength."""
    return hand_ranks()[value - 1]


def hand_strengths(hands: ArrayLike) -> NDArray[np.int16]:
    """The strength of each row of five to seven different cards."""
    table = tables()
    state, held = _read(np.asarray(hands, dtype=np.uint8))
    best = table.plain[state]
    for suit in range(4):
        best = np.maximum(best, table.flush[held >> 13 * suit & SUIT_FIELD])
    return best


def combo_strengths(boards: ArrayLike) -> NDArray[np.int16]:
    """The strength of all 1,326 combos on a board of three to five cards; 0 where it blocks one.

    One board gives shape (1326,), and an array of n boards gives (n, 1326).
    """
    table = tables()
    given = np.asarray(boards, dtype=np.uint8)
    cards = given.reshape(-1, given.shape[-1])
    state, held = _read(cards)
    by_ranks = table.plain[table.step[table.step[state]]].reshape(len(cards), 13 * 13)
    best = by_ranks.take(_RANK_PAIR, axis=1)
    for suit in range(4):
        masks = (held >> 13 * suit & SUIT_FIELD).astype(np.int16)
        rows = np.flatnonzero(np.bitwise_count(masks) >= 3)
        best[rows] = np.maximum(best[rows], table.flush[masks[rows, None] | _SUIT_MASKS[suit]])
    best *= live_combos(cards)
    return best.reshape(*given.shape[:-1], len(COMBO_CARDS))


def live_combos(cards: ArrayLike) -> NDArray[np.bool_]:
    """Which of the 1,326 combos hold none of these cards; for rows of cards, one answer a row."""
    blocked: NDArray[np.bool_] = np.logical_or.reduce(_HOLDS[np.asarray(cards, np.uint8)], axis=-2)
    return ~blocked


def _read(cards: NDArray[np.uint8]) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """Each row's state in the rank table, and its cards as bits."""
    step = tables().step
    state = np.zeros(len(cards), dtype=np.int32)
    held = np.zeros(len(cards), dtype=np.int64)
    for column in cards.T:
        state = step[state, column // 4]
        held |= CARD_BITS[column]
    return state, held
