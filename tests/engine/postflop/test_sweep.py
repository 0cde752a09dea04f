"""The sweep of one board, against the general count of showdowns."""

import random

import numpy as np
import pytest

from feltwork.cards.deck import parse_board
from feltwork.cards.matchups import Matchups
from feltwork.engine.postflop.sweep import Sweep
from tests.engine.seeded_cases import ODD_BOARDS


@pytest.mark.parametrize("board", ODD_BOARDS)
def test_the_river_sweep_counts_what_the_general_one_does(board):
    rng, cards = random.Random(board), parse_board(board)
    weights = np.array([rng.choice([0, rng.randrange(2**31)]) for _ in range(1326)], dtype=np.int64)
    ours, theirs = Sweep(cards).showdown(weights), Matchups(cards).showdown(weights)
    for count in ("wins", "ties", "total"):
        assert getattr(ours, count).tolist() == getattr(theirs, count).tolist()
