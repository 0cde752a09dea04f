"""One street's betting on one board: the villain's range goes down, and values come back up."""

from ....compiled.lanes import Memory, any_positive, inlined, kernel, load, set_word, word
from .. import fields as f
from ..fields import LANES
from .decisions import add_up, follow, learn, respond, split_by_average, split_by_regrets
from .rows import clear, hero_side, villain_side


@inlined
def reset(memory: Memory, frame: int, rows: int) -> None:
    """Empty the frame, but for its first `rows` rows."""
    used = rows * word(memory, f.ROW_SIZE)
    set_word(memory, frame + f.TASKS_END, word(memory, frame + f.TASKS))
    set_word(memory, frame + f.ROWS_END, word(memory, frame + f.ROWS) + used)


@kernel
def _add_task(memory: Memory, frame: int, node: int, reach: int, value: int) -> None:
    task = word(memory, frame + f.TASKS_END)
    set_word(memory, task + f.NODE, node)
    set_word(memory, task + f.REACH, reach)
    set_word(memory, task + f.VALUE, value)
    set_word(memory, frame + f.TASKS_END, task + f.TASK_SIZE)


@kernel
def _add_if_reached(
    memory: Memory, board: int, frame: int, node: int, reach: int, value: int
) -> None:
    """A node that no villain hand reaches is worth nothing, and so is all below it."""
    for slot in range(0, word(memory, villain_side(memory, board) + f.WIDTH), LANES):
        if any_positive(load(memory, reach + slot)):
            _add_task(memory, frame, node, reach, value)
            return
    clear(memory, value, value + word(memory, hero_side(memory, board) + f.WIDTH))


@kernel
def expand(memory: Memory, board: int, frame: int, top: int, top_reach: int, value: int) -> None:
    """Add a task for `top`, and for each node below it on this street that the villain reaches.

    After the villain's action, one row holds first his reach and then the hero's values.
    """
    hero, row = word(memory, f.HERO), word(memory, f.ROW_SIZE)
    task = word(memory, frame + f.TASKS_END)
    _add_if_reached(memory, board, frame, top, top_reach, value)
    while task < word(memory, frame + f.TASKS_END):
        node, reach = word(memory, task + f.NODE), word(memory, task + f.REACH)
        kind = word(memory, node + f.KIND)
        if kind < f.DEAL:
            actions, below = word(memory, node + f.ACTIONS), word(memory, frame + f.ROWS_END)
            set_word(memory, task + f.BELOW, below)
            set_word(memory, frame + f.ROWS_END, below + actions * row)
            if kind != hero and word(memory, f.MODE) == f.LEARN:
                split_by_regrets(memory, villain_side(memory, board), node, reach, below)
            elif kind != hero:
                split_by_average(memory, villain_side(memory, board), node, reach, below)
            for action in range(actions):
                child = word(memory, node + f.FIRST_CHILD) + action * f.NODE_SIZE
                own_row = below + action * row
                if kind == hero:
                    _add_task(memory, frame, child, reach, own_row)
                else:
                    _add_if_reached(memory, board, frame, child, own_row, own_row)
        task += f.TASK_SIZE


@kernel
def value_decisions(memory: Memory, board: int, frame: int) -> None:
    """Fill each decision's value row from its children's, last task first."""
    hero, mode, side = word(memory, f.HERO), word(memory, f.MODE), hero_side(memory, board)
    task, first = word(memory, frame + f.TASKS_END), word(memory, frame + f.TASKS)
    while task > first:
        task -= f.TASK_SIZE
        node = word(memory, task + f.NODE)
        kind = word(memory, node + f.KIND)
        if kind >= f.DEAL:
            continue
        value, below = word(memory, task + f.VALUE), word(memory, task + f.BELOW)
        if kind != hero:
            add_up(memory, side, node, value, below)
        elif mode == f.LEARN:
            learn(memory, side, node, value, below)
        elif mode == f.RESPOND:
            respond(memory, side, node, value, below)
        else:
            follow(memory, side, node, value, below)
