"""B1: a seat's reach down the street, and his values back up it.

Values are in pots, and are multiplied by the weight of the other range that comes that way.
"""

from .....compiled.lanes import Lanes, Memory, kernel, load, spread, store, word
from .....compiled.program import LANES
from .. import fields as f
from .ends import arrive
from .rows import acts_at, add, at_node, end_child, first_child, other, reach_at, row, width


@kernel
def spread_reach(memory: Memory, side: int, weight: Lanes) -> None:
    """His range after each of his own actions, which joins the averages with this `weight`."""
    size = width(memory, side)
    for node in range(word(memory, f.NODE_COUNT)):
        if not acts_at(memory, side, node):
            continue
        reach = reach_at(memory, side, node)
        for child in range(first_child(memory, node), end_child(memory, node)):
            shares, onward = row(memory, side, f.SHARES, child), row(memory, side, f.REACH, child)
            sums = row(memory, side, f.REACH_SUMS, child)
            for at in range(0, size, LANES):
                arrived = load(memory, reach + at) * load(memory, shares + at)
                store(memory, onward + at, arrived)
                add(memory, sums + at, weight * arrived)
    arrive(memory, side)


@kernel
def value_decision(memory: Memory, side: int, node: int, only_played: bool) -> None:
    """From the values of its actions. With `only_played`, other sizes add nothing to it."""
    is_his, size, first = (
        acts_at(memory, side, node),
        width(memory, side),
        first_child(memory, node),
    )
    actor, total = side if is_his else other(side), row(memory, side, f.VALUES, node)
    for child in range(first, end_child(memory, node)):
        counts = at_node(memory, actor, f.PLAYED, child) if only_played else spread(1.0)
        values, shares = row(memory, side, f.VALUES, child), row(memory, side, f.SHARES, child)
        for at in range(0, size, LANES):
            value = counts * load(memory, values + at)
            if is_his:
                value *= load(memory, shares + at)
            store(memory, total + at, value + load(memory, total + at) if child > first else value)
