"""What folds and showdowns are worth to each hero hand, for 16 endings at a time.

All endings on a board share one order of hands. So one sweep from the weakest hand to the
strongest serves 16 of them, one in each lane. It keeps the villain's total so far, and his
total for each card: what a hero hand can meet is the first, less the sums for its two cards.
The sweep ends with each hand's mass, so it also values a fold against the same range.
"""

from ....compiled.lanes import (
    Lanes,
    Memory,
    inlined,
    kernel,
    load,
    load_half,
    set_word,
    short,
    spread,
    store,
    store_half,
    word,
)
from .. import fields as f
from ..fields import LANES
from .rows import clear, hero_side, padded, terms, to_rows, to_sheet, villain_side

# The order in which tasks take their lanes. Those that come later need less of a sweep.
_SHOWDOWN_AND_FOLD, _SHOWDOWN, _MASS, _NO_LANE = range(f.QUEUE_COUNT)


@inlined
def _get(memory: Memory, at: int, half: bool) -> Lanes:
    return load_half(memory, at) if half else load(memory, at)


@inlined
def _put(memory: Memory, at: int, lanes: Lanes, half: bool) -> None:
    if half:
        store_half(memory, at, lanes)
    else:
        store(memory, at, lanes)


@inlined
def _count_in(
    memory: Memory, hand: int, end: int, reach: int, sums: int, total: Lanes, half: bool
) -> Lanes:
    """Add the villain's hands from table address `hand` up to `end`, and return the new total."""
    while hand < end:
        weight = _get(memory, reach + short(memory, hand + f.HAND_SLOT), half)
        first, second = sums + short(memory, hand + f.CARD_A), sums + short(memory, hand + f.CARD_B)
        _put(memory, first, _get(memory, first, half) + weight, half)
        _put(memory, second, _get(memory, second, half) + weight, half)
        total += weight
        hand += f.HAND_SIZE
    return total


@inlined
def _unblocked(memory: Memory, slot: int, sums: int, total: Lanes, half: bool) -> Lanes:
    """The total without the slot's cards. A hand of both cards has come off twice."""
    first, second = short(memory, slot + f.CARD_A), short(memory, slot + f.CARD_B)
    return total - _get(memory, sums + first, half) - _get(memory, sums + second, half)


@inlined
def _rank(memory: Memory, board: int, frame: int, showdowns: bool, half: bool) -> Lanes:
    """Count in all the villain's hands, and return their total.

    For showdowns, this leaves in the VALUE_SHEET what each hand gets beyond a loss, but for a
    tie with its twin.
    """
    hero, villain = hero_side(memory, board), villain_side(memory, board)
    reach, values = word(memory, frame + f.REACH_SHEET), word(memory, frame + f.VALUE_SHEET)
    sums, payoffs = word(memory, frame + f.CARD_SUMS), word(memory, frame + f.LANE_PAYOFFS)
    slots, hands = word(memory, hero + f.SLOT_TABLE), word(memory, villain + f.HAND_TABLE)
    clear(memory, sums, sums + word(memory, f.CARDS) * LANES)
    total, counted = spread(0.0), hands
    if showdowns:
        win, tie = load(memory, payoffs + f.WIN * LANES), load(memory, payoffs + f.TIE * LANES)
        level, slot, own = word(memory, hero + f.LEVEL_TABLE), slots, values
        for _ in range(word(memory, hero + f.LEVELS)):
            end = slots + short(memory, level + f.LEVEL_END) * f.SLOT_SIZE
            weaker = hands + short(memory, level + f.WEAKER) * f.HAND_SIZE
            no_better = hands + short(memory, level + f.NO_BETTER) * f.HAND_SIZE
            total = _count_in(memory, counted, weaker, reach, sums, total, half)
            each, at = slot, own
            while each < end:
                _put(memory, at, win * _unblocked(memory, each, sums, total, half), half)
                each, at = each + f.SLOT_SIZE, at + LANES
            total = _count_in(memory, weaker, no_better, reach, sums, total, half)
            while slot < end:
                matched = _unblocked(memory, slot, sums, total, half)
                _put(memory, own, _get(memory, own, half) + tie * matched, half)
                slot, own = slot + f.SLOT_SIZE, own + LANES
            counted, level = no_better, level + f.LEVEL_SIZE
    everyone = hands + word(memory, villain + f.HANDS) * f.HAND_SIZE
    return _count_in(memory, counted, everyone, reach, sums, total, half)


