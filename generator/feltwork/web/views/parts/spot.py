"""The head of a heads-up spot, and the moves from it (static/parts/spot.js and moves.js)."""

from collections.abc import Sequence
from dataclasses import dataclass

from ....cards.deck import cards_text
from ....table.line import play
from ....table.setup import SPOT_SEATS
from ....tree.spot import Spot
from ..encoding import Inline
from .actions import MoveView, action_view, move_view
from .amounts import amount_text


@dataclass(frozen=True, kw_only=True)
class SpotView(Inline):
    board: str
    pot: str
    to_call: str
    actor: str | None
    winner: str | None  # once the other has folded
    story: Sequence[str]  # each step in words, as "OOP: Check" or a card
    moves: Sequence[MoveView]
    undo: str | None  # the line less its last step


def spot_view(spot: Spot, line: str, tokens: Sequence[str]) -> SpotView:
    """At the end of `line`, where `tokens` are on offer."""
    played = play(spot.start(), line, spot.board)
    state = played.state if played.state.actor is not None else played.state.gathered()
    return SpotView(
        board=cards_text(played.board),
        pot=amount_text(state.pot),
        to_call=amount_text(state.to_call),
        actor=None if state.actor is None else SPOT_SEATS[state.actor],
        winner=SPOT_SEATS[state.live[0]] if len(state.live) == 1 else None,
        story=[
            step.token
            if (seat := step.before.actor) is None
            else f"{SPOT_SEATS[seat].upper()}: {action_view(step.token).label}"
            for step in played.steps
        ],
        moves=[move_view(action_view(token), line) for token in tokens],
        undo=line.rpartition(" ")[0] if line else None,
    )
