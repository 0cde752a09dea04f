"""Hole cards and ranges, as the problems on cards read them."""

from collections.abc import Sequence
from typing import Annotated

from ...cards.deck import CARD_NAMES, cards_text, parse_cards
from ...cards.ranges import Range, parse_range, range_text
from ...formats.errors import InputError, quoted
from ...formats.records import Parsed


def _two_cards(text: str) -> tuple[int, ...]:
    if len(cards := parse_cards(text)) != 2:
        raise InputError(f"{quoted(text)} is not two cards, such as AhKd")
    return cards


Holding = Annotated[tuple[int, ...], Parsed(_two_cards, cards_text)]
Hands = Annotated[Range, Parsed(parse_range, range_text)]


def require_apart(*groups: Sequence[int]) -> None:
    cards = [card for group in groups for card in group]
    for card in cards:
        if cards.count(card) > 1:
            raise InputError(f"{CARD_NAMES[card]} is dealt twice")
