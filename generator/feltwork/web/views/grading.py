"""The solver's answer beside the engine's (static/tools/table/solving.js)."""

from collections.abc import Sequence
from dataclasses import dataclass

from .parts.proof import Proof
from .parts.strategy import StrategyView


@dataclass(frozen=True)
class Figure:
    label: str
    value: str
    note: str


@dataclass(frozen=True)
class ProgressView:
    words: str
    done: float  # from 0 to 1


@dataclass(frozen=True, kw_only=True)
class SolvedStreetView:
    proof: Proof
    figures: Sequence[Figure]
    warning: str | None
    strategy: StrategyView | None
    method: str


@dataclass(frozen=True)
class LossView:
    figures: Sequence[Figure]
    method: str