@inlined
def _sweep(
    memory: Memory, board: int, frame: int, count: int, folds: int, showdowns: bool, half: bool
) -> None:
    """Value the REACH_SHEET into the rows in TARGETS, and the first `folds` in FOLD_TARGETS."""
    total, hero = _rank(memory, board, frame, showdowns, half), hero_side(memory, board)
    reach, values = word(memory, frame + f.REACH_SHEET), word(memory, frame + f.VALUE_SHEET)
    sums, payoffs = word(memory, frame + f.CARD_SUMS), word(memory, frame + f.LANE_PAYOFFS)
    tie, loss = load(memory, payoffs + f.TIE * LANES), load(memory, payoffs + f.LOSS * LANES)
    fold = load(memory, payoffs + f.FOLD_BESIDE * LANES)
    block, targets = word(memory, frame + f.BLOCK), padded(memory, frame, f.TARGETS, count)
    fold_targets = padded(memory, frame, f.FOLD_TARGETS, folds)
    table, slots = word(memory, hero + f.SLOT_TABLE), word(memory, hero + f.SLOTS)
    for start in range(0, slots, LANES):
        size, own = min(LANES, slots - start), values + start * LANES
        for index in range(size):
            slot, at = table + (start + index) * f.SLOT_SIZE, own + index * LANES
            twin = _get(memory, reach + short(memory, slot + f.TWIN), half)
            mass = _unblocked(memory, slot, sums, total, half) + twin
            if showdowns:
                _put(memory, at, _get(memory, at, half) + tie * twin + loss * mass, half)
                _put(memory, block + index * LANES, fold * mass, half)
            else:
                _put(memory, at, loss * mass, half)
        if size < LANES:
            clear(memory, own + size * LANES, own + LANES * LANES)
            clear(memory, block + size * LANES, block + LANES * LANES)
        to_rows(memory, own, targets, count, start)
        to_rows(memory, block, fold_targets, folds, start)


@kernel
def _settle(memory: Memory, board: int, frame: int, count: int, folds: int, shown: bool) -> None:
    width = word(memory, villain_side(memory, board) + f.WIDTH)
    reach = word(memory, frame + f.REACH_SHEET)
    to_sheet(memory, frame, count, width, reach)
    # A hand without a twin points just past the villain's slots.
    store(memory, reach + width * LANES, spread(0.0))
    if not shown:
        _sweep(memory, board, frame, count, 0, False, count <= LANES // 2)
    elif count <= LANES // 2:
        _sweep(memory, board, frame, count, folds, True, True)
    else:
        _sweep(memory, board, frame, count, folds, True, False)


@inlined
def _need(memory: Memory, task: int) -> int:
    kind, mass = word(memory, word(memory, task + f.NODE) + f.KIND), word(memory, task + f.MASS)
    shown, wanted = kind == f.SHOWDOWN, (kind >= f.SHOWDOWN) | (mass > 0)
    return _NO_LANE - wanted - shown - (shown & (mass > 0))  # with no branch to mispredict


@inlined
def _take_lane(memory: Memory, frame: int, task: int, lane: int) -> None:
    node, mass = word(memory, task + f.NODE), word(memory, task + f.MASS)
    payoffs, own = word(memory, frame + f.LANE_PAYOFFS) + lane, terms(memory, node)
    source, target = word(memory, task + f.REACH), word(memory, task + f.VALUE)
    for payoff in range(f.FOLD_BESIDE + 1):
        set_word(memory, payoffs + payoff * LANES, word(memory, own + payoff))
    if word(memory, own + f.OWN_MASS):
        source, target = mass, mass
    set_word(memory, word(memory, frame + f.SOURCES) + lane, source)
    set_word(memory, word(memory, frame + f.TARGETS) + lane, target)
    set_word(memory, word(memory, frame + f.FOLD_TARGETS) + lane, mass)


@kernel
def value_endings(memory: Memory, board: int, frame: int) -> None:
    """Fill the value row of every task that ends the hand, and every row of masses."""
    queues = frame + f.QUEUES
    for need in range(f.QUEUE_COUNT):
        set_word(memory, queues + need, 0)
    first, task = word(memory, frame + f.TASKS), word(memory, frame + f.TASKS_END)
    while task > first:
        task -= f.TASK_SIZE
        queue = queues + _need(memory, task)
        set_word(memory, task + f.NEXT_TASK, word(memory, queue))
        set_word(memory, queue, task)
    lane, folds, shown = 0, 0, False
    for need in range(_NO_LANE):
        task = word(memory, queues + need)
        while task:
            _take_lane(memory, frame, task, lane)
            task = word(memory, task + f.NEXT_TASK)
            lane += 1
            folds += need == _SHOWDOWN_AND_FOLD
            shown |= need != _MASS
            if lane == LANES:
                _settle(memory, board, frame, lane, folds, shown)
                lane, folds, shown = 0, 0, False
    if lane:
        _settle(memory, board, frame, lane, folds, shown)
