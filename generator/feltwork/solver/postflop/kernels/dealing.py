"""Crossing from one street to the next, where the hands stand in another order.

Lines cross as sheets: there, reordering the hands moves a whole vector at a time.
"""

from ....compiled.lanes import (
    Memory,
    inlined,
    kernel,
    load,
    set_word,
    short,
    spread,
    spread_from,
    store,
    word,
)
from .. import fields as f
from ..fields import LANES
from .rows import clear, hero_side, padded, to_rows, to_sheet, villain_side
from .street import expand, reset


@inlined
def group_count(memory: Memory, frame: int) -> int:
    size = word(memory, frame + f.GROUP)
    return (word(memory, frame + f.LINE_COUNT) + size - 1) // size


@inlined
def _group_size(memory: Memory, frame: int, group: int) -> int:
    size = word(memory, frame + f.GROUP)
    return min(size, word(memory, frame + f.LINE_COUNT) - group * size)


@inlined
def _line(memory: Memory, frame: int, group: int, lane: int) -> int:
    """The task that crosses in one lane of one group."""
    return word(
        memory, word(memory, frame + f.LINES) + group * word(memory, frame + f.GROUP) + lane
    )


@kernel
def _boost(memory: Memory, side: int, sheet: int) -> None:
    """Where only some cards are dealt, make up for those that each hand holds itself."""
    boosts = word(memory, side + f.BOOSTS)
    for slot in range(word(memory, side + f.SLOTS)):
        at = sheet + slot * LANES
        store(memory, at, load(memory, at) * spread_from(memory, boosts + slot))


@kernel
def hand_down(memory: Memory, board: int, frame: int) -> None:
    """List the lines that see another card, with their ranges in DOWN and nothing yet in UP."""
    lines, count = word(memory, frame + f.LINES), 0
    for task in range(
        word(memory, frame + f.TASKS), word(memory, frame + f.TASKS_END), f.TASK_SIZE
    ):
        if word(memory, word(memory, task + f.NODE) + f.KIND) == f.DEAL:
            set_word(memory, lines + count, task)
            count += 1
    set_word(memory, frame + f.LINE_COUNT, count)
    villain, sources = villain_side(memory, board), word(memory, frame + f.SOURCES)
    for group in range(group_count(memory, frame)):
        size, offset = _group_size(memory, frame, group), group * word(memory, f.SHEET_SIZE)
        down, up = word(memory, frame + f.DOWN) + offset, word(memory, frame + f.UP) + offset
        for lane in range(size):
            set_word(
                memory, sources + lane, word(memory, _line(memory, frame, group, lane) + f.REACH)
            )
        width = word(memory, villain + f.WIDTH)
        clear(memory, down, down + width * LANES)
        to_sheet(memory, frame, size, width, down)
        _boost(memory, villain, down)
        clear(memory, up, up + word(memory, hero_side(memory, board) + f.WIDTH) * LANES)


@kernel
def take_up(memory: Memory, board: int, frame: int) -> None:
    """Move the values collected in UP to the rows of their lines."""
    hero, targets = hero_side(memory, board), word(memory, frame + f.TARGETS)
    for group in range(group_count(memory, frame)):
        size = _group_size(memory, frame, group)
        up = word(memory, frame + f.UP) + group * word(memory, f.SHEET_SIZE)
        for lane in range(size):
            set_word(
                memory, targets + lane, word(memory, _line(memory, frame, group, lane) + f.VALUE)
            )
        _boost(memory, hero, up)
        padded(memory, frame, f.TARGETS, size)
        for slot in range(0, word(memory, hero + f.WIDTH), LANES):
            to_rows(memory, up + slot * LANES, targets, size, slot)


@inlined
def _list_first_rows(memory: Memory, frame: int, field: int, count: int) -> None:
    for lane in range(count):
        row = word(memory, frame + f.ROWS) + lane * word(memory, f.ROW_SIZE)
        set_word(memory, word(memory, frame + field) + lane, row)


@kernel
def arrive(memory: Memory, board: int, frame: int, earlier: int, group: int) -> None:
    """Start a frame with one group of the lines from the `earlier` frame."""
    villain, size = villain_side(memory, board), _group_size(memory, earlier, group)
    down = word(memory, earlier + f.DOWN) + group * word(memory, f.SHEET_SIZE)
    block, table = word(memory, frame + f.BLOCK), word(memory, villain + f.SLOT_TABLE)
    _list_first_rows(memory, frame, f.TARGETS, size)
    slots, rows = word(memory, villain + f.SLOTS), padded(memory, frame, f.TARGETS, size)
    for start in range(0, slots, LANES):
        filled = min(LANES, slots - start)
        for index in range(filled):
            source = down + short(memory, table + (start + index) * f.SLOT_SIZE + f.EARLIER)
            store(memory, block + index * LANES, load(memory, source))
        clear(memory, block + filled * LANES, block + LANES * LANES)
        to_rows(memory, block, rows, size, start)
    reset(memory, frame, size)
    for lane in range(size):
        deal = word(memory, _line(memory, earlier, group, lane) + f.NODE)
        row = word(memory, rows + lane)
        expand(memory, board, frame, word(memory, deal + f.FIRST_CHILD), row, row)


@kernel
def depart(memory: Memory, board: int, frame: int, earlier: int, group: int, sheet: int) -> None:
    """Put the values of the lines that arrived into a sheet."""
    size = _group_size(memory, earlier, group)
    _list_first_rows(memory, frame, f.SOURCES, size)
    to_sheet(memory, frame, size, word(memory, hero_side(memory, board) + f.WIDTH), sheet)


@kernel
def collect(memory: Memory, board: int, earlier: int, group: int, sheet: int) -> None:
    """Add a board's sheet of values, by its chance, to the `earlier` frame's UP."""
    hero, chance = hero_side(memory, board), spread_from(memory, board + f.CHANCE)
    up = word(memory, earlier + f.UP) + group * word(memory, f.SHEET_SIZE)
    table = word(memory, hero + f.SLOT_TABLE)
    for index in range(word(memory, hero + f.SLOTS)):
        slot = table + index * f.SLOT_SIZE
        at = up + short(memory, slot + f.EARLIER)
        weight = chance * spread(short(memory, slot + f.COPIES))
        store(memory, at, load(memory, at) + weight * load(memory, sheet + index * LANES))
