"""Whole rows: finding them, and sums over them."""

from .....compiled.lanes import (
    Lanes,
    Memory,
    inlined,
    kernel,
    lane_max,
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

TINY = 1e-30


@inlined
def other(side: int) -> int:
    return f.SIDE_SIZE - side


@inlined
def width(memory: Memory, side: int) -> int:
    return word(memory, side + f.WIDTH)


@inlined
def row(memory: Memory, side: int, matrix: int, index: int) -> int:
    return word(memory, side + matrix) + index * width(memory, side)


@inlined
def node_field(memory: Memory, node: int, field: int) -> int:
    return word(memory, f.NODES) + node * f.NODE_SIZE + field


@inlined
def actor(memory: Memory, node: int) -> int:
    return word(memory, node_field(memory, node, f.ACTOR))


@inlined
def acts_at(memory: Memory, side: int, node: int) -> bool:
    return actor(memory, node) * f.SIDE_SIZE == side


@inlined
def first_child(memory: Memory, node: int) -> int:
    return word(memory, node_field(memory, node, f.FIRST_CHILD))


@inlined
def end_child(memory: Memory, node: int) -> int:
    return word(memory, node_field(memory, node, f.END_CHILD))


@inlined
def at_node(memory: Memory, side: int, numbers: int, node: int) -> Lanes:
    return spread_from(memory, word(memory, side + numbers) + node)


@inlined
def over(part: Lanes, whole: Lanes) -> Lanes:
    return part / larger(whole, spread(TINY))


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
    """For each hand, the chance that it meets, beats or is ahead of a part of the other range."""
    hands, table = word(memory, other(side) + f.HANDS), word(memory, side + counts)
    combine(memory, his_reach, hands, table, width(memory, side), spread(0.0), into)


@inlined
def dot(memory: Memory, left: int, right: int, size: int) -> Lanes:
    total = spread(0.0)
    for at in range(0, size, LANES):
        total += load(memory, left + at) * load(memory, right + at)
    return lane_sum(total)


@inlined
def largest(memory: Memory, start: int, size: int) -> Lanes:
    found = load(memory, start)
    for at in range(start + LANES, start + size, LANES):
        found = larger(found, load(memory, at))
    return lane_max(found)
