"""B2: the signs of each hand, and of both ranges, where a street ends."""

from ...compiled.lanes import (
    Lanes,
    Memory,
    inlined,
    kernel,
    lane_sum,
    larger,
    load,
    set_word,
    spread,
    store,
    word,
)
from ...compiled.program import LANES
from .. import fields as f
from .rows import dot, largest, meet, other, over, point_field, row, width

# The rows of SPARE: a seat's reach with 1 for the likeliest hand, the part of it that is looked at,
# each hand's share of the range, and how much of the other range and of its part each hand meets.
ARRIVED, PART, SHARE, MET, PART_MET = range(5)
# No hand is taken to be quite absent, so every ratio has a meaning.
_TRACE = 1e-6


@inlined
def _fourth_power(lanes: Lanes) -> Lanes:
    square = lanes * lanes
    return square * square


@kernel
def _arrive(memory: Memory, side: int, point: int) -> None:
    size, reach = width(memory, side), row(memory, side, f.REACH, point)
    arrived, weights = row(memory, side, f.SPARE, ARRIVED), word(memory, side + f.WEIGHTS)
    likeliest = largest(memory, reach, size)
    for at in range(0, size, LANES):
        store(memory, arrived + at, over(load(memory, reach + at), likeliest) + spread(_TRACE))
    whole, share = dot(memory, arrived, weights, size), row(memory, side, f.SPARE, SHARE)
    for at in range(0, size, LANES):
        store(memory, share + at, load(memory, arrived + at) * load(memory, weights + at) / whole)


@kernel
def _stand(memory: Memory, side: int, his_reach: int, met: int, equity: int) -> None:
    """Each hand's equity against a part of his range, and in the next row how often it is ahead."""
    size = width(memory, side)
    meet(memory, side, f.MEETS, his_reach, met)
    meet(memory, side, f.WINS, his_reach, equity)
    meet(memory, side, f.AHEAD, his_reach, equity + size)
    for at in range(0, size, LANES):
        whole = load(memory, met + at)
        store(memory, equity + at, over(load(memory, equity + at), whole))
        store(memory, equity + size + at, over(load(memory, equity + size + at), whole))


@kernel
def _stand_against_strong(memory: Memory, side: int, strongest: bool) -> None:
    """The same, with his hands weighted by a power of their equity; and how few it blocks."""
    his, size = other(side), width(memory, side)
    part, his_equity = row(memory, his, f.SPARE, PART), row(memory, his, f.SIGNS, f.EQUITY)
    for at in range(0, width(memory, his), LANES):
        strength = load(memory, his_equity + at) * load(memory, his_equity + at)
        if strongest:
            strength = _fourth_power(strength)
        arrived = load(memory, row(memory, his, f.SPARE, ARRIVED) + at)
        store(memory, part + at, arrived * (strength + spread(_TRACE)))
    signs = row(memory, side, f.SIGNS, f.AGAINST_STRONG + 3 * strongest)
    met, part_met = row(memory, side, f.SPARE, MET), row(memory, side, f.SPARE, PART_MET)
    _stand(memory, side, part, part_met, signs)
    unblocked = signs + 2 * size
    for at in range(0, size, LANES):
        store(memory, unblocked + at, over(load(memory, part_met + at), load(memory, met + at)))
    usual = dot(memory, unblocked, row(memory, side, f.SPARE, SHARE), size)
    for at in range(unblocked, unblocked + size, LANES):
        # Over a range that blocks all but a trace, the ratio would have no limit.
        store(memory, at, over(load(memory, at), larger(usual, load(memory, at) * spread(0.5))))


@inlined
def _put(memory: Memory, side: int, index: int, sign: Lanes) -> None:
    """A range sign is one number, so it goes by way of a spare vector."""
    spare = row(memory, side, f.SPARE, PART)
    store(memory, spare, sign)
    set_word(memory, word(memory, side + f.RANGE_SIGNS) + index, word(memory, spare))


@kernel
def _describe(memory: Memory, side: int) -> None:
    """A range's shape, as means of powers: the higher the power, the more only the top counts."""
    size, shares = width(memory, side), row(memory, side, f.SPARE, SHARE)
    for index in range(f.SHAPE_SIZE):
        total = spread(0.0)
        for at in range(0, size, LANES):
            equity = load(memory, row(memory, side, f.SIGNS, f.EQUITY) + at)
            now = load(memory, row(memory, side, f.SIGNS, f.NOW) + at)
            if index == f.SHAPE_SIZE - 1:
                trait = larger(equity - now, spread(0.0)) * spread(2.0)
            else:
                trait = equity if index < 3 else spread(1.0) - equity if index < 6 else now
                # The floor keeps a high power within the normal floats, which are quicker.
                for _ in range(index % 3):
                    trait = _fourth_power(larger(trait, spread(0.05)))
            total += trait * load(memory, shares + at)
        _put(memory, side, index, lane_sum(total))
        _put(memory, other(side), f.SHAPE_SIZE + index, lane_sum(total))


@kernel
def _add_the_rest(memory: Memory, side: int, point: int) -> None:
    size, signs = width(memory, side), word(memory, side + f.SIGNS)
    for at in range(0, size, LANES):
        equity = load(memory, signs + f.EQUITY * size + at)
        store(memory, signs + f.SURENESS * size + at, _fourth_power(equity))
    for at in range(0, f.PROSPECT_COUNT * size, LANES):
        prospect = load(memory, word(memory, side + f.PROSPECTS) + at)
        store(memory, signs + f.FIRST_PROSPECT * size + at, prospect)
    rest = word(memory, side + f.RANGE_SIGNS) + 2 * f.SHAPE_SIZE
    set_word(memory, rest, word(memory, point_field(memory, point, f.DEPTH)))
    set_word(memory, rest + 1, word(memory, point_field(memory, point, f.GREAT_DEPTH)))
    _put(memory, side, 2 * f.SHAPE_SIZE + 2, spread(1.0) if side else spread(0.0))
    _put(memory, side, 2 * f.SHAPE_SIZE + 3, spread(1.0))


@kernel
def read_signs(memory: Memory, point: int) -> None:
    """Fill both sides' SIGNS and RANGE_SIGNS from their reach at a point."""
    sides = range(0, 2 * f.SIDE_SIZE, f.SIDE_SIZE)
    for side in sides:
        _arrive(memory, side, point)
    for side in sides:
        his_reach, met = row(memory, other(side), f.SPARE, ARRIVED), row(memory, side, f.SPARE, MET)
        _stand(memory, side, his_reach, met, row(memory, side, f.SIGNS, f.EQUITY))
    for side in sides:
        _stand_against_strong(memory, side, False)
        _stand_against_strong(memory, side, True)
        _describe(memory, side)
        _add_the_rest(memory, side, point)
