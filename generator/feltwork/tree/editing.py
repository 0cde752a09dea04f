"""Changes to a spec at a single node, and what becomes of a line after a change."""

import re
from dataclasses import replace
from fractions import Fraction

from ..formats.errors import InputError
from ..table.state import Action
from .builder import Node
from .overrides import Override, in_order, legal_action
from .spec import TreeSpec


def with_edit(spec: TreeSpec, line: str, add: str = "", remove: str = "") -> TreeSpec:
    """The spec with an action added at a node, one removed, or one put in another's place."""
    node = spec.tree().follow(line)
    if not node.actions:
        raise InputError("nobody is to act there")
    here = _overrides_at(spec, node)
    written = {legal_action(t, node.state): t for override in here for t in override.add}
    actions = set(node.actions) - ({legal_action(remove, node.state)} if remove else set())
    if add:
        token = re.sub(r"\s+", "", add.lower()).replace("all-in", "a").replace("allin", "a")
        if not token.startswith(tuple("fxcabr")):
            token = ("r" if node.state.top_bet else "b") + token
        action = _legal(token, node)
        if action in actions:
            raise InputError(f"that comes to {action.token}, which is here already")
        actions.add(action)
        written[action] = token
    if not actions:
        raise InputError("a decision needs at least one action")
    by_rule = set(replace(node, edit=None).actions)
    added = tuple(sorted(written[action] for action in actions - by_rule))
    removed = tuple(sorted(action.token for action in by_rule - actions))
    others = [override for override in spec.overrides if override not in here]
    own = [Override(node.line, added, removed)] if added or removed else []
    return replace(spec, overrides=in_order((*others, *own)))


def without_edits(spec: TreeSpec, line: str) -> TreeSpec:
    """The spec with a node as its rules give it."""
    here = _overrides_at(spec, spec.tree().follow(line))
    return replace(spec, overrides=tuple(o for o in spec.overrides if o not in here))


def _legal(token: str, node: Node) -> Action:
    try:
        return legal_action(token, node.state)
    except InputError as error:
        raise InputError(error.cause) from None


def _overrides_at(spec: TreeSpec, node: Node) -> list[Override]:
    return [spec.overrides[place] for place in node.edit.places] if node.edit else []


def surviving_line(root: Node, line: str) -> list[Node]:
    """The nodes along a line, deals passed over. After a change of sizes a bet or raise that is
    gone gives way to the nearest one, and the line stops where it cannot go on."""
    nodes = [root]
    for token in line.split():
        node = nodes[-1]
        if token == "/":
            continue
        action = next((action for action in node.actions if action.token == token), None)
        wagers = [action for action in node.actions if action.is_wager]
        if action is None and wagers and re.fullmatch(r"a|[br]\d{1,9}(\.\d+|/[1-9]\d*)?", token):
            to = node.state.all_in_to if token == "a" else Fraction(token[1:60])
            action = min(wagers, key=lambda wager: abs(wager.to - to))
        if action is None:
            break
        node = node.child(action)
        nodes.append(node.next_street() if node.is_deal else node)
    return nodes
