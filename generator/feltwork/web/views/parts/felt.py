"""A table seen from above (static/parts/felt.js)."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Tag:
    """What a seat has done on this street."""

    label: str
    kind: str  # an action's colour, or "blind"


@dataclass(frozen=True, kw_only=True)
class SeatView:
    name: str
    behind: str
    folded: bool
    net: str | None = None  # what the hand won or lost him
    button: bool = False
    traits: Sequence[str] = ()
    did: Tag | None = None


@dataclass(frozen=True, kw_only=True)
class FeltView:
    seats: Sequence[SeatView]
    board: str = ""
    pot: str
    actor: str | None
