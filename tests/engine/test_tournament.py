"""The usual prizes, and what they make a loss cost."""

import re

import pytest

from feltwork.engine.hand import Hand
from feltwork.engine.tournament import usual_payouts
from feltwork.formats.records import load
from tests.engine.measures import calls


def test_i1_the_usual_prizes_pay_15_percent_and_return_the_buy_ins():
    prizes = usual_payouts(1000, load(Hand, {"stack": 20}).config.shared.paid_share)
    assert (len(prizes), list(prizes)) == (150, sorted(prizes, reverse=True))
    assert sum(prizes) == pytest.approx(1000, abs=0.5)


def test_i2_a_loss_costs_a_big_stack_least_and_one_that_can_bust_most():
    def bubble_factor(**classes):
        summary = " ".join(calls(151, **classes)["summary"])
        return float(re.search(r"costs him ([\d.]+) times", summary)[1])

    assert 1 < bubble_factor(BB="big") < bubble_factor() <= bubble_factor(SB="big")
