"""A spot as a worksheet states it, and the decisions that a fixture asks about it."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from ...cards.deck import COMBO_NAMES, cards_text, combo_index, parse_holding
from ...cards.ranges import range_text
from ...formats.errors import InputError
from ...formats.records import Parsed
from ...table.setup import SPOT_SEATS
from ...table.state import Street
from ...tree.overrides import Line
from ...tree.spot import Spot
from ..notations import one_line

MAX_HANDS, MAX_ACTIONS = 6, 5

Combo = Annotated[
    int, Parsed(lambda text: combo_index(*parse_holding(text)), COMBO_NAMES.__getitem__)
]


@dataclass(frozen=True)
class Asked:
    """A decision that a fixture asks about."""

    line: Line
    hands: tuple[Combo, ...]
    note: Annotated[str, one_line(500)] | None = None  # the coach's own words, for the key

    def __post_init__(self) -> None:
        if not 1 <= len(self.hands) <= MAX_HANDS or len(set(self.hands)) < len(self.hands):
            raise InputError(f"must hold 1 to {MAX_HANDS} different hands", "hands")


@dataclass(frozen=True)
class Offer:
    """The sizes of one kind that a player has on a street."""

    street: str
    seat: str
    move: str
    sizes: str


@dataclass(frozen=True)
class Setting:
    board: str
    pot: Fraction
    stack: Fraction
    ranges: tuple[str, ...]
    offers: tuple[Offer, ...]


def rounded(value: float, places: int = 4) -> float:
    """For a record: a plain float, and never a negative zero."""
    return round(float(value), places) + 0.0


def setting(spot: Spot) -> Setting:
    offers = []
    for street in map(Street, range(spot.street, Street.RIVER + 1)):
        sizes = spot.sizes.on(street)
        for seat, side in zip(SPOT_SEATS, (sizes.oop, sizes.ip), strict=True):
            for move, listed in (("bet", side.bet), ("raise", side.raise_)):
                if listed:
                    text = ", ".join("all-in" if str(s) == "a" else str(s) for s in listed)
                    offers.append(Offer(street.label, seat.upper(), move, text))
    ranges = range_text(spot.ranges.oop), range_text(spot.ranges.ip)
    spaced = tuple(" ".join(text.replace(",", ", ").split()) for text in ranges)
    return Setting(cards_text(spot.board), spot.pot, spot.stack, spaced, tuple(offers))
