"""The two numbers that are kept for each hand and action: its regret and its average.

They are two float32s or, on a packed side, two halves of one word. A packed number is rounded
down after the step's DITHER is added to the bits that it loses. The dither sweeps evenly over
those bits from step to step, so changes too small for one step to keep still add up.
"""

from ....compiled.lanes import (
    Lanes,
    Memory,
    bits_add,
    bits_and,
    bits_left,
    bits_or,
    bits_right,
    if_above,
    inlined,
    kernel,
    load,
    spread,
    spread_bits,
    store,
    word,
)
from .. import fields as f
from ..fields import LANES


@inlined
def is_packed(memory: Memory, side: int) -> bool:
    return word(memory, side + f.REGRETS) == word(memory, side + f.AVERAGES)


@inlined
def stored(memory: Memory, side: int, task: int, field: int) -> int:
    """The address of a decision's REGRETS or AVERAGES."""
    node = word(memory, task + f.NODE)
    before = word(memory, node + f.ROWS_BEFORE) * word(memory, side + f.WIDTH)
    return word(memory, side + field) * LANES + before


@inlined
def dither(memory: Memory, lost_bits: int) -> Lanes:
    return spread_bits(word(memory, f.DITHER) >> (32 - lost_bits))


@inlined
def _joined(regrets: Lanes, averages: Lanes) -> Lanes:
    high = bits_and(regrets, spread_bits(f.REGRET_BITS))
    return bits_or(high, bits_and(averages, spread_bits(f.AVERAGE_BITS)))


@inlined
def regret(memory: Memory, at: int, packed: bool) -> Lanes:
    cell = load(memory, at)
    return bits_and(cell, spread_bits(f.REGRET_BITS)) if packed else cell


@inlined
def set_regret(memory: Memory, at: int, new: Lanes, packed: bool, rounding: Lanes) -> None:
    store(memory, at, _joined(bits_add(new, rounding), load(memory, at)) if packed else new)


@inlined
def _raised_average(cell: Lanes) -> Lanes:
    bits = bits_left(bits_and(cell, spread_bits(f.AVERAGE_BITS)), spread_bits(f.AVERAGE_SHIFT))
    return bits_or(bits, spread(f.PACKED_ZERO))


@inlined
def _with_average(cell: Lanes, raised: Lanes, rounding: Lanes) -> Lanes:
    return _joined(cell, bits_right(bits_add(raised, rounding), spread_bits(f.AVERAGE_SHIFT)))


@inlined
def average(memory: Memory, at: int, packed: bool) -> Lanes:
    cell = load(memory, at)
    return _raised_average(cell) - spread(f.PACKED_ZERO) if packed else cell


@inlined
def add_to_average(memory: Memory, at: int, more: Lanes, packed: bool, rounding: Lanes) -> None:
    cell = load(memory, at)
    if packed:
        store(memory, at, _with_average(cell, _raised_average(cell) + more, rounding))
    else:
        store(memory, at, cell + more)


@kernel
def shrink_averages(memory: Memory, first: int, end: int, packed: bool) -> None:
    """Scale the averages in a range of vectors by SHRINK_BY, rounding to the nearest."""
    factor, zero = spread(f.SHRINK_BY), spread(f.PACKED_ZERO)
    rounding = spread_bits(1 << (f.AVERAGE_SHIFT - 1))
    for at in range(first * LANES, end * LANES, LANES):
        less = average(memory, at, packed) * factor
        if packed:
            store(memory, at, _with_average(load(memory, at), less + zero, rounding))
        else:
            store(memory, at, if_above(less, spread(1e-20), less, spread(0.0)))
