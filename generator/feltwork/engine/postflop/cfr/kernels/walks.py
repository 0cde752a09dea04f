"""B1: a seat's reach down the street, and his values back up it.

Values are in pots, and are multiplied by the chance that the opponent comes that way.
"""

from .....compiled.lanes import Memory, any_positive, kernel, load, spread, store, word
from .....compiled.program import LANES
from .. import fields as f
from .rows import (
    actor,
    acts_at,
    at_node,
    end_child,
    first_child,
    meet,
    other,
    row,
    width,
)


@kernel
def spread_reach(memory: Memory, side: int) -> None:
    """The chance that his own actions lead to each node. SHARES is 1 after the other's."""
    size = width(memory, side)
    first, habit = row(memory, side, f.REACH, 0), row(memory, side, f.HABIT, 0)
    for at in range(0, size, LANES):
        store(memory, first + at, spread(1.0) - load(memory, habit + at))
    for node in range(word(memory, f.NODE_COUNT)):
        reach = row(memory, side, f.REACH, node)
        for child in range(first_child(memory, node), end_child(memory, node)):
            shares, onward = row(memory, side, f.SHARES, child), row(memory, side, f.REACH, child)
            for at in range(0, size, LANES):
                store(memory, onward + at, load(memory, reach + at) * load(memory, shares + at))
    if any_positive(load(memory, habit)):
        for at in range(0, word(memory, f.NODE_COUNT) * size, LANES):
            store(memory, first + at, load(memory, first + at) + load(memory, habit + at))


@kernel
def _value_end(memory: Memory, side: int, node: int) -> None:
    his_reach, met = row(memory, other(side), f.REACH, node), row(memory, side, f.MET, node)
    values, future_value = (
        row(memory, side, f.VALUES, node),
        row(memory, side, f.FUTURE_VALUE, node),
    )
    least, stake = (
        at_node(memory, side, f.AT_LEAST, node),
        at_node(memory, side, f.AT_STAKE, node),
    )
    meet(memory, side, f.MEETS, his_reach, met)
    # After a fold nothing is at stake, so the wins need no counting.
    if actor(memory, node) != f.FOLD:
        meet(memory, side, f.WINS, his_reach, values)
    for at in range(0, width(memory, side), LANES):
        won = load(memory, values + at) + load(memory, met + at) * load(memory, future_value + at)
        store(memory, values + at, load(memory, met + at) * least + won * stake)


@kernel
def _value_decision(memory: Memory, side: int, node: int) -> None:
    """A size that is not played has values of its own, but adds nothing to those above it."""
    actor = side if acts_at(memory, side, node) else other(side)
    for at in range(0, width(memory, side), LANES):
        total = spread(0.0)
        for child in range(first_child(memory, node), end_child(memory, node)):
            value = load(memory, row(memory, side, f.VALUES, child) + at)
            share = load(memory, row(memory, side, f.SHARES, child) + at)
            total += value * share * at_node(memory, actor, f.PLAYED, child)
        store(memory, row(memory, side, f.VALUES, node) + at, total)


@kernel
def gather_values(memory: Memory, side: int) -> None:
    for node in range(word(memory, f.NODE_COUNT) - 1, -1, -1):
        if actor(memory, node) < f.LEAF:
            _value_decision(memory, side, node)
        else:
            _value_end(memory, side, node)
