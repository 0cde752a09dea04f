"""Whole rows and sheets: finding them, clearing them and turning one into the other."""

from ....compiled.lanes import (
    Memory,
    block_to_rows,
    block_to_sheet,
    inlined,
    kernel,
    set_word,
    spread,
    store,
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
def clear(memory: Memory, start: int, end: int) -> None:
    for at in range(start, end, LANES):
        store(memory, at, spread(0.0))


@kernel
def to_sheet(memory: Memory, frame: int, count: int, width: int, sheet: int) -> None:
    """Turn the first `count` rows in the frame's SOURCES into a sheet. Other lanes are zero."""
    rows = word(memory, frame + f.SOURCES)
    for lane in range(count, LANES):
        set_word(memory, rows + lane, word(memory, f.ZERO_ROW))
    for slot in range(0, width, LANES):
        block_to_sheet(memory, rows, sheet, slot)


@kernel
def to_rows(memory: Memory, frame: int, count: int, width: int, sheet: int) -> None:
    """Turn a sheet's first `count` lanes into the rows in the frame's TARGETS."""
    rows = word(memory, frame + f.TARGETS)
    for lane in range(count, LANES):
        set_word(memory, rows + lane, word(memory, frame + f.SPARE_ROW))
    for slot in range(0, width, LANES):
        block_to_rows(memory, rows, sheet, slot)
