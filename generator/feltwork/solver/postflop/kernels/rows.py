"""Whole rows and sheets: finding them, clearing them and turning one into the other."""

from ....compiled.lanes import (
    Memory,
    inlined,
    kernel,
    load,
    set_word,
    spread,
    store,
    to_block,
    to_four_rows,
    to_half_block,
    word,
)
from .. import fields as f
from ..fields import LANES


@inlined
def hero_side(memory: Memory, board: int) -> int:
    return board + word(memory, f.HERO) * f.SIDE_SIZE


@inlined
def villain_side(memory: Memory, board: int) -> int:
    return board + (1 - word(memory, f.HERO)) * f.SIDE_SIZE


@inlined
def terms(memory: Memory, node: int) -> int:
    """The address of the hero's terms in a node's record."""
    return node + f.TERMS + word(memory, f.HERO) * f.TERMS_SIZE


@inlined
def action_row(below: int, last: int, row: int, action: int, actions: int) -> int:
    """The row of one of the villain's actions, from his task's BELOW and VALUE."""
    return last if action == actions - 1 else below + action * row


@inlined
def clear(memory: Memory, start: int, end: int) -> None:
    for at in range(start, end, LANES):
        store(memory, at, spread(0.0))


@inlined
def copy(memory: Memory, source: int, target: int, words: int) -> None:
    for at in range(0, words, LANES):
        store(memory, target + at, load(memory, source + at))


@kernel
def to_sheet(memory: Memory, frame: int, count: int, width: int, sheet: int) -> None:
    """Turn the first `count` rows in the frame's SOURCES into a sheet.

    Other lanes are zero, but 8 rows or fewer leave the last 8 lanes as they were.
    """
    rows = word(memory, frame + f.SOURCES)
    for lane in range(count, LANES):
        set_word(memory, rows + lane, word(memory, f.ZERO_ROW))
    for slot in range(0, width, LANES):
        if count > LANES // 2:
            to_block(memory, sheet + slot * LANES, rows, slot)
        else:
            to_half_block(memory, sheet + slot * LANES, rows, slot)


@inlined
def padded(memory: Memory, frame: int, field: int, count: int) -> int:
    """A frame's list of `count` rows, filled up with the spare one: they are written in fours."""
    rows = word(memory, frame + field)
    for lane in range(count, LANES):
        set_word(memory, rows + lane, word(memory, frame + f.SPARE_ROW))
    return rows


@inlined
def to_rows(memory: Memory, block: int, rows: int, count: int, slot: int) -> None:
    """Turn a block's first `count` lanes into the 16 slots from `slot` on of the listed rows."""
    for lane in range(0, count, 4):
        to_four_rows(memory, block + lane, rows + lane, slot)
