"""Cards, the 1,326 two-card combos and their 169 classes.

A card is `rank * 4 + suit`, so of two cards the higher number is the one spelled first.
"""

import re
from collections.abc import Iterable
from typing import Annotated

from ..formats.errors import InputError, quoted
from ..formats.records import Parsed

RANKS = "23456789TJQKA"
SUITS = "cdhs"
CARD_NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)

_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")


def parse_cards(text: str) -> tuple[int, ...]:
    """Different cards, in the order written.

    >>> cards_text(parse_cards("k♠ 10h, 2D"))
    'KsTh2d'
    """
    packed = re.sub(r"[\s,\[\]]", "", text.translate(_SUIT_SYMBOLS)).replace("10", "T")
    cards: list[int] = []
    for start in range(0, len(packed), 2):
        name = packed[start : start + 2].capitalize()
        if name not in CARD_NAMES:
            cause = f"{quoted(packed[start : start + 2])} is not a card such as Ks or 7h"
            raise InputError(cause if len(packed) <= 2 else f"in {quoted(text)}, {cause}")
        if CARD_NAMES.index(name) in cards:
            raise InputError(f"{quoted(text)} holds {name} twice")
        cards.append(CARD_NAMES.index(name))
    return tuple(cards)


def parse_board(text: str) -> tuple[int, ...]:
    """No cards, a flop, a turn or a river."""
    cards = parse_cards(text)
    if len(cards) not in (0, 3, 4, 5):
        raise InputError(f"a board has 3, 4 or 5 cards, and {quoted(text)} has {len(cards)}")
    return cards


def parse_holding(text: str) -> tuple[int, ...]:
    """A player's two cards."""
    if len(cards := parse_cards(text)) != 2:
        raise InputError(f"{quoted(text)} is not two cards, such as AhKd")
    return cards


def require_apart(*groups: Iterable[int]) -> None:
    cards = [card for group in groups for card in group]
    for card in cards:
        if cards.count(card) > 1:
            raise InputError(f"{CARD_NAMES[card]} is dealt twice")


def cards_text(cards: Iterable[int]) -> str:
    """Cards as they are written in lines and files."""
    return "".join(CARD_NAMES[card] for card in cards)


Cards = Annotated[tuple[int, ...], Parsed(parse_cards, cards_text)]
Board = Annotated[tuple[int, ...], Parsed(parse_board, cards_text)]

COMBOS = tuple((high, low) for high in range(52) for low in range(high))
COMBO_NAMES = tuple(CARD_NAMES[high] + CARD_NAMES[low] for high, low in COMBOS)


def combo_index(first: int, second: int) -> int:
    """The place of two cards in `COMBOS`.

    >>> COMBO_NAMES[combo_index(*parse_cards("KdAh"))]
    'AhKd'
    """
    high, low = max(first, second), min(first, second)
    return high * (high - 1) // 2 + low


def _class_name(row: int, column: int) -> str:
    ranks = RANKS[12 - min(row, column)] + RANKS[12 - max(row, column)]
    return ranks if row == column else ranks + ("s" if row < column else "o")


def _class_index(high: int, low: int) -> int:
    top, bottom = 12 - high // 4, 12 - low // 4
    return top * 13 + bottom if high % 4 == low % 4 else bottom * 13 + top


# The range grid, row by row: AA at the top left, suited hands above the diagonal.
CLASS_NAMES = tuple(_class_name(row, column) for row in range(13) for column in range(13))
COMBO_CLASS = tuple(_class_index(high, low) for high, low in COMBOS)
