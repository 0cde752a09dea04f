"""Sliders and painted hands at the decisions of a line after the flop (R4)."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, partial

from ...cards.deck import cards_text
from ...formats.errors import InputError, located, quoted
from ...table.line import Played, parse_action, play
from ...table.state import State
from ..edits import Edit, repainted, rescaled
from .decision import Decision
from .line import PostflopLine

Tokens = tuple[str, ...]
Edits = tuple[tuple[Tokens, Edit], ...]


def line_key(played: Played) -> Tokens:
    """A line's tokens, with amounts, and with the flop's cards in one order."""
    return tuple(cards_text(sorted(s.cards, reverse=True)) or s.token for s in played.steps)


def edited_line(start: PostflopLine, line: str, edits: Mapping[str, Edit]) -> PostflopLine:
    """A line as it is written, from the start of a spot, with edits by the line before each."""
    state, board, spelled = start.situation.state, start.situation.board, {}
    for before, edit in edits.items():
        with located(f"edits[{quoted(before)}]"):
            played = play(state, before, board)
            spelled[line_key(played)] = with_amounts(edit, played.state)
    with located("line"):
        tokens = line_key(play(state, line, board))
    return follow_edited(start, tokens, spelled)


def follow_edited(
    start: PostflopLine, tokens: Tokens, edits: Mapping[Tokens, Edit]
) -> PostflopLine:
    """The line of these `tokens`. The steps of the last line or two are remembered."""
    on_the_line = ((line, edit) for line, edit in edits.items() if tokens[: len(line)] == line)
    postflop = _walk(start, tokens, tuple(sorted(on_the_line, key=lambda entry: entry[0])))
    if not any(line[: len(tokens)] == tokens != line for line in edits):
        return postflop

    def wherever_due(decision: Decision, line: str) -> Decision:
        edit = edits.get(tuple(line.split()))
        return _edited(edit, decision, line) if edit else decision

    # A grade goes on from here down every line, and must meet the edits there.
    return replace(postflop, editor=wherever_due)


@lru_cache(maxsize=24)
def _walk(start: PostflopLine, tokens: Tokens, edits: Edits) -> PostflopLine:
    if edits and edits[-1][0] == tokens:
        unedited = _walk(start, tokens, edits[:-1])
        return replace(unedited, editor=partial(_edited, edits[-1][1]))
    if not tokens:
        return start
    return replace(_walk(start, tokens[:-1], edits).then(tokens[-1]), editor=None)


def _edited(edit: Edit, decision: Decision, line: str) -> Decision:
    situation, own = decision.situation, decision
    profiles = [
        edit.profile(p) if s == situation.hero else p for s, p in enumerate(situation.profiles)
    ]
    if tuple(profiles) != situation.profiles:
        conditions = replace(situation.conditions, profiles=tuple(profiles))
        own = decision.policy.afresh().decide(
            replace(situation, conditions=conditions), decision.faced
        )
    strategy, ev = ({a.token: v for a, v in part.items()} for part in (own.strategy, own.ev))
    scaled = rescaled(strategy, ev, situation.ranges[situation.hero], edit.factors())
    painted = repainted(scaled, ev, edit.painted)
    return decision.repainted({parse_action(t, situation.state): s for t, s in painted.items()})


def with_amounts(edit: Edit, state: State) -> Edit:
    """An edit whose painted actions are legal at `state`, and spelled as the engine spells them."""
    if state.actor is None:
        raise InputError("nobody is to act there")
    paint = {}
    for token, hands in edit.paint.items():
        with located(f"paint.{token}"):
            action = parse_action(token, state)
            state.act(action)
            if action.token in paint:
                raise InputError(f"is {action.token} again")
        paint[action.token] = hands
    return edit if list(paint) == list(edit.paint) else replace(edit, paint=paint)
