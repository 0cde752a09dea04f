"""Rows with a number for each bucket, on which the value network works."""

from .....compiled.lanes import (
    Lanes,
    Memory,
    inlined,
    kernel,
    lane_max,
    larger,
    load,
    spread,
    spread_from,
    store,
    word,
)
from .....compiled.program import LANES
from .. import fields as f
from .rows import other


@inlined
def width(memory: Memory, side: int) -> int:
    return word(memory, side + f.BUCKET_WIDTH)


@inlined
def row(memory: Memory, side: int, field: int, index: int) -> int:
    return word(memory, side + field) + index * width(memory, side)


@inlined
def leaf_field(memory: Memory, leaf: int, field: int) -> int:
    return word(memory, f.LEAVES) + leaf * f.LEAF_SIZE + field


@kernel
def combine(
    memory: Memory, factors: int, count: int, rows: int, size: int, start: Lanes, into: int
) -> None:
    """`start`, plus each of `count` rows of that `size` times its factor."""
    for block in range(0, size, f.BLOCK):
        first = second = third = start
        for index in range(count):
            factor, at = spread_from(memory, factors + index), rows + index * size + block
            first += factor * load(memory, at)
            second += factor * load(memory, at + LANES)
            third += factor * load(memory, at + 2 * LANES)
        store(memory, into + block, first)
        store(memory, into + block + LANES, second)
        store(memory, into + block + 2 * LANES, third)


@kernel
def meet(memory: Memory, side: int, counts: int, his_reach: int, into: int) -> None:
    """For each bucket, the chance that it meets, beats or is ahead of a part of the other range."""
    buckets, table = word(memory, other(side) + f.BUCKETS), word(memory, side + counts)
    combine(memory, his_reach, buckets, table, width(memory, side), spread(0.0), into)


@inlined
def largest(memory: Memory, start: int, size: int) -> Lanes:
    found = load(memory, start)
    for at in range(start + LANES, start + size, LANES):
        found = larger(found, load(memory, at))
    return lane_max(found)
