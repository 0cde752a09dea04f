"""B2: the features of each hand, and of both ranges, where a flop ends."""

from .....compiled.lanes import (
    Lanes,
    Memory,
    inlined,
    kernel,
    lane_sum,
    larger,
    load,
    set_word,
    spread,
    store,
    word,
)
from .....compiled.program import LANES
from .. import fields as f
from .bucket_rows import largest, leaf_field, meet, row, width
from .rows import dot, other, over

# The rows of SPARE: a seat's reach with 1 for the likeliest hand, the part of it that is looked at,
# each hand's share of the range, and how much of the other range and of its part each hand meets.
ARRIVED, PART, SHARE, MET, PART_MET = range(5)
# No hand is taken to be quite absent, so every ratio has a meaning.
_TRACE = 1e-6


@inlined
def _fourth_power(lanes: Lanes) -> Lanes:
    square = lanes * lanes
    return square * square


@kernel
def _arrive(memory: Memory, side: int, leaf: int) -> None:
    size, reach = width(memory, side), row(memory, side, f.LEAF_REACH, leaf)
    arrived, weights = row(memory, side, f.SPARE, ARRIVED), word(memory, side + f.WEIGHTS)
    likeliest = largest(memory, reach, size)
    for at in range(0, size, LANES):
        store(memory, arrived + at, over(load(memory, reach + at), likeliest) + spread(_TRACE))
    whole, share = dot(memory, arrived, weights, size), row(memory, side, f.SPARE, SHARE)
    for at in range(0, size, LANES):
        store(memory, share + at, load(memory, arrived + at) * load(memory, weights + at) / whole)


@kernel
def _stand(memory: Memory, side: int, his_reach: int, met: int, equity: int) -> None:
    """Each hand's equity against a part of his range, and in the next row how often it is ahead."""
    size = width(memory, side)
    meet(memory, side, f.MEETS, his_reach, met)
    meet(memory, side, f.WINS, his_reach, equity)
    meet(memory, side, f.AHEAD, his_reach, equity + size)
    for at in range(0, size, LANES):
        whole = load(memory, met + at)
        store(memory, equity + at, over(load(memory, equity + at), whole))
        store(memory, equity + size + at, over(load(memory, equity + size + at), whole))


@kernel
def _stand_against_strong(memory: Memory, side: int, strongest: bool) -> None:
    """The same, with his hands weighted by a power of their equity; and how few it blocks."""
    his, size = other(side), width(memory, side)
    part, his_equity = row(memory, his, f.SPARE, PART), row(memory, his, f.FEATURES, f.EQUITY)
    for at in range(0, width(memory, his), LANES):
        strength = load(memory, his_equity + at) * load(memory, his_equity + at)
        if strongest:
            strength = _fourth_power(strength)
        arrived = load(memory, row(memory, his, f.SPARE, ARRIVED) + at)
        store(memory, part + at, arrived * (strength + spread(_TRACE)))
    features = row(memory, side, f.FEATURES, f.AGAINST_STRONG + 3 * strongest)
    met, part_met = row(memory, side, f.SPARE, MET), row(memory, side, f.SPARE, PART_MET)
    _stand(memory, side, part, part_met, features)
    unblocked = features + 2 * size
    for at in range(0, size, LANES):
        store(memory, unblocked + at, over(load(memory, part_met + at), load(memory, met + at)))
    usual = dot(memory, unblocked, row(memory, side, f.SPARE, SHARE), size)
    for at in range(unblocked, unblocked + size, LANES):
        # Over a range that blocks all but a trace, the ratio would have no limit.
        store(memory, at, over(load(memory, at), larger(usual, load(memory, at) * spread(0.5))))


@inlined
def _put(memory: Memory, side: int, index: int, feature: Lanes) -> None:
    """A range feature is one number, so it goes by way of a spare vector."""
    spare = row(memory, side, f.SPARE, PART)
    store(memory, spare, feature)
    set_word(memory, word(memory, side + f.RANGE_FEATURES) + index, word(memory, spare))


@kernel
def _describe(memory: Memory, side: int) -> None:
    """A range's shape, as means of powers: the higher the power, the more only the top counts."""
    size, shares = width(memory, side), row(memory, side, f.SPARE, SHARE)
    for index in range(f.SHAPE_SIZE):
        total = spread(0.0)
        for at in range(0, size, LANES):
            equity = load(memory, row(memory, side, f.FEATURES, f.EQUITY) + at)
            now = load(memory, row(memory, side, f.FEATURES, f.NOW) + at)
            if index == f.SHAPE_SIZE - 1:
                feature = larger(equity - now, spread(0.0)) * spread(2.0)
            else:
                feature = equity if index < 3 else spread(1.0) - equity if index < 6 else now
                # The floor keeps a high power within the normal floats, which are quicker.
                for _ in range(index % 3):
                    feature = _fourth_power(larger(feature, spread(0.05)))
            total += feature * load(memory, shares + at)
        _put(memory, side, index, lane_sum(total))
        _put(memory, other(side), f.SHAPE_SIZE + index, lane_sum(total))


@kernel
def _add_the_rest(memory: Memory, side: int, leaf: int) -> None:
    size, features = width(memory, side), word(memory, side + f.FEATURES)
    for at in range(0, size, LANES):
        equity = load(memory, features + f.EQUITY * size + at)
        store(memory, features + f.SURENESS * size + at, _fourth_power(equity))
    for at in range(0, f.POTENTIAL_COUNT * size, LANES):
        potential = load(memory, word(memory, side + f.POTENTIALS) + at)
        store(memory, features + f.FIRST_POTENTIAL * size + at, potential)
    rest = word(memory, side + f.RANGE_FEATURES) + 2 * f.SHAPE_SIZE
    set_word(memory, rest, word(memory, leaf_field(memory, leaf, f.DEPTH)))
    set_word(memory, rest + 1, word(memory, leaf_field(memory, leaf, f.GREAT_DEPTH)))
    _put(memory, side, 2 * f.SHAPE_SIZE + 2, spread(1.0) if side else spread(0.0))
    _put(memory, side, 2 * f.SHAPE_SIZE + 3, spread(1.0))


@kernel
def read_features(memory: Memory, leaf: int) -> None:
    """Fill both sides' FEATURES and RANGE_FEATURES from their reach at a leaf."""
    sides = range(0, 2 * f.SIDE_SIZE, f.SIDE_SIZE)
    for side in sides:
        _arrive(memory, side, leaf)
    for side in sides:
        his_reach, met = row(memory, other(side), f.SPARE, ARRIVED), row(memory, side, f.SPARE, MET)
        _stand(memory, side, his_reach, met, row(memory, side, f.FEATURES, f.EQUITY))
    for side in sides:
        _stand_against_strong(memory, side, False)
        _stand_against_strong(memory, side, True)
        _describe(memory, side)
        _add_the_rest(memory, side, leaf)
