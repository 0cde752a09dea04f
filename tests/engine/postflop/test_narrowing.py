"""How an action narrows a range, also one that no hand takes (P8, B3)."""

import pytest

from feltwork.engine.advice import advise
from feltwork.engine.config import CLASSIC, DEFAULT
from feltwork.engine.replay import replay_spot
from feltwork.formats.records import json_text
from tests.engine.measures import EXACT, changed, weight


def kept(spot, line, config):
    """The weight that each of oop's combos has kept when ip's last action brings him back."""
    start = advise(spot, config=config)["hands"]
    now = advise(spot, line, config=config)["hands"]
    return {name: hand["weight"] / start[name]["weight"] for name, hand in now.items()}


def test_p8_after_a_check_bettors_keep_their_part(wide):
    config = changed(CLASSIC, mixed_in_after_check=0.9)
    first = advise(wide(), config=config)["hands"]
    for name, left in kept(wide(), "x b6", config).items():
        checks = first[name]["strategy"].get("x", 0)
        assert left == pytest.approx(checks + 0.85 * (1 - checks), abs=1e-4)


@pytest.mark.parametrize(
    ("config", "most"), [(CLASSIC, 0.15), (DEFAULT, DEFAULT.shared.mixed_in_after_bet)]
)
def test_p8_after_a_bet_the_hands_mixed_in_are_capped(wide, config, most):
    first = advise(wide(), config=config)
    bet = list(first["actions"])[-1]
    after = advise(wide(), f"{bet} a", config=config)["hands"]
    whole = sum(hand["weight"] for hand in after.values())
    assert weight(first) / whole == pytest.approx(1 - most, abs=1e-3)


def test_p8_classic_reads_another_size_as_bettors_and_checkers(wide):
    config = changed(CLASSIC, mixed_in_after_bet=0.99)
    first = advise(wide(), config=config)["hands"]
    for name, left in kept(wide(), "b5 a", config).items():
        checks = first[name]["strategy"].get("x", 0)
        assert left == pytest.approx(0.25 * checks + 0.35 * (1 - checks), abs=1e-4)


def test_b3_a_size_not_chosen_is_read_with_its_own_share_of_bluffs(polar):
    small, large = (advise(polar(), line, config=EXACT) for line in ("b2", "b10"))
    assert small["hands"]["QhQd"]["equity"] == pytest.approx(2 / 20, abs=1e-3)
    assert large["hands"]["QhQd"]["equity"] == pytest.approx(10 / 36, abs=1e-3)
    assert "No hand in OOP's range bets 13% of the pot (2)" in small["summary"][0]


@pytest.mark.parametrize("line", ["a", "b12", "x b10", "x b3 a"])
def test_b3_a_bet_that_the_engine_would_not_make_is_neither_always_called_nor_never(turn, line):
    assert 0.1 < advise(turn(stack=24), line)["actions"]["f"] < 0.9


@pytest.mark.parametrize("config", [DEFAULT, CLASSIC], ids=["default", "classic"])
@pytest.mark.parametrize("line", ["b8 a", "x b8", "x b8 a", "b4 c", "a f", "x x"])
def test_a_line_that_no_hand_takes_is_explained(polar, config, line):
    # Neither range can beat a call: six high has nothing to bet or raise with.
    spot = polar(stack=40, ranges={"oop": "AA", "ip": "65s"})
    advice = advise(spot, line, config=config)
    json_text(advice)
    if line not in ("a f", "x x"):
        assert any(sentence.startswith("No hand in") for sentence in advice["summary"])
    assert bool(advice["hands"]) == (advice["actor"] is not None)


def test_a_long_raising_war_keeps_both_ranges(wide):
    line = " ".join(["b1", *(f"r{to}" for to in range(2, 60))])
    advice = advise(wide(stack=1000), line)
    assert all(hand["weight"] > 0 for hand in advice["hands"].values())
    assert len(advice["hands"]) == len(advise(wide(), "x")["hands"])


@pytest.mark.parametrize(("config", "left"), [(DEFAULT, 0), (CLASSIC, 1)])
def test_p8_only_the_rule_model_reads_a_call_as_any_hand_that_does_not_fold(wide, config, left):
    faced = replay_spot(wide(initiative="ip"), "x b75%", (), config)
    raising = sum(shares for action, shares in faced.decision.strategy.items() if action.is_wager)
    always = (raising == 1) & (faced.situation.hero_deals > 0)
    assert set(faced.then("c").narrowings[-1].kept[always]) == {left}
