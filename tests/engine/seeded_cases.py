"""Advice on seeded boards, ranges, stakes, profiles and lines, for what holds on every street."""

import random
from fractions import Fraction
from functools import cache

import pytest

from feltcheck.poker.cards import DECK, read_cards
from feltcheck.poker.ranges import HOLDINGS, hand_class
from feltwork.engine.advice import advise
from feltwork.engine.config import CLASSIC, DEFAULT
from feltwork.formats.records import load
from feltwork.tree.spot import Spot

CLASSES = sorted({hand_class(holding) for holding in HOLDINGS})


ODD_BOARDS = ["AsKsQsJsTs", "5c6d7h8s9c", "7c7d7h7sAc", "2h5h9hJhKh", "KhKd7s7cQd", "3d8dJdQd2c"]


STREETS = (5, 4, 5, 3, 5, 4, 5)


CASES = 84


each_case = pytest.mark.parametrize("seed", range(CASES))


def random_spot(rng, board):
    def hands():
        if rng.random() < 0.2:
            live = [h for h in HOLDINGS if not {h[:2], h[2:]} & set(read_cards(board))]
            return ",".join(rng.sample(live, rng.choice([4, 10])))
        chosen = rng.sample(CLASSES, rng.choice([3, 12, 40]))
        return ",".join(f"{name}:{rng.choice([1, 1, 0.5, 0.03])}" for name in chosen)

    pot = rng.choice([2, 7.5, 20])
    stack = pot * rng.choice([0.25, 1, 2.5, 6, 40])
    written = {
        "board": board,
        "pot": pot,
        "stack": stack,
        "ranges": {"oop": hands(), "ip": hands()},
    }
    written["initiative"] = rng.choice([None, "oop", "ip"])
    if rng.random() < 0.2:
        written["tournament"] = {"payouts": [50, 30, 20], "others": [pot, 3 * pot]}
    elif rng.random() < 0.2:
        written["rake"] = {"percent": 5, "cap": 1}
    return written


def random_line(rng, state):
    """Up to four actions that leave someone to act, at sizes of nobody's choosing."""
    tokens = []
    if rng.random() < 0.6:
        tokens.append("x")
        state = state.act(state.passive)
    while state.min_raise_to and len(tokens) < 4 and rng.random() < 0.55:
        action = state.wager(state.min_raise_to + state.pot * Fraction(rng.randrange(12), 8))
        tokens.append(action.token)
        state = state.act(action)
    return " ".join(tokens)


@cache
def case(seed):
    rng = random.Random(seed)
    board = ODD_BOARDS[seed // 3 % 6] if seed % 3 == 0 else "".join(rng.sample(DECK, 5))
    written = random_spot(rng, board[: 2 * STREETS[seed % len(STREETS)]])
    spot = load(Spot, written)
    line = random_line(rng, spot.start())
    traits = ["loose", "tight", "passive", "aggressive", "tight,aggressive"]
    profiles = [f"{seat}={rng.choice(traits)}" for seat in ("oop", "ip") if rng.random() < 0.2]
    arguments = (line, profiles, CLASSIC if rng.random() < 0.3 else DEFAULT)
    return written, spot, arguments, advise(spot, *arguments)
