"""What a snapshot holds for each decision, whichever street it is on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

import numpy as np

from ....engine.advice import ComboAdvice, significant
from ....engine.explain.reason import Reason
from ....engine.shares import Floats
from ....table.pots import Rake
from ...parts.grid import Grid, GridAction
from ...parts.setting import Setting


@dataclass(frozen=True)
class Step:
    """An action, or with no seat the cards that open a street."""

    street: str
    seat: str | None
    token: str


@dataclass(frozen=True)
class Table:
    """Where a whole hand is played. Amounts are in big blinds."""

    players: int
    stack: Fraction  # after the ante
    ante: Fraction  # of all players together


@dataclass(frozen=True)
class Trait:
    seat: str
    words: str


@dataclass(frozen=True)
class Entry:
    """The share of all hands with which a seat came into the pot."""

    seat: str
    share: float


@dataclass(frozen=True)
class Stage:
    """How far a tournament has come."""

    left: int
    paid: int
    classes: tuple[Trait, ...]  # of the seats whose stacks are not average


@dataclass(frozen=True)
class Wager:
    """A bet or raise after the flop: the one faced, or the engine's own."""

    token: str
    price: float  # the equity that a call needs
    minimum_defence: float
    bluffs: float  # their share of the hands that choose it


@dataclass(frozen=True)
class Price:
    """The equity at which a call equals a fold, if no more money goes in."""

    needs: float  # in what is played for: prizes, or chips after any rake
    in_chips: Fraction


@dataclass(frozen=True)
class Solved:
    """A solver beside the engine. Amounts are in big blinds a hand."""

    source: Literal["library", "solve"]
    actions: tuple[GridAction, ...]  # of the engine's own range
    loss: float  # against the library's players, or on this street against one who knows the engine
    gain: float | None = None  # over the library's strategy, by the engine's own EVs
    error: float | None = None  # of a solve's loss


@dataclass(frozen=True)
class Combo:
    """One hand at one decision: before the flop, a class. Mappings are by token; EVs are in bb."""

    decision: int
    cards: str
    weight: float
    equity: float
    share: dict[str, float]
    ev: dict[str, float]
    solver: dict[str, float]  # its shares, where a solver stands beside the engine


@dataclass(frozen=True)
class Answer(Combo):
    hand: str
    margin: float  # the loss of EV that is still marked right
    right: dict[str, bool]
    role: str
    compares: tuple[str, ...]  # the action that it takes most, and any that it is set against
    figures: dict[str, float]
    wording: str  # of `why`, with the figures and the two moves in curly brackets
    why: str
    rules: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class EnginePlay:
    """The part of a decision that the engine's play on its street gives."""

    street: str
    board: str
    actor: str
    pot: Fraction
    to_call: Fraction
    grid: Grid
    errors: dict[str, float] = field(default_factory=dict)  # of the EVs before the flop, by token
    price: Price | None = None
    equity: float | None = None  # of the actor's whole range, after the flop
    wager: Wager | None = None
    bubble_factor: float | None = None
    solver: Solved | None = None


@dataclass(frozen=True, kw_only=True)
class SnapshotDecision(EnginePlay):
    line: str
    steps: tuple[Step, ...]  # without the folds of those who never came in
    note: str | None
    profiles: tuple[Trait, ...]  # of the seats that have one
    stage: Stage | None = None
    entered: tuple[Entry, ...] = ()
    is_edited: bool = False  # whether the author has painted hands or moved sliders
    is_reached: bool = True  # false after a preflop action that no hand takes
    absent: tuple[str, ...] = ()  # the hands asked about that the engine never brings here


@dataclass(frozen=True)
class EvCount:
    """How many EVs the record holds, and how far the verifier can vouch for them."""

    held: int
    asked: int  # of the hands that are asked about, which repeat their combos' rows
    recomputed: int


@dataclass(frozen=True)
class Snapshot:
    setting: Setting | None  # of a spot
    table: Table | None  # of a whole hand
    preset: str
    rake: Rake | None
    model_error: float | None  # of any EVs before the flop, as a share of the flop's pot
    prizes: tuple[Fraction, ...]
    stacks: tuple[Fraction, ...]  # in a spot's tournament: OOP's, IP's, then the others'
    decisions: tuple[SnapshotDecision, ...]
    answers: tuple[Answer, ...]
    evs: EvCount
    combos: tuple[Combo, ...]


@dataclass(frozen=True)
class Shot:
    """One decision as its street gives it, with the choices that the verifier starts from."""

    play: EnginePlay
    hands: Mapping[str, ComboAdvice]  # by combo, or before the flop by class
    solver: Mapping[str, dict[str, float]]  # likewise
    reason: Callable[[int], Reason]  # of a combo
    evidence: Mapping[str, object]


def by_name(values: Floats, names: Sequence[str]) -> dict[str, float]:
    """For choices.json, where zeros are left out."""
    return {names[at]: significant(values[at]) for at in np.flatnonzero(values).tolist()}
