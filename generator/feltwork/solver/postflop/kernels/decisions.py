"""One decision for 16 hands at a time: the villain's range splits, and the hero's regrets learn.

A decision's regrets lie as one vector for each action, for one run of 16 slots after another.
Its averages lie the same way. A hand takes each action in proportion to the square of its regret.
"""

from collections.abc import Callable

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
from .cells import add_to_average, average, dither, is_packed, regret, set_regret, stored
from .rows import action_row, terms

# A smaller regret counts as this one, so a hand with none mixes evenly. A smaller reach counts as
# none. Both keep the arithmetic away from the denormal numbers, which are very slow.
_TRACE = 1e-9
# How far ahead to ask for regrets, in words: about as far as main memory is slow.
_AHEAD = 32 * LANES


def _unrolled(
    body: Callable[[Memory, int, int, int, bool], None],
) -> Callable[[Memory, int, int], None]:
    """A kernel of a side and a task, with a copy of `body` for each common kind of decision."""
    inner = inlined(body)

    @inlined
    def by_actions(memory: Memory, side: int, task: int, packed: bool) -> None:
        actions = word(memory, word(memory, task + f.NODE) + f.ACTIONS)
        if actions == 2:
            inner(memory, side, task, 2, packed)
        elif actions == 3:
            inner(memory, side, task, 3, packed)
        else:
            inner(memory, side, task, actions, packed)

    def by_storage(memory: Memory, side: int, task: int) -> None:
        if is_packed(memory, side):
            by_actions(memory, side, task, True)
        else:
            by_actions(memory, side, task, False)

    by_storage.__qualname__ = body.__qualname__  # for profiles
    return kernel(by_storage)


@inlined
def _squared(regrets: Lanes) -> Lanes:
    gain = larger(regrets, spread(_TRACE))
    return gain * gain


@inlined
def _urge(memory: Memory, at: int, packed: bool) -> Lanes:
    return _squared(regret(memory, at, packed))


@inlined
def _urges(memory: Memory, at: int, actions: int, packed: bool) -> Lanes:
    total = _urge(memory, at, packed)
    for action in range(1, actions):
        total += _urge(memory, at + action * LANES, packed)
    return total


@inlined
def _seen(memory: Memory, at: int, actions: int, packed: bool) -> Lanes:
    total = average(memory, at, packed)
    for action in range(1, actions):
        total += average(memory, at + action * LANES, packed)
    return total


@inlined
def _unless_trace(reach: Lanes) -> Lanes:
    return if_above(reach, spread(_TRACE), reach, spread(0.0))


@_unrolled
def split_by_regrets(memory: Memory, side: int, task: int, actions: int, packed: bool) -> None:
    """Split a range by the current strategy, and add the parts to the average strategy."""
    regrets = stored(memory, side, task, f.REGRETS)
    averages = regrets if packed else stored(memory, side, task, f.AVERAGES)
    reach, below = word(memory, task + f.REACH), word(memory, task + f.BELOW)
    last, row = word(memory, task + f.VALUE), word(memory, f.ROW_SIZE)
    weight, rounding = spread_from(memory, f.AVERAGE_WEIGHT), dither(memory, f.AVERAGE_SHIFT)
    width = word(memory, side + f.WIDTH)
    for slot in range(0, width, LANES):
        at = slot * actions
        scale = load(memory, reach + slot) / _urges(memory, regrets + at, actions, packed)
        for action in range(actions):
            prefetch(memory, regrets + at + _AHEAD)
            if not packed:
                prefetch(memory, averages + at + _AHEAD)
            share = _unless_trace(_urge(memory, regrets + at, packed) * scale)
            add_to_average(memory, averages + at, weight * share, packed, rounding)
            store(memory, action_row(below, last, row, action, actions) + slot, share)
            at += LANES


@inlined
def _answer(memory: Memory, regrets: int, averages: int, seen: Lanes, packed: bool) -> Lanes:
    """An action's weight in the average strategy, which is the solver's answer.

    A hand that all but never comes here has no average to speak of, and follows its regrets.
    """
    usual, current = average(memory, averages, packed), _urge(memory, regrets, packed)
    return if_above(seen, spread(f.LEAST_SEEN), usual, current)


@_unrolled
def split_by_average(memory: Memory, side: int, task: int, actions: int, packed: bool) -> None:
    """Split a range by the average strategy."""
    regrets = stored(memory, side, task, f.REGRETS)
    averages = regrets if packed else stored(memory, side, task, f.AVERAGES)
    reach, below = word(memory, task + f.REACH), word(memory, task + f.BELOW)
    last, row = word(memory, task + f.VALUE), word(memory, f.ROW_SIZE)
    for slot in range(0, word(memory, side + f.WIDTH), LANES):
        at = slot * actions
        seen = _seen(memory, averages + at, actions, packed)
        urges = _urges(memory, regrets + at, actions, packed)
        scale = load(memory, reach + slot) / if_above(seen, spread(f.LEAST_SEEN), seen, urges)
        for action in range(actions):
            prefetch(memory, regrets + at + _AHEAD)
            share = _answer(memory, regrets + at, averages + at, seen, packed) * scale
            target = action_row(below, last, row, action, actions) + slot
            store(memory, target, _unless_trace(share))
            at += LANES


@inlined
def _mixed(memory: Memory, at: int, values: int, row: int, actions: int, packed: bool) -> Lanes:
    """The value of the strategy that the regrets at `at` give."""
    total = _urge(memory, at, packed)
    value = total * load(memory, values)
    for action in range(1, actions):
        urge = _urge(memory, at + action * LANES, packed)
        total += urge
        value += urge * load(memory, values + action * row)
    return value / total


