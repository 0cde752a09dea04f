"""What folds and showdowns are worth to each hero hand, for 16 endings at a time.

All endings on a board share one order of hands. So one sweep from the weakest hand to the
strongest serves 16 of them, one in each lane. It keeps the villain's total so far, and his
total for each card: what a hero hand can meet is the first, less the sums for its two cards.
"""

from ....compiled.lanes import (
    Lanes,
    Memory,
    inlined,
    kernel,
    load,
    set_word,
    short,
    spread,
    store,
    word,
)
from .. import fields as f
from ..fields import LANES
from .rows import clear, hero_side, to_rows, to_sheet, villain_side


@inlined
def _count_in(memory: Memory, hand: int, end: int, reach: int, sums: int, total: Lanes) -> Lanes:
    """Add the villain's hands from table address `hand` up to `end`, and return the new total."""
    while hand < end:
        weight = load(memory, reach + short(memory, hand + f.HAND_SLOT))
        first, second = sums + short(memory, hand + f.CARD_A), sums + short(memory, hand + f.CARD_B)
        store(memory, first, load(memory, first) + weight)
        store(memory, second, load(memory, second) + weight)
        total += weight
        hand += f.HAND_SIZE
    return total


@inlined
def _unblocked(memory: Memory, slot: int, sums: int, total: Lanes) -> Lanes:
    """The total without the slot's cards. A hand of both cards has come off twice."""
    first, second = short(memory, slot + f.CARD_A), short(memory, slot + f.CARD_B)
    return total - load(memory, sums + first) - load(memory, sums + second)


@kernel
def _sweep(memory: Memory, board: int, frame: int, showdowns: bool) -> None:
    """Fill the frame's VALUE_SHEET from its REACH_SHEET."""
    hero, villain = hero_side(memory, board), villain_side(memory, board)
    reach, values = word(memory, frame + f.REACH_SHEET), word(memory, frame + f.VALUE_SHEET)
    sums, payoffs = word(memory, frame + f.CARD_SUMS), word(memory, frame + f.LANE_PAYOFFS)
    slots, hands = word(memory, hero + f.SLOT_TABLE), word(memory, villain + f.HAND_TABLE)
    clear(memory, sums, sums + word(memory, f.CARDS) * LANES)
    total = spread(0.0)
    # A hand without a twin points just past the villain's slots.
    store(memory, reach + word(memory, villain + f.WIDTH) * LANES, total)

    counted = hands
    if showdowns:
        win, tie = load(memory, payoffs), load(memory, payoffs + LANES)
        level, start = word(memory, hero + f.LEVEL_TABLE), 0
        for _ in range(word(memory, hero + f.LEVELS)):
            end = short(memory, level + f.LEVEL_END)
            weaker = hands + short(memory, level + f.WEAKER) * f.HAND_SIZE
            no_better = hands + short(memory, level + f.NO_BETTER) * f.HAND_SIZE
            total = _count_in(memory, counted, weaker, reach, sums, total)
            for index in range(start, end):
                beaten = _unblocked(memory, slots + index * f.SLOT_SIZE, sums, total)
                store(memory, values + index * LANES, win * beaten)
            total = _count_in(memory, weaker, no_better, reach, sums, total)
            for index in range(start, end):
                slot, at = slots + index * f.SLOT_SIZE, values + index * LANES
                twin = load(memory, reach + short(memory, slot + f.TWIN))
                matched = _unblocked(memory, slot, sums, total) + twin
                store(memory, at, load(memory, at) + tie * matched)
            counted, start, level = no_better, end, level + f.LEVEL_SIZE

    everyone = hands + word(memory, villain + f.HANDS) * f.HAND_SIZE
    total = _count_in(memory, counted, everyone, reach, sums, total)
    loss, count = load(memory, payoffs + 2 * LANES), word(memory, hero + f.SLOTS)
    for index in range(count):
        slot, at = slots + index * f.SLOT_SIZE, values + index * LANES
        twin = load(memory, reach + short(memory, slot + f.TWIN))
        value = loss * (_unblocked(memory, slot, sums, total) + twin)
        store(memory, at, load(memory, at) + value if showdowns else value)
    clear(memory, values + count * LANES, values + word(memory, hero + f.WIDTH) * LANES)


@kernel
def _settle(memory: Memory, board: int, frame: int, count: int, showdowns: bool) -> None:
    width = word(memory, villain_side(memory, board) + f.WIDTH)
    to_sheet(memory, frame, count, width, word(memory, frame + f.REACH_SHEET))
    _sweep(memory, board, frame, showdowns)
    width = word(memory, hero_side(memory, board) + f.WIDTH)
    to_rows(memory, frame, count, width, word(memory, frame + f.VALUE_SHEET))


@kernel
def value_endings(memory: Memory, board: int, frame: int) -> None:
    """Fill the value row of every task that ends the hand.

    Showdowns take their lanes first, so that the rest can use the shorter sweep for folds.
    """
    sources, targets = word(memory, frame + f.SOURCES), word(memory, frame + f.TARGETS)
    payoffs, own = word(memory, frame + f.LANE_PAYOFFS), f.PAYOFFS + 3 * word(memory, f.HERO)
    first, end = word(memory, frame + f.TASKS), word(memory, frame + f.TASKS_END)
    lane, showdowns = 0, False
    for kind in range(f.SHOWDOWN, f.FOLD + 1):
        for task in range(first, end, f.TASK_SIZE):
            node = word(memory, task + f.NODE)
            if word(memory, node + f.KIND) != kind:
                continue
            set_word(memory, sources + lane, word(memory, task + f.REACH))
            set_word(memory, targets + lane, word(memory, task + f.VALUE))
            for payoff in range(3):
                set_word(memory, payoffs + payoff * LANES + lane, word(memory, node + own + payoff))
            showdowns |= kind == f.SHOWDOWN
            lane += 1
            if lane == LANES:
                _settle(memory, board, frame, lane, showdowns)
                lane, showdowns = 0, False
    if lane:
        _settle(memory, board, frame, lane, showdowns)
