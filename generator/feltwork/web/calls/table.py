"""The table: `feltwork advise` on a whole hand, at any step of it. link/hand.py lists the keys."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from ...cards.cells import range_cells
from ...cards.ranges import Range, parse_range
from ...engine.edits import Edit
from ...engine.hand import new_hand, next_hand
from ...engine.hand_record import advise_hand
from ...formats.errors import InputError, located
from ...formats.numbers import decimal_text
from ...solver.preflop.tables import table_format
from ...table.line import Step
from ...table.state import Move, Street
from ..link.hand import (
    Keys,
    at_table,
    continued,
    hand_file,
    linked_hand,
    read_keys,
    read_tournament,
    write_keys,
)
from ..typed import typed_wager
from ..views.parts.proof import Proof, proof
from ..views.sliders import Sliders, measured_sliders
from ..views.table import TableView, table_view

__all__ = [
    "check",
    "new",
    "next",
    "paint",
    "play",
    "restack",
    "show",
    "sliders",
    "tournament",
    "wager",
]

_HAND_FILE = "hand.json"


def show(**keys: str) -> TableView:
    """All that the page draws."""
    return table_view(read_keys(keys))


def check(**keys: str) -> Proof:
    """The record of the decision that is shown, and the command that prints the same."""
    hand = read_keys(keys).shown
    return proof(advise_hand(hand), ["advise", _HAND_FILE], {}, {_HAND_FILE: hand_file(hand)})


def play(state: Keys, tokens: Sequence[str]) -> TableView:
    """Take actions, or deal cards, at the decision that is shown."""
    return table_view(continued(read_keys(state), tokens))


def wager(state: Keys, size: str) -> TableView:
    """Bet or raise by a size that was typed."""
    linked = read_keys(state)
    with located("size"):
        action = typed_wager(size, linked.state)
    return table_view(continued(linked, [action.token]))


def tournament(state: Keys, field: str = "", left: str = "", payouts: str = "") -> TableView:
    """Play for the prizes of the form's fields."""
    if not left.strip():
        raise InputError("is needed", "left")
    if not (field.strip() or payouts.strip()):
        raise InputError("is needed, unless you give the prizes", "field")
    keys = {**state, "field": field, "left": left, "payouts": payouts}
    linked = read_keys(keys)
    if not linked.whole.tournament and (status := read_tournament(keys)):
        status.check_seats(linked.whole.players)
    return table_view(linked)


def sliders(**keys: str) -> Sliders:
    """Where the sliders rest at a decision after the flop."""
    return measured_sliders(read_keys(keys).shown)


def new(state: Keys, table: str = "") -> TableView:
    """R5: a fresh deal among strangers, perhaps at another table."""
    hand = new_hand(read_keys(state).whole)
    return table_view(linked_hand(at_table(hand, table_format(table)) if table else hand))


def next(state: Keys) -> TableView:
    """R5: the next deal among the same players."""
    return table_view(linked_hand(next_hand(read_keys(state).whole)))


def restack(state: Keys, stack: str) -> TableView:
    """The same hand at another depth, as far as it can be played there."""
    linked = read_keys(state)
    tokens = [_in_proportion(step) for step in linked.steps]
    keys = write_keys(linked.whole) | {"stack": stack, "at": str(linked.at)}
    unedited = {key: text for key, text in keys.items() if not key.startswith("edit.")}
    for length in range(len(tokens), 0, -1):
        for kept in (keys, unedited):
            with suppress(InputError):
                moved = read_keys(kept | {"line": " ".join(tokens[:length])})
                return table_view(replace(moved, notes=()))
    return show(**unedited | {"line": ""})


def paint(state: Keys, token: str, hands: str) -> TableView:
    """Give some hands an action at the decision that is shown. An empty token erases them."""
    linked = read_keys(state)
    with located("hands"):
        stroke = parse_range(range_cells(hands)).weights
    line = linked.shown.line
    edit = linked.whole.edits.get(line, Edit())
    blank = Range((Fraction(0),) * len(stroke))
    layers = {}
    for action in filter(None, dict.fromkeys([*edit.paint, token])):
        pairs = zip(edit.paint.get(action, blank).weights, stroke, strict=True)
        layer = Range(tuple(now * (action == token) if now else old for old, now in pairs))
        if layer.combos:
            layers[action] = layer
    edits = {**linked.whole.edits, line: replace(edit, paint=layers)}
    hand = replace(linked.whole, edits={line: edit for line, edit in edits.items() if edit})
    return table_view(linked_hand(hand, linked.at))


def _in_proportion(step: Step) -> str:
    """A bet or raise after the flop as a size that suits any pot."""
    action, state = step.action, step.before
    if not action or not action.is_wager or action.all_in or state.street is Street.PREFLOP:
        return step.token
    if action.move is Move.BET:
        return f"b{decimal_text(100 * action.to / state.pot)}%"
    return f"r{decimal_text(action.to / state.top_bet)}x"
