"""A walk over every board and line for one player, and the one entry that hosts call."""

from ....compiled.lanes import Memory, inlined, kernel, set_word, word
from .. import fields as f
from .cells import shrink_averages
from .dealing import arrive, collect, depart, group_count, hand_down, take_up
from .endings import value_endings
from .street import expand, reset, show_strategy, value_decisions


@inlined
def _next_board(memory: Memory, board: int, index: int) -> int:
    return word(memory, board + f.FIRST_BOARD) + index * f.BOARD_SIZE


@kernel
def _visit(memory: Memory, board: int, frame: int, earlier: int) -> None:
    """Play all the lines of the `earlier` frame on one board, while its data is in cache.

    A thread parks the values, and they are collected later in the order of the boards: the
    same additions in the same order as without threads.
    """
    parked = word(memory, frame + f.PARKED)
    for group in range(group_count(memory, earlier)):
        arrive(memory, board, frame, earlier, group)
        value_endings(memory, board, frame)
        if word(memory, board + f.NEXT_BOARDS):
            hand_down(memory, board, frame)
            for index in range(word(memory, board + f.NEXT_BOARDS)):
                later = _next_board(memory, board, index)
                _visit(memory, later, word(memory, frame + f.NEXT_FRAME), frame)
            take_up(memory, board, frame)
        value_decisions(memory, board, frame)
        if parked:
            depart(
                memory, board, frame, earlier, group, parked + group * word(memory, f.SHEET_SIZE)
            )
        else:
            sheet = word(memory, frame + f.VALUE_SHEET)
            depart(memory, board, frame, earlier, group, sheet)
            collect(memory, board, earlier, group, sheet)


@kernel
def _open(memory: Memory, board: int, frame: int, node: int, reach: int) -> None:
    """Start a walk, and stop where the next card is dealt."""
    reset(memory, frame, 1)
    expand(memory, board, frame, node, reach, word(memory, frame + f.ROWS))
    value_endings(memory, board, frame)
    hand_down(memory, board, frame)


@kernel
def _walk(memory: Memory, board: int, frame: int, node: int, reach: int) -> None:
    """Leave the hero's values at `node`, against the range `reach`, in the frame's first row."""
    _open(memory, board, frame, node, reach)
    for index in range(word(memory, board + f.NEXT_BOARDS)):
        later = _next_board(memory, board, index)
        _visit(memory, later, word(memory, frame + f.NEXT_FRAME), frame)
    take_up(memory, board, frame)
    value_decisions(memory, board, frame)


@kernel
def _visit_some(
    memory: Memory, first: int, count: int, frame: int, earlier: int, parked: int
) -> None:
    """A thread's share of an opened walk: `count` boards that lie side by side."""
    for index in range(count):
        set_word(memory, frame + f.PARKED, parked + index * word(memory, f.PARKING_SIZE))
        _visit(memory, first + index * f.BOARD_SIZE, frame, earlier)


@kernel
def _close(memory: Memory, board: int, frame: int, parked: int) -> None:
    """Finish a walk whose next boards were visited by threads."""
    spacing = word(memory, f.PARKING_SIZE)
    for index in range(word(memory, board + f.NEXT_BOARDS)):
        for group in range(group_count(memory, frame)):
            sheet = parked + index * spacing + group * word(memory, f.SHEET_SIZE)
            collect(memory, _next_board(memory, board, index), frame, group, sheet)
    take_up(memory, board, frame)
    value_decisions(memory, board, frame)


@kernel
def _prepare(memory: Memory, mode: int, hero: int, step: int) -> None:
    set_word(memory, f.MODE, mode)
    set_word(memory, f.HERO, hero)
    for field in range(f.STEP_SIZE):
        value = word(memory, word(memory, f.SCHEDULE) + step * f.STEP_SIZE + field)
        set_word(memory, f.EXTRA_FOR_GAINS + field, value)


@kernel
def _walk_game(memory: Memory, board: int, frame: int, node: int, mode: int, hero: int) -> None:
    """A walk against the villain's starting range."""
    set_word(memory, f.MODE, mode)
    set_word(memory, f.HERO, hero)
    reach = word(memory, f.RANGE_ROWS) + (1 - hero) * word(memory, f.ROW_SIZE)
    _walk(memory, board, frame, node, reach)


@kernel
def _train(memory: Memory, board: int, frame: int, node: int, first: int, end: int) -> None:
    """Run these steps of the schedule. In each, the players learn in turn."""
    for step in range(first, end):
        for hero in range(2):
            _prepare(memory, f.LEARN, hero, step)
            _walk_game(memory, board, frame, node, f.LEARN, hero)


@kernel
def run(memory: Memory, request: int, a: int, b: int, c: int, d: int, e: int) -> None:
    """Pass a host's request to the kernel of that name."""
    if request == f.TRAIN:
        _train(memory, a, b, c, d, e)
    elif request == f.PREPARE:
        _prepare(memory, a, b, c)
    elif request == f.WALK_GAME:
        _walk_game(memory, a, b, c, d, e)
    elif request == f.WALK:
        _walk(memory, a, b, c, d)
    elif request == f.OPEN:
        _open(memory, a, b, c, d)
    elif request == f.VISIT:
        _visit_some(memory, a, b, c, d, e)
    elif request == f.CLOSE:
        _close(memory, a, b, c)
    elif request == f.STRATEGY:
        show_strategy(memory, a, b, c, d)
    elif request == f.SHRINK:
        shrink_averages(memory, a, b, c > 0)
