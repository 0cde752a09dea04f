"""Hole cards and ranges, as the problems on cards read them."""

from typing import Annotated

from .....cards.deck import cards_text, parse_holding
from .....cards.ranges import Range, parse_range, range_text
from .....formats.records import Parsed

Holding = Annotated[tuple[int, ...], Parsed(parse_holding, cards_text)]
Hands = Annotated[Range, Parsed(parse_range, range_text)]
