"""A tree's settings, and the nodes along one of its lines (static/tools/tree.js)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from ...formats.errors import InputError
from ...formats.numbers import rounded_text, trimmed_text
from ...formats.records import dump
from ...table.line import action_words
from ...table.state import Action, State
from ...tree import exchange
from ...tree.builder import Node
from ...tree.editing import surviving_line
from ...tree.explore import describe, ending
from ...tree.form import field_texts
from ...tree.spec import TreeSpec
from .encoding import Json
from .parts.actions import ActionView, action_view
from .parts.felt import FeltView, SeatView, ante_note, bet_tag
from .parts.proof import Proof, proof


@dataclass(frozen=True, kw_only=True)
class BranchView:
    action: ActionView
    share: str | None  # of the pot, for a wager after the flop
    line: str  # to which it leads
    why: str | None = None
    taken: bool = False


@dataclass(frozen=True)
class MissingView:
    """An action that a player would look for, and the rule that leaves it out."""

    label: str
    why: str


@dataclass(frozen=True, kw_only=True)
class StepView:
    line: str
    street: str
    seat: str | None
    position: str | None
    pot: str
    behind: str
    spr: str
    edited: bool
    actions: Sequence[BranchView]
    missing: Sequence[MissingView]
    may_wager: bool
    extras: Sequence[BranchView]  # legal actions that need no size, and are not here


@dataclass(frozen=True, kw_only=True)
class TreeView:
    proof: Proof
    spec: Json  # its differences from the defaults
    fields: Mapping[str, str | bool]
    line: str
    steps: Sequence[StepView]
    ending: str | None
    table: FeltView
    overrides: int
    unused: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class CountView:
    headline: str
    note: str
    label: Literal["exact", "sampled", "bounded"]
    done: bool


@dataclass(frozen=True)
class ExportView:
    nodes: int | None
    notes: Sequence[str]


@dataclass(frozen=True)
class UploadView:
    """A file holds a tree to show, perhaps as part of a spot, or else a range."""

    notes: Sequence[str]  # on what is lost
    page: TreeView | None = None
    spot: str | None = None  # the text of a spot.json
    range: str | None = None


def tree_view(spec: TreeSpec, line: str) -> TreeView:
    """As far along the line as the tree goes."""
    if spec.tree().state.actor is None:
        raise InputError("leaves nobody a decision: the blinds take the stacks", "table.stack")
    nodes = surviving_line(spec.tree(), line)
    last, words = nodes[-1], ["tree", "show", "tree.json"]
    return TreeView(
        proof=proof(describe(last), words, {"line": last.line}, {"tree.json": spec}),
        spec=_differences(dump(spec), dump(TreeSpec())),
        fields=field_texts(spec),
        line=last.line,
        steps=[_step(node, last) for node in nodes if node.actions],
        ending=None if last.actions else ending(last),
        table=_felt(last.state.gathered() if last.state.actor is None else last.state),
        overrides=len(spec.overrides),
        unused=exchange.unused_overrides(spec),
    )


def _differences(data: Json, defaults: Json) -> Json:
    if not (isinstance(data, dict) and isinstance(defaults, dict)):
        return data
    changed = (key for key in data if key not in defaults or data[key] != defaults[key])
    return {key: _differences(data[key], defaults.get(key)) for key in changed}


def _felt(state: State) -> FeltView:
    return FeltView(
        pot=trimmed_text(state.pot),
        note=ante_note(state),
        actor=None if state.actor is None else state.names[state.actor],
        seats=[
            SeatView(
                name=name,
                behind=trimmed_text(chips),
                folded=seat not in state.live,
                did=bet_tag(state, seat),
            )
            for seat, (name, chips) in enumerate(zip(state.names, state.stacks, strict=True))
        ],
    )


def _step(node: Node, last: Node) -> StepView:
    view, depth = describe(node), len(node.path)
    taken = last.path[depth] if depth < len(last.path) else None
    why = ({"c": "a cold call"} if view.cold_call else {}) | view.why
    return StepView(
        line=view.line,
        street=view.street.capitalize(),
        seat=view.actor,
        position=view.position,
        pot=trimmed_text(view.pot),
        behind=trimmed_text(view.stacks[view.actor or ""]),
        spr=rounded_text(view.spr or Fraction(0), 1),
        edited=bool(node.edit and node.edit.places),
        actions=[
            replace(_branch(action, node), why=why.get(action.token), taken=action == taken)
            for action in node.actions
        ],
        missing=[
            MissingView(f"No {action_words(token).lower()}", reason)
            for token, reason in view.missing.items()
        ],
        may_wager=node.state.min_raise_to is not None,
        extras=[_branch(each, node) for each in _plain_actions(node) if each not in node.actions],
    )


def _plain_actions(node: Node) -> list[Action]:
    """The legal actions that need no size."""
    state = node.state
    passive = [option.action for option in node.options if not option.action.is_wager]
    return passive + ([] if state.min_raise_to is None else [state.wager(state.all_in_to)])


def _branch(action: Action, node: Node) -> BranchView:
    state, token = node.state, action.token
    label, size, share = action_words(token), None, None
    if action.is_wager and not action.all_in:
        label, size = action_words(token[0] + trimmed_text(action.to)), token[1:]
        if state.street:
            share = trimmed_text(100 * (action.to - state.top_bet) / state.called_pot, 0) + "%"
    elif token == "c":
        is_limp = not state.street and node.story.raiser is None
        label = "Limp" if is_limp else f"Call {trimmed_text(state.to_call)}"
    words = replace(action_view(token), label=label, size=size)
    return BranchView(action=words, share=share, line=f"{node.line} {token}".strip())
