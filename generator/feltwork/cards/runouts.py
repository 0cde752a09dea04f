"""The ways to complete a board, with those that differ only by idle suits counted as one."""

from collections.abc import Collection, Sequence
from itertools import permutations
from math import comb

import numpy as np
from numpy.typing import NDArray

from .deck import COMBOS, combo_index
from .tables import CARD_BITS, SUIT_FIELD

SuitMap = tuple[int, ...]
"""A renaming of the suits: suit `s` becomes entry `s`."""


def complete_boards(board: Sequence[int], dead: Collection[int] = ()) -> NDArray[np.uint8]:
    """Every five-card board that starts with `board` and avoids `dead`, one a row."""
    deck = [card for card in range(52) if card not in board and card not in dead]
    rows = np.array([[*board] + [0] * (5 - len(board))], dtype=np.uint8)
    for drawn in range(5 - len(board)):
        # Rows are ordered by their last card, so those below a given card come first.
        counts = [comb(below, drawn) for below in range(len(deck))]
        rows = np.concatenate([rows[:count] for count in counts])
        rows[:, len(board) + drawn] = np.repeat(np.array(deck, dtype=np.uint8), counts)
    return rows


def suit_symmetries(
    card_sets: Sequence[Collection[int]], weights: Sequence[Sequence[int]]
) -> list[SuitMap]:
    """The renamings of suits that leave each set of cards and each range as it is."""
    return [
        suits
        for suits in permutations(range(4))
        if all(renamed_card(card, suits) in cards for cards in card_sets for card in cards)
        and all(renamed(row, suits) == list(row) for row in weights)
    ]


def renamed(weights: Sequence[int], suits: SuitMap) -> list[int]:
    """A range's 1,326 weights after its suits are renamed."""
    moved = [0] * len(COMBOS)
    for (high, low), weight in zip(COMBOS, weights, strict=True):
        if weight:
            moved[combo_index(renamed_card(high, suits), renamed_card(low, suits))] = weight
    return moved


def renamed_card(card: int, suits: Sequence[int]) -> int:
    return card - card % 4 + suits[card % 4]


def distinct_boards(
    boards: NDArray[np.uint8], symmetries: Sequence[SuitMap]
) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """One board of each family that the symmetries map onto itself, and each family's size."""
    held = np.zeros(len(boards), dtype=np.int64)
    for column in boards.T:
        held |= CARD_BITS[column]
    unmoved = np.zeros(len(boards), dtype=np.uint8)
    for suits in symmetries:
        image = np.zeros_like(held)
        for suit, target in enumerate(suits):
            image |= (held >> 13 * suit & SUIT_FIELD) << 13 * target
        unmoved += image == held
        least = held <= image
        if not least.all():
            boards, held, unmoved = boards[least], held[least], unmoved[least]
    return boards, len(symmetries) // unmoved.astype(np.int64)
