"""B2: what the betting on later streets adds to a hand's equity, or takes from it.

A small network of each street, fitted to the solver by `calibration.fitting`, reads it from signs
of the hand and of both ranges. `kernels/signs.py` says what those are.
"""

import json
from functools import cache
from importlib.resources import files

import numpy as np

from . import fields as f
from .shares import Floats

FILE = "surplus.json"
BITS = 10


def room(pots_behind: Floats) -> Floats:
    """The network's answer is scaled by this, so that nothing is added where no chips are left."""
    return pots_behind / (0.4 + pots_behind)


@cache
def network(cards: int) -> Floats:
    """The weights for the end of a flop or a turn, by the cards on the board, as kernels read them.

    In the file a layer is [unit, input], and the signs of the hand come before those of the ranges.
    """
    stored = json.loads(files(__package__).joinpath(FILE).read_text(encoding="utf-8"))
    first, *later = (np.array(layer, dtype=np.float64) for layer in stored["layers"][str(cards)])
    parts = first[:, f.HAND_SIGN_COUNT :].T, first[:, : f.HAND_SIGN_COUNT], *later
    weights: Floats = np.concatenate([part.ravel() for part in parts]) / 2**BITS
    return weights
