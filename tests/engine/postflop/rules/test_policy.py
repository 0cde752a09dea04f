"""Each rule of the rule model, changing a result. Expected values are closed forms if any."""

from statistics import median

import pytest

from feltwork.engine.advice import advise
from feltwork.engine.config import CLASSIC
from tests.engine.measures import BLUFFS, EXACT, bluff_share, changed, library, weight


def test_p1_classic_calls_exactly_where_a_call_pays(wide):
    hands = advise(wide(), "x b9", config=CLASSIC)["hands"].values()
    quiet = [hand for hand in hands if set(hand["strategy"]) <= {"f", "c"}]
    assert {("c" in hand["strategy"], hand["ev"]["c"] > 0) for hand in quiet} == {
        (True, True),
        (False, False),
    }


@pytest.mark.parametrize("defence", [0.8, 1.0, 1.2])
def test_p3_a_pure_bluff_meets_the_minimum_defence_times_the_assumption(polar, defence):
    config = changed(CLASSIC, defence=defence, raise_share=0, never_fold=((1, 1),))
    ev = advise(polar(stack=100), config=config)["hands"]["6d5d"]["ev"]
    for bet in (4, 8, 12, 16):
        continues = defence * 16 / (16 + bet)
        assert ev[f"b{bet}"] == pytest.approx(16 - continues * (16 + bet), abs=1e-3)


def test_p4_a_hand_that_beats_most_of_the_range_never_folds(polar):
    # Queens beat two thirds of this range: enough against a pot bet, and not against twice that.
    ev = advise(polar(stack=32), config=changed(CLASSIC, raise_share=0))["hands"]["6d5d"]["ev"]
    assert ev["b16"] == -16
    assert ev["a"] == pytest.approx(0, abs=1e-3)


def test_p5_raises_cost_thin_value_and_pay_the_nuts(wide):
    without, with_raises = (
        advise(wide(), "x", config=changed(CLASSIC, raise_share=raising))["hands"]
        for raising in (0, 0.25)
    )
    assert with_raises["JsJh"]["ev"]["b6"] < without["JsJh"]["ev"]["b6"] - 0.1
    assert with_raises["KsKh"]["ev"]["b6"] > without["KsKh"]["ev"]["b6"] + 1


@pytest.mark.parametrize("stack", [4, 8, 16, 32])
def test_p11_bluffs_as_the_solution_of_the_polar_game_does(polar, stack):
    size, spot = stack / 16, polar(stack=stack)
    bettor = advise(spot, config=EXACT)
    assert bettor["hands"]["AhAd"]["strategy"] == {"a": 1}
    assert bluff_share(bettor) == pytest.approx(size / (1 + 2 * size), abs=1e-3)


def test_p11_classic_bluffs_its_weakest_hands_and_checks_the_middle(wide):
    hands = advise(wide(), "x", config=CLASSIC)["hands"].values()
    bluffs = [hand["equity"] for hand in hands if hand["role"] == "bluff"]
    checks = [hand["equity"] for hand in hands if hand["strategy"] == {"x": 1}]
    value = [hand["equity"] for hand in hands if hand["role"] == "value bet"]
    assert max(bluffs) <= min(checks) < median(checks) < min(value)


def test_p11_thin_hands_move_in_to_carry_profitable_bluffs(wide):
    plain, carried = (
        advise(wide(), "x", config=changed(EXACT, defence=0.8, raise_share=0.5, carry_cost=cost))
        for cost in (0, 0.25)
    )
    assert weight(plain, "thin value", "value bet") < weight(carried, "thin value", "value bet")
    assert weight(carried, *BLUFFS) > weight(plain, *BLUFFS)


def test_p16_strong_hands_take_the_usual_raise_unless_all_in_earns_clearly_more(wide):
    greedy, content = (
        advise(wide(), "x b6", config=changed(EXACT, almost_all_in=margin)) for margin in (0, 9)
    )
    assert greedy["hands"]["3h3d"]["strategy"] == {"a": 1}
    assert content["hands"]["3h3d"]["strategy"] == {"r18": 1}


