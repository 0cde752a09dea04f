"""Nodes, rows and sheets: finding them, and the plainest work on them."""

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
    to_block,
    to_four_rows,
    word,
)
from .....compiled.program import LANES
from .. import fields as f

_TINY = 1e-30
# A smaller regret counts as this one, so that a hand with none mixes evenly.
_TRACE = 1e-12
# Every hand takes every action this often, so that even a line which none wants has an answer.
TREMBLE = 1e-5


@inlined
def other(side: int) -> int:
    return f.SIDE_SIZE - side


@inlined
def width(memory: Memory, side: int) -> int:
    return word(memory, side + f.WIDTH)


@inlined
def row(memory: Memory, side: int, matrix: int, node: int) -> int:
    return word(memory, side + matrix) + node * width(memory, side)


@inlined
def sheet(memory: Memory, side: int, field: int, index: int) -> int:
    """A sheet ends in a vector of zeros, for the slots that have no twin."""
    return word(memory, side + field) + index * (width(memory, side) + 1) * LANES


@inlined
def payoff(memory: Memory, side: int, index: int, field: int) -> Lanes:
    return load(memory, word(memory, side + f.PAYOFFS) + (index * f.PAYOFF_COUNT + field) * LANES)


@inlined
def combo_field(memory: Memory, side: int, combo: int, field: int) -> int:
    return word(memory, word(memory, side + f.COMBO_TABLE) + combo * f.COMBO_SIZE + field)


@inlined
def slot_field(memory: Memory, side: int, slot: int, field: int) -> int:
    return word(memory, word(memory, side + f.SLOT_TABLE) + slot * f.SLOT_SIZE + field)


@inlined
def node_field(memory: Memory, node: int, field: int) -> int:
    return word(memory, word(memory, f.NODES) + node * f.NODE_SIZE + field)


@inlined
def acts_at(memory: Memory, side: int, node: int) -> bool:
    return node_field(memory, node, f.ACTOR) * f.SIDE_SIZE == side


@inlined
def first_child(memory: Memory, node: int) -> int:
    return node_field(memory, node, f.FIRST_CHILD)


@inlined
def end_child(memory: Memory, node: int) -> int:
    return node_field(memory, node, f.END_CHILD)


@inlined
def reach_at(memory: Memory, side: int, node: int) -> int:
    return row(memory, side, f.REACH, node_field(memory, node, f.REACH_NODES + (side > 0)))


@inlined
def at_node(memory: Memory, side: int, numbers: int, node: int) -> Lanes:
    return spread_from(memory, word(memory, side + numbers) + node)


@inlined
def over(part: Lanes, whole: Lanes) -> Lanes:
    return part / larger(whole, spread(_TINY))


@inlined
def urge(regret: Lanes) -> Lanes:
    """A hand takes each action in proportion to this, as in the solver."""
    gain = larger(regret, spread(_TRACE))
    return gain * gain


@inlined
def add_regret(memory: Memory, at: int, gain: Lanes, step: int) -> None:
    """Discount a regret, and add this iteration's."""
    old = load(memory, at)
    kept = larger(old, spread(_TRACE)) * spread_from(memory, step + f.EXTRA_FOR_GAINS)
    store(memory, at, old * spread_from(memory, step + f.KEEP_LOSSES) + kept + gain)


@inlined
def add(memory: Memory, at: int, more: Lanes) -> None:
    store(memory, at, load(memory, at) + more)


@kernel
def clear(memory: Memory, start: int, words: int) -> None:
    for at in range(start, start + words, LANES):
        store(memory, at, spread(0.0))


@inlined
def dot(memory: Memory, left: int, right: int, size: int) -> Lanes:
    total = spread(0.0)
    for at in range(0, size, LANES):
        total += load(memory, left + at) * load(memory, right + at)
    return lane_sum(total)


@kernel
def to_sheet(memory: Memory, rows: int, places: int, size: int, into: int) -> None:
    """Turn the 16 rows that lie at the listed `places` past `rows` into a sheet."""
    for at in range(0, size, LANES):
        to_block(memory, into + at * LANES, places, rows + at)


@kernel
def to_rows(memory: Memory, source: int, size: int, rows: int, places: int) -> None:
    """The reverse."""
    for at in range(0, size, LANES):
        for lane in range(0, LANES, 4):
            to_four_rows(memory, source + at * LANES + lane, places + lane, rows + at)
