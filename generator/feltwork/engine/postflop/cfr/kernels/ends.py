"""What each end of the street is worth to each slot, for a sheet of 16 ends at a time.

Card removal is exact everywhere, and so is a river's showdown. `equities.py` counts earlier ones.
"""

from .....compiled.lanes import Lanes, Memory, kernel, load, spread, spread_from, store, word
from .....compiled.program import LANES
from .. import fields as f
from .equities import win_before_river
from .rivers import play_rivers
from .rows import (
    add,
    clear,
    combo_field,
    other,
    over,
    payoff,
    sheet,
    slot_field,
    to_rows,
    to_sheet,
    width,
)


@kernel
def _arrive_by_bucket(memory: Memory, side: int, index: int) -> None:
    """The share of each bucket that arrives at a sheet's ends."""
    size, arrivals = word(memory, side + f.BUCKET_WIDTH), sheet(memory, side, f.ARRIVALS, index)
    buckets = word(memory, side + f.BUCKET_ARRIVALS) + index * size * LANES
    clear(memory, buckets, size * LANES)
    for combo in range(word(memory, side + f.COMBOS)):
        weight = load(memory, arrivals + combo_field(memory, side, combo, f.SLOT))
        add(memory, buckets + combo_field(memory, side, combo, f.BUCKET), weight)
    for bucket in range(word(memory, side + f.BUCKETS)):
        whole, at = spread_from(memory, word(memory, side + f.WEIGHTS) + bucket), bucket * LANES
        store(memory, buckets + at, load(memory, buckets + at) / whole)
    if word(memory, f.CARDS_TO_COME) == 2 and index < word(memory, f.LEAF_SHEETS):
        places = word(memory, side + f.LEAF_ROWS) + index * LANES
        to_rows(memory, buckets, size, word(memory, side + f.LEAF_REACH), places)


@kernel
def arrive(memory: Memory, side: int) -> None:
    """Turn a seat's reach at the ends into sheets."""
    reach, size = word(memory, side + f.REACH), width(memory, side)
    for index in range(word(memory, f.SHEETS)):
        places = word(memory, side + f.SOURCES) + index * LANES
        to_sheet(memory, reach, places, size, sheet(memory, side, f.ARRIVALS, index))
        if word(memory, f.CARDS_TO_COME) and index < word(memory, f.SHOWDOWN_SHEETS):
            _arrive_by_bucket(memory, side, index)


@kernel
def _sweep(memory: Memory, side: int, index: int, counts: int, into: int) -> Lanes:
    """How much each slot meets of the other seat's first combos, as many as `counts` says.

    That is their total, less the sums for the slot's two cards. The last total is returned.
    """
    his, sums, total, combo = other(side), word(memory, f.CARD_SUMS), spread(0.0), 0
    arrivals, met = sheet(memory, his, f.ARRIVALS, index), sheet(memory, side, into, 0)
    clear(memory, sums, 52 * LANES)
    for slot in range(word(memory, side + f.SLOTS)):
        end = word(memory, word(memory, side + counts) + slot)
        while combo < end:
            weight = load(memory, arrivals + combo_field(memory, his, combo, f.SLOT))
            add(memory, sums + combo_field(memory, his, combo, f.CARD_A), weight)
            add(memory, sums + combo_field(memory, his, combo, f.CARD_B), weight)
            total += weight
            combo += 1
        own = slot_field(memory, side, slot, f.LEADER)
        left = total - load(memory, sums + combo_field(memory, side, own, f.CARD_A))
        left -= load(memory, sums + combo_field(memory, side, own, f.CARD_B))
        # A twin has come off twice. It is never among the weaker combos.
        if counts != f.WEAKER:
            left += load(memory, arrivals + slot_field(memory, side, slot, f.TWIN))
        store(memory, met + slot * LANES, left)
    return total


