"""Where things are in a weighing's memory: the agreement between `layout.py` and the kernels.

An address counts 32-bit words. A *row* holds one number for each of a seat's hands, be they kinds
or combos. A *sheet* holds a row for each point of the street, and what belongs to an action is at
the point that it leads to.
"""

from ..compiled.program import LANES, Program

PROGRAM = Program("engine", "rounds")

# A row is a whole number of blocks.
BLOCK = 3 * LANES

# What the host can ask for.
LEARN, FORESEE, VALUE, READ_SIGNS = range(4)

# A point. Its actor is a seat, or else says how the street ends there.
GOES_ON, SHOWDOWN, FOLD = 2, 3, 4
ACTOR, FIRST_CHILD, END_CHILD, IS_RAISED, DEPTH, GREAT_DEPTH, ROOM, POINT_SIZE = range(8)

# One seat's side. MEETS, WINS and AHEAD have a row for each hand of the other seat. WEIGHTS is a
# row, and so is each of the PROSPECTS. PLAYED, AT_LEAST and AT_STAKE have a number for each point.
# HABIT is the part of his REACH that he does not choose.
(
    HANDS,
    WIDTH,
    MEETS,
    WINS,
    AHEAD,
    WEIGHTS,
    PROSPECTS,
    PLAYED,
    AT_LEAST,
    AT_STAKE,
    # Sheets.
    SHARES,
    REACH,
    HABIT,
    VALUES,
    MET,
    SURPLUS,
    REGRETS,
    REACH_SUMS,
    VALUE_SUMS,
    # Working space, in rows.
    SPARE,
    SIGNS,
    RANGE_SIGNS,
    UNITS,
    SIDE_SIZE,
) = range(24)

# The header. The two sides come first, at 0 and at SIDE_SIZE.
POINT_COUNT, POINTS, STEPS, NETWORK, HEADER_SIZE = range(2 * SIDE_SIZE, 2 * SIDE_SIZE + 5)

# A round's step: what it keeps of regrets, its weight in the averages, how much of the surplus is
# taken afresh, the doubt about that, and the lean to betting. The last two are in pots.
KEEP_GAINS, KEEP_LOSSES, AVERAGE_WEIGHT, RENEWAL, DOUBT, LEAN, STEP_SIZE = range(7)

# B2's signs. A hand has its standing against the whole range and against two ever stronger parts of
# it, and its prospects. The two ranges each have their shape, and the rest describe the point.
PROSPECT_COUNT, SHAPE_SIZE = 4, 10
EQUITY, NOW, SURENESS, AGAINST_STRONG, FIRST_PROSPECT = 0, 1, 2, 3, 9
HAND_SIGN_COUNT = FIRST_PROSPECT + PROSPECT_COUNT
RANGE_SIGN_COUNT = 2 * SHAPE_SIZE + 4

# B2's network. The first layer is stored in two parts: [range sign, unit] and [unit, hand sign].
FIRST_UNITS, SECOND_UNITS = BLOCK, LANES
HAND_LAYER = RANGE_SIGN_COUNT * FIRST_UNITS
SECOND_LAYER = HAND_LAYER + FIRST_UNITS * HAND_SIGN_COUNT
LAST_LAYER = SECOND_LAYER + SECOND_UNITS * FIRST_UNITS
