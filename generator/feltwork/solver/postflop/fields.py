"""Where things are in the solver's memory: the agreement between `layout.py` and the kernels.

A solve lives in one flat array of 32-bit words, and an address is an index into it. That is
what lets the same kernels run natively and as WebAssembly. Each group of names below gives the
places of one record's fields.

A *slot* stands for all the hands of a player that the board cannot tell apart by suit. A *row*
holds one number for each slot, weakest first. A *sheet* is 16 rows turned on their side, so
that one slot's 16 numbers fill one vector, and a *block* is 16 slots of a sheet. A hero hand's
*mass* at a node is the weight of the villain's hands that it can meet there.
"""

from ...compiled.program import LANES as LANES
from ...compiled.program import Program

PROGRAM = Program("solver/postflop", "walk")

# What the host can ask for.
TRAIN, PREPARE, WALK, OPEN, VISIT, CLOSE, STRATEGY, SHRINK, WALK_GAME = range(9)

# How a walk treats the hero, whose values it computes. It learns, answers the villain's average
# strategy as well as it can, or plays its own average strategy.
LEARN, RESPOND, FOLLOW = range(3)

# The header, at address 0. A step of the schedule is copied to the fields from EXTRA_FOR_GAINS.
(
    MODE,
    HERO,
    EXTRA_FOR_GAINS,
    KEEP_LOSSES,
    AVERAGE_WEIGHT,
    DITHER,
    ROW_SIZE,
    SHEET_SIZE,
    PARKING_SIZE,
    CARDS,
    ZERO_ROW,
    RANGE_ROWS,
    SCHEDULE,
    HEADER_SIZE,
) = range(14)
STEP_SIZE = 4

# A node of the card-free tree. A decision's kind is its player, 0 or 1. The record ends with
# TERMS for each player, which hold when he is the hero: see `terms.py`.
DEAL, SHOWDOWN, FOLD = 2, 3, 4
KIND, ACTIONS, FIRST_CHILD, ROWS_BEFORE, LOCKED, LOCK_ROWS_BEFORE, TERMS = range(7)
WIN, TIE, LOSS, FOLD_BESIDE, LIFT, OWN_MASS, FIRST_IS_IDLE, TERMS_SIZE = range(8)
NODE_SIZE = TERMS + 2 * TERMS_SIZE

# One player's side of a board. WIDTH is the slots rounded up to whole vectors. REGRETS and
# AVERAGES count vectors, not words, so that they reach past 16 GB. Where the two are the same,
# the side is packed: see `kernels/cells.py`.
(
    SLOTS,
    WIDTH,
    HANDS,
    LEVELS,
    REGRETS,
    AVERAGES,
    LOCKS,
    SLOT_TABLE,
    HAND_TABLE,
    LEVEL_TABLE,
    BOOSTS,
    SIDE_SIZE,
) = range(12)

# A board: its two sides, the boards one card later, and the chance of its own last card.
NEXT_BOARDS, FIRST_BOARD, CHANCE, BOARD_SIZE = range(2 * SIDE_SIZE, 2 * SIDE_SIZE + 4)

# The three tables hold 16-bit numbers, and their addresses count those. Cards and slots are
# stored times LANES, ready to index a sheet.
#   A hand: its cards and its slot.
#   A slot: its cards, the villain's slot with the same two cards, its slot one street earlier,
#           and how many of the cards dealt there lead to it.
#   A level of strength: where its slots end, and how many villain hands are weaker, and no better.
CARD_A, CARD_B, HAND_SLOT, HAND_SIZE = range(4)
TWIN, EARLIER, COPIES, SLOT_SIZE = range(2, 6)
LEVEL_END, WEAKER, NO_BETTER, LEVEL_SIZE = range(4)

# A frame: one thread's working space for one street. LINES lists the tasks that reach the next
# card; they go there GROUP at a time, as a sheet in DOWN, and come back as a sheet in UP.
# A thread's first frame leaves its values at PARKED, PARKING_SIZE words for each board.
(
    NEXT_FRAME,
    GROUP,
    TASKS,
    TASKS_END,
    ROWS,
    ROWS_END,
    LINES,
    LINE_COUNT,
    DOWN,
    UP,
    PARKED,
    REACH_SHEET,
    VALUE_SHEET,
    BLOCK,
    CARD_SUMS,
    SPARE_ROW,
    SOURCES,
    TARGETS,
    FOLD_TARGETS,
    LANE_PAYOFFS,
    QUEUES,
) = range(21)
QUEUE_COUNT = 4  # of tasks, by what they need of a sweep. Each is a list linked by NEXT_TASK.
FRAME_SIZE = QUEUES + QUEUE_COUNT

# A task: a node that the villain reaches, and its rows. Its children's rows start at BELOW, but
# the villain's last action has the VALUE row itself. MASS is 0, or a row that gets a multiple of
# the hero's masses.
NODE, REACH, VALUE, BELOW, MASS, NEXT_TASK, TASK_SIZE = range(7)

# A packed word has the high half of a float32 regret, and 16 bits from the middle of the float32
# `average + PACKED_ZERO`. That is below 2¹⁷, so its highest five bits are always the same.
REGRET_BITS, AVERAGE_BITS, AVERAGE_SHIFT = 0xFFFF0000, 0xFFFF, 11
PACKED_ZERO = 2.0
# To stay in that range, the averages shrink by this factor whenever the iterations have doubled.
SHRINK_BY = 1 / 32
# A hand's averages say nothing until they add up to this, which is 16 of a packed one's steps.
LEAST_SEEN = 1 / 128
