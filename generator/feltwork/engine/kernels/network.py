"""B2: from the signs to each hand's surplus, wherever play goes on."""

from ...compiled.lanes import (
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
from ...compiled.program import LANES
from .. import fields as f
from .rows import actor, combine, over, point_field, row, width
from .signs import MET, PART, SHARE, read_signs


@inlined
def _rectify(memory: Memory, start: int, size: int) -> None:
    for at in range(start, start + size, LANES):
        store(memory, at, larger(load(memory, at), spread(0.0)))


@kernel
def _answer(memory: Memory, side: int) -> None:
    """Leave the network's answer for each hand in the spare row PART."""
    size, network, zero = width(memory, side), word(memory, f.NETWORK), spread(0.0)
    first, second = row(memory, side, f.UNITS, 0), row(memory, side, f.UNITS, f.FIRST_UNITS)
    # What the ranges add to a unit is the same for every hand.
    common, range_signs = row(memory, side, f.SPARE, PART), word(memory, side + f.RANGE_SIGNS)
    combine(memory, range_signs, f.RANGE_SIGN_COUNT, network, f.FIRST_UNITS, zero, common)
    signs = word(memory, side + f.SIGNS)
    for unit in range(f.FIRST_UNITS):
        weights, into = network + f.HAND_LAYER + unit * f.HAND_SIGN_COUNT, first + unit * size
        start = spread_from(memory, common + unit)
        combine(memory, weights, f.HAND_SIGN_COUNT, signs, size, start, into)
    _rectify(memory, first, f.FIRST_UNITS * size)
    for unit in range(f.SECOND_UNITS):
        weights = network + f.SECOND_LAYER + unit * f.FIRST_UNITS
        combine(memory, weights, f.FIRST_UNITS, first, size, zero, second + unit * size)
    _rectify(memory, second, f.SECOND_UNITS * size)
    combine(memory, network + f.LAST_LAYER, f.SECOND_UNITS, second, size, zero, common)


@kernel
def _mean_answer(memory: Memory, side: int) -> Lanes:
    total = whole = spread(0.0)
    for at in range(0, width(memory, side), LANES):
        deals = load(memory, row(memory, side, f.SPARE, SHARE) + at)
        deals *= load(memory, row(memory, side, f.SPARE, MET) + at)
        total += deals * load(memory, row(memory, side, f.SPARE, PART) + at)
        whole += deals
    return over(lane_sum(total), lane_sum(whole))


@kernel
def foresee(memory: Memory, renewal: Lanes) -> None:
    """Move each SURPLUS this far towards what the ranges now call for."""
    for point in range(word(memory, f.POINT_COUNT)):
        if actor(memory, point) != f.GOES_ON:
            continue
        read_signs(memory, point)
        _answer(memory, 0)
        _answer(memory, f.SIDE_SIZE)
        # What one range gains, the other loses.
        excess = (_mean_answer(memory, 0) + _mean_answer(memory, f.SIDE_SIZE)) * spread(0.5)
        room = spread_from(memory, point_field(memory, point, f.ROOM))
        for side in range(0, 2 * f.SIDE_SIZE, f.SIDE_SIZE):
            answer, surplus = row(memory, side, f.SPARE, PART), row(memory, side, f.SURPLUS, point)
            for at in range(0, width(memory, side), LANES):
                old, new = load(memory, surplus + at), (load(memory, answer + at) - excess) * room
                store(memory, surplus + at, old + renewal * (new - old))
