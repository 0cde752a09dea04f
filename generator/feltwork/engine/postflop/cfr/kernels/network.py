"""B2: the value network's forward pass, from features to each hand's future value at a leaf."""

from .....compiled.lanes import (
    Lanes,
    Memory,
    inlined,
    kernel,
    lane_sum,
    larger,
    load,
    spread,
    spread_from,
    store,
    word,
)
from .....compiled.program import LANES
from .. import fields as f
from .bucket_rows import combine, leaf_field, row, width
from .features import MET, PART, SHARE, read_features
from .rows import over


@inlined
def _rectify(memory: Memory, start: int, size: int) -> None:
    for at in range(start, start + size, LANES):
        store(memory, at, larger(load(memory, at), spread(0.0)))


@kernel
def _forward(memory: Memory, side: int) -> None:
    """Leave the network's output for each hand in the spare row PART."""
    size, network, zero = width(memory, side), word(memory, f.NETWORK), spread(0.0)
    first, second = row(memory, side, f.UNITS, 0), row(memory, side, f.UNITS, f.FIRST_UNITS)
    # What the ranges add to a unit is the same for every hand.
    common, range_features = row(memory, side, f.SPARE, PART), word(memory, side + f.RANGE_FEATURES)
    combine(memory, range_features, f.RANGE_FEATURE_COUNT, network, f.FIRST_UNITS, zero, common)
    features = word(memory, side + f.FEATURES)
    for unit in range(f.FIRST_UNITS):
        weights, into = network + f.HAND_LAYER + unit * f.HAND_FEATURE_COUNT, first + unit * size
        start = spread_from(memory, common + unit)
        combine(memory, weights, f.HAND_FEATURE_COUNT, features, size, start, into)
    _rectify(memory, first, f.FIRST_UNITS * size)
    for unit in range(f.SECOND_UNITS):
        weights = network + f.SECOND_LAYER + unit * f.FIRST_UNITS
        combine(memory, weights, f.FIRST_UNITS, first, size, zero, second + unit * size)
    _rectify(memory, second, f.SECOND_UNITS * size)
    combine(memory, network + f.LAST_LAYER, f.SECOND_UNITS, second, size, zero, common)


@kernel
def _mean_output(memory: Memory, side: int) -> Lanes:
    total = whole = spread(0.0)
    for at in range(0, width(memory, side), LANES):
        deals = load(memory, row(memory, side, f.SPARE, SHARE) + at)
        deals *= load(memory, row(memory, side, f.SPARE, MET) + at)
        total += deals * load(memory, row(memory, side, f.SPARE, PART) + at)
        whole += deals
    return over(lane_sum(total), lane_sum(whole))


@kernel
def predict(memory: Memory, refresh: Lanes) -> None:
    """Move each LEAF_FUTURE this far towards what the ranges now call for."""
    for leaf in range(word(memory, f.LEAF_COUNT)):
        read_features(memory, leaf)
        _forward(memory, 0)
        _forward(memory, f.SIDE_SIZE)
        # What one range gains, the other loses.
        excess = (_mean_output(memory, 0) + _mean_output(memory, f.SIDE_SIZE)) * spread(0.5)
        depth_scale = spread_from(memory, leaf_field(memory, leaf, f.DEPTH_SCALE))
        for side in range(0, 2 * f.SIDE_SIZE, f.SIDE_SIZE):
            output, future_value = (
                row(memory, side, f.SPARE, PART),
                row(memory, side, f.LEAF_FUTURE, leaf),
            )
            for at in range(0, width(memory, side), LANES):
                old, new = (
                    load(memory, future_value + at),
                    (load(memory, output + at) - excess) * depth_scale,
                )
                store(memory, future_value + at, old + refresh * (new - old))
