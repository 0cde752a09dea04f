"""A hand as flat text: the keys of a link to the table.

    players=8&stack=20&line=f+f+f+f+f+r2+f+c+Ks7h2d+x&BB=loose,passive&format=1

| key | value |
|---|---|
| `players`, `stack`, `line` | As for `feltwork advise`. |
| `at` | How many tokens of the line come before the decision that is shown. By default, all. |
| a seat, as `BB` | Its profile and its stack class: `loose,passive,big`. |
| `field`, `left`, `payouts` | The tournament. |
| `preset`, `assume.NAME` | The assumptions, and a change to one of them. |
| `edit.N.range`, `edit.N.aggression` | The sliders at the decision after N tokens. |
| `edit.N.paint.TOKEN` | The hands that are painted there with an action. |

The page adds `hand` (the open cell, as `AKs`) and `tab`, which change no figure.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

from ..engine.edits import Edit
from ..engine.request import Hand
from ..engine.tournament import StackClass
from ..engine.translation import translate
from ..formats.columns import column
from ..formats.errors import InputError, located, quoted, suggestion
from ..formats.numbers import decimal_text, parse_numbers
from ..formats.records import dump, load
from ..solver.preflop.library import library_solution
from ..table.line import Step
from ..table.setup import seat_names
from .assumptions import assumption_text, read_assumption

Keys = Mapping[str, str]

_FRESH = {"players": "8", "stack": "20"}
_GAME = ("players", "stack", "line", "preset")
_EVENT = ("field", "left", "payouts")
_EDIT = re.compile(r"edit\.(\d{1,3})\.(?:(range|aggression)|paint\.(.+))")


@dataclass(frozen=True)
class Linked:
    """A whole hand, and the moment of it that is shown."""

    whole: Hand
    steps: tuple[Step, ...]  # of its line, at the sizes of the preflop tree
    at: int
    notes: tuple[str, ...] = ()  # on where those sizes depart from the link's

    @property
    def shown(self) -> Hand:
        return replace(self.whole, line=line_of(self.steps[: self.at]))


def line_of(steps: Sequence[Step]) -> str:
    return " ".join(step.token for step in steps)


def read_keys(keys: Keys) -> Linked:
    """The hand of a link. An error names the key that is at fault."""
    given = _FRESH | {key: text for key, text in keys.items() if str(text).strip()}
    game = load(Hand, {key: given[key] for key in _GAME if key in given})
    _check_names(given, game.seats)
    solution = library_solution(game.players, game.stack)
    with located("line"):
        found = translate(solution, game.line, game.rules.nearest_size)
    steps = found.played.steps
    rest = _players(given, game.seats) | _tournament(given) | _assumptions(given)
    hand = load(Hand, dump(game) | rest | {"line": line_of(steps)})
    at = given.get("at", str(len(steps)))
    if not re.fullmatch(r"[0-9]{1,3}", at):
        raise InputError(f"{quoted(at)} is not a number of steps", "at")
    edited = replace(hand, edits=_edits(given, steps))
    return Linked(edited, steps, min(int(at), len(steps)), found.notes)


def write_keys(hand: Hand, at: int | None = None) -> dict[str, str]:
    """The inverse of `read_keys`, without what is usual. Edits must lie on the hand's line.

    >>> write_keys(read_keys({"line": "r2x", "bb": "Big, loose", "edit.0.range": "3/2"}).whole)
    {'players': '8', 'stack': '20', 'line': 'r2', 'BB': 'loose,big', 'edit.0.range': '1.5'}
    """
    keys = {"players": str(hand.players), "stack": decimal_text(hand.stack), "line": hand.line}
    if at is not None and at < len(hand.line.split()):
        keys["at"] = str(at)
    for seat, profile, size in zip(hand.seats, hand.seat_profiles, hand.seat_classes, strict=True):
        keys[seat] = ",".join([*profile.traits, *[size] * (size != "average")])
    if event := hand.tournament:
        keys["field"], keys["left"] = str(event.field or ""), str(event.left)
        keys["payouts"] = "; ".join(map(decimal_text, event.payouts or ()))
    keys["preset"] = "" if hand.preset == "default" else hand.preset
    for name in hand.assumptions:
        keys[f"assume.{name}"] = assumption_text(getattr(hand.rules, name))
    for line, edit in hand.edits.items():
        place = f"edit.{len(line.split())}"
        for name, factor in (("range", edit.range), ("aggression", edit.aggression)):
            keys[f"{place}.{name}"] = "" if factor is None else decimal_text(factor)
        keys |= {f"{place}.paint.{token}": hands for token, hands in dump(edit)["paint"].items()}
    return {key: text for key, text in keys.items() if text}


def hand_file(hand: Hand) -> dict[str, Any]:
    """The JSON that `feltwork advise` reads, without what is usual."""
    written = {key: value for key, value in dump(hand).items() if value and value != "default"}
    if hand.edits:
        written["edits"] = {line: _filled(edit) for line, edit in written["edits"].items()}
    if hand.tournament:
        written["tournament"] = _filled(written["tournament"])
    return written


def _filled(members: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in members.items() if value}


def _check_names(given: Keys, seats: Sequence[str]) -> None:
    plain = (*_GAME, *_EVENT, "at")
    for key in given:
        if not (key in plain or key.upper() in seats or _EDIT.fullmatch(key)):
            if key.upper() in seat_names(10):
                raise InputError(f"is no seat at this table, which has {', '.join(seats)}", key)
            if not key.startswith("assume."):
                raise InputError(f"{quoted(key)} is unknown; {suggestion(key, plain)}", "link")


def _players(given: Keys, seats: Sequence[str]) -> dict[str, object]:
    profiles, classes = {}, {}
    for key, text in given.items():
        if (seat := key.upper()) in seats:
            words = text.lower().replace(",", " ").split()
            sizes = {word for word in words if word in get_args(StackClass)}
            if len(sizes) > 1:
                raise InputError(f"a stack cannot be {' and '.join(sorted(sizes))}", seat)
            if traits := [word for word in words if word not in sizes]:
                profiles[seat] = ",".join(traits)
            if sizes:
                classes[seat] = min(sizes)
    return {"profiles": profiles, "stack_classes": classes}


def _tournament(given: Keys) -> dict[str, object]:
    event: dict[str, object] = {key: given[key] for key in _EVENT if key in given}
    if "payouts" in event:
        with located("payouts"):
            event["payouts"] = dump(parse_numbers(column(given["payouts"]).text))
    return {"tournament": event or None}


def _assumptions(given: Keys) -> dict[str, object]:
    changes = {}
    for key, text in given.items():
        if (name := key.removeprefix("assume.")) != key:
            with located("assumptions"):
                changes[name] = read_assumption(name, text)
    return {"assumptions": changes}


def _edits(given: Keys, steps: Sequence[Step]) -> dict[str, Edit]:
    written: dict[int, dict[str, Any]] = {}
    for key, text in given.items():
        if match := _EDIT.fullmatch(key):
            edit = written.setdefault(int(match[1]), {"paint": {}})
            (edit if match[2] else edit["paint"])[match[2] or match[3]] = text
    edits = {}
    for at in sorted(written):
        with located(f"edit.{at}"):
            if at > len(steps):
                raise InputError("lies beyond the end of the line")
            edits[line_of(steps[:at])] = load(Edit, written[at])
    return edits
