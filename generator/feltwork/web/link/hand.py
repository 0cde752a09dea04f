"""A hand as flat text: the keys of a link to the table.

    players=8&stack=20&line=f+f+f+f+f+r2+f+c+Ks7h2d+x&BB=loose,passive&format=1

| key | value |
|---|---|
| `table` or `players`, `stack`, `line` | As for `feltwork advise`. |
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
from fractions import Fraction
from typing import get_args

from ...engine.edits import Edit
from ...engine.hand import Hand
from ...engine.preflop.translation import translate
from ...engine.profiles import Profile, parse_profile
from ...engine.tournament import StackClass, TournamentStatus
from ...formats.errors import InputError, located, quoted, suggestion
from ...formats.lists.reader import read_prizes
from ...formats.numbers import decimal_text
from ...formats.records import dump, load
from ...solver.preflop.library import library_solution
from ...solver.preflop.tables import TableFormat
from ...table.line import Step, play
from ...table.setup import seat_names
from ...table.state import State
from .assumptions import assumption_text, read_assumption

Keys = Mapping[str, str]

_FRESH_STACK = 20
_GAME = ("table", "players", "stack", "line", "preset")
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

    @property
    def state(self) -> State:
        """At the moment that is shown."""
        if self.at:
            return self.steps[self.at - 1].after
        return library_solution(self.whole.game, self.whole.stack).root.state


def line_of(steps: Sequence[Step]) -> str:
    return " ".join(step.token for step in steps)


def linked_hand(hand: Hand, at: int | None = None) -> Linked:
    """A hand at the sizes of its preflop tree, shown after `at` steps or else at its end."""
    solution = library_solution(hand.game, hand.stack)
    with located("line"):
        found = translate(solution, hand.line, hand.config.shared.nearest_size)
    steps = found.played.steps
    shown = len(steps) if at is None else min(at, len(steps))
    return Linked(replace(hand, line=line_of(steps)), steps, shown, found.notes)


def continued(linked: Linked, tokens: Sequence[str]) -> Linked:
    """After more steps from the moment that is shown.

    Later steps stay if the same actions are taken again, or if only cards change and none of the
    new ones comes twice. Otherwise they go, and so do the edits at them.
    """
    hand, end = linked.whole, linked.at + len(tokens)
    board = tuple(card for step in linked.steps[: linked.at] for card in step.cards)
    taken = play(linked.state, " ".join(tokens), board).steps
    old, later = linked.steps[linked.at : end], linked.steps[end:]
    dealt = {card for step in taken for card in step.cards}
    is_same = [step.action for step in old] == [step.action for step in taken]
    keeps = is_same and dealt.isdisjoint(card for step in later for card in step.cards)
    steps = (*linked.steps[: linked.at], *taken, *(later if keeps else ()))
    last = len(steps) if keeps else linked.at
    by_step = {len(line.split()): edit for line, edit in hand.edits.items()}
    edits = {line_of(steps[:at]): edit for at, edit in by_step.items() if at <= last}
    return linked_hand(replace(hand, line=line_of(steps), edits=edits), end)


def read_game(keys: Keys) -> Hand:
    """A link's table, stack, line and preset. A key that is blank has its usual value."""
    given = {key: keys[key] for key in _GAME if str(keys.get(key, "")).strip()}
    hand = load(Hand, {"stack": _FRESH_STACK} | given)
    return hand if "stack" in given else at_table(hand, hand.game)


def at_table(hand: Hand, table: TableFormat) -> Hand:
    """With the nearest stack that the table has, and with prizes only if it can have them."""
    is_crowded = hand.tournament and hand.tournament.left < table.players
    return replace(
        hand,
        table=None if table.default else table.id,
        players=table.players,
        stack=Fraction(table.nearest_stack(hand.stack)),
        tournament=None if table.is_cash or is_crowded else hand.tournament,
    )


def table_keys(table: TableFormat) -> dict[str, str]:
    """By its players where they name it: the trainer finds a stored spot again by its keys."""
    return {"players": str(table.players)} if table.default else {"table": table.id}


