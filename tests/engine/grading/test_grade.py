"""The EV loss, against closed forms and a brute-force best response."""

import pytest

from feltcheck.poker.cards import read_cards
from feltcheck.poker.ranges import read_range, without
from feltcheck.poker.showdown import showdowns
from feltwork.engine.advice import advise
from feltwork.engine.config import CLASSIC, DEFAULT
from feltwork.engine.grading.grade import grade


def test_the_polar_game_is_played_almost_without_loss(polar):
    # Betting all six aces and three bluffs wins the pot with nine combos of eighteen.
    result = grade(polar(), config=DEFAULT)
    assert result.value == pytest.approx({"oop": 8, "ip": 8}, abs=0.01)
    assert result.loss["oop"] == pytest.approx(0, abs=0.01 * 16)
    assert 0 < result.error < 0.025


def test_a_forced_check_loses_the_bluffs(polar):
    # Checked down, oop wins with six combos of eighteen.
    result = grade(polar(initiative="ip"))
    assert result.loss["oop"] == pytest.approx(8 - 16 / 3, abs=0.02)


def test_the_loss_is_what_a_brute_force_best_response_wins(wide, wide_json):
    """With a stack of one bet, ip's whole strategy is two decisions, which `advise` shows."""
    spot, board = wide(stack=3), read_cards(wide_json["board"])
    ours, theirs = (without(read_range(text), board) for text in wide_json["ranges"].values())

    def against(line, token):
        hands = advise(spot, line, config=CLASSIC)["hands"]
        part = {h: w * round(1e4 * hands[h]["strategy"].get(token, 0)) for h, w in theirs.items()}
        return showdowns(ours, part, board)

    checks, bets, calls, folds = (against(*node) for node in ("xx", "xa", "ac", "af"))
    best = dealt = 0
    for hand, weight in ours.items():
        check = 12 * checks[hand].won + max(0, 18 * bets[hand].won - 3 * bets[hand].met)
        bet = 12 * folds[hand].met + 18 * calls[hand].won - 3 * calls[hand].met
        best += weight * max(check, bet)
        dealt += weight * (checks[hand].met + bets[hand].met)
    result = grade(spot, config=CLASSIC)
    assert result.loss["ip"] > 2 * result.error
    assert result.loss["ip"] == pytest.approx(
        float(best / dealt) - result.value["oop"], abs=result.error + 0.001
    )


def test_the_default_loses_less_than_a_quarter_of_what_classic_does(wide):
    assert 0 < grade(wide()).total < grade(wide(), config=CLASSIC).total / 4


def test_a_profile_loses_more_than_balance(wide):
    assert grade(wide(), profiles=["ip=loose"]).loss["ip"] > 2 * grade(wide()).loss["ip"]


def test_losses_are_in_big_blinds(wide):
    scaled = grade(wide(pot=1200, stack=4500, bb=100))
    assert scaled.loss == pytest.approx(grade(wide()).loss, abs=0.01)
