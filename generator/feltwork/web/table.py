"""The table: `feltwork advise` on a whole hand, at any step of it. hands.py lists the keys."""

import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from ..cards.cells import range_cells
from ..cards.deck import CLASS_NAMES, COMBO_CLASS, COMBO_NAMES
from ..cards.ranges import Range, parse_range
from ..engine.course import Course, follow_hand
from ..engine.edits import Edit
from ..engine.hand import HandRecord, hand_record
from ..engine.request import Hand, new_hand, next_hand
from ..formats.errors import InputError, located
from ..formats.numbers import decimal_text, trimmed_text
from ..formats.records import json_text
from ..sheets.parts.setting import MAX_ACTIONS
from ..solver.preflop.tables import STACKS
from ..table.line import Step
from ..table.state import Move, Street
from .hands import Keys, hand_file, line_of, read_keys, write_keys
from .proof import proof
from .ranges import hand_classes, seat_ranges
from .scene import facing, felt_view, option_view, step_views
from .sheet import offer
from .strategy import strategy_view

__all__ = ["check", "new", "next", "paint", "restack", "show"]

View = dict[str, object]

_HAND_FILE = "hand.json"
_SHEET_PLACES = (0.03, 0.2, 0.4, 0.6, 0.85)
# A sheet has room for no more.


def show(**keys: str) -> View:
    """All that the page draws. Its `state` is the same keys, in their plainest form."""
    linked = read_keys(keys)
    course = follow_hand(linked.shown)
    record, at = hand_record(course), len(course.played.steps)
    steps = linked.steps[:at] if course.is_stopped else linked.steps
    edits = {k: edit for k, edit in linked.whole.edits.items() if len(k.split()) <= len(steps)}
    hand = replace(linked.whole, line=line_of(steps), edits=edits)
    estimate = record["estimate"]
    return {
        "state": write_keys(hand, at),
        "at": at,
        "stacks": [str(stack) for stack in STACKS],
        "has_profiles": any(profile.traits for profile in hand.seat_profiles),
        "felt": felt_view(hand, course),
        "steps": step_views(steps, {len(line.split()) for line in edits}),
        "street": record["street"],
        "next": record["next"],
        "cards_due": record["cards_due"],
        "title": _title(course, record),
        "vs": record["vs"],
        "facing": record["actor"] and facing(course),
        "summary": [_rounded(s) for s in (*linked.notes, *record["summary"]) if s != estimate],
        "estimate": estimate,
        "ranges": seat_ranges(course, record),
        "solvable": bool(record["actor"]) and course.played.state.street >= Street.TURN,
        "painted": _painted(edits.get(course.played.text, Edit())),
        "worksheets": _worksheets(linked.shown, course, record),
        **decision_view(course, record),
        **_other_moves(course),
    }


def decision_view(course: Course, record: HandRecord) -> View:
    """The options with their shares, the grid, and the classes of hand."""
    tokens, state = record["options"], course.played.state
    options = [option_view(t, state) | {"share": record["actions"].get(t, 0)} for t in tokens]
    strategy = strategy_view(tokens, record["hands"], options) if record["hands"] else None
    classes = hand_classes(course.played.board, tokens, record["hands"])
    return {"options": options, "strategy": strategy, **classes}


def check(**keys: str) -> View:
    """The record of the decision that is shown, and the command that prints the same."""
    hand = read_keys(keys).shown
    files = {_HAND_FILE: json_text(hand_file(hand))}
    return proof(hand_record(follow_hand(hand)), ["advise", _HAND_FILE], {}) | {"files": files}


def new(state: Keys, players: str = "") -> View:
    """R5: a fresh deal among strangers, perhaps at another table."""
    keys = write_keys(new_hand(read_keys(state).whole))
    return show(**keys | {"players": players or keys["players"]})


def next(state: Keys) -> View:
    """R5: the next deal among the same players."""
    return show(**write_keys(next_hand(read_keys(state).whole)))


def restack(state: Keys, stack: str) -> View:
    """The same hand at another depth, as far as it can be played there."""
    linked = read_keys(state)
    tokens = [_in_proportion(step) for step in linked.steps]
    keys = write_keys(linked.whole) | {"stack": stack, "at": str(linked.at)}
    unedited = {key: text for key, text in keys.items() if not key.startswith("edit.")}
    for length in range(len(tokens), 0, -1):
        for kept in (keys, unedited):
            with suppress(InputError):
                moved = read_keys(kept | {"line": " ".join(tokens[:length])})
                return show(**write_keys(moved.whole, moved.at))
    return show(**unedited | {"line": ""})


def paint(state: Keys, token: str, hands: str) -> View:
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
    return show(**write_keys(replace(linked.whole, edits=edits), linked.at))


def _worksheets(hand: Hand, course: Course, record: HandRecord) -> list[View]:
    """A sheet on this decision, with hands from the top of the range to its bottom."""
    hands = record["hands"]
    if not hands or len(record["actions"]) > MAX_ACTIONS:
        return []
    one_each = {COMBO_CLASS[at]: name for at, name in enumerate(COMBO_NAMES) if name in hands}
    ranked = sorted(one_each.values(), key=lambda name: -hands[name]["equity"])
    picked = dict.fromkeys(ranked[int(place * len(ranked))] for place in _SHEET_PLACES)
    decision = {"line": course.played.text, "hands": list(picked)}
    keys = {"hand": hand_file(replace(hand, line="")), "decisions": [decision]}
    return [dict(offer("This decision", "strategy-snapshot", keys))]


def _in_proportion(step: Step) -> str:
    """A bet or raise after the flop as a size that suits any pot."""
    action, state = step.action, step.before
    if not action or not action.is_wager or action.all_in or state.street is Street.PREFLOP:
        return step.token
    if action.move is Move.BET:
        return f"b{decimal_text(100 * action.to / state.pot)}%"
    return f"r{decimal_text(action.to / state.top_bet)}x"


def _rounded(sentence: str) -> str:
    """With amounts as short as they are on the buttons.

    >>> _rounded("BB pays 1.525 into a pot of 7.625 (P1).")
    'BB pays 1.53 into a pot of 7.63 (P1).'
    """
    return re.sub(r"\d+\.\d{3,}", lambda amount: trimmed_text(Fraction(amount[0])), sentence)


def _title(course: Course, record: HandRecord) -> str:
    state = course.played.state
    if record["actor"]:
        return f"{record['actor']} to act"
    if record["cards_due"]:
        return f"Deal the {Street(state.street + 1).label}"
    if len(state.live) == 1:
        return f"{state.names[state.live[0]]} takes the pot"
    return "The hand stops here" if course.is_stopped else "Showdown"


def _painted(edit: Edit) -> list[str]:
    held = {COMBO_CLASS[combo] for hands in edit.paint.values() for combo in hands.combos}
    return [CLASS_NAMES[hand] for hand in sorted(held)]


def _other_moves(course: Course) -> View:
    """The seats that folds would bring into play, and after the flop a size of one's own."""
    state, wager = course.played.state, None
    if course.followed and state.min_raise_to is not None:
        bet = {"letter": "b", "label": "Bet", "example": "60%"}
        wager = {"letter": "r", "label": "Raise", "example": "2.5x"} if state.top_bet else bet
    seats, point = [], course.position.point
    while "f" in point.tokens and not (point := point.child("f")).ending:
        seats.append(point.seat)
    return {"folds_to": seats if len(seats) > 1 else [], "wager": wager}
