"""One street's betting on one board: the villain's range goes down, and values come back up."""

from ....compiled.lanes import (
    Memory,
    any_positive,
    inlined,
    kernel,
    load,
    set_word,
    spread_from,
    store,
    word,
)
from .. import fields as f
from ..fields import LANES
from .decisions import add_up, follow, learn, respond, split_by_average, split_by_regrets
from .locks import split_by_lock, value_by_lock
from .rows import action_row, clear, copy, hero_side, terms, villain_side


@inlined
def reset(memory: Memory, frame: int, rows: int) -> None:
    """Empty the frame, but for its first `rows` rows."""
    used = rows * word(memory, f.ROW_SIZE)
    set_word(memory, frame + f.TASKS_END, word(memory, frame + f.TASKS))
    set_word(memory, frame + f.ROWS_END, word(memory, frame + f.ROWS) + used)


@inlined
def _take_rows(memory: Memory, frame: int, count: int) -> int:
    first = word(memory, frame + f.ROWS_END)
    set_word(memory, frame + f.ROWS_END, first + count * word(memory, f.ROW_SIZE))
    return first


@kernel
def _add_task(memory: Memory, frame: int, node: int, reach: int, value: int, mass: int) -> None:
    task = word(memory, frame + f.TASKS_END)
    set_word(memory, task + f.NODE, node)
    set_word(memory, task + f.REACH, reach)
    set_word(memory, task + f.VALUE, value)
    set_word(memory, task + f.MASS, mass)
    set_word(memory, frame + f.TASKS_END, task + f.TASK_SIZE)


@kernel
def _add_if_reached(
    memory: Memory, board: int, frame: int, node: int, reach: int, value: int
) -> None:
    """A node that no villain hand reaches is worth nothing, and so is all below it."""
    # Strongest first, since few lines are played without strong hands.
    for slot in range(word(memory, villain_side(memory, board) + f.WIDTH) - LANES, -1, -LANES):
        if any_positive(load(memory, reach + slot)):
            _add_task(memory, frame, node, reach, value, 0)
            return
    clear(memory, value, value + word(memory, hero_side(memory, board) + f.WIDTH))


@kernel
def _split(memory: Memory, side: int, frame: int, task: int) -> None:
    """Share out a range among the rows of a decision's actions."""
    node, spare = word(memory, task + f.NODE), word(memory, frame + f.SPARE_ROW)
    set_word(memory, task + f.BELOW, _take_rows(memory, frame, word(memory, node + f.ACTIONS) - 1))
    if word(memory, node + f.LOCKED):  # the last action may overwrite the range
        copy(memory, word(memory, task + f.REACH), spare, word(memory, side + f.WIDTH))
    if word(memory, f.MODE) == f.LEARN:
        split_by_regrets(memory, side, task)
    else:
        split_by_average(memory, side, task)
    if word(memory, node + f.LOCKED):
        split_by_lock(memory, side, task, spare)


@kernel
def show_strategy(memory: Memory, side: int, frame: int, node: int, ones: int) -> None:
    """Leave each action's shares in the frame's first rows."""
    reset(memory, frame, 0)
    last = (word(memory, node + f.ACTIONS) - 1) * word(memory, f.ROW_SIZE)
    _add_task(memory, frame, node, ones, word(memory, frame + f.ROWS) + last, 0)
    _split(memory, side, frame, word(memory, frame + f.TASKS))


@inlined
def _expand_villain(memory: Memory, board: int, frame: int, task: int) -> None:
    """After the villain's action, one row holds first his reach and then the hero's values."""
    _split(memory, villain_side(memory, board), frame, task)
    node, row = word(memory, task + f.NODE), word(memory, f.ROW_SIZE)
    below, last = word(memory, task + f.BELOW), word(memory, task + f.VALUE)
    actions, idle = (
        word(memory, node + f.ACTIONS),
        word(memory, terms(memory, node) + f.FIRST_IS_IDLE),
    )
    for action in range(idle, actions):
        child = word(memory, node + f.FIRST_CHILD) + action * f.NODE_SIZE
        own_row = action_row(below, last, row, action, actions)
        _add_if_reached(memory, board, frame, child, own_row, own_row)
    if idle and actions == 2:  # nothing reads the fold's row, so use it again while it is in cache
        set_word(memory, frame + f.ROWS_END, below)


@inlined
def _expand_hero(memory: Memory, frame: int, task: int) -> None:
    """An idle fold gets its value from the showdown beside it."""
    node, row = word(memory, task + f.NODE), word(memory, f.ROW_SIZE)
    actions, idle = (
        word(memory, node + f.ACTIONS),
        word(memory, terms(memory, node) + f.FIRST_IS_IDLE),
    )
    reach, below = word(memory, task + f.REACH), _take_rows(memory, frame, actions)
    set_word(memory, task + f.BELOW, below)
    for action in range(idle, actions):
        child = word(memory, node + f.FIRST_CHILD) + action * f.NODE_SIZE
        fold = below if idle and action == 1 else 0
        _add_task(memory, frame, child, reach, below + action * row, fold)


@kernel
def expand(memory: Memory, board: int, frame: int, top: int, reach: int, value: int) -> None:
    """Add a task for `top`, and for each node below it on this street that the villain reaches."""
    task = word(memory, frame + f.TASKS_END)
    _add_if_reached(memory, board, frame, top, reach, value)
    while task < word(memory, frame + f.TASKS_END):
        node = word(memory, task + f.NODE)
        if word(memory, terms(memory, node) + f.OWN_MASS):
            mass, width = (
                _take_rows(memory, frame, 1),
                word(memory, villain_side(memory, board) + f.WIDTH),
            )
            copy(memory, word(memory, task + f.REACH), mass, width)
            set_word(memory, task + f.MASS, mass)
        if word(memory, node + f.KIND) == word(memory, f.HERO):
            _expand_hero(memory, frame, task)
        elif word(memory, node + f.KIND) < f.DEAL:
            _expand_villain(memory, board, frame, task)
        task += f.TASK_SIZE


@inlined
def _lift(memory: Memory, side: int, task: int) -> None:
    """Count a node's values from its parent's baseline, in place of its own."""
    value, mass = word(memory, task + f.VALUE), word(memory, task + f.MASS)
    mass = mass if mass else word(memory, task + f.BELOW)  # the row of the hero's fold
    lift = spread_from(memory, terms(memory, word(memory, task + f.NODE)) + f.LIFT)
    for slot in range(0, word(memory, side + f.WIDTH), LANES):
        store(memory, value + slot, load(memory, value + slot) + lift * load(memory, mass + slot))


@kernel
def value_decisions(memory: Memory, board: int, frame: int) -> None:
    """Fill each decision's value row from its children's, last task first."""
    hero, mode, side = word(memory, f.HERO), word(memory, f.MODE), hero_side(memory, board)
    task, first = word(memory, frame + f.TASKS_END), word(memory, frame + f.TASKS)
    while task > first:
        task -= f.TASK_SIZE
        node = word(memory, task + f.NODE)
        kind = word(memory, node + f.KIND)
        if kind == hero:
            if mode == f.LEARN:
                learn(memory, side, task)
            elif mode == f.RESPOND:
                respond(memory, side, task)
            else:
                follow(memory, side, task)
            if word(memory, node + f.LOCKED):
                value_by_lock(memory, side, task)
        elif kind < f.DEAL:
            add_up(memory, side, task)
        if word(memory, terms(memory, node) + f.LIFT):
            _lift(memory, side, task)
