"""The tree spec: a table, sizes and rules, as one small JSON document."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Literal

from ..formats.errors import InputError, located
from ..formats.numbers import decimal_text
from ..formats.records import Amount, PositiveAmount, dump, load
from ..formats.text import read_json
from ..table.pots import Rake
from ..table.setup import SPOT_SEATS, Table, heads_up, seat_names
from ..table.state import ZERO, State, Street
from .builder import Node, Rules
from .overrides import Override, Overrides, edited
from .postflop import Postflop
from .preflop import Preflop
from .story import Story

MAX_STACK = 100_000
BIG_BLIND = Fraction(1)


@dataclass(frozen=True)
class Seating:
    """Who sits with what, in big blinds, before any ante or blind."""

    players: int = 6
    stack: PositiveAmount = Fraction(100)
    stacks: tuple[PositiveAmount, ...] | None = None  # in acting order, in place of `stack`
    small_blind: Amount = Fraction(1, 2)
    ante: Amount = ZERO
    bb_ante: Amount = ZERO
    straddle: Amount = ZERO
    pot: Amount = ZERO  # out of nobody's stack: a dead ante, or the pot of a later street
    street: Literal["preflop", "flop", "turn", "river"] = "preflop"
    rake: Rake | None = None

    def __post_init__(self) -> None:
        with located("players"):
            seat_names(self.players)
        if self.stacks is not None and len(self.stacks) != self.players:
            raise InputError(f"lists {len(self.stacks)} for {self.players} players", "stacks")
        if max(self.all_stacks) > MAX_STACK:
            cause = f"is in big blinds, and the limit is {MAX_STACK:,}"
            raise InputError(cause, "stacks" if self.stacks else "stack")
        if self.street == "preflop":
            self._check_blinds()
        elif self.ante or self.bb_ante or self.straddle:
            raise InputError(f"the {self.street} has no antes or straddle; use pot", "street")
        elif not self.pot:
            raise InputError(f"a tree that starts on the {self.street} needs a pot", "pot")

    def _check_blinds(self) -> None:
        if self.small_blind > BIG_BLIND:
            raise InputError("is in big blinds, so it is at most 1", "small_blind")
        if self.straddle and self.players == 2:
            raise InputError("needs at least three players", "straddle")
        if 0 < self.straddle < 2 * BIG_BLIND:
            cause = f"is at least 2 big blinds, not {decimal_text(self.straddle)}"
            raise InputError(cause, "straddle")

    @property
    def all_stacks(self) -> tuple[Fraction, ...]:
        return self.stacks or (self.stack,) * self.players

    def reseated(self, players: int | None, stacks: tuple[Fraction, ...]) -> "Seating":
        """This table with another number of seats, or other stacks: one for all, or one each."""
        changes: dict[str, object] = {}
        if len(stacks) > 1:
            changes = {"players": len(stacks), "stacks": stacks}
        elif stacks:
            changes = {"stack": stacks[0], "stacks": None}
        return load(
            Seating, dump(self) | changes | ({} if players is None else {"players": players})
        )

    def start(self) -> State:
        if self.street != "preflop":
            return street_start(Street[self.street.upper()], self.pot, self.all_stacks, BIG_BLIND)
        blinds, straddles = (self.small_blind, BIG_BLIND), (self.straddle,) * bool(self.straddle)
        state = Table(self.all_stacks, blinds, self.ante, self.bb_ante, straddles).start()
        return replace(state, dead=state.dead + self.pot)


def street_start(
    street: Street, pot: Fraction, stacks: tuple[Fraction, ...], big_blind: Fraction
) -> State:
    """The start of a street after the flop, with the stacks in acting order."""
    seats = tuple(range(len(stacks)))
    names = seat_names(len(seats))
    return replace(
        heads_up(pot, stacks[0], big_blind, street),
        names=SPOT_SEATS if len(seats) == 2 else names[-2:] + names[:-2],
        order=seats,
        live=seats,
        stacks=stacks,
        bets=(ZERO,) * len(seats),
        paid=(ZERO,) * len(seats),
        answered=(None,) * len(seats),
    )


@dataclass(frozen=True)
class TreeSpec:
    """Read one with `load_spec`, which fills in whatever a document leaves out."""

    format: Literal[1] = 1
    table: Seating = field(default_factory=Seating)
    preflop: Preflop = field(default_factory=Preflop)
    postflop: Postflop = field(default_factory=Postflop)
    overrides: Overrides = ()

    def tree(self) -> Node:
        """The first decision, from which every other node is reached."""
        return self._edited[0]

    @property
    def unused_overrides(self) -> dict[Override, str]:
        """Those that do not fit the tree as it now is, each with the reason."""
        return self._edited[1]

    @cached_property
    def _edited(self) -> tuple[Node, dict[Override, str]]:
        return edited(self.plain_tree(), self.overrides)

    def plain_tree(self) -> Node:
        """The tree as the sizes and rules give it, without the overrides."""
        story = Story(level=1 if self.table.street == "preflop" else 0)
        return Node(Rules(self.preflop, self.postflop), self.table.start(), story)


def load_spec(data: object) -> TreeSpec:
    """A spec from JSON data. Any key, at any depth, may be left out for its default.

    >>> spec = load_spec({"preflop": {"three_bet": {"oop": ["5x"]}}})
    >>> [action.token for action in spec.tree().follow("f f f r2.5 f").actions]
    ['f', 'c', 'r12.5']
    """
    table = data.get("table") if isinstance(data, dict) else None
    defaults = dump(TreeSpec())
    if isinstance(table, dict) and isinstance(table.get("stacks"), list | tuple):
        defaults["table"]["players"] = len(table["stacks"])
    return load(TreeSpec, overlaid(defaults, data))


def read_spec(path: Path) -> TreeSpec:
    with located(file=path):
        return load_spec(read_json(path))


def overlaid(base: object, changes: object) -> object:
    """JSON data with some of its members changed, however deep they lie."""
    if not (isinstance(base, Mapping) and isinstance(changes, Mapping)):
        return changes
    return {**base, **{key: overlaid(base.get(key), value) for key, value in changes.items()}}
