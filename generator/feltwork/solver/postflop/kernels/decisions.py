"""One decision for 16 hands at a time: the villain's range splits, and the hero's regrets learn.

A decision's regrets lie as one vector for each action, for one run of 16 slots after another.
Its averages lie the same way. A locked decision has one more row, which is 1 where a hand is
locked; such a hand's regrets are its fixed shares, and never change.
"""

from ....compiled.lanes import (
    Lanes,
    Memory,
    if_above,
    inlined,
    kernel,
    larger,
    load,
    prefetch,
    spread,
    spread_from,
    store,
    word,
)
from .. import fields as f
from ..fields import LANES

# A regret nearer to zero than this counts as none. Dividing by it could overflow, and
# discounting it further would reach the denormal numbers, which are very slow.
_NO_REGRET = 1e-30


@inlined
def _stored(memory: Memory, side: int, node: int, field: int) -> int:
    """The address of a decision's REGRETS or AVERAGES."""
    before = word(memory, node + f.ROWS_BEFORE) * word(memory, side + f.WIDTH)
    return word(memory, side + field) * LANES + before


@inlined
def _gain(memory: Memory, at: int) -> Lanes:
    return larger(load(memory, at), spread(0.0))


@inlined
def _gains(memory: Memory, at: int, actions: int) -> Lanes:
    total = _gain(memory, at)
    for action in range(1, actions):
        total += _gain(memory, at + action * LANES)
    return total


@inlined
def _even(total: Lanes) -> Lanes:
    """What to add to each action's gain, so that a hand with none mixes evenly."""
    return if_above(total, spread(_NO_REGRET), spread(0.0), spread(1.0))


@inlined
def _split(memory: Memory, side: int, node: int, reach: int, below: int, actions: int) -> None:
    regrets, averages = (
        _stored(memory, side, node, f.REGRETS),
        _stored(memory, side, node, f.AVERAGES),
    )
    row, weight = word(memory, f.ROW_SIZE), spread_from(memory, f.AVERAGE_WEIGHT)
    for slot in range(0, word(memory, side + f.WIDTH), LANES):
        at = slot * actions
        total = _gains(memory, regrets + at, actions)
        even = _even(total)
        scale = load(memory, reach + slot) / (total + even * spread(actions))
        for action in range(actions):
            share = (_gain(memory, regrets + at) + even) * scale
            store(memory, below + action * row + slot, share)
            store(memory, averages + at, load(memory, averages + at) + weight * share)
            at += LANES


@kernel
def split_by_regrets(memory: Memory, side: int, node: int, reach: int, below: int) -> None:
    """Split a range by the current strategy, and add the parts to the average strategy."""
    actions = word(memory, node + f.ACTIONS)
    if actions == 2:
        _split(memory, side, node, reach, below, 2)
    elif actions == 3:
        _split(memory, side, node, reach, below, 3)
    else:
        _split(memory, side, node, reach, below, actions)


@kernel
def split_by_average(memory: Memory, side: int, node: int, reach: int, below: int) -> None:
    """Split a range by the average strategy: the solver's answer.

    A hand that all but never comes here has no average to speak of, and follows its regrets.
    """
    regrets, averages = (
        _stored(memory, side, node, f.REGRETS),
        _stored(memory, side, node, f.AVERAGES),
    )
    actions, row = word(memory, node + f.ACTIONS), word(memory, f.ROW_SIZE)
    floor = spread_from(memory, f.AVERAGE_FLOOR)
    for slot in range(0, word(memory, side + f.WIDTH), LANES):
        at = slot * actions
        seen, total = _gains(memory, averages + at, actions), _gains(memory, regrets + at, actions)
        even = _even(total)
        whole = if_above(seen, floor, seen, total + even * spread(actions))
        for action in range(actions):
            current = _gain(memory, regrets + at) + even
            share = if_above(seen, floor, load(memory, averages + at), current) / whole
            store(memory, below + action * row + slot, share * load(memory, reach + slot))
            at += LANES


