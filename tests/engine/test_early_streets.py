"""Each rule of the flop and the turn changing a result, and the cases that a player would try."""

from dataclasses import fields, replace
from fractions import Fraction

import pytest

from feltwork.cards.deck import parse_board
from feltwork.cards.equity import equities
from feltwork.cards.ranges import parse_range
from feltwork.engine.advice import advise
from feltwork.engine.assumptions import CLASSIC, DEFAULT, Assumptions
from feltwork.engine.calibration.spots import Case
from feltwork.engine.grading import grade
from feltwork.formats.errors import InputError
from feltwork.formats.records import json_text

both = pytest.mark.parametrize("rules", [DEFAULT, CLASSIC], ids=["default", "classic"])
BUBBLE = {"payouts": [50, 30, 20], "others": [8, 40], "behind": {"ip": 120}}


@pytest.fixture(scope="module")
def flop(wide):
    return lambda **changes: wide(**{"board": "Qs8d3d", "initiative": "ip"} | changes)


@pytest.fixture(scope="module")
def turn(flop):
    return lambda **changes: flop(board="Qs8d3d5h", **changes)


def ev(spot, line, hand, token, **changes):
    return advise(spot, line, assumptions=replace(CLASSIC, **changes))["hands"][hand]["ev"][token]


def wagers(advice, weak=False):
    """The share of the range that bets or raises; with `weak`, only as an underdog."""
    hands = advice["hands"].values()
    taken = (
        hand["weight"] * share
        for hand in hands
        for token, share in hand["strategy"].items()
        if token[0] in "bra" and (not weak or hand["why"].startswith(("Bluff", "Semi")))
    )
    return sum(taken) / sum(hand["weight"] for hand in hands)


def library(pot, stack, board):
    return Case(pot, stack, parse_board(board)).spot()


@both
def test_p1_flop_equity_is_exact(flop, rules):
    spot = flop()
    hand = advise(spot, "x", assumptions=rules)["hands"]["JdTd"]
    exact = equities([parse_range("JdTd"), spot.ranges.oop], spot.board).equity[0]
    assert hand["equity"] == pytest.approx(float(exact), abs=5e-5)


@both
def test_p1_an_all_in_call_is_worth_its_equity_less_its_price(turn, rules):
    for hand in advise(turn(stack=12), "x a", assumptions=rules)["hands"].values():
        assert hand["ev"]["c"] == pytest.approx(36 * hand["equity"] - 12, abs=0.003)


def test_p3_a_c_bet_is_defended_less(flop):
    usual, full = (
        ev(flop(), "x", "7h6h", "b6", c_bet_defence=factor, never_fold=((1, 1),))
        for factor in (0.8, 1)
    )
    assert usual > full + 1


def test_p6_and_p7_a_draw_out_of_position_realises_four_fifths(turn):
    rules = replace(CLASSIC, future_value=False)
    hands = advise(turn(), "x b6", assumptions=rules)["hands"]
    for name, realised in (("JdTd", 0.8), ("Qh9h", 0.92)):
        assert hands[name]["ev"]["c"] == pytest.approx(
            realised * hands[name]["equity"] * 24 - 6, abs=0.003
        )
    assert "P7" in hands["JdTd"]["rules"]
    assert "P7" not in hands["Qh9h"]["rules"]


@pytest.mark.parametrize(
    ("line", "hand", "pot_type", "field"),
    [
        ("x", "JsJh", "raised", "flop_check_behind"),
        ("", "9s9h", "raised", "flop_check"),
        ("", "9s9h", "3bet", "three_bet_check"),
        ("", "9s9h", "limped", "limped_check"),
    ],
)
def test_p9_a_check_gives_up_its_share(flop, line, hand, pot_type, field):
    spot = flop(pot_type=pot_type)
    whole = ev(spot, line, hand, "x", **{field: 0})
    assert ev(spot, line, hand, "x") == pytest.approx(whole * (1 - getattr(CLASSIC, field)), 1e-3)


def test_p10_a_board_that_helps_the_bettor_helps_his_bluffs():
    def gain(board):
        spot = library("UTG-BB", 40, board)
        hands = advise(spot, "x", (), CLASSIC)["hands"]
        hand = min(hands, key=lambda name: hands[name]["equity"])
        return hands[hand]["ev"]["b1.525"] - ev(spot, "x", hand, "b1.525", advantage_defence=0)

    assert gain("AsKh4d") > 0 > gain("7s6h5h")


def test_p13_future_value_is_its_formula_and_can_be_switched_off(turn):
    hand = advise(turn(), "x b6", assumptions=CLASSIC)["hands"]["8s8h"]
    added = hand["ev"]["c"] - ev(turn(), "x b6", "8s8h", "c", future_value=False)
    assert added == pytest.approx((2 * hand["equity"] - 1) * 0.75 * 24, abs=0.2)


def test_p14_only_deep_stacks_halve_a_bets_future(flop):
    for stack, is_deep in ((45, False), (200, True)):
        spot = flop(stack=stack)
        halved, whole = (ev(spot, "x", "8s8h", "b6", deep_bet_future=f) for f in (0.5, 1))
        assert (halved < whole) == is_deep


@both
def test_p15_only_a_deep_big_blind_leads_into_a_limper_and_not_in_classic(rules):
    short, deep = (advise(library("limped", bb, "7s6h5h"), assumptions=rules) for bb in (20, 60))
    assert short["actions"]["x"] == 1
    assert (deep["actions"]["x"] < 1) == (rules is DEFAULT)


