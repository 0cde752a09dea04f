"""Where things are in a subgame's memory: the agreement between `layout.py` and the kernels.

An address counts 32-bit words. A *slot* is a combo, with any that differ from it only by idle
suits. A *row* holds one number for each of a seat's slots. A *matrix* holds a row for each node of
the street, and what belongs to an action is at the node that it leads to. A *sheet* is 16 rows
turned on their side: a vector for each slot, with one of the street's ends in each lane.
"""

from ....compiled.program import LANES, Program

PROGRAM = Program("engine/postflop/cfr", "entry")

# What the host can ask for.
ITERATE, VALUE, READ_FEATURES = range(3)

# A node. Its actor is a seat, or else NOBODY. Each seat's reach there is in the row of the node
# that his last action led to, which REACH_NODES names.
NOBODY = 2
ACTOR, FIRST_CHILD, END_CHILD, REACH_NODES = range(4)
NODE_SIZE = REACH_NODES + 2

# A leaf is an end after which more betting follows. The ends are listed leaves first, then
# showdowns, then folds.
DEPTH, GREAT_DEPTH, DEPTH_SCALE, LEAF_SIZE = range(4)

# A vector of each for every sheet: the payoff of a loss, what a tie adds to that and a win to a
# tie, and at a leaf the two together. Then the river's bet and raise, in the leaf's pots.
LOSS, TIE, WIN, LATER, RIVER_BET, RIVER_RAISE, PAYOFF_COUNT = range(7)

# A combo, and a slot. All but the LEADER, the first combo of a slot, are places within a sheet.
# The TWIN is the same combo in the other seat's range, or else a vector of zeros.
CARD_A, CARD_B, SLOT, BUCKET, COMBO_SIZE = range(5)
LEADER, TWIN, SLOT_SIZE = range(3)

# One seat's side.
(
    # Numbers. OPENING is the node, if any, at which his SHOWN strategy learns.
    COMBOS,
    SLOTS,
    WIDTH,
    BUCKETS,
    BUCKET_WIDTH,
    OPENING,
    # Tables. For each slot, the last three count some of the other seat's combos, weakest first.
    COMBO_TABLE,
    SLOT_TABLE,
    EVERYONE,
    WEAKER,
    NO_BETTER,
    # A number for each node. He plays TRUST times his SHOWN strategy, and the rest as he likes.
    PLAYED,
    SUBSIDISED,
    TRUST,
    # A row: the combos in each slot.
    SIZES,
    # Matrices. The first row of REACH is his range.
    SHARES,
    REACH,
    VALUES,
    REGRETS,
    REACH_SUMS,
    SHOWN,
    SHOWN_REGRETS,
    SHOWN_SUMS,
    # For each end, where its rows lie within REACH and VALUES; and for each sheet, its payoffs.
    SOURCES,
    TARGETS,
    PAYOFFS,
    # A sheet for every 16 ends. FUTURE_MASS has only a vector: the weight of MEAN_FUTURE so far.
    ARRIVALS,
    MEAN_FUTURE,
    FUTURE_MASS,
    # One sheet each, as working space.
    MET,
    WON,
    UNBEATEN,
    FUTURE,
    # Before the river: each slot's equity, and for each of the other's buckets what that adds.
    EQUITIES,
    EDGES,
    BUCKET_ARRIVALS,
    # Half of each slot's wins less its losses, against each of the other's. MISSED has a sheet
    # for every 16 ends: what buckets lately got wrong of that, in a weight of MISSED_MASS.
    LEADS,
    MISSED,
    MISSED_MASS,
    # On a turn, for each river game: each combo's place in LEVELS, its weight, and the regrets.
    RIVER_PLACES,
    RIVER_WEIGHTS,
    RIVER_REGRETS,
    # Rows of buckets, for the value network. MEETS, WINS and AHEAD have one for each bucket of the
    # other seat, and LEAF_REACH and LEAF_FUTURE one for each leaf, at the places in LEAF_ROWS.
    WEIGHTS,
    POTENTIALS,
    MEETS,
    WINS,
    AHEAD,
    LEAF_ROWS,
    LEAF_REACH,
    LEAF_FUTURE,
    SPARE,
    FEATURES,
    RANGE_FEATURES,
    UNITS,
    SIDE_SIZE,
) = range(55)

# The header. The two sides come first, at 0 and at SIDE_SIZE. The leaves and then the showdowns
# end within so many sheets. MARGINS has B4's margin for each node, in pots.
(
    CARDS_TO_COME,
    NODE_COUNT,
    LEAF_COUNT,
    RIVER_GAMES,
    LEAF_SHEETS,
    SHOWDOWN_SHEETS,
    SHEETS,
    NODES,
    LEAVES,
    MARGINS,
    STEPS,
    NETWORK,
    CARD_SUMS,
    LEVELS,
    SCRATCH,
    HEADER_SIZE,
) = range(2 * SIDE_SIZE, 2 * SIDE_SIZE + 16)

# An iteration's step: what it keeps of regrets, its weight in the averages, and how much is taken
# afresh of the network's future value, and of what the buckets miss.
EXTRA_FOR_GAINS, KEEP_LOSSES, AVERAGE_WEIGHT, REFRESH, RECOUNT, STEP_SIZE = range(6)

# The rivers after a turn. On each, a combo is at one of so many levels.
RIVERS, LEVEL_COUNT, RIVER_ACTIONS = 48, 32, 7
SCRATCH_VECTORS = 6 * (LEVEL_COUNT + 1)

# A row of buckets is a whole number of blocks.
BLOCK = 3 * LANES

# B2's features. A hand has its equity against the whole range and against two ever stronger parts
# of it, and its potentials. The two ranges each have their shape, and the rest describe the leaf.
POTENTIAL_COUNT, SHAPE_SIZE = 4, 10
EQUITY, NOW, SURENESS, AGAINST_STRONG, FIRST_POTENTIAL = 0, 1, 2, 3, 9
HAND_FEATURE_COUNT = FIRST_POTENTIAL + POTENTIAL_COUNT
RANGE_FEATURE_COUNT = 2 * SHAPE_SIZE + 4

# B2's value network. The first layer has two parts: [range feature, unit] and [unit, hand feature].
FIRST_UNITS, SECOND_UNITS = BLOCK, LANES
HAND_LAYER = RANGE_FEATURE_COUNT * FIRST_UNITS
SECOND_LAYER = HAND_LAYER + FIRST_UNITS * HAND_FEATURE_COUNT
LAST_LAYER = SECOND_LAYER + SECOND_UNITS * FIRST_UNITS
