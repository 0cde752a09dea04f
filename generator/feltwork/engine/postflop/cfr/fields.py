"""Where things are in a subgame's memory: the agreement between `workspace.py` and the kernels.

An address counts 32-bit words. A *row* holds one number for each of a seat's hands, be they buckets
or combos. A *matrix* holds a row for each node of the street, and what belongs to an action is at
the node that it leads to.
"""

from ....compiled.program import LANES, Program

PROGRAM = Program("engine/postflop/cfr", "regrets")

# A row is a whole number of blocks.
BLOCK = 3 * LANES

# What the host can ask for.
ITERATE, PREDICT, VALUE, READ_FEATURES = range(4)

# A node. Its actor is a seat, or else says how the street ends. At a LEAF more betting follows.
LEAF, SHOWDOWN, FOLD = 2, 3, 4
ACTOR, FIRST_CHILD, END_CHILD, IS_RAISED, DEPTH, GREAT_DEPTH, DEPTH_SCALE, NODE_SIZE = range(8)

# One seat's side. MEETS, WINS and AHEAD have a row for each hand of the other seat. WEIGHTS is a
# row, and so is each of the POTENTIALS. PLAYED, AT_LEAST and AT_STAKE have a number for each node.
# HABIT is the part of his REACH that he does not choose.
(
    HANDS,
    WIDTH,
    MEETS,
    WINS,
    AHEAD,
    WEIGHTS,
    POTENTIALS,
    PLAYED,
    AT_LEAST,
    AT_STAKE,
    # Matrices.
    SHARES,
    REACH,
    HABIT,
    VALUES,
    MET,
    FUTURE_VALUE,
    REGRETS,
    REACH_SUMS,
    VALUE_SUMS,
    # Working space, in rows.
    SPARE,
    FEATURES,
    RANGE_FEATURES,
    UNITS,
    SIDE_SIZE,
) = range(24)

# The header. The two sides come first, at 0 and at SIDE_SIZE.
NODE_COUNT, NODES, STEPS, NETWORK, HEADER_SIZE = range(2 * SIDE_SIZE, 2 * SIDE_SIZE + 5)

# An iteration's step: what it keeps of regrets, its weight in the averages, how much of the future
# value is taken afresh, and B4's mixing margin and lean to betting. The last two are in pots.
KEEP_GAINS, KEEP_LOSSES, AVERAGE_WEIGHT, REFRESH, MIXING_MARGIN, LEAN, STEP_SIZE = range(7)

# B2's features. A hand has its equity against the whole range and against two ever stronger parts
# of it, and its potentials. The two ranges each have their shape, and the rest describe the node.
POTENTIAL_COUNT, SHAPE_SIZE = 4, 10
EQUITY, NOW, SURENESS, AGAINST_STRONG, FIRST_POTENTIAL = 0, 1, 2, 3, 9
HAND_FEATURE_COUNT = FIRST_POTENTIAL + POTENTIAL_COUNT
RANGE_FEATURE_COUNT = 2 * SHAPE_SIZE + 4

# B2's value network. The first layer has two parts: [range feature, unit] and [unit, hand feature].
FIRST_UNITS, SECOND_UNITS = BLOCK, LANES
HAND_LAYER = RANGE_FEATURE_COUNT * FIRST_UNITS
SECOND_LAYER = HAND_LAYER + FIRST_UNITS * HAND_FEATURE_COUNT
LAST_LAYER = SECOND_LAYER + SECOND_UNITS * FIRST_UNITS