def test_p15_the_big_blind_checks_to_a_limper_who_in_classic_bets_everything(flop):
    spot = flop(pot=2, stack=20, pot_type="limped", initiative=None)
    assert advise(spot)["actions"] == {"x": 1}
    assert advise(spot, "x", assumptions=CLASSIC)["actions"] == {"x": 0, "b1": 1}
    assert 0 < wagers(advise(spot, "x")) < 1


def test_p11_there_are_more_bluffs_with_betting_to_come():
    spot = library("BTN-BB", 40, "Ks7h2d")
    few, many = (replace(CLASSIC, turn_bluffs=factor) for factor in (1, 1.5))
    bluffs = [wagers(advise(spot, "x x 9c x", (), rules), weak=True) for rules in (few, many)]
    assert bluffs[0] < bluffs[1]


@both
def test_p12_one_size_serves_the_whole_range(flop, rules):
    hands = advise(flop(), "x", assumptions=rules)["hands"].values()
    assert len({token for hand in hands for token in hand["strategy"]} - {"x"}) == 1


@both
def test_p17_checking_behind_loses_the_initiative(flop, rules):
    assert wagers(advise(flop(), "x b6 c 2c", assumptions=rules)) == 0
    assert wagers(advise(flop(), "x x 2c", assumptions=rules)) > 0


@both
def test_r3_profiles_move_the_bluffs_and_the_defence(rules):
    spot = library("BTN-BB", 40, "Ks7h2d")
    # With P9's discount the plain rules bet every hand here, which leaves no bluffs to add.
    spot, rules = replace(spot, board=(*spot.board, 28)), replace(rules, turn_check=0)

    def bluffs(profile):
        hands = advise(spot, "x", [profile], rules)["hands"].values()
        return sum(
            h["weight"] * (1 - h["strategy"].get("x", 0)) for h in hands if h["equity"] < 0.4
        )

    def folds(profile):
        return advise(spot, "x b100%", [profile], rules)["actions"]["f"]

    assert 0 == bluffs("oop=loose") < bluffs("oop=balanced") < bluffs("oop=tight")
    assert bluffs("ip=passive") < bluffs("ip=balanced")
    # By the plain rules, every hand that can bluff here does already.
    assert bluffs("ip=balanced") < bluffs("ip=aggressive") or not rules.hand_kinds
    assert folds("oop=loose") < folds("oop=balanced") < folds("oop=tight")


@both
def test_i5_on_the_flop_the_covered_player_calls_less_and_it_is_labelled(flop, rules):
    chips, prizes = (advise(flop(stack=20, tournament=t), "x a", (), rules) for t in (None, BUBBLE))
    assert prizes["actions"]["c"] < chips["actions"]["c"]
    assert "I6" in prizes["summary"][-1]


def test_b1_loses_a_fraction_of_what_the_plain_rules_do(turn):
    weighed, plain = (
        grade(turn(stack=18, initiative=None), assumptions=r) for r in (DEFAULT, CLASSIC)
    )
    assert 0 < weighed.total_pct < min(5, plain.total_pct / 3)


def test_b2_without_it_the_engine_loses_more(turn):
    blind = replace(DEFAULT, future_value=False)
    assert grade(turn(stack=30)).total < grade(turn(stack=30), assumptions=blind).total


@pytest.mark.parametrize("line", ["a", "b12", "x b10", "x b3 a"])
def test_b3_a_bet_that_the_engine_would_not_make_is_neither_always_called_nor_never(turn, line):
    assert 0.1 < advise(turn(stack=24), line)["actions"]["f"] < 0.9


@pytest.mark.parametrize(
    ("pot", "board", "line"), [("3-bet", "As9h8h", ""), ("3-bet, CO-BTN", "QsJhTd", "x")]
)
def test_in_a_deep_three_bet_pot_the_bet_is_small(pot, board, line):
    spot = library(pot, 100, board)
    (bet,) = (token for token in advise(spot, line)["actions"] if token != "x")
    assert Fraction(bet[1:]) <= spot.pot / 2


@both
def test_top_set_at_an_spr_of_two_prefers_calling_to_all_in(rules):
    spot = library("3-bet", 40, "Ks7h2d")
    hand = advise(spot, "b25%", assumptions=rules)["hands"]["7s7c"]
    assert (hand["equity"] > 0.9, spot.stack / spot.pot) == (True, pytest.approx(2, abs=0.1))
    assert hand["ev"]["c"] > hand["ev"]["a"]
    assert hand["strategy"].get("c", 0) > hand["strategy"].get("a", 0)


@pytest.mark.parametrize("hand", ["6c4d", "Th7c"], ids=["weak pair", "weak draw"])
def test_a_marginal_hand_calls_a_small_bet_and_folds_to_a_big_one(hand):
    spot = library("UTG-BB", 40, "Ks9h4h" if hand == "6c4d" else "Ks9h6d")
    small, big = (advise(spot, f"x b{size}%")["hands"][hand]["strategy"] for size in (25, 100))
    assert small.get("f", 0) < 0.5 < big.get("f", 0)


@pytest.mark.parametrize("name", [field.name for field in fields(Assumptions)])
def test_an_assumption_at_either_extreme_is_refused_or_gives_finite_advice(polar, name):
    usual = getattr(DEFAULT, name)

    def scaled(value, number):
        if isinstance(value, tuple):
            return tuple(scaled(part, number) for part in value)
        return type(value)(number)

    for number in (0, 1, 10, -1):
        for preset in (DEFAULT, CLASSIC):
            try:
                rules = replace(preset, **{name: scaled(usual, number)})
            except InputError as error:
                assert error.field == name  # noqa: PT017
                continue
            rules = replace(rules, settling_rounds=2, sizing_rounds=2)
            spot = polar(board="Ks9d7h4c", stack=64)
            assert "NaN" not in json_text(advise(spot, "x b5 c 2s x b7", ["ip=tight"], rules))
