"""B2 on a turn: the betting on every river, solved along with the turn.

Rivers that are alike share a game, in which each combo stands at a level of strength, and the
levels have one bet and one raise. Only what that betting adds to a showdown is taken from it, so
the equity itself loses nothing. Each lane is a leaf of the turn, and amounts are in its pots.
"""

from .....compiled.lanes import (
    Lanes,
    Memory,
    inlined,
    kernel,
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
    add,
    add_regret,
    clear,
    combo_field,
    other,
    over,
    payoff,
    sheet,
    slot_field,
    urge,
)

# A level's regrets: where nobody has bet, against a bet, and against a raise of its own bet.
_OPEN, _FACE, _RAISED = 0, 2 * LANES, 5 * LANES
_LEVEL_SIZE = f.RIVER_ACTIONS * LANES
# In SCRATCH, the weight of each of the villain's levels that takes each of these lines.
_CHECKS, _BETS, _CALLS, _RAISES, _BETS_AND_CALLS, _LINES_SIZE = range(0, 6 * LANES, LANES)
_RIVER_SIZE = f.LEVEL_COUNT * LANES
# A combo sees all but two of the rivers, and so does each that it meets.
_RIVERS_MET = (f.RIVERS - 2) * (f.RIVERS - 2) / f.RIVERS


@inlined
def _share(memory: Memory, regrets: int, actions: int, action: int) -> Lanes:
    whole = urge(load(memory, regrets))
    for each in range(1, actions):
        whole += urge(load(memory, regrets + each * LANES))
    return larger(urge(load(memory, regrets + action * LANES)) / whole, spread(TREMBLE))


@inlined
def _choose_of_two(memory: Memory, regrets: int, first: Lanes, second: Lanes, step: int) -> Lanes:
    """The value of a decision, whose regrets then learn from it."""
    value = first + _share(memory, regrets, 2, 1) * (second - first)
    add_regret(memory, regrets, first - value, step)
    add_regret(memory, regrets + LANES, second - value, step)
    return value


@inlined
def _choose_of_three(
    memory: Memory, regrets: int, fold: Lanes, call: Lanes, more: Lanes, step: int
) -> Lanes:
    calls, raises = _share(memory, regrets, 3, 1), _share(memory, regrets, 3, 2)
    value = fold + calls * (call - fold) + raises * (more - fold)
    add_regret(memory, regrets, fold - value, step)
    add_regret(memory, regrets + LANES, call - value, step)
    add_regret(memory, regrets + 2 * LANES, more - value, step)
    return value


@inlined
def _regrets(memory: Memory, side: int, index: int, river: int) -> int:
    before = (index * word(memory, f.RIVER_GAMES) + river) * f.LEVEL_COUNT * _LEVEL_SIZE
    return word(memory, side + f.RIVER_REGRETS) + before


@kernel
def _split(memory: Memory, his: int, regrets: int, levels: int) -> None:
    """Share out the villain's levels among his lines. SCRATCH ends in each line's total."""
    lines = word(memory, f.SCRATCH)
    totals = lines + f.LEVEL_COUNT * _LINES_SIZE
    clear(memory, totals, _LINES_SIZE)
    for level in range(f.LEVEL_COUNT):
        weight, own = load(memory, levels + level * LANES), regrets + level * _LEVEL_SIZE
        bets = weight * _share(memory, own + _OPEN, 2, 1)
        checks = weight * _share(memory, own + _OPEN, 2, 0)
        # Out of position, he faces a bet only with the hands that have checked.
        faces, at = weight if his else checks, lines + level * _LINES_SIZE
        calls = faces * _share(memory, own + _FACE, 3, 1)
        raises = faces * _share(memory, own + _FACE, 3, 2)
        store(memory, at + _BETS_AND_CALLS, bets * _share(memory, own + _RAISED, 2, 1))
        store(memory, at + _CHECKS, checks)
        store(memory, at + _BETS, bets)
        store(memory, at + _CALLS, calls)
        store(memory, at + _RAISES, raises)
        for line in range(0, _LINES_SIZE, LANES):
            add(memory, totals + line, load(memory, at + line))
    # Each level's weights give way to its lead: the weight below it, less that above.
    for line in range(0, _LINES_SIZE, LANES):
        lead = spread(0.0) - load(memory, totals + line)
        for at in range(lines + line, totals, _LINES_SIZE):
            weight = load(memory, at)
            store(memory, at, lead + weight)
            lead += weight + weight


