"""Locked hands, whose fixed shares overrule whatever the other kernels made of a decision.

The shares lie as regrets do. They are all zero for a hand that is free.
"""

from ....compiled.lanes import Memory, if_above, inlined, kernel, load, spread, store, word
from .. import fields as f
from ..fields import LANES
from .rows import action_row


@inlined
def _shares(memory: Memory, side: int, node: int) -> int:
    before = word(memory, node + f.LOCK_ROWS_BEFORE) * word(memory, side + f.WIDTH)
    return word(memory, side + f.LOCKS) + before


@kernel
def split_by_lock(memory: Memory, side: int, task: int, reach: int) -> None:
    """Split the locked hands of a range."""
    node, row = word(memory, task + f.NODE), word(memory, f.ROW_SIZE)
    below, last = word(memory, task + f.BELOW), word(memory, task + f.VALUE)
    shares, actions = _shares(memory, side, node), word(memory, node + f.ACTIONS)
    for slot in range(0, word(memory, side + f.WIDTH), LANES):
        first, held = shares + slot * actions, spread(0.0)
        for action in range(actions):
            held += load(memory, first + action * LANES)
        for action in range(actions):
            at = action_row(below, last, row, action, actions) + slot
            fixed = load(memory, first + action * LANES) * load(memory, reach + slot)
            store(memory, at, if_above(held, spread(0.0), fixed, load(memory, at)))


@kernel
def value_by_lock(memory: Memory, side: int, task: int) -> None:
    """Value the hero's locked hands."""
    node, row = word(memory, task + f.NODE), word(memory, f.ROW_SIZE)
    below, value = word(memory, task + f.BELOW), word(memory, task + f.VALUE)
    shares, actions = _shares(memory, side, node), word(memory, node + f.ACTIONS)
    for slot in range(0, word(memory, side + f.WIDTH), LANES):
        held, fixed = spread(0.0), spread(0.0)
        for action in range(actions):
            share = load(memory, shares + slot * actions + action * LANES)
            held += share
            fixed += share * load(memory, below + action * row + slot)
        store(memory, value + slot, if_above(held, spread(0.0), fixed, load(memory, value + slot)))