def test_p16_bluffs_join_a_raise_at_the_price_it_lays(wide):
    advice = advise(wide(stack=200), "x b6", config=EXACT)
    raises = [hand for hand in advice["hands"].values() if "r18" in hand["strategy"]]
    bluffs = [hand for hand in raises if "value" not in hand["role"]]
    part, whole = (sum(h["weight"] * h["strategy"]["r18"] for h in own) for own in (bluffs, raises))
    assert part / whole == pytest.approx((18 - 6) / (12 + 2 * 18), abs=0.02)


def ev(spot, line, hand, token, **changes):
    return advise(spot, line, config=changed(CLASSIC, **changes))["hands"][hand]["ev"][token]


def test_p3_a_c_bet_is_defended_less(flop):
    usual, full = (
        ev(flop(), "x", "7h6h", "b6", c_bet_defence=factor, never_fold=((1, 1),))
        for factor in (0.8, 1)
    )
    assert usual > full + 1


def test_p6_and_p7_a_draw_out_of_position_realises_four_fifths(turn):
    config = changed(CLASSIC, future_value=False)
    hands = advise(turn(), "x b6", config=config)["hands"]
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
    assert ev(spot, line, hand, "x") == pytest.approx(whole * (1 - CLASSIC.value(field)), 1e-3)


def test_p10_a_board_that_helps_the_bettor_helps_his_bluffs():
    def gain(board):
        spot = library("UTG-BB", 40, board)
        hands = advise(spot, "x", (), CLASSIC)["hands"]
        hand = min(hands, key=lambda name: hands[name]["equity"])
        return hands[hand]["ev"]["b1.525"] - ev(spot, "x", hand, "b1.525", advantage_defence=0)

    assert gain("AsKh4d") > 0 > gain("7s6h5h")


def test_p13_future_value_is_its_formula_and_can_be_switched_off(turn):
    hand = advise(turn(), "x b6", config=CLASSIC)["hands"]["8s8h"]
    added = hand["ev"]["c"] - ev(turn(), "x b6", "8s8h", "c", future_value=False)
    assert added == pytest.approx((2 * hand["equity"] - 1) * 0.75 * 24, abs=0.2)


def test_p14_only_deep_stacks_halve_a_bets_future(flop):
    for stack, is_deep in ((45, False), (200, True)):
        spot = flop(stack=stack)
        halved, whole = (ev(spot, "x", "8s8h", "b6", deep_bet_future=f) for f in (0.5, 1))
        assert (halved < whole) == is_deep


@pytest.mark.parametrize("factor", [1, 1.5])
def test_p11_there_are_more_bluffs_with_betting_to_come(polar, factor):
    config = changed(CLASSIC, turn_bluffs=factor, bet_sizes=("1/2",))
    bets = advise(polar(board="Ks9d7h4c", stack=100), config=config)["actions"]["b8"]
    assert 1 - (6 / 18) / bets == pytest.approx(factor * 8 / 32, abs=1e-3)


def test_p11_a_bet_has_its_bluffs_though_no_fold_is_expected(polar):
    config = changed(CLASSIC, bet_sizes=(1,), never_fold=((1, 0.1),))
    advice = advise(polar(stack=100), config=config)
    assert advice["hands"]["6d5d"]["ev"]["b16"] == -16
    assert advice["actions"]["b16"] == pytest.approx(9 / 18, abs=1e-3)


def test_p3_a_pure_bluff_raise_breaks_even(polar):
    config = changed(CLASSIC, raise_share=0, never_fold=((1, 1),))
    spot = polar(stack=100, ranges={"oop": "AA,QQ,JJ", "ip": "KK,65s"})
    bluff = advise(spot, "b8", config=config)["hands"]["6d5d"]
    assert bluff["ev"]["r24"] == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize(("profile", "bets"), [("loose", 6), ("balanced", 9), ("tight", 18)])
def test_r3_no_bluff_meets_a_loose_player_and_every_one_a_tight_one(polar, profile, bets):
    config = changed(CLASSIC, bet_sizes=(1,), never_fold=((1, 1),))
    advice = advise(polar(stack=100), "", [f"ip={profile}"], config)
    assert advice["actions"]["b16"] == pytest.approx(bets / 18, abs=1e-3)
