"""A table seen from above (static/parts/felt.js)."""

from collections.abc import Sequence
from dataclasses import dataclass

from ....formats.numbers import trimmed_text
from ....table.state import State, Street


@dataclass(frozen=True)
class Tag:
    """What a seat has done on this street."""

    label: str
    kind: str  # an action's colour, "blind" or "win"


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
    note: str | None = None  # under the pot
    actor: str | None


def bet_tag(state: State, seat: int) -> Tag | None:
    """The chips in front of a seat, which stay there when he folds."""
    return Tag(trimmed_text(state.bets[seat]), "blind") if state.bets[seat] else None


def ante_note(state: State) -> str | None:
    """Before the flop, what the pot holds beside the bets on the table."""
    antes = state.pot - sum(state.bets)
    is_open = state.street is Street.PREFLOP and state.actor is not None
    return f"with the ante of {trimmed_text(antes)}" if antes and is_open else None
