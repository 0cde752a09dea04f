"""What a history says about one hand, before any rule is applied. Each reader makes one."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from ...formats.errors import InputError
from ..state import ZERO


def fault_at(line: int, cause: str) -> InputError:
    """An error at a line of the file."""
    return InputError(cause, f"line {line}")


class Event(NamedTuple):
    """An action of a player, or with no player the deal of a street."""

    line: int
    player: str | None
    token: str  # f, x, c, "cc" for whichever of x and c applies, "to" for a bet or raise; or cards
    chips: Fraction | None = None  # a call's cost, or a wager's total for the street


@dataclass
class Transcript:
    """Players are known by name, and `stacks` lists those dealt in, clockwise."""

    site: str
    id: str
    line: int
    stacks: dict[str, Fraction] = field(default_factory=dict)
    big_blind: Fraction = ZERO
    small_blind_by: str | None = None
    big_blind_by: str | None = None
    blinds: dict[str, Fraction] = field(default_factory=dict)  # every live post
    straddles: dict[str, Fraction] = field(default_factory=dict)
    antes: dict[str, Fraction] = field(default_factory=dict)
    dead_posts: dict[str, Fraction] = field(default_factory=dict)
    added: Fraction = ZERO
    events: list[Event] = field(default_factory=list)
    hero: str | None = None
    cards: dict[str, tuple[int, ...]] = field(default_factory=dict)
    stated_pot: Fraction | None = None
    fees: Fraction = ZERO
    collected: dict[str, Fraction] = field(default_factory=dict)
    final_stacks: dict[str, Fraction] = field(default_factory=dict)
