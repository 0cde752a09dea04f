"""B1: iterations of regret matching, and the one entry that hosts call."""

from .....compiled.lanes import (
    Lanes,
    Memory,
    any_positive,
    if_above,
    inlined,
    kernel,
    lane_max,
    larger,
    load,
    spread,
    spread_from,
    store,
    word,
)
from .....compiled.program import LANES
from .. import fields as f
from .features import read_features
from .network import predict
from .rows import (
    TINY,
    actor,
    acts_at,
    at_node,
    dot,
    end_child,
    first_child,
    meet,
    node_field,
    other,
    row,
    width,
)
from .walks import gather_values, spread_reach

# In pots: a hand suits a size that costs it at most this much more than it costs any other hand.
_SUITED = 0.03
# Every hand takes every action this often, so that even a line which none wants has an answer.
_TREMBLE = 1e-5


@kernel
def _match(memory: Memory, side: int, node: int) -> None:
    """Each action's share follows its regret. One that is not played is set beside the rest."""
    zero, children = spread(0.0), range(first_child(memory, node), end_child(memory, node))
    for at in range(0, width(memory, side), LANES):
        whole = zero
        for child in children:
            weight = larger(load(memory, row(memory, side, f.REGRETS, child) + at), spread(TINY))
            whole += weight * at_node(memory, side, f.PLAYED, child)
        for child in children:
            played = at_node(memory, side, f.PLAYED, child)
            weight = larger(
                load(memory, row(memory, side, f.REGRETS, child) + at), spread(TINY) * played
            )
            share = larger(weight / if_above(played, zero, whole, whole + weight), spread(_TREMBLE))
            store(memory, row(memory, side, f.SHARES, child) + at, share)


@kernel
def _subsidy(memory: Memory, side: int, node: int, child: int, arrives: Lanes) -> Lanes:
    """B3: what makes an unplayed size just good enough for the hands that suit it."""
    values, usual = row(memory, side, f.VALUES, child), row(memory, side, f.VALUES, node)
    best = load(memory, values) - load(memory, usual)
    for at in range(0, width(memory, side), LANES):
        best = larger(best, load(memory, values + at) - load(memory, usual + at))
    return larger(spread(_SUITED) * arrives - lane_max(best), spread(0.0))


@inlined
def _usual_share(memory: Memory, side: int, node: int, at: int) -> Lanes:
    """The share of the action that a hand takes, on average: 1 if it takes only one."""
    total = spread(0.0)
    for child in range(first_child(memory, node), end_child(memory, node)):
        share = load(memory, row(memory, side, f.SHARES, child) + at)
        total += share * share * at_node(memory, side, f.PLAYED, child)
    return total


@kernel
def _regret(memory: Memory, side: int, node: int, step: int) -> None:
    """B4: an action counts for less by the margin times its share, so near choices are mixed.

    A check counts for less by the lean too. Each `bonus` is measured from the hand's mean of them.
    """
    his, zero = other(side), spread(0.0)
    reach, weights = row(memory, his, f.REACH, node), word(memory, his + f.WEIGHTS)
    arrives = dot(memory, reach, weights, width(memory, his))
    # Against an all-in there is no later street to be unsure of.
    is_sure = actor(memory, end_child(memory, node) - 1) == f.SHOWDOWN
    mixing_margin = zero if is_sure else spread_from(memory, step + f.MIXING_MARGIN) * arrives
    quiet = first_child(memory, node)
    lean = zero if actor(memory, quiet) == f.FOLD else spread_from(memory, step + f.LEAN) * arrives
    gains = spread_from(memory, step + f.KEEP_GAINS)
    losses = spread_from(memory, step + f.KEEP_LOSSES)
    for child in range(first_child(memory, node), end_child(memory, node)):
        is_played = any_positive(at_node(memory, side, f.PLAYED, child))
        bonus = zero if is_played else _subsidy(memory, side, node, child, arrives)
        for at in range(0, width(memory, side), LANES):
            if is_played:
                share = load(memory, row(memory, side, f.SHARES, child) + at)
                bonus = mixing_margin * (_usual_share(memory, side, node, at) - share)
                checks = load(memory, row(memory, side, f.SHARES, quiet) + at)
                bonus += lean * (checks - spread(1.0) if child == quiet else checks)
            gain = load(memory, row(memory, side, f.VALUES, child) + at) + bonus
            gain -= load(memory, row(memory, side, f.VALUES, node) + at)
            kept = row(memory, side, f.REGRETS, child) + at
            regret = load(memory, kept) + gain
            store(memory, kept, regret * if_above(regret, zero, gains, losses))


@kernel
def _add_to_averages(memory: Memory, side: int, step: int) -> None:
    weight = spread_from(memory, step + f.AVERAGE_WEIGHT)
    for matrix, sums in ((f.REACH, f.REACH_SUMS), (f.VALUES, f.VALUE_SUMS)):
        source, target = word(memory, side + matrix), word(memory, side + sums)
        for at in range(0, word(memory, f.NODE_COUNT) * width(memory, side), LANES):
            added = weight * load(memory, source + at)
            store(memory, target + at, load(memory, target + at) + added)


@kernel
def _follow_regrets(memory: Memory, side: int) -> None:
    """A seat with a habit chooses only how to answer a raise. Elsewhere he keeps his SHARES."""
    has_habit = any_positive(load(memory, row(memory, side, f.HABIT, 0)))
    for node in range(word(memory, f.NODE_COUNT)):
        if not acts_at(memory, side, node):
            continue
        if not has_habit or word(memory, node_field(memory, node, f.IS_RAISED)):
            _match(memory, side, node)
    spread_reach(memory, side)


@kernel
def _take_turn(memory: Memory, side: int, step: int) -> None:
    gather_values(memory, side)
    for node in range(word(memory, f.NODE_COUNT)):
        if acts_at(memory, side, node):
            _regret(memory, side, node, step)
    _follow_regrets(memory, side)
    _add_to_averages(memory, side, step)


@kernel
def _iterate(memory: Memory, iterations: int) -> None:
    sides = range(0, 2 * f.SIDE_SIZE, f.SIDE_SIZE)
    for side in sides:
        _follow_regrets(memory, side)
    for done in range(iterations):
        step = word(memory, f.STEPS) + done * f.STEP_SIZE
        if any_positive(spread_from(memory, step + f.REFRESH)):
            predict(memory, spread_from(memory, step + f.REFRESH))
        for side in sides:
            _take_turn(memory, side, step)


@kernel
def _value(memory: Memory, side: int) -> None:
    """One seat's VALUES, and at each of his decisions how much of the other range a hand meets."""
    gather_values(memory, side)
    for node in range(word(memory, f.NODE_COUNT)):
        if acts_at(memory, side, node):
            his_reach = row(memory, other(side), f.REACH, node)
            meet(memory, side, f.MEETS, his_reach, row(memory, side, f.MET, node))


@kernel
def run(memory: Memory, request: int, a: int, _b: int, _c: int, _d: int, _e: int) -> None:
    """Pass a host's request to the kernel of that name."""
    if request == f.READ_FEATURES:
        read_features(memory, a)
        return
    spread_reach(memory, 0)
    spread_reach(memory, f.SIDE_SIZE)
    if request == f.ITERATE:
        _iterate(memory, a)
    elif request == f.PREDICT:
        predict(memory, spread(1.0))
    elif request == f.VALUE:
        _value(memory, a * f.SIDE_SIZE)
