"""An action in a player's words, with its colour (static/parts/moves.js and tiles.js)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ....formats.numbers import percent_text, trimmed_text
from ....table.line import action_words, parse_action
from ....table.state import Move, State, Street
from ..encoding import Inline
from .amounts import amount_text

Colour = Literal["fold", "passive", "bet", "all-in"]

_COLOURS: dict[str, Colour] = {
    "f": "fold",
    "x": "passive",
    "c": "passive",
    "b": "bet",
    "r": "bet",
    "a": "all-in",
}


@dataclass(frozen=True)
class ActionView(Inline):
    token: str
    label: str
    kind: Colour | None  # None for dealing a street
    size: str | None = None  # beside the label, as "33%"


@dataclass(frozen=True)
class MoveView:
    """An action, and the line to which it leads."""

    action: ActionView
    line: str


def action_view(token: str) -> ActionView:
    """With its amount as the token has it.

    >>> action_view("r7.5")
    ActionView(token='r7.5', label='Raise to 7.5', kind='bet', size=None)
    >>> action_view("b20/3").label
    'Bet 20/3 (6.67)'
    """
    amount = amount_text(Fraction(token[1:])) if token[1:] else ""
    return ActionView(token, action_words(token[0] + amount), _COLOURS[token[0]])


def sized_action_view(token: str, state: State) -> ActionView:
    """With its size as the player to act thinks of it."""
    action, label, size = parse_action(token, state), action_words(token), None
    if action.all_in:
        size = trimmed_text(min(action.to, state.effective_to))
    elif action.move is Move.BET:
        label, size = f"Bet {trimmed_text(action.to)}", percent_text(action.to / state.pot, 0)
    elif action.move is Move.RAISE:
        label = f"Raise {trimmed_text(action.to)}"
    elif action.move is Move.CALL:
        is_limp = state.street is Street.PREFLOP and state.top_bet == state.big_blind
        label, size = "Limp" if is_limp else "Call", trimmed_text(state.to_call)
    return ActionView(token, label, _COLOURS[token[0]], size)


def move_view(action: ActionView, line: str) -> MoveView:
    """The action, taken at the end of `line`."""
    return MoveView(action, " ".join([*line.split(), action.token]))
