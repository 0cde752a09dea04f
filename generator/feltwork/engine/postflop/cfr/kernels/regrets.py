"""B1: regret matching at one decision.

Where a seat opens the betting he has two strategies. The one that is shown keeps to the sizes that
are played. The other may take any, so that the opponent learns a response to each (B3).
"""

from .....compiled.lanes import (
    Lanes,
    Memory,
    any_positive,
    if_above,
    inlined,
    kernel,
    lane_sum,
    larger,
    load,
    spread,
    spread_from,
    store,
    word,
)
from .....compiled.program import LANES
from .. import fields as f
from .rows import (
    TREMBLE,
    add_regret,
    at_node,
    dot,
    end_child,
    first_child,
    other,
    reach_at,
    row,
    urge,
    width,
)

# B3: a size is subsidised until this share of the range gains so many pots by it.
_SUITED_SHARE, _SUITED_GAIN = 0.02, 0.01
_MOST_SUBSIDY, _HALVINGS = 4.0, 11
# SCRATCH holds a vector for each action in each of these places.
_ALLOWED, _BONUSES, _WORK = 0, LANES * LANES, 2 * LANES * LANES


@inlined
def _allow(memory: Memory, side: int, node: int, is_shown: bool) -> None:
    first, allowed = first_child(memory, node), word(memory, f.SCRATCH) + _ALLOWED
    for action in range(end_child(memory, node) - first):
        flag = at_node(memory, side, f.PLAYED, first + action) if is_shown else spread(1.0)
        store(memory, allowed + action * LANES, flag)


@inlined
def _weigh(memory: Memory, regrets: int, size: int, actions: int, scratch: int) -> Lanes:
    """Leave each action's urge in the working space, and return 1 over their sum."""
    whole = spread(0.0)
    for action in range(actions):
        own = urge(load(memory, regrets + action * size))
        own *= load(memory, scratch + _ALLOWED + action * LANES)
        store(memory, scratch + _WORK + action * LANES, own)
        whole += own
    return spread(1.0) / whole


@kernel
def _match(
    memory: Memory, side: int, node: int, is_shown: bool, base: int, part: Lanes, into: int
) -> None:
    """Fill the matrix `into` with `part` of what the regrets ask for, on top of the `base`.

    A base counts for the rest, unless it is the very matrix that is filled.
    """
    first, size, scratch = first_child(memory, node), width(memory, side), word(memory, f.SCRATCH)
    actions, kept = end_child(memory, node) - first, spread(1.0) - part
    regrets = row(memory, side, f.SHOWN_REGRETS if is_shown else f.REGRETS, first)
    source, target = row(memory, side, base, first), row(memory, side, into, first)
    if base == into:
        kept = spread(1.0)
    has_base = any_positive(kept)
    _allow(memory, side, node, is_shown)
    for at in range(0, size, LANES):
        scale = _weigh(memory, regrets + at, size, actions, scratch)
        for action in range(actions):
            share = load(memory, scratch + _WORK + action * LANES) * scale
            share = part * larger(share, spread(TREMBLE))
            if has_base:
                share += kept * load(memory, source + action * size + at)
            store(memory, target + action * size + at, share)


@kernel
def follow_regrets(memory: Memory, side: int, node: int, weight: Lanes) -> None:
    """Set a decision's SHARES. A shown strategy that learns joins its average with `weight`."""
    if node == word(memory, side + f.OPENING):
        _match(memory, side, node, True, f.SHARES, spread(1.0), f.SHOWN)
        _match(memory, side, node, True, f.SHOWN_SUMS, weight, f.SHOWN_SUMS)
    free = spread(1.0) - at_node(memory, side, f.TRUST, node)
    _match(memory, side, node, False, f.SHOWN, free, f.SHARES)


@kernel
def _subsidy(memory: Memory, side: int, node: int, child: int, arrives: Lanes) -> Lanes:
    """B3: what makes a size that is not played good enough for the hands that suit it best."""
    values, usual = row(memory, side, f.VALUES, child), row(memory, side, f.VALUES, node)
    weights, sizes = reach_at(memory, side, node), word(memory, side + f.SIZES)
    size, gain, zero = width(memory, side), spread(_SUITED_GAIN) * arrives, spread(0.0)
    wanted = spread(_SUITED_SHARE) * dot(memory, weights, sizes, size)
    subsidy, stride = zero, spread(_MOST_SUBSIDY) * arrives
    for _ in range(_HALVINGS):
        stride *= spread(0.5)
        least, suited = gain - subsidy - stride, zero
        for at in range(0, size, LANES):
            weight = load(memory, weights + at) * load(memory, sizes + at)
            suited += if_above(
                load(memory, values + at) - load(memory, usual + at), least, weight, zero
            )
        subsidy += if_above(wanted, lane_sum(suited), stride, zero)
    return subsidy


@kernel
def _regret(
    memory: Memory, side: int, node: int, is_shown: bool, arrives: Lanes, step: int
) -> None:
    """B4: an action counts for less by the margin times its share, so near choices are mixed."""
    first, size, scratch = first_child(memory, node), width(memory, side), word(memory, f.SCRATCH)
    actions, values = end_child(memory, node) - first, row(memory, side, f.VALUES, first)
    regrets = row(memory, side, f.SHOWN_REGRETS if is_shown else f.REGRETS, first)
    margin = spread_from(memory, word(memory, f.MARGINS) + node) * arrives
    _allow(memory, side, node, is_shown)
    for action in range(actions):
        bonus = spread(0.0)
        if not is_shown and any_positive(at_node(memory, side, f.SUBSIDISED, first + action)):
            bonus = _subsidy(memory, side, node, first + action, arrives)
        store(memory, scratch + _BONUSES + action * LANES, bonus)
    for at in range(0, size, LANES):
        scale, usual = _weigh(memory, regrets + at, size, actions, scratch), spread(0.0)
        for action in range(actions):
            work = scratch + _WORK + action * LANES
            share = larger(load(memory, work) * scale, spread(TREMBLE * TREMBLE))
            value = load(memory, values + action * size + at) - margin * share
            value += load(memory, scratch + _BONUSES + action * LANES)
            store(memory, work, value)
            usual += share * value
        for action in range(actions):
            gain = load(memory, scratch + _WORK + action * LANES) - usual
            add_regret(memory, regrets + action * size + at, gain, step)


@kernel
def learn(memory: Memory, side: int, node: int, step: int) -> None:
    """Add an iteration's values to a decision's regrets, and follow them."""
    his = other(side)
    sizes = word(memory, his + f.SIZES)
    arrives = dot(memory, reach_at(memory, his, node), sizes, width(memory, his))
    _regret(memory, side, node, False, arrives, step)
    if node == word(memory, side + f.OPENING):
        _regret(memory, side, node, True, arrives, step)
    follow_regrets(memory, side, node, spread_from(memory, step + f.AVERAGE_WEIGHT))
