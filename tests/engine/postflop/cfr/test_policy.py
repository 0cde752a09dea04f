"""The CFR policy against closed forms and the solver, and in the cases that a player would try."""

from fractions import Fraction

import numpy as np
import pytest

from feltwork.engine.advice import advise
from feltwork.engine.config import CLASSIC, DEFAULT
from feltwork.engine.grading.calibration.agreement import USUAL, WIDE_GAP, gaps, visits
from feltwork.engine.grading.grade import grade
from feltwork.engine.replay import replay_spot
from feltwork.engine.shares import mean
from tests.engine.measures import bluff_share, changed, library

NO_MARGIN = changed(DEFAULT, doubt=0)


def test_b4_the_margin_mixes_more_hands_on_a_flop(flop):
    def mixed(config):
        hands = advise(flop(), "x", config=config)["hands"].values()
        return [hand for hand in hands if 0.02 < hand["strategy"].get("x", 0) < 0.98]

    mixing = mixed(DEFAULT)
    assert len(mixing) > len(mixed(NO_MARGIN))
    assert any("B4" in hand["rules"] and "about the same" in hand["why"] for hand in mixing)


@pytest.mark.parametrize("board", ["Qs8d3d5h", "Qs8d3d5hKc"])
def test_b4_there_is_no_margin_after_the_flop(wide, board):
    spot = wide(board=board)
    assert advise(spot)["hands"] == advise(spot, config=NO_MARGIN)["hands"]


def test_b4_there_is_no_margin_against_an_all_in(wide):
    wide_margin = changed(DEFAULT, doubt=0.5)
    hands = advise(wide(board="Qs8d3d", stack=12), "a", config=wide_margin)["hands"].values()
    clear = [hand for hand in hands if abs(hand["ev"]["c"]) > 1.5]
    assert len(clear) > 20
    assert all((hand["strategy"].get("c", 0) > 0.9) == (hand["ev"]["c"] > 0) for hand in clear)
    assert not any("B4" in hand["rules"] for hand in hands)


def test_b1_hands_take_the_actions_that_their_own_evs_favour(flop):
    seen = list(visits(replay_spot(flop(initiative=None), "", (), DEFAULT)))
    assert {visit.street for visit in seen} == {"flop", "turn", "river"}
    for street, most in (("flop", 0.03), ("turn", 0.01), ("river", 0.01)):
        own = [visit for visit in seen if visit.street == street]
        assert sum(v.share * v.reach for v in own) < most * sum(v.reach for v in own)
    assert max(visit.widest for visit in seen if visit.reach >= USUAL) < 0.08


@pytest.mark.parametrize("board", ["Qs8d3d5h", "Qs8d3d5hKc"])
def test_b3_the_answers_to_a_size_that_is_not_played_agree_with_their_evs(wide, board):
    line = replay_spot(wide(board=board, initiative="ip"), "x", (), DEFAULT)
    answers = [line.after(a).decision for a in line.decision.wagers if not line.decision.takes(a)]
    assert len(answers) > 2
    assert max(mean(gaps(each) > 0.08, each.situation.hero_deals) for each in answers) < 0.05


def test_b1_combos_of_one_strength_part_by_what_they_block(polar):
    # Every bluff holds a jack of clubs, so a queen-jack that holds it meets only aces.
    spot = polar(ranges={"oop": "AA,JcTc,JcTd,JcTh,JcTs,Jc8c,Jc8d", "ip": "QJs"})
    hands = advise(spot, "a")["hands"]
    assert hands["QcJc"]["strategy"] == {"f": 1}
    assert hands["QdJd"]["strategy"]["c"] > 0.4


def test_b2_a_turn_s_evs_count_the_river_s_betting(polar):
    # Quads or nothing, against a bluff-catcher. On the river, a bet of two thirds of the pot
    # carries two bluffs for every five value hands, and each of those takes the pot.
    spot = polar(
        board="KsKd7h2c", stack="32/3", ranges={"oop": "KK,43s", "ip": "AA"}, initiative="ip"
    )
    checks = advise(spot, "x")["hands"]["AsAh"]["ev"]["x"]
    assert checks == pytest.approx(16 * (1 - 1.4 / 5), abs=0.25)


def test_r3_the_evs_against_a_profile_are_those_that_the_answer_was_chosen_by(turn):
    line = replay_spot(turn(stack=30, initiative=None), "", ["oop=aggressive"], DEFAULT)
    answer = line.after(line.decision.taken[0].action).decision
    assert mean(gaps(answer) > WIDE_GAP, answer.situation.hero_deals) < 0.01


def test_r3_a_tight_bettor_is_raised_more_but_not_with_any_two_cards():
    spot = library("BTN-BB", 40, "Ks7h2d")
    usual, wary, trusting = (
        advise(spot, "x b50%", profiles, changed(DEFAULT, trust_in_habits=trust))["actions"]
        for profiles, trust in (([], 0.6), (["ip=tight"], 0.6), (["ip=tight"], 1))
    )
    assert usual["r9.15"] < wary["r9.15"] < 0.5 < trusting["r9.15"]


