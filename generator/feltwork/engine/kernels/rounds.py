"""B1: rounds of regret matching, and the one entry that hosts call."""

from ...compiled.lanes import (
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
from ...compiled.program import LANES
from .. import fields as f
from .network import foresee
from .rows import (
    TINY,
    actor,
    acts_at,
    at_point,
    dot,
    end_child,
    first_child,
    meet,
    other,
    point_field,
    row,
    width,
)
from .signs import read_signs
from .walks import gather_values, spread_reach

# In pots: a hand suits a size that costs it at most this much more than it costs any other hand.
_SUITED = 0.03
# Every hand takes every action this often, so that even a line which none wants has an answer.
_TREMBLE = 1e-5


@kernel
def _match(memory: Memory, side: int, point: int) -> None:
    """Each action's share follows its regret. One that is not played is set beside the rest."""
    zero, children = spread(0.0), range(first_child(memory, point), end_child(memory, point))
    for at in range(0, width(memory, side), LANES):
        whole = zero
        for child in children:
            wish = larger(load(memory, row(memory, side, f.REGRETS, child) + at), spread(TINY))
            whole += wish * at_point(memory, side, f.PLAYED, child)
        for child in children:
            played = at_point(memory, side, f.PLAYED, child)
            wish = larger(
                load(memory, row(memory, side, f.REGRETS, child) + at), spread(TINY) * played
            )
            share = larger(wish / if_above(played, zero, whole, whole + wish), spread(_TREMBLE))
            store(memory, row(memory, side, f.SHARES, child) + at, share)


@kernel
def _lacking(memory: Memory, side: int, point: int, child: int, arrives: Lanes) -> Lanes:
    """B3: what makes a size that is only thought of just good enough for the hands that suit it."""
    values, usual = row(memory, side, f.VALUES, child), row(memory, side, f.VALUES, point)
    best = load(memory, values) - load(memory, usual)
    for at in range(0, width(memory, side), LANES):
        best = larger(best, load(memory, values + at) - load(memory, usual + at))
    return larger(spread(_SUITED) * arrives - lane_max(best), spread(0.0))


@inlined
def _usual_share(memory: Memory, side: int, point: int, at: int) -> Lanes:
    """The share of the action that a hand takes, on average: 1 if it takes only one."""
    total = spread(0.0)
    for child in range(first_child(memory, point), end_child(memory, point)):
        share = load(memory, row(memory, side, f.SHARES, child) + at)
        total += share * share * at_point(memory, side, f.PLAYED, child)
    return total


@kernel
def _regret(memory: Memory, side: int, point: int, step: int) -> None:
    """B4: an action counts for less by the doubt times its share, so near choices are mixed.

    A check counts for less by the lean too. Each `gift` is measured from the hand's mean of them.
    """
    his, zero = other(side), spread(0.0)
    reach, weights = row(memory, his, f.REACH, point), word(memory, his + f.WEIGHTS)
    arrives = dot(memory, reach, weights, width(memory, his))
    # Against an all-in there is no later street to be unsure of.
    is_sure = actor(memory, end_child(memory, point) - 1) == f.SHOWDOWN
    doubt = zero if is_sure else spread_from(memory, step + f.DOUBT) * arrives
    quiet = first_child(memory, point)
    lean = zero if actor(memory, quiet) == f.FOLD else spread_from(memory, step + f.LEAN) * arrives
    gains = spread_from(memory, step + f.KEEP_GAINS)
    losses = spread_from(memory, step + f.KEEP_LOSSES)
    for child in range(first_child(memory, point), end_child(memory, point)):
        is_played = any_positive(at_point(memory, side, f.PLAYED, child))
        gift = zero if is_played else _lacking(memory, side, point, child, arrives)
        for at in range(0, width(memory, side), LANES):
            if is_played:
                share = load(memory, row(memory, side, f.SHARES, child) + at)
                gift = doubt * (_usual_share(memory, side, point, at) - share)
                checks = load(memory, row(memory, side, f.SHARES, quiet) + at)
                gift += lean * (checks - spread(1.0) if child == quiet else checks)
            gain = load(memory, row(memory, side, f.VALUES, child) + at) + gift
            gain -= load(memory, row(memory, side, f.VALUES, point) + at)
            kept = row(memory, side, f.REGRETS, child) + at
            regret = load(memory, kept) + gain
            store(memory, kept, regret * if_above(regret, zero, gains, losses))


@kernel
def _add_to_averages(memory: Memory, side: int, step: int) -> None:
    weight = spread_from(memory, step + f.AVERAGE_WEIGHT)
    for sheet, sums in ((f.REACH, f.REACH_SUMS), (f.VALUES, f.VALUE_SUMS)):
        source, target = word(memory, side + sheet), word(memory, side + sums)
        for at in range(0, word(memory, f.POINT_COUNT) * width(memory, side), LANES):
            added = weight * load(memory, source + at)
            store(memory, target + at, load(memory, target + at) + added)


@kernel
def _follow_regrets(memory: Memory, side: int) -> None:
    """A seat with a habit chooses only how to answer a raise. Elsewhere he keeps his SHARES."""
    has_habit = any_positive(load(memory, row(memory, side, f.HABIT, 0)))
    for point in range(word(memory, f.POINT_COUNT)):
        if not acts_at(memory, side, point):
            continue
        if not has_habit or word(memory, point_field(memory, point, f.IS_RAISED)):
            _match(memory, side, point)
    spread_reach(memory, side)


@kernel
def _take_turn(memory: Memory, side: int, step: int) -> None:
    gather_values(memory, side)
    for point in range(word(memory, f.POINT_COUNT)):
        if acts_at(memory, side, point):
            _regret(memory, side, point, step)
    _follow_regrets(memory, side)
    _add_to_averages(memory, side, step)


@kernel
def _learn(memory: Memory, rounds: int) -> None:
    sides = range(0, 2 * f.SIDE_SIZE, f.SIDE_SIZE)
    for side in sides:
        _follow_regrets(memory, side)
    for done in range(rounds):
        step = word(memory, f.STEPS) + done * f.STEP_SIZE
        if any_positive(spread_from(memory, step + f.RENEWAL)):
            foresee(memory, spread_from(memory, step + f.RENEWAL))
        for side in sides:
            _take_turn(memory, side, step)


@kernel
def _value(memory: Memory, side: int) -> None:
    """One seat's VALUES, and at each of his decisions how much of the other range a hand meets."""
    gather_values(memory, side)
    for point in range(word(memory, f.POINT_COUNT)):
        if acts_at(memory, side, point):
            his_reach = row(memory, other(side), f.REACH, point)
            meet(memory, side, f.MEETS, his_reach, row(memory, side, f.MET, point))


@kernel
def run(memory: Memory, request: int, a: int, _b: int, _c: int, _d: int, _e: int) -> None:
    """Pass a host's request to the kernel of that name."""
    if request == f.READ_SIGNS:
        read_signs(memory, a)
        return
    spread_reach(memory, 0)
    spread_reach(memory, f.SIDE_SIZE)
    if request == f.LEARN:
        _learn(memory, a)
    elif request == f.FORESEE:
        foresee(memory, spread(1.0))
    elif request == f.VALUE:
        _value(memory, a * f.SIDE_SIZE)
