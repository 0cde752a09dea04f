"""The three small games, given to the code that solves hold'em. Amounts are in pots."""

from math import fsum

from ....solver.postflop import small_games
from ....solver.postflop.game import DecisionNode, Floats, fold, showdown
from ....solver.postflop.solve import solve_game

TARGET = 1e-5
LADDER = 360  # the numbers that stand in for all those from 0 to 1

# The answers under the names that `derivations` gives them, and the first player's net win.
Solved = tuple[dict[str, float], float]


def clairvoyance(size: float) -> Solved:
    game = small_games.high_card_game(_one_bet(size), ([0, 2], [1]), ([1, 1], [1]))
    start, score = solve_game(game, TARGET)
    bluff, value = start.strategy["b"].tolist()
    (call,) = start.after("b").strategy["c"].tolist()
    answers = {"bluff": bluff / value, "call": call, "bluff_share": bluff / (bluff + value)}
    return answers, score.values[0]


def kuhn(size: float) -> Solved:
    """The game is written in antes, each of which is one bet."""
    start, score = solve_game(small_games.kuhn(), TARGET)
    jack, queen, king = range(3)
    bets = start.strategy["b"].tolist()
    answers = {
        "second_bluff": float(start.after("x").strategy["b"][jack]),
        "second_call": float(start.after("b").strategy["c"][queen]),
        "first_bluffs_per_value": bets[jack] / bets[king],
        "first_call_less_bluff": float(start.after("x").after("b").strategy["c"][queen])
        - bets[jack],
    }
    return answers, score.values[0] * size


def zero_one(size: float) -> Solved:
    """Many sets of calls do equally well, so each threshold is read from how many hands act."""
    ranks, even = range(LADDER), [1] * LADDER
    game = small_games.high_card_game(_one_bet(size), (ranks, ranks), (even, even))
    start, score = solve_game(game, TARGET)
    bets, calls = start.strategy["b"], start.after("b").strategy["c"]
    middle = LADDER // 3  # no size bluffs this high, or bets this low for value
    answers = {
        "bluff": _share(bets[:middle]),
        "call": 1 - _share(calls),
        "value": 1 - _share(bets[middle:]),
    }
    return answers, score.values[0]


def _one_bet(size: float) -> DecisionNode:
    facing = DecisionNode(1, {"f": fold(0.5), "c": showdown(0.5 + size)})
    return DecisionNode(0, {"x": showdown(0.5), "b": facing})


def _share(hands: Floats) -> float:
    return fsum(hands.tolist()) / LADDER