def test_r3_a_raise_that_a_habit_passes_up_is_valued_as_if_played_well(wide):
    line = replay_spot(wide(stack=100, initiative="ip"), "x b25%", ["oop=tight"], DEFAULT)
    decision = line.decision
    raised = next(action for action in decision.strategy if action.is_wager)
    reply = decision.policy.node.after(raised)
    again = reply.after(reply.actions[2])
    absent = (decision.policy.node.strategy[raised] == 0) & (line.situation.hero_deals > 0)
    earned = sum(again.strategy[action] * again.worth[action] for action in again.actions)
    assert absent.any()
    assert earned[absent] == pytest.approx(np.max([*again.worth.values()], axis=0)[absent], abs=0.5)


def test_r3_a_tight_player_folds_no_hand_that_a_call_earns_half_the_pot(polar):
    spot = polar(ranges={"oop": "AA,KQ,99:0.1,JTs", "ip": "77,QQ,65s"})
    hands = advise(spot, "b25%", ["ip=tight"], changed(DEFAULT, tight_defence=0.1))["hands"]
    assert hands["7s7c"]["equity"] < 1
    assert "f" not in hands["7s7c"]["strategy"]


def test_r3_a_passive_player_s_odd_size_is_not_read_as_bluffs():
    spot = library("BTN-BB", 40, "Qh9h4c")
    line = replay_spot(spot, "x b50% c 2s x x Kd x b10", ["oop=loose", "ip=passive"], DEFAULT)
    wager, weights = line.decision.faced, line.narrowings[-1].before.ranges[1]
    assert mean(wager.bluffs, weights) / mean(wager.shares, weights) < wager.appraisal.terms.price


@pytest.mark.parametrize("factor", [0.8, 1.2])
def test_p3_the_defence_moves_the_share_that_continues(factor):
    spot = library("BTN-BB", 40, "Ks7h2d")
    usual, moved = (
        1 - advise(spot, "x b50%", config=changed(DEFAULT, defence=defence))["actions"]["f"]
        for defence in (1, factor)
    )
    assert moved / usual == pytest.approx(factor, abs=0.08)


@pytest.mark.filterwarnings("error")
def test_r3_a_passive_player_with_nothing_but_air_is_solved(wide):
    config = changed(DEFAULT, passive_air=0, bluff_equity=1)
    actions = advise(wide(board="Qs8d3d"), "x b3", ["ip=passive"], config)["actions"]
    assert len(set(actions.values())) > 1


def test_a_check_that_ends_the_hand_is_no_slow_play():
    advice = advise(library("BTN-BB", 40, "Kh5d2d"), "x b3.05 c Kc x x 9h x")
    checks = [hand for hand in advice["hands"].values() if hand["strategy"].get("x", 0) > 0.5]
    assert any(hand["equity"] > 0.75 for hand in checks)
    assert not any(hand["role"] == "slow play" for hand in checks)


@pytest.mark.parametrize("stack", [4, 8, 16, 32])
def test_b1_comes_near_the_solution_of_the_polar_game(polar, stack):
    size, spot, all_in = stack / 16, polar(stack=stack), changed(DEFAULT, bet_sizes=(Fraction(9),))
    bettor, caller = (advise(spot, line, config=all_in) for line in ("", "a"))
    assert bluff_share(bettor) == pytest.approx(size / (1 + 2 * size), abs=0.02)
    assert caller["actions"]["c"] == pytest.approx(1 / (1 + size), abs=0.04)


def test_p11_a_range_short_of_bluffs_bets_them_all_and_is_not_called(polar):
    spot = polar(ranges={"oop": "AA,6d5d", "ip": "QQ"})
    advice = advise(spot)
    bet = list(advice["actions"])[-1]
    assert advice["hands"]["6d5d"]["strategy"] == {bet: 1}
    assert advise(spot, bet)["actions"]["f"] > 0.98
    # No bet is called and no check is bet into, so the nuts win just the pot whatever they do.
    for ev in advice["hands"]["AhAd"]["ev"].values():
        assert ev == pytest.approx(spot.pot, rel=0.02)


def test_b1_loses_a_fraction_of_what_the_rule_model_does(turn):
    solved, plain = (grade(turn(stack=18, initiative=None), config=r) for r in (DEFAULT, CLASSIC))
    assert 0 < solved.total_pct < min(1.5, plain.total_pct / 3)


def test_b2_without_it_the_engine_loses_more(turn):
    blind = changed(DEFAULT, future_value=False)
    assert grade(turn(stack=30)).total < grade(turn(stack=30), config=blind).total


@pytest.mark.parametrize(
    ("pot", "board", "line"), [("3-bet", "As9h8h", ""), ("3-bet, CO-BTN", "QsJhTd", "x")]
)
def test_in_a_deep_three_bet_pot_the_bet_is_small(pot, board, line):
    spot = library(pot, 100, board)
    (bet,) = (token for token in advise(spot, line)["actions"] if token != "x")
    assert Fraction(bet[1:]) <= spot.pot / 2


@pytest.mark.parametrize("hand", ["6c4c", "Th7c"], ids=["weak pair", "weak draw"])
def test_a_marginal_hand_calls_a_small_bet_and_folds_to_a_big_one(hand):
    spot = library("UTG-BB", 40, "Ks9h4h" if hand == "6c4c" else "Ks9h6d")
    small, big = (advise(spot, f"x b{size}%")["hands"][hand]["strategy"] for size in (25, 100))
    assert small.get("f", 0) < 0.5 < big.get("f", 0)
