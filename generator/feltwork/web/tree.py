"""The tree builder: the `feltwork tree` commands, worded for a page.

The page holds a spec as its differences from the defaults, and passes that to every call.
"""

import base64
import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import Any

from ..cards.ranges import Range, range_text
from ..formats.errors import InputError, located
from ..formats.numbers import rounded_text, trimmed_text
from ..formats.records import dump, json_text
from ..table.line import action_words
from ..table.state import Action
from ..tree import exchange
from ..tree.builder import Node
from ..tree.editing import surviving_line, with_edit, without_edits
from ..tree.estimate import rough_text
from ..tree.explore import describe, ending
from ..tree.form import field_texts, with_fields
from ..tree.outline import Outline
from ..tree.spec import TreeSpec, load_spec
from ..tree.spot import Spot
from .proof import proof
from .strategy import action_view

__all__ = ["count", "edit", "export", "forget", "read", "show"]

Data = Mapping[str, Any]
_SLICE = 100  # decisions worked out in one call, so that a click never waits long for the count
_BLOCK_BYTES = 1 << 20


def show(spec: Data, line: str = "", changes: Data | None = None) -> dict[str, object]:
    """The form's texts and the nodes along a line, after any `changes` to the form."""
    return _page(with_fields(_spec(spec), changes) if changes else _spec(spec), line)


def edit(spec: Data, line: str, at: str, add: str = "", remove: str = "") -> dict[str, object]:
    """Add, remove or replace an action at a node. With neither, undo that node's edits."""
    before = _spec(spec)
    after = with_edit(before, at, add, remove) if add or remove else without_edits(before, at)
    return _page(after, line)


def forget(spec: Data, line: str) -> dict[str, object]:
    """Drop the overrides that the tree no longer uses."""
    before = _spec(spec)
    kept = tuple(each for each in before.overrides if each not in before.unused_overrides)
    return _page(replace(before, overrides=kept), line)


def count(spec: Data, whole: bool = False) -> dict[str, object]:
    """The size so far. Until it is `done`, each call takes the count further."""
    outline = _outline(_spec(spec))
    size, exact = outline.count_so_far(inf if whole else _SLICE)
    done = exact or not outline.is_worth_going_on
    sampled = outline.hopeless_size if done and not exact else None
    nodes = rough_text(sampled) if sampled else f"{'' if exact else 'at least '}{size.nodes:,}"
    return {
        "headline": f"{nodes.capitalize()} nodes",
        "note": f"{size.decisions:,} decisions" if exact else "too many to count",
        "label": "exact" if exact else "sampled" if sampled else "bounded",
        "done": done,
    }


def export(spec: Data, progress: Callable[[object], None]) -> dict[str, object]:
    """The Monker file, sent through `progress` in blocks of Base64."""
    result = exchange.export(_spec(spec), exchange.Format.MONKER)
    block = bytearray()
    for chunk in result.chunks:
        block += chunk
        if len(block) >= _BLOCK_BYTES:
            progress(base64.b64encode(block).decode())
            block.clear()
    progress(base64.b64encode(block).decode())
    return {"nodes": result.nodes, "notes": result.notes}


def read(name: str, content: str) -> dict[str, object]:
    """An uploaded file, in Base64: a `page` to show or a `range`, and `notes` on what is lost."""
    with located(file=name):
        found, notes = exchange.import_file(base64.b64decode(content), name)
        if isinstance(found, Range):
            return {"range": range_text(found), "notes": notes}
        if isinstance(found, Spot):
            notes.append("the builder shows the sizes; spot.json keeps the rest of the spot")
            return {"page": _page(_spot_spec(found), ""), "spot": json_text(found), "notes": notes}
    return {"page": _page(found, ""), "notes": notes}


def _spot_spec(spot: Spot) -> TreeSpec:
    chips = {"pot": spot.pot / spot.bb, "stack": spot.stack / spot.bb}
    spec = load_spec({"table": {"players": 2, "street": spot.street.label, **chips}})
    return replace(spec, postflop=spot.tree().rules.postflop)


