"""A spec as a person edits it: the text of a form's fields, and changes at a single node."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ..formats.errors import InputError, located, quoted
from ..formats.numbers import decimal_text, parse_numbers
from ..formats.records import dump
from ..table.state import Action
from .builder import Node
from .overrides import Override, in_order, legal_action
from .spec import TreeSpec, load_spec

_AS_BET = "bet"  # in a donk field: the same sizes as a bet
_STACK, _PLAYERS = "table.stack", "table.players"


def field_texts(spec: TreeSpec) -> dict[str, str | bool]:
    """Each setting by its path, as a form shows it.

    >>> field_texts(TreeSpec())["postflop.three_bet.turn.ip.bet"]
    '75% 125%'
    """
    texts = {path: _text(path, value) for path, value in _settings(_form_data(spec))}
    return texts | {_STACK: ", ".join(map(decimal_text, spec.table.stacks or [spec.table.stack]))}


def with_fields(spec: TreeSpec, changes: Mapping[str, str | bool]) -> TreeSpec:
    """The spec with some of `field_texts` typed anew."""
    data = _form_data(spec)
    known = dict(_settings(data))
    for path, text in changes.items():
        if path not in known:
            raise InputError("is not a setting", quoted(path)[1:-1])
        *parents, name = path.split(".")
        holder = data
        for parent in parents:
            holder = holder[parent]
        with located(path):
            holder[name] = text if isinstance(text, bool) else _value(path, text, known[path])
    _settle_table(data["table"], changes)
    return load_spec(data)


def _form_data(spec: TreeSpec) -> dict[str, Any]:
    data: dict[str, Any] = dump(spec)
    data["table"]["rake"] = data["table"]["rake"] or {"percent": "0", "cap": None}
    return data


def _settings(data: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in data.items():
        if isinstance(value, dict) and key != "seats":
            yield from _settings(value, f"{prefix}{key}.")
        elif key not in ("format", "overrides", "stacks"):
            yield prefix + key, value


def _text(path: str, value: object) -> str | bool:
    match value:
        case None:
            return _AS_BET if path.endswith(".donk") else ""
        case bool():
            return value
        case list():
            return " ".join(value)
        case dict():
            return "; ".join(f"{seat} {' '.join(sizes)}" for seat, sizes in value.items())
    return decimal_text(Fraction(str(value))) if str(value)[0].isdigit() else str(value)


def _value(path: str, text: str, old: object) -> object:
    text = text.strip()
    if path == _STACK:
        return parse_numbers(text)
    if path.endswith(".limps"):
        return re.findall(r"[^\s,;]+", text)
    if isinstance(old, dict):
        seats = (re.split(r"[\s:]+", part.strip() + " ", maxsplit=1) for part in text.split(";"))
        return {seat: _sizes(path, sizes) for seat, sizes in seats if seat}
    if path.endswith(".donk"):
        return None if text.lower() == _AS_BET else _sizes(path, text)
    if isinstance(old, list):
        return _sizes(path, text)
    if path.endswith(("ante", "straddle", ".pot", "per_caller", "rake.percent")):
        return text.removesuffix("%") or "0"
    return text.removesuffix("%") or None


def _sizes(path: str, text: str) -> list[str]:
    """A bare number takes the unit that is usual in its field."""
    unit = "%" if path.startswith("postflop") else "x"
    if path.startswith(("preflop.open", "preflop.over_limps")):
        unit = "bb"
    text = re.sub(r"(?<=\d)\s+(?=%|x|×|bb)", "", text.lower())
    # A comma between digits is a decimal comma only before a single digit, as in 2,5bb.
    words = re.findall(r"[^\s,;]+", re.sub(r"(?<=\d),(?=\d(?!\d))", ".", text))
    return [word + unit if word[-1].isdigit() else word for word in words]


def _settle_table(table: dict[str, Any], changes: Mapping[str, object]) -> None:
    """One field holds the stack or the stacks, and they and the number of seats follow it."""
    if table["rake"] == {"percent": "0", "cap": None}:
        table["rake"] = None
    if _STACK in changes:
        stacks = table["stack"]
        table |= {"stack": stacks[0], "stacks": None}
        if len(stacks) > 1:
            table |= {"stack": max(stacks), "stacks": stacks, "players": len(stacks)}
    elif _PLAYERS in changes and table["stacks"] and str(table["players"]).isdigit():
        players = min(int(table["players"]), 10)
        table["stacks"] = ([table["stack"]] * players + table["stacks"])[-players:]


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


def nearest_line(root: Node, line: str) -> list[Node]:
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
