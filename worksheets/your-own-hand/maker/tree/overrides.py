"""Edits of single nodes: actions added to, or removed from, what the rules give there."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated

from ..formats.errors import InputError, located, quoted
from ..formats.records import Parsed
from ..table.line import parse_action
from ..table.state import Action, State
from .builder import Edit, Node

MAX_OVERRIDES = 10_000
MAX_LINE = 200


def _token(text: str) -> str:
    if len(text.split()) != 1:
        raise InputError(f"{quoted(text)} is not one action, such as c, b60% or r12")
    return text.strip().lower()


def _line(text: str) -> str:
    if len(text.split()) > MAX_LINE:
        raise InputError(f"has {len(text.split())} tokens; the limit is {MAX_LINE}")
    return " ".join(text.split())


Line = Annotated[str, Parsed(_line)]
Token = Annotated[str, Parsed(_token)]
Tokens = Annotated[tuple[str, ...], Parsed(lambda t: tuple(sorted({*t})), list, tuple[Token, ...])]


@dataclass(frozen=True)
class Override:
    line: Line
    add: Tokens = ()
    remove: Tokens = ()


def in_order(overrides: tuple[Override, ...]) -> tuple[Override, ...]:
    """Shorter lines first, since an override may stand below an action that another adds."""
    if len(overrides) > MAX_OVERRIDES:
        raise InputError(f"has {len(overrides):,} entries; the limit is {MAX_OVERRIDES:,}")
    return tuple(sorted(set(overrides), key=lambda o: (len(o.line.split()), repr(o))))


Overrides = Annotated[tuple[Override, ...], Parsed(in_order, tuple, tuple[Override, ...])]


def edited(root: Node, overrides: Iterable[Override]) -> tuple[Node, dict[Override, str]]:
    """The tree with its overrides, and those that it cannot use, each with the reason.

    A change of sizes can leave an override on a line that is gone. That is no error: changing
    the sizes back brings it into use again.
    """
    editor, unused = _Editor(root), {}
    for place, override in enumerate(overrides):
        try:
            editor.apply(override, place)
        except InputError as error:
            unused[override] = str(error)
    return replace(root, edit=editor.edits if editor.edits != Edit() else None), unused


class _Editor:
    """Applies overrides, shortest line first, so a node is final before any line passes it."""

    def __init__(self, root: Node) -> None:
        self.root = root
        self.edits = Edit()
        self.passed: dict[str, Node] = {}

    def apply(self, override: Override, place: int) -> None:
        node = self._node_at(override.line)
        if node.state.actor is None:
            raise InputError("nobody is to act there")
        added = {legal_action(token, node.state) for token in override.add}
        removed = {legal_action(token, node.state) for token in override.remove}
        if absent := removed - set(node.actions):
            raise InputError(f"there is no {min(action.token for action in absent)} to remove")
        if not (set(node.actions) - removed) | added:
            raise InputError("it would leave no action")
        edit = self.edits
        for step in node.path:
            edit = edit.below.setdefault(step, Edit())
        edit.added = (edit.added - removed) | added
        edit.removed |= removed
        edit.places.append(place)

    def _node_at(self, line: str) -> Node:
        node = self.root
        if line:
            before, _, token = line.rpartition(" ")
            if before not in self.passed:
                self.passed[before] = self._node_at(before)
            node = self.passed[before].follow(token)
        edit: Edit | None = self.edits
        for step in node.path:
            edit = edit.below.get(step) if edit else None
        return replace(node, edit=edit)


def legal_action(token: str, state: State) -> Action:
    """What a token means at a decision, if the rules of play allow it."""
    with located(token):
        action = parse_action(token, state)
        state.act(action)
        if not action.is_wager:
            return action
        if state.min_raise_to is None:
            raise InputError(f"cannot be played: {state.why_no_raise}")
        return state.wager(state.all_in_to) if action.to >= state.effective_to else action
