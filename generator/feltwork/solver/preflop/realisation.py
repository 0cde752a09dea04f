"""What a hand wins of the pot once there is a flop: a model, fitted to the postflop solver.

A hand's share is its equity plus a weighted sum of terms. Each term is a trait of the hand (suited,
paired, connected...) times a factor of the situation: a power of `lead`, which is its equity less
one half, or `edge`, which is the same for its whole range. Every term counts once for both players
and once with the sign of position, and grows with the SPR along two curves that start at zero.
"""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np

from .classes import CLASSES, HIGH_RANK, IS_PAIR, IS_SUITED, LOW_RANK, Floats
from .packing import LIBRARY

FILE_NAME = "realisation.json"
FACTORS = ("1", "lead", "lead^2", "lead^3", "edge", "edge*lead")
MAX_EDGE = 0.2
"""No fitted range is further ahead or behind than this, so the model goes no further either."""

_HALFWAY_SPRS = (1.5, 10.0)
_STRAIGHTS = [{12, 0, 1, 2, 3}, *({*range(low, low + 5)} for low in range(9))]
_STRAIGHTS_WITH_BOTH = np.array(
    [sum({*ranks} <= run for run in _STRAIGHTS) for ranks in zip(HIGH_RANK, LOW_RANK, strict=True)]
)
TRAITS: dict[str, Floats] = {
    "any": np.ones(CLASSES),
    "suited": IS_SUITED.astype(np.float64),
    "pair": IS_PAIR.astype(np.float64),
    "pair rank": IS_PAIR * (HIGH_RANK - 6) / 6,
    "connected": ~IS_PAIR * _STRAIGHTS_WITH_BOTH / 4,
    "high card": ~IS_PAIR * (HIGH_RANK - 8) / 6,
    "low card": ~IS_PAIR * (LOW_RANK - 4) / 6,
    "ace": (~IS_PAIR & (HIGH_RANK == 12)).astype(np.float64),
}
TERMS = (
    *(("any", factor) for factor in FACTORS),
    *((trait, "1") for trait in TRAITS if trait != "any"),
    *((trait, "lead") for trait in ("suited", "pair", "connected")),
)


def depths(spr: float, position: float) -> Floats:
    """The four multipliers of every term. `position` runs from -1, first to act, to 1, last."""
    curves = [spr / (spr + halfway) for halfway in _HALFWAY_SPRS]
    return np.array([*curves, *(position * curve for curve in curves)])


def factors(equity: Floats, range_equity: float) -> Floats:
    """[factor, class], in the order of FACTORS."""
    lead = equity - 0.5
    edge = np.full(CLASSES, min(max(range_equity - 0.5, -MAX_EDGE), MAX_EDGE))
    return np.array([np.ones(CLASSES), lead, lead * lead, lead * lead * lead, edge, edge * lead])


@dataclass(frozen=True)
class Realisation:
    weights: tuple[tuple[float, ...], ...]  # [term, depth]

    def coefficients(self, spr: float, position: float) -> Floats:
        """[factor, class]: what each factor adds to a class's share."""
        scales = np.sum(np.array(self.weights) * depths(spr, position), axis=1)
        table = np.zeros((len(FACTORS), CLASSES))
        for (trait, factor), scale in zip(TERMS, scales, strict=True):
            table[FACTORS.index(factor)] += scale * TRAITS[trait]
        return table

    def shares(self, equity: Floats, range_equity: float, spr: float, position: float) -> Floats:
        """Each class's winnings from the flop on, in pots. A hand can always give up, for 0.

        The kernel does the same in float32, and is tested against this.
        """
        gain: Floats = np.sum(
            self.coefficients(spr, position) * factors(equity, range_equity), axis=0
        )
        return np.maximum(equity + gain, 0.0)


@cache
def fitted() -> Realisation:
    """The model that the library was solved with."""
    stored = json.loads((LIBRARY / FILE_NAME).read_bytes())["weights"]
    return Realisation(tuple(tuple(row) for row in stored.values()))
