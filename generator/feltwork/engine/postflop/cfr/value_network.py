"""B2: a hand's future value, which is what later betting adds to its equity or takes from it.

A small network for each street predicts it from features of the hand and of both ranges.
`kernels/features.py` says what those are, and `grading/calibration/fitting.py` fits the weights.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np

from ...shares import Floats
from . import fields as f

WEIGHTS_FILE = Path(__file__).with_name("value_network.json")
BITS = 10


def depth_scale(pots_behind: Floats) -> Floats:
    """The network's output is scaled by this, so that nothing is added where no chips are left."""
    return pots_behind / (0.4 + pots_behind)


@cache
def network(cards: int) -> Floats:
    """The weights for the end of a flop or a turn, by the cards on the board, as kernels read them.

    In the file a layer is [unit, input], and the hand's features come before the ranges'.
    """
    stored = json.loads(WEIGHTS_FILE.read_bytes())
    first, *later = (np.array(layer, dtype=np.float64) for layer in stored["layers"][str(cards)])
    parts = first[:, f.HAND_FEATURE_COUNT :].T, first[:, : f.HAND_FEATURE_COUNT], *later
    weights: Floats = np.concatenate([part.ravel() for part in parts]) / 2**BITS
    return weights