@inlined
def _mixed(memory: Memory, regrets: int, values: int, row: int, actions: int) -> Lanes:
    """The value of the strategy that these regrets give."""
    total = _gains(memory, regrets, actions)
    even = _even(total)
    value = (_gain(memory, regrets) + even) * load(memory, values)
    for action in range(1, actions):
        gain = _gain(memory, regrets + action * LANES) + even
        value += gain * load(memory, values + action * row)
    return value / (total + even * spread(actions))


@inlined
def _learn(
    memory: Memory, side: int, node: int, value: int, below: int, actions: int, locked: bool
) -> None:
    regrets, width = _stored(memory, side, node, f.REGRETS), word(memory, side + f.WIDTH)
    gains, losses = spread_from(memory, f.KEEP_GAINS), spread_from(memory, f.KEEP_LOSSES)
    row = word(memory, f.ROW_SIZE)
    for slot in range(0, width, LANES):
        first = regrets + slot * actions
        before = _mixed(memory, first, below + slot, row, actions)
        for action in range(actions):
            at = first + action * LANES
            # Decisions are valued last first, an order that the processor does not foresee.
            prefetch(memory, at - actions * width)
            old = load(memory, at)
            kept = old * if_above(old, spread(-_NO_REGRET), gains, losses)
            new = kept + (load(memory, below + action * row + slot) - before)
            if locked:
                held = load(memory, regrets + actions * width + slot)
                new = if_above(held, spread(0.0), old, new)
            store(memory, at, new)
        after = _mixed(memory, first, below + slot, row, actions)
        store(memory, value + slot, (before + after) * spread(0.5))


@kernel
def learn(memory: Memory, side: int, node: int, value: int, below: int) -> None:
    """Discount the hero's regrets, add this walk's, and value his decision.

    The value is halfway between his strategies before and after, so that earlier decisions
    learn of a change in the same walk. That saves about a tenth of the iterations.
    """
    actions, locked = word(memory, node + f.ACTIONS), word(memory, node + f.LOCKED) > 0
    if actions == 2 and not locked:
        _learn(memory, side, node, value, below, 2, False)
    elif actions == 3 and not locked:
        _learn(memory, side, node, value, below, 3, False)
    else:
        _learn(memory, side, node, value, below, actions, locked)


@kernel
def respond(memory: Memory, side: int, node: int, value: int, below: int) -> None:
    """Value the hero's decision by each hand's best action, or by its lock."""
    actions, row = word(memory, node + f.ACTIONS), word(memory, f.ROW_SIZE)
    regrets, width = _stored(memory, side, node, f.REGRETS), word(memory, side + f.WIDTH)
    for slot in range(0, width, LANES):
        best = load(memory, below + slot)
        for action in range(1, actions):
            best = larger(load(memory, below + action * row + slot), best)
        if word(memory, node + f.LOCKED):
            fixed = _mixed(memory, regrets + slot * actions, below + slot, row, actions)
            best = if_above(
                load(memory, regrets + actions * width + slot), spread(0.0), fixed, best
            )
        store(memory, value + slot, best)


@kernel
def add_up(memory: Memory, side: int, node: int, value: int, below: int) -> None:
    """The hero's value at the villain's decision, whose shares are in the values already."""
    actions, row = word(memory, node + f.ACTIONS), word(memory, f.ROW_SIZE)
    for slot in range(0, word(memory, side + f.WIDTH), LANES):
        total = load(memory, below + slot) + load(memory, below + row + slot)
        for action in range(2, actions):
            total += load(memory, below + action * row + slot)
        store(memory, value + slot, total)


@kernel
def follow(memory: Memory, side: int, node: int, value: int, below: int) -> None:
    """Value the hero's decision by his average strategy."""
    regrets, averages = (
        _stored(memory, side, node, f.REGRETS),
        _stored(memory, side, node, f.AVERAGES),
    )
    actions, row = word(memory, node + f.ACTIONS), word(memory, f.ROW_SIZE)
    floor = spread_from(memory, f.AVERAGE_FLOOR)
    for slot in range(0, word(memory, side + f.WIDTH), LANES):
        at = slot * actions
        usual = _mixed(memory, averages + at, below + slot, row, actions)
        current = _mixed(memory, regrets + at, below + slot, row, actions)
        seen = _gains(memory, averages + at, actions)
        store(memory, value + slot, if_above(seen, floor, usual, current))
