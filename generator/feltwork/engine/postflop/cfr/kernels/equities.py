"""B1: what each slot wins of the showdowns that have cards to come. A tie counts half.

Counting every pair of slots is exact, but too slow for each iteration. So most iterations count
against the other range's buckets, and add what that missed at the last few recounts.
"""

from .....compiled.lanes import (
    Lanes,
    Memory,
    any_positive,
    kernel,
    load,
    spread,
    spread_from,
    store,
    word,
)
from .....compiled.program import LANES
from .. import fields as f
from .rows import add, other, over, sheet, width


@kernel
def _add_product(memory: Memory, side: int, table: int, count: int, rows: int, into: int) -> None:
    """To a sheet: a table of [slot, row], times so many rows. Two slots share each row's load."""
    for slot in range(0, word(memory, side + f.SLOTS), 2):
        factors, at = word(memory, side + table) + slot * count, into + slot * LANES
        first, second = load(memory, at), load(memory, at + LANES)
        for index in range(count):
            arrived = load(memory, rows + index * LANES)
            first += spread_from(memory, factors + index) * arrived
            second += spread_from(memory, factors + count + index) * arrived
        store(memory, at, first)
        store(memory, at + LANES, second)


@kernel
def _count_exactly(memory: Memory, side: int, index: int, into: int) -> None:
    his, met = other(side), sheet(memory, side, f.MET, 0)
    for at in range(0, width(memory, side) * LANES, LANES):
        store(memory, into + at, spread(0.5) * load(memory, met + at))
    arrivals = sheet(memory, his, f.ARRIVALS, index)
    _add_product(memory, side, f.LEADS, word(memory, his + f.SLOTS), arrivals, into)


@kernel
def _count_by_bucket(memory: Memory, side: int, index: int, into: int) -> None:
    his, met = other(side), sheet(memory, side, f.MET, 0)
    for slot in range(width(memory, side)):
        equity = spread_from(memory, word(memory, side + f.EQUITIES) + slot)
        store(memory, into + slot * LANES, equity * load(memory, met + slot * LANES))
    size = word(memory, his + f.BUCKET_WIDTH) * LANES
    arrivals = word(memory, his + f.BUCKET_ARRIVALS) + index * size
    _add_product(memory, side, f.EDGES, word(memory, his + f.BUCKETS), arrivals, into)


@kernel
def win_before_river(memory: Memory, side: int, index: int, mass: Lanes, step: int) -> None:
    """Fill WON for a sheet at which the other range has this `mass`: exactly, with no `step`."""
    won, size = sheet(memory, side, f.WON, 0), word(memory, side + f.SLOTS) * LANES
    if not step:
        _count_exactly(memory, side, index, won)
        return
    _count_by_bucket(memory, side, index, won)
    missed, part = sheet(memory, side, f.MISSED, index), spread_from(memory, step + f.RECOUNT)
    missed_of = word(memory, side + f.MISSED_MASS) + index * LANES
    if any_positive(part):
        exact, kept = sheet(memory, side, f.UNBEATEN, 0), spread(1.0) - part
        _count_exactly(memory, side, index, exact)
        store(memory, missed_of, part * mass + kept * load(memory, missed_of))
        for at in range(0, size, LANES):
            error = load(memory, exact + at) - load(memory, won + at)
            store(memory, missed + at, part * error + kept * load(memory, missed + at))
    scale = over(mass, load(memory, missed_of))
    for at in range(0, size, LANES):
        add(memory, won + at, scale * load(memory, missed + at))