@kernel
def _play(memory: Memory, side: int, index: int, river: int, step: int) -> None:
    """One river. The villain's weights in LEVELS give way to what betting adds to the hero's."""
    levels, lines = word(memory, f.LEVELS) + river * _RIVER_SIZE, word(memory, f.SCRATCH)
    _split(memory, other(side), _regrets(memory, other(side), index, river), levels)
    totals, half, zero = lines + f.LEVEL_COUNT * _LINES_SIZE, spread(0.5), spread(0.0)
    bet = half + payoff(memory, side, index, f.RIVER_BET)
    raised = half + payoff(memory, side, index, f.RIVER_RAISE)
    checks, bets = load(memory, totals + _CHECKS), load(memory, totals + _BETS)
    raises = load(memory, totals + _RAISES)
    folds = (checks if side else checks + bets) - load(memory, totals + _CALLS) - raises
    bets_and_folds = bets - load(memory, totals + _BETS_AND_CALLS)
    for level in range(f.LEVEL_COUNT):
        own = _regrets(memory, side, index, river) + level * _LEVEL_SIZE
        lead = lines + level * _LINES_SIZE
        calling = load(memory, lead + _RAISES) * raised
        betting = _choose_of_two(memory, own + _RAISED, zero - raises * bet, calling, step)
        betting += folds * half + load(memory, lead + _CALLS) * bet
        calling = load(memory, lead + _BETS) * bet
        raising = bets_and_folds * bet + load(memory, lead + _BETS_AND_CALLS) * raised
        facing = _choose_of_three(memory, own + _FACE, zero - bets * half, calling, raising, step)
        checked = load(memory, lead + _CHECKS) * half
        value = _choose_of_two(
            memory, own + _OPEN, checked if side else checked + facing, betting, step
        )
        showdown = checked + load(memory, lead + _BETS) * half
        store(memory, levels + level * LANES, (value + facing if side else value) - showdown)


@kernel
def play_rivers(memory: Memory, side: int, index: int, mass: Lanes, step: int) -> None:
    """Fill FUTURE for a sheet of leaves, at which the other range has this `mass`."""
    his, levels, games = other(side), word(memory, f.LEVELS), word(memory, f.RIVER_GAMES)
    clear(memory, levels, games * _RIVER_SIZE)
    arrivals = sheet(memory, his, f.ARRIVALS, index)
    places, weights = word(memory, his + f.RIVER_PLACES), word(memory, his + f.RIVER_WEIGHTS)
    for combo in range(word(memory, his + f.COMBOS)):
        arrived = load(memory, arrivals + combo_field(memory, his, combo, f.SLOT))
        for at in range(combo * games, (combo + 1) * games):
            weight = arrived * spread_from(memory, weights + at)
            add(memory, levels + word(memory, places + at), weight)
    for river in range(games):
        _play(memory, side, index, river, step)
    scale, future = over(spread(1 / _RIVERS_MET), mass), sheet(memory, side, f.FUTURE, 0)
    places, weights = word(memory, side + f.RIVER_PLACES), word(memory, side + f.RIVER_WEIGHTS)
    for slot in range(word(memory, side + f.SLOTS)):
        combo, total = slot_field(memory, side, slot, f.LEADER), spread(0.0)
        for at in range(combo * games, (combo + 1) * games):
            added = load(memory, levels + word(memory, places + at))
            total += added * spread_from(memory, weights + at)
        store(memory, future + slot * LANES, total * scale)