@kernel
def _take_prediction(memory: Memory, side: int, index: int) -> None:
    """Fill FUTURE with what the value network has said of each slot's bucket."""
    places, buckets = word(memory, side + f.LEAF_ROWS) + index * LANES, word(memory, f.LEVELS)
    size, future = word(memory, side + f.BUCKET_WIDTH), sheet(memory, side, f.FUTURE, 0)
    to_sheet(memory, word(memory, side + f.LEAF_FUTURE), places, size, buckets)
    for slot in range(word(memory, side + f.SLOTS)):
        bucket = combo_field(memory, side, slot_field(memory, side, slot, f.LEADER), f.BUCKET)
        store(memory, future + slot * LANES, load(memory, buckets + bucket))


@kernel
def _look_ahead(memory: Memory, side: int, index: int, mass: Lanes, step: int) -> None:
    """B2: fill FUTURE, and count it into its mean by how much of the other range is there."""
    if word(memory, f.CARDS_TO_COME) == 2:
        _take_prediction(memory, side, index)
    else:
        play_rivers(memory, side, index, mass, step)
    weight = mass * spread_from(memory, step + f.AVERAGE_WEIGHT)
    so_far = word(memory, side + f.FUTURE_MASS) + index * LANES
    add(memory, so_far, weight)
    part = over(weight, load(memory, so_far))
    future, mean = sheet(memory, side, f.FUTURE, 0), sheet(memory, side, f.MEAN_FUTURE, index)
    for at in range(0, word(memory, side + f.SLOTS) * LANES, LANES):
        add(memory, mean + at, part * (load(memory, future + at) - load(memory, mean + at)))


@kernel
def _pay(memory: Memory, side: int, counted: int, stake: Lanes) -> None:
    """Add a sheet, times a stake, to the values that gather in WON."""
    values = sheet(memory, side, f.WON, 0)
    for at in range(0, word(memory, side + f.SLOTS) * LANES, LANES):
        add(memory, values + at, stake * load(memory, counted + at))


@kernel
def _value_sheet(memory: Memory, side: int, index: int, step: int) -> None:
    mass = _sweep(memory, side, index, f.EVERYONE, f.MET)
    met, values = sheet(memory, side, f.MET, 0), sheet(memory, side, f.WON, 0)
    loss, tie = payoff(memory, side, index, f.LOSS), payoff(memory, side, index, f.TIE)
    win, size = payoff(memory, side, index, f.WIN), word(memory, side + f.SLOTS) * LANES
    is_shown, is_river = index < word(memory, f.SHOWDOWN_SHEETS), not word(memory, f.CARDS_TO_COME)
    # At a fold nothing is at stake, so whatever WON still holds counts for nothing.
    if is_shown and is_river:
        _sweep(memory, side, index, f.WEAKER, f.WON)
        _sweep(memory, side, index, f.NO_BETTER, f.UNBEATEN)
    elif is_shown:
        win_before_river(memory, side, index, mass, step)
        win += tie
    for at in range(0, size, LANES):
        store(memory, values + at, win * load(memory, values + at) + loss * load(memory, met + at))
    if is_shown and is_river:
        _pay(memory, side, sheet(memory, side, f.UNBEATEN, 0), tie)
    if index < word(memory, f.LEAF_SHEETS):
        future, later = (
            sheet(memory, side, f.MEAN_FUTURE, index),
            payoff(memory, side, index, f.LATER),
        )
        if step:
            _look_ahead(memory, side, index, mass, step)
            future = sheet(memory, side, f.FUTURE, 0)
        for at in range(0, size, LANES):
            add(memory, values + at, later * load(memory, future + at) * load(memory, met + at))


@kernel
def value_ends(memory: Memory, side: int, step: int) -> None:
    """Fill a seat's VALUES at the ends. With no `step`, the future is the last run's mean."""
    values, size = word(memory, side + f.VALUES), width(memory, side)
    for index in range(word(memory, f.SHEETS)):
        _value_sheet(memory, side, index, step)
        places = word(memory, side + f.TARGETS) + index * LANES
        to_rows(memory, sheet(memory, side, f.WON, 0), size, values, places)
