"""The reason for one combo after the flop: its role, the words, and the rules that it cites."""

from dataclasses import dataclass
from enum import Enum

from .numbers import percent


class Role(Enum):
    """What a combo is for."""

    VALUE = "Value bet"
    VALUE_RAISE = "Value raise"
    THIN_VALUE = "Thin value"
    RANGE_BET = "Range bet"
    PROTECTION = "Protection"
    SLOW_PLAY = "Slow play"
    SEMI_BLUFF = "Semi-bluff"
    BLUFF = "Bluff"
    BLUFF_RAISE = "Bluff raise"
    CALL = "Call"
    DRAW = "Call to draw"
    BLUFF_CATCH = "Bluff-catch"
    CHECK = "Check"
    GIVE_UP = "Give up"
    FOLD = "Fold"
    PAINTED = "Your choice"


@dataclass(frozen=True)
class Reason:
    role: Role
    words: str
    rules: tuple[str, ...]
    share: float = 1.0  # how often the combo takes that role

    def __str__(self) -> str:
        often = ""
        if self.share < 1:
            often = f" {percent(min(max(self.share, 0.01), 0.99))} of the time"
        return f"{self.role.value}{often}: {self.words} ({', '.join(self.rules)})."
