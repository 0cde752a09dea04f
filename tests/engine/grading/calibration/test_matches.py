"""The matches' accounts, and the bots that they are played against."""

from dataclasses import replace

import numpy as np
import pytest

from feltwork.cards.deck import parse_board
from feltwork.cards.evaluator import live_combos
from feltwork.cards.ranges import parse_range
from feltwork.engine.grading.calibration.bots import BOTS, Bot, Thresholds
from feltwork.engine.grading.calibration.matches import _Deal
from feltwork.engine.hand import Hand
from feltwork.engine.shares import ALL
from feltwork.formats.records import load


def test_a_match_counts_a_folded_blind_and_an_all_in():
    table = load(Hand, {"players": 2, "stack": 20})
    deal = _Deal(Bot("tight", *[Thresholds(0, 0)] * 4), seat=1, board=(0, 9, 18, 27, 36))
    assert deal.value(table, ALL, ALL) == pytest.approx(0.5)
    aces = np.array(parse_range("AA").weights, dtype=float)
    # Aces have 85.2% equity against a random hand.
    all_in = deal.value(replace(table, line="a c"), aces, ALL)
    assert all_in == pytest.approx(6 / 1326 * (40 * 0.852 - 20), rel=1e-3)


def test_a_checked_down_deal_between_equal_ranges_is_worth_nothing():
    deal = _Deal(BOTS["nit"], seat=0, board=parse_board("Ks7h2d9c3s"))
    hand = load(Hand, {"players": 2, "stack": 20, "line": "r2 c Ks7h2d x a c"})
    dealt = 1.0 * live_combos(deal.board)
    assert deal.value(hand, dealt, dealt) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("name", BOTS)
def test_a_bots_shares_are_of_the_hands_that_can_be_dealt(name):
    bot = BOTS[name]
    wagers, goes_on = bot.play((), is_facing=False)
    assert (wagers.mean(), goes_on.mean()) == pytest.approx(
        (bot.first_in.wagers, bot.first_in.goes_on), abs=1e-4
    )
