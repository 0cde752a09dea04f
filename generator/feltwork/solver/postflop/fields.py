"""Where things are in the solver's memory: the agreement between `layout.py` and the kernels.

A solve lives in one flat array of 32-bit words, and an address is an index into it. That is
what lets the same kernels run natively and as WebAssembly. Each group of names below gives the
places of one record's fields.

A *slot* stands for all the hands of a player that the board cannot tell apart by suit. A *row*
holds one number for each slot, weakest first. A *sheet* is 16 rows turned on their side, so
that one slot's 16 numbers fill one vector.
"""

from ...compiled.program import LANES as LANES
from ...compiled.program import Program

PROGRAM = Program("solver/postflop", "walk")

# What the host can ask for.
TRAIN, PREPARE, WALK, OPEN, VISIT, CLOSE, STRATEGY = range(7)

# How a walk treats the hero, whose values it computes. It learns, answers the villain's average
# strategy as well as it can, or plays its own average strategy.
LEARN, RESPOND, FOLLOW = range(3)

# The header, at address 0. A step of the schedule is copied to the four fields from KEEP_GAINS.
(
    MODE,
    HERO,
    KEEP_GAINS,
    KEEP_LOSSES,
    AVERAGE_WEIGHT,
    AVERAGE_FLOOR,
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

# A node of the card-free tree. A decision's kind is its player, 0 or 1. Each player has three
# payoffs: a win over a tie, a tie over a loss, and a loss.
DEAL, SHOWDOWN, FOLD = 2, 3, 4
KIND, ACTIONS, FIRST_CHILD, ROWS_BEFORE, LOCKED, PAYOFFS = range(6)
NODE_SIZE = PAYOFFS + 6

# One player's side of a board. WIDTH is the slots rounded up to whole vectors. REGRETS and
# AVERAGES count vectors, not words, so that they reach past 16 GB.
(
    SLOTS,
    WIDTH,
    HANDS,
    LEVELS,
    REGRETS,
    AVERAGES,
    SLOT_TABLE,
    HAND_TABLE,
    LEVEL_TABLE,
    BOOSTS,
    SIDE_SIZE,
) = range(11)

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
    CARD_SUMS,
    SPARE_ROW,
    SOURCES,
    TARGETS,
    LANE_PAYOFFS,
    FRAME_SIZE,
) = range(19)

# A task: a node that the villain reaches, and its rows. Its children's rows start at BELOW.
NODE, REACH, VALUE, BELOW, TASK_SIZE = range(5)