def read_keys(keys: Keys) -> Linked:
    """The hand of a link. An error names the key that is at fault."""
    given = {key: text for key, text in keys.items() if str(text).strip()}
    game = read_game(given)
    _check_names(given, game.seats)
    linked = linked_hand(game, _moment(given))
    profiles, classes = _players(given, game.seats)
    tournament, notes = read_tournament(given), linked.notes
    if tournament and tournament.left < game.players:
        # Such a link was once played as it stood, so it still has to open.
        crowded = f"This table seats {game.players}, but only {tournament.left} are left"
        tournament, notes = None, (*notes, f"{crowded} in the tournament, so it plays for chips.")
    hand = replace(
        linked.whole,
        profiles=profiles,
        stack_classes=classes,
        tournament=tournament,
        assumptions=_assumptions(given),
        edits=_edits(given, linked.steps),
    )
    return replace(linked, whole=hand, notes=notes)


def write_keys(hand: Hand, at: int | None = None) -> dict[str, str]:
    """The inverse of `read_keys`, without what is usual. Edits must lie on the hand's line.

    >>> write_keys(read_keys({"line": "r2x", "bb": "Big, loose", "edit.0.range": "3/2"}).whole)
    {'players': '8', 'stack': '20', 'line': 'r2', 'BB': 'loose,big', 'edit.0.range': '1.5'}
    """
    keys = {**table_keys(hand.game), "stack": decimal_text(hand.stack), "line": hand.line}
    if at is not None and at < len(hand.line.split()):
        keys["at"] = str(at)
    for seat, profile, size in zip(hand.seats, hand.seat_profiles, hand.seat_classes, strict=True):
        keys[seat] = ",".join([*profile.traits, *[size] * (size != "average")])
    if event := hand.tournament:
        keys["field"], keys["left"] = str(event.field or ""), str(event.left)
        keys["payouts"] = "; ".join(map(decimal_text, event.payouts or ()))
    keys["preset"] = "" if hand.preset == "default" else hand.preset
    for name in hand.assumptions:
        keys[f"assume.{name}"] = assumption_text(hand.config.value(name))
    for line, edit in hand.edits.items():
        place = f"edit.{len(line.split())}"
        for name, factor in (("range", edit.range), ("aggression", edit.aggression)):
            keys[f"{place}.{name}"] = "" if factor is None else decimal_text(factor)
        keys |= {f"{place}.paint.{token}": hands for token, hands in dump(edit)["paint"].items()}
    return {key: text for key, text in keys.items() if text}


def hand_file(hand: Hand) -> dict[str, object]:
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


def _moment(given: Keys) -> int | None:
    if "at" in given and not re.fullmatch(r"[0-9]{1,3}", given["at"]):
        raise InputError(f"{quoted(given['at'])} is not a number of steps", "at")
    return int(given["at"]) if "at" in given else None


def _players(given: Keys, seats: Sequence[str]) -> tuple[dict[str, Profile], dict[str, StackClass]]:
    profiles, classes = {}, {}
    for key, text in given.items():
        if (seat := key.upper()) in seats:
            words = text.lower().replace(",", " ").split()
            sizes = sorted(size for size in get_args(StackClass) if size in words)
            if len(sizes) > 1:
                raise InputError(f"a stack cannot be {' and '.join(sizes)}", seat)
            if traits := [word for word in words if word not in sizes]:
                with located(f"profiles.{seat}"):
                    profiles[seat] = parse_profile(",".join(traits))
            if sizes:
                classes[seat] = sizes[0]
    return profiles, classes


def read_tournament(given: Keys) -> TournamentStatus | None:
    event: dict[str, object] = {key: given[key] for key in _EVENT if given.get(key, "").strip()}
    if "payouts" in event:
        with located("payouts"):
            event["payouts"] = read_prizes(given["payouts"]).amounts
    with located("tournament"):
        return load(TournamentStatus, event) if event else None


def _assumptions(given: Keys) -> dict[str, object]:
    changes = {}
    for key, text in given.items():
        if (name := key.removeprefix("assume.")) != key:
            with located("assumptions"):
                changes[name] = read_assumption(name, text)
    return changes


def _edits(given: Keys, steps: Sequence[Step]) -> dict[str, Edit]:
    matches = [match for key in given if (match := _EDIT.fullmatch(key))]
    edits = {}
    for at in sorted({int(match[1]) for match in matches}):
        here = [match for match in matches if int(match[1]) == at]
        sliders = {match[2]: given[match[0]] for match in here if match[2]}
        paint = {match[3]: given[match[0]] for match in here if match[3]}
        with located(f"edit.{at}"):
            if at > len(steps):
                raise InputError("lies beyond the end of the line")
            edits[line_of(steps[:at])] = load(Edit, {**sliders, "paint": paint})
    return edits