@inlined
def _discounted(old: Lanes, losses: Lanes, gains: Lanes) -> Lanes:
    """`gains` is how much more a regret above zero keeps."""
    return old * losses + larger(old, spread(_TRACE)) * gains


@inlined
def _learn_many(memory: Memory, side: int, task: int, actions: int, packed: bool) -> None:
    regrets, width = stored(memory, side, task, f.REGRETS), word(memory, side + f.WIDTH)
    value, below = word(memory, task + f.VALUE), word(memory, task + f.BELOW)
    losses, gains = spread_from(memory, f.KEEP_LOSSES), spread_from(memory, f.EXTRA_FOR_GAINS)
    row, rounding = word(memory, f.ROW_SIZE), dither(memory, 16)
    for slot in range(width - LANES, -1, -LANES):
        before = _mixed(memory, regrets + slot * actions, below + slot, row, actions, packed)
        total, worth = spread(0.0), spread(0.0)
        for action in range(actions):
            at, own = (
                regrets + slot * actions + action * LANES,
                load(memory, below + action * row + slot),
            )
            prefetch(memory, at - actions * width)
            new = _discounted(regret(memory, at, packed), losses, gains) + (own - before)
            set_regret(memory, at, new, packed, rounding)
            urge = _squared(new)
            total, worth = (total + urge, worth + urge * own) if action else (urge, urge * own)
        store(memory, value + slot, (before + worth / total) * spread(0.5))


@inlined
def _first_share(first: Lanes, second: Lanes) -> Lanes:
    urge = _squared(first)
    return urge / (urge + _squared(second))


@inlined
def _learn_two(memory: Memory, side: int, task: int, packed: bool) -> None:
    """With two actions, all follows from the first one's share and from its lead in value."""
    regrets, width = stored(memory, side, task, f.REGRETS), word(memory, side + f.WIDTH)
    value, below = word(memory, task + f.VALUE), word(memory, task + f.BELOW)
    losses, gains = spread_from(memory, f.KEEP_LOSSES), spread_from(memory, f.EXTRA_FOR_GAINS)
    row, rounding = word(memory, f.ROW_SIZE), dither(memory, 16)
    for slot in range(width - LANES, -1, -LANES):
        at, base = regrets + 2 * slot, load(memory, below + row + slot)
        prefetch(memory, at - 2 * width)
        prefetch(memory, at - 2 * width + LANES)
        share = _first_share(regret(memory, at, packed), regret(memory, at + LANES, packed))
        lead = load(memory, below + slot) - base
        won = share * lead
        first = _discounted(regret(memory, at, packed), losses, gains) + (lead - won)
        second = _discounted(regret(memory, at + LANES, packed), losses, gains) - won
        set_regret(memory, at, first, packed, rounding)
        set_regret(memory, at + LANES, second, packed, rounding)
        store(
            memory,
            value + slot,
            base + (share + _first_share(first, second)) * (lead * spread(0.5)),
        )


@_unrolled
def learn(memory: Memory, side: int, task: int, actions: int, packed: bool) -> None:
    """Discount the hero's regrets, add this walk's, and value his decision.

    The value is halfway between his strategies before and after, so that earlier decisions
    learn of a change in the same walk. That saves about a tenth of the iterations.

    Decisions are valued last first, so going down through each makes one stream of them all.
    """
    if actions == 2:
        _learn_two(memory, side, task, packed)
    else:
        _learn_many(memory, side, task, actions, packed)


@kernel
def respond(memory: Memory, side: int, task: int) -> None:
    """Value the hero's decision by each hand's best action."""
    value, below = word(memory, task + f.VALUE), word(memory, task + f.BELOW)
    actions, row = word(memory, word(memory, task + f.NODE) + f.ACTIONS), word(memory, f.ROW_SIZE)
    for slot in range(0, word(memory, side + f.WIDTH), LANES):
        best = load(memory, below + slot)
        for action in range(1, actions):
            best = larger(load(memory, below + action * row + slot), best)
        store(memory, value + slot, best)


@_unrolled
def follow(memory: Memory, side: int, task: int, actions: int, packed: bool) -> None:
    """Value the hero's decision by his average strategy."""
    regrets = stored(memory, side, task, f.REGRETS)
    averages = regrets if packed else stored(memory, side, task, f.AVERAGES)
    value, below = word(memory, task + f.VALUE), word(memory, task + f.BELOW)
    row = word(memory, f.ROW_SIZE)
    for slot in range(0, word(memory, side + f.WIDTH), LANES):
        at = slot * actions
        seen = _seen(memory, averages + at, actions, packed)
        total, worth = spread(0.0), spread(0.0)
        for action in range(actions):
            weight = _answer(memory, regrets + at, averages + at, seen, packed)
            total += weight
            worth += weight * load(memory, below + action * row + slot)
            at += LANES
        store(memory, value + slot, worth / total)


@kernel
def add_up(memory: Memory, side: int, task: int) -> None:
    """The hero's value at the villain's decision, whose shares are in the values already."""
    node, row = word(memory, task + f.NODE), word(memory, f.ROW_SIZE)
    value, below = word(memory, task + f.VALUE), word(memory, task + f.BELOW)
    first = word(memory, terms(memory, node) + f.FIRST_IS_IDLE)
    for action in range(first, word(memory, node + f.ACTIONS) - 1):
        more = below + action * row
        for slot in range(0, word(memory, side + f.WIDTH), LANES):
            store(memory, value + slot, load(memory, value + slot) + load(memory, more + slot))
