"""The table of all-in equities, against counts made in other ways."""

import numpy as np
import pytest

from feltwork.cards.deck import CLASS_NAMES
from feltwork.cards.equity import equities
from feltwork.cards.evaluator import combo_strengths
from feltwork.cards.ranges import parse_range
from feltwork.cards.tables import COMBO_BITS
from feltwork.solver.preflop.classes import CLASS_OF_COMBO, COMBO_COUNTS, unblocked
from feltwork.solver.preflop.counting import count_matchups
from feltwork.solver.preflop.matchups import HEIGHTS, STRONG_PERCENT, matchups


def class_weights(text):
    return np.bincount(CLASS_OF_COMBO, np.array(parse_range(text).weights, float)) / COMBO_COUNTS


def test_the_sweep_counts_what_comparing_every_pair_of_combos_does():
    boards = np.array([[51, 47, 43, 2, 9], [0, 1, 2, 30, 31], [4, 9, 14, 19, 20]], np.uint8)
    wins, strong_halves, high_wins = np.zeros((3, 169, 169), np.int64)
    for board, strength in zip(boards, combo_strengths(boards), strict=True):
        live = strength > 0
        dealt = (COMBO_BITS[:, None] & COMBO_BITS == 0) & live & live[:, None]
        below, level = (
            np.sum(f(strength[live], strength[:, None]), 1) for f in (np.less, np.equal)
        )
        strong = (2 * below + level - 1) // 2 * 100 >= STRONG_PERCENT * live.sum()
        halves = dealt * (1 + np.sign(strength[:, None] - strength))
        cells = (CLASS_OF_COMBO[:, None], CLASS_OF_COMBO)
        np.add.at(wins, cells, halves == 2)
        np.add.at(high_wins, cells, (halves == 2) * HEIGHTS[board // 4].sum())
        np.add.at(strong_halves, cells, halves * strong[:, None])
    counted = count_matchups(boards)
    assert (counted.wins == wins).all()
    assert (counted.high_wins == high_wins).all()
    assert (counted.strong_halves == strong_halves).all()


@pytest.mark.parametrize(("mine", "his"), [("AKs", "QQ"), ("A5o", "A4s"), ("76s", "72o")])
def test_a_stored_equity_is_the_enumerated_one(mine, his):
    exact = equities([parse_range(mine), parse_range(his)]).equity[0]
    assert matchups().equity[CLASS_NAMES.index(mine), CLASS_NAMES.index(his)] == float(exact)


def test_every_hand_leaves_1225_others():
    assert (unblocked().sum(axis=1) == 1225).all()
    pairs = unblocked() * COMBO_COUNTS[:, None]
    assert (pairs == pairs.T).all()


@pytest.mark.parametrize("mine", ["AA", "AKo", "76s", "22"])
def test_three_way_equity_is_close_to_real_deals(mine):
    rivals = ["22+,A2s+,A8o+,K9s+,KJo+,QTs+,JTs", "66+,ATs+,AJo+,KQs"]
    dealt = equities([parse_range(text) for text in (mine, *rivals)], samples=100_000)
    model = matchups().equity_against([class_weights(text) for text in rivals])
    assert model[CLASS_NAMES.index(mine)] == pytest.approx(float(dealt.equity[0]), abs=0.02)