def _spec(data: Data) -> TreeSpec:
    return _parsed(json.dumps(data, sort_keys=True))


@lru_cache(maxsize=4)
def _parsed(text: str) -> TreeSpec:
    return load_spec(json.loads(text))


_counting: list[tuple[TreeSpec, Outline]] = []


def _outline(spec: TreeSpec) -> Outline:
    if not _counting or _counting[0][0] is not spec:
        _counting[:] = [(spec, Outline(spec.tree()))]
    return _counting[0][1]


def _differences(data: Any, defaults: Any) -> Any:
    if not (isinstance(data, dict) and isinstance(defaults, dict)):
        return data
    changed = (key for key in data if key not in defaults or data[key] != defaults[key])
    return {key: _differences(data[key], defaults.get(key)) for key in changed}


def _page(spec: TreeSpec, line: str) -> dict[str, object]:
    if spec.tree().state.actor is None:
        raise InputError("leaves nobody a decision: the blinds take the stacks", "table.stack")
    nodes = surviving_line(spec.tree(), line)
    last, state = nodes[-1], nodes[-1].state
    if state.actor is None:
        state = state.gathered()
    return proof(describe(last), ["tree", "show", "tree.json"], {"line": last.line}) | {
        "files": {"tree.json": json_text(spec)},
        "spec": _differences(dump(spec), dump(TreeSpec())),
        "fields": field_texts(spec),
        "line": last.line,
        "steps": [_step(node, last) for node in nodes if node.actions],
        "ending": None if last.actions else ending(last),
        "table": {
            "pot": trimmed_text(state.pot),
            "actor": None if state.actor is None else state.names[state.actor],
            "seats": [
                {"name": name, "behind": trimmed_text(chips), "folded": seat not in state.live}
                for seat, (name, chips) in enumerate(zip(state.names, state.stacks, strict=True))
            ],
        },
        "overrides": len(spec.overrides),
        "unused": exchange.unused_overrides(spec),
    }


def _step(node: Node, last: Node) -> dict[str, object]:
    view, depth = describe(node), len(node.path)
    taken = last.path[depth] if depth < len(last.path) else None
    why = ({"c": "a cold call"} if view.cold_call else {}) | view.why
    return {
        "line": view.line,
        "street": view.street.capitalize(),
        "seat": view.actor,
        "position": view.position,
        "pot": trimmed_text(view.pot),
        "behind": trimmed_text(view.stacks[view.actor or ""]),
        "spr": rounded_text(view.spr or Fraction(0), 1),
        "edited": bool(node.edit and node.edit.places),
        "actions": [
            _action(action, node) | {"why": why.get(action.token), "taken": action == taken}
            for action in node.actions
        ],
        "missing": [
            {"label": f"No {action_words(token).lower()}", "why": reason}
            for token, reason in view.missing.items()
        ],
        "may_wager": node.state.min_raise_to is not None,
        "extras": [
            _action(action, node) for action in _plain_actions(node) if action not in node.actions
        ],
    }


def _plain_actions(node: Node) -> list[Action]:
    """The legal actions that need no size."""
    state = node.state
    passive = [option.action for option in node.options if not option.action.is_wager]
    return passive + ([] if state.min_raise_to is None else [state.wager(state.all_in_to)])


def _action(action: Action, node: Node) -> dict[str, object]:
    state, token = node.state, action.token
    label, size, share = action_words(token), None, None
    if action.is_wager and not action.all_in:
        label, size = action_words(token[0] + trimmed_text(action.to)), token[1:]
        if state.street:
            share = trimmed_text(100 * (action.to - state.top_bet) / state.called_pot, 0) + "%"
    elif token == "c":
        is_limp = not state.street and node.story.raiser is None
        label = "Limp" if is_limp else f"Call {trimmed_text(state.to_call)}"
    line = f"{node.line} {token}".strip()
    return action_view(token) | {"label": label, "size": size, "share": share, "line": line}
