"""B1: the iterations of a solve, and the one entry that hosts call."""

from .....compiled.lanes import Memory, any_positive, kernel, spread, spread_from, word
from .....compiled.program import LANES
from .. import fields as f
from .ends import value_ends
from .features import read_features
from .network import predict
from .regrets import follow_regrets, learn
from .rows import acts_at, clear, end_child, node_field, width
from .walks import spread_reach, value_decision


@kernel
def _gather_values(memory: Memory, side: int, step: int) -> None:
    """A seat's values, from the ends up. With a `step`, he learns from them on the way."""
    value_ends(memory, side, step)
    for node in range(word(memory, f.NODE_COUNT) - 1, -1, -1):
        if node_field(memory, node, f.ACTOR) != f.NOBODY:
            value_decision(memory, side, node, not step)
        if step and acts_at(memory, side, node):
            learn(memory, side, node, step)


@kernel
def _start(memory: Memory, side: int) -> None:
    """Forget the averages, and take up the strategy that the regrets give."""
    nodes, size = word(memory, f.NODE_COUNT), width(memory, side)
    clear(memory, word(memory, side + f.REACH_SUMS), nodes * size)
    clear(memory, word(memory, side + f.FUTURE_MASS), word(memory, f.LEAF_SHEETS) * LANES)
    opening = word(memory, side + f.OPENING)
    if opening < nodes:
        clear(memory, word(memory, side + f.SHOWN_SUMS), end_child(memory, opening) * size)
    for node in range(nodes):
        if acts_at(memory, side, node):
            follow_regrets(memory, side, node, spread(0.0))
    spread_reach(memory, side, spread(0.0))


@kernel
def _iterate(memory: Memory, iterations: int) -> None:
    sides = range(0, 2 * f.SIDE_SIZE, f.SIDE_SIZE)
    for side in sides:
        _start(memory, side)
    for done in range(iterations):
        step = word(memory, f.STEPS) + done * f.STEP_SIZE
        if any_positive(spread_from(memory, step + f.REFRESH)):
            predict(memory, spread_from(memory, step + f.REFRESH))
        for side in sides:
            _gather_values(memory, side, step)
            spread_reach(memory, side, spread_from(memory, step + f.AVERAGE_WEIGHT))


@kernel
def run(memory: Memory, request: int, a: int, _b: int, _c: int, _d: int, _e: int) -> None:
    """Pass a host's request to the kernel of that name."""
    if request == f.ITERATE:
        _iterate(memory, a)
    elif request == f.VALUE:
        spread_reach(memory, f.SIDE_SIZE - a * f.SIDE_SIZE, spread(0.0))
        _gather_values(memory, a * f.SIDE_SIZE, 0)
    elif request == f.READ_FEATURES:
        read_features(memory, a)
