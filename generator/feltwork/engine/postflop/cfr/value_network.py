"""B2 on a flop: a hand's future value, which is what later betting adds to its equity or takes.

A small network predicts it from features of the hand and of both ranges. `kernels/features.py`
says what those are, and `grading/calibration/fitting.py` fits the weights.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from ....compiled.program import LANES
from ...shares import Floats
from . import fields as f
from .buckets import EquityTable
from .workspace import Contents, floats, of_seat, room, words

WEIGHTS_FILE = Path(__file__).with_name("value_network.json")
BITS = 10


def depth_scale(pots_behind: Floats) -> Floats:
    """The network's output is scaled by this, so that nothing is added where no chips are left."""
    return pots_behind / (0.4 + pots_behind)


def network_contents(tables: Sequence[EquityTable], pots_behind: Sequence[float]) -> Contents:
    """What a workspace needs to value some leaves, between the two seats' buckets."""
    behind, leaves = np.array(pots_behind), len(pots_behind) + -len(pots_behind) % LANES
    depths = behind / (1 + behind), behind / (5 + behind), depth_scale(behind)
    contents: Contents = {
        f.LEAF_COUNT: len(behind),
        f.LEAVES: floats(np.column_stack(depths)),
        f.NETWORK: floats(_weights()),
    }
    for seat, table in enumerate(tables):
        width = len(table.weights) + -len(table.weights) % f.BLOCK
        meets, wins, ahead = floats(table.counts, width)
        own: Contents = {
            f.BUCKETS: len(table.weights),
            f.BUCKET_WIDTH: width,
            f.WEIGHTS: floats(table.weights, width),
            f.POTENTIALS: floats(table.potentials, width),
            f.MEETS: meets,
            f.WINS: wins,
            f.AHEAD: ahead,
            f.LEAF_ROWS: words(width * np.arange(leaves)),
            f.LEAF_REACH: room(leaves, width),
            f.LEAF_FUTURE: room(leaves, width),
            f.SPARE: room(5, width),
            f.FEATURES: room(f.HAND_FEATURE_COUNT, width),
            f.RANGE_FEATURES: room(f.RANGE_FEATURE_COUNT),
            f.UNITS: room(f.FIRST_UNITS + f.SECOND_UNITS, width),
        }
        contents |= of_seat(seat, own)
    return contents


@cache
def _weights() -> Floats:
    """In the file a layer is [unit, input], and the hand's features come before the ranges'."""
    stored = json.loads(WEIGHTS_FILE.read_bytes())
    first, *later = (np.array(layer, dtype=np.float64) for layer in stored["layers"])
    parts = first[:, f.HAND_FEATURE_COUNT :].T, first[:, : f.HAND_FEATURE_COUNT], *later
    weights: Floats = np.concatenate([part.ravel() for part in parts]) / 2**BITS
    return weights
