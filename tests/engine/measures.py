"""What the engine's tests measure in a record of advice, and the configs that they share."""

import pytest

from feltwork.cards.deck import parse_board
from feltwork.engine.config import CLASSIC, DEFAULT
from feltwork.engine.grading.calibration.spots import Case
from feltwork.engine.hand import Hand
from feltwork.engine.hand_record import advise_hand
from feltwork.formats.records import load


def changed(config, **values):
    return config.changed(values)


boards = pytest.mark.parametrize("board", ["Qs8d3d", "Qs8d3d5h"], ids=["flop", "turn"])


# The rule model, with no hand mixed into a range, and no floor under the defence.
EXACT = changed(DEFAULT, hand_kinds=0, mixed_in_after_bet=1e-9, never_fold=((1, 1),))


OOP_COVERS = {"payouts": [50, 30, 20], "others": [8, 40], "behind": {"oop": 120}}


def share(advice, *moves):
    return sum(part for token, part in advice["actions"].items() if token[0] in moves)


def weight(advice, *roles):
    """Of the hands with one of these roles, or else of all, as far as they bet or raise."""
    return sum(
        hand["weight"] * sum(part for token, part in hand["strategy"].items() if token[0] in "bra")
        for hand in advice["hands"].values()
        if not roles or hand["role"] in roles
    )


BLUFFS = ("bluff", "bluff raise", "give up")


def bluff_share(advice):
    return weight(advice, *BLUFFS) / weight(advice)


both = pytest.mark.parametrize("config", [DEFAULT, CLASSIC], ids=["default", "classic"])


IP_COVERS = {"payouts": [50, 30, 20], "others": [8, 40], "behind": {"ip": 120}}


def wagers(advice, weak=False):
    """The share of the range that bets or raises; with `weak`, only as an underdog."""
    hands = advice["hands"].values()
    taken = (
        hand["weight"] * share
        for hand in hands
        for token, share in hand["strategy"].items()
        if token[0] in "bra" and (not weak or "bluff" in hand["role"].split("-")[-1])
    )
    return sum(taken) / sum(hand["weight"] for hand in hands)


def library(pot, stack, board):
    return Case(pot, stack, parse_board(board)).spot()


TO_BUTTON, OPEN = "f f f f f", "f f f f f r2 f"


JAM = "f f f f f f a"


def advice(line="", **keys):
    return advise_hand(load(Hand, {"stack": 20, "line": line} | keys))


def calls(left, **classes):
    event = {"field": 1000, "left": left} if left else None
    return advice(JAM, stack=15, tournament=event, stack_classes=classes)
