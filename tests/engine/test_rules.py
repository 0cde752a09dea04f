"""Each rule, changing a result. Expected values are closed forms where there is one."""

from dataclasses import fields, replace
from fractions import Fraction
from statistics import median

import pytest

from feltwork.engine.advice import advise
from feltwork.engine.assumptions import CLASSIC, DEFAULT, Assumptions
from feltwork.icm.exact import icm_values

# The plain rules, with no hand mixed into a range, and no floor under the defence.
EXACT = replace(DEFAULT, hand_kinds=0, mixed_in_after_bet=1e-9, never_fold=((1, 1),))
BUBBLE = {"payouts": [50, 30, 20], "others": [8, 40], "behind": {"oop": 120}}


def share(advice, *moves):
    return sum(part for token, part in advice["actions"].items() if token[0] in moves)


def weight(advice, *roles):
    """Of the hands whose reason opens with one of these, as far as they bet or raise."""
    return sum(
        hand["weight"] * sum(part for token, part in hand["strategy"].items() if token[0] in "bra")
        for hand in advice["hands"].values()
        if hand["why"].startswith(roles) or ("Bluff" in roles and hand["why"].startswith("Give"))
    )


def bluff_share(advice):
    return weight(advice, "Bluff") / weight(advice, "")


def kept(spot, line, rules):
    """The weight that each of oop's combos has kept when ip's last action brings him back."""
    start = advise(spot, assumptions=rules)["hands"]
    now = advise(spot, line, assumptions=rules)["hands"]
    return {name: hand["weight"] / start[name]["weight"] for name, hand in now.items()}


def test_p1_equity_counts_weights_and_card_removal(polar):
    spot = polar(board="2c3d7h8sJc", ranges={"oop": "KhKd,AsKs", "ip": "AA:0.25,QQ"})
    hands = advise(spot, assumptions=CLASSIC)["hands"]
    assert (hands["KhKd"]["equity"], hands["KhKd"]["ev"]["x"]) == (0.8, 12.8)
    assert hands["AsKs"]["equity"] == 0


def test_p1_a_call_is_priced_from_this_decision_in_big_blinds(wide):
    advice = advise(wide(pot=1200, stack=4500, bb=100), "b600 r1800")
    for hand in advice["hands"].values():
        assert hand["ev"]["f"] == 0
        assert hand["ev"]["c"] == pytest.approx(hand["equity"] * 48 - 12, abs=0.003)


def test_p1_classic_calls_exactly_where_a_call_pays(wide):
    hands = advise(wide(), "x b9", assumptions=CLASSIC)["hands"].values()
    quiet = [hand for hand in hands if set(hand["strategy"]) <= {"f", "c"}]
    assert {("c" in hand["strategy"], hand["ev"]["c"] > 0) for hand in quiet} == {
        (True, True),
        (False, False),
    }


def test_p1_rake_comes_off_the_pot(polar):
    raked = advise(polar(rake={"percent": 10, "cap": 3}), assumptions=CLASSIC)["hands"]["AhAd"][
        "ev"
    ]
    assert raked["x"] == pytest.approx(16 - 1.6)


@pytest.mark.parametrize(
    ("pot", "stack", "line", "options"),
    [
        (12, 37, "", "x b3 b6 b9 b12"),
        (12, 36, "", "x b3 b6 b9 b12 a"),
        (12, 8, "", "x b3 b6 a"),
        (2, 50, "", "x b1 b1.5 b2"),
        (12, 0.5, "", "x a"),
        (12, 45, "b6", "f c r18 a"),
        (12, 45, "b1", "f c r7"),
        (12, 200, "b6", "f c r18"),
        (12, 45, "b6 r18", "f c a"),
        (12, 45, "a", "f c"),
    ],
)
def test_p2_the_sizes_on_offer(wide, pot, stack, line, options):
    assert advise(wide(pot=pot, stack=stack), line)["options"] == options.split()


@pytest.mark.parametrize("defence", [0.8, 1.0, 1.2])
def test_p3_a_pure_bluff_meets_the_minimum_defence_times_the_assumption(polar, defence):
    rules = replace(CLASSIC, defence=defence, raise_share=0, never_fold=((1, 1),))
    ev = advise(polar(stack=100), assumptions=rules)["hands"]["6d5d"]["ev"]
    for bet in (4, 8, 12, 16):
        continues = defence * 16 / (16 + bet)
        assert ev[f"b{bet}"] == pytest.approx(16 - continues * (16 + bet), abs=1e-3)


def test_p4_a_hand_that_beats_most_of_the_range_never_folds(polar):
    # Queens beat two thirds of this range: enough against a pot bet, and not against twice that.
    ev = advise(polar(stack=32), assumptions=replace(CLASSIC, raise_share=0))["hands"]["6d5d"]["ev"]
    assert ev["b16"] == -16
    assert ev["a"] == pytest.approx(0, abs=1e-3)


def test_p5_raises_cost_thin_value_and_pay_the_nuts(wide):
    without, with_raises = (
        advise(wide(), "x", assumptions=replace(CLASSIC, raise_share=raising))["hands"]
        for raising in (0, 0.25)
    )
    assert with_raises["JsJh"]["ev"]["b6"] < without["JsJh"]["ev"]["b6"] - 0.1
    assert with_raises["KsKh"]["ev"]["b6"] > without["KsKh"]["ev"]["b6"] + 1


def test_p8_after_a_check_bettors_keep_their_part(wide):
    rules = replace(CLASSIC, mixed_in_after_check=0.9)
    first = advise(wide(), assumptions=rules)["hands"]
    for name, left in kept(wide(), "x b6", rules).items():
        checks = first[name]["strategy"].get("x", 0)
        assert left == pytest.approx(checks + 0.85 * (1 - checks), abs=1e-4)


@pytest.mark.parametrize(
    ("rules", "most"), [(CLASSIC, 0.15), (DEFAULT, DEFAULT.mixed_in_after_bet)]
)
def test_p8_after_a_bet_the_hands_mixed_in_are_capped(wide, rules, most):
    first = advise(wide(), assumptions=rules)
    bet = list(first["actions"])[-1]
    after = advise(wide(), f"{bet} a", assumptions=rules)["hands"]
    whole = sum(hand["weight"] for hand in after.values())
    assert weight(first, "") / whole == pytest.approx(1 - most, abs=1e-3)


def test_p8_classic_reads_another_size_as_bettors_and_checkers(wide):
    rules = replace(CLASSIC, mixed_in_after_bet=0.99)
    first = advise(wide(), assumptions=rules)["hands"]
    for name, left in kept(wide(), "b5 a", rules).items():
        checks = first[name]["strategy"].get("x", 0)
        assert left == pytest.approx(0.25 * checks + 0.35 * (1 - checks), abs=1e-4)


@pytest.mark.parametrize("stack", [4, 8, 16, 32])
def test_p11_bluffs_as_the_solution_of_the_polar_game_does(polar, stack):
    size, spot = stack / 16, polar(stack=stack)
    bettor = advise(spot, assumptions=EXACT)
    assert bettor["hands"]["AhAd"]["strategy"] == {"a": 1}
    assert bluff_share(bettor) == pytest.approx(size / (1 + 2 * size), abs=1e-3)


@pytest.mark.parametrize("stack", [4, 8, 16, 32])
def test_b1_comes_near_the_solution_of_the_polar_game(polar, stack):
    size, spot, all_in = stack / 16, polar(stack=stack), replace(DEFAULT, bet_sizes=(Fraction(9),))
    bettor, caller = (advise(spot, line, assumptions=all_in) for line in ("", "a"))
    assert bluff_share(bettor) == pytest.approx(size / (1 + 2 * size), abs=0.02)
    assert caller["actions"]["c"] == pytest.approx(1 / (1 + size), abs=0.04)


def test_p11_a_range_short_of_bluffs_bets_them_all_and_is_not_called(polar):
    spot = polar(ranges={"oop": "AA,6d5d", "ip": "QQ"})
    advice = advise(spot)
    bet = list(advice["actions"])[-1]
    assert advice["hands"]["6d5d"]["strategy"] == {bet: 1}
    assert advise(spot, bet)["actions"]["f"] == 1
    # No bet is called and no check is bet into, so the nuts win just the pot whatever they do.
    assert set(advice["hands"]["AhAd"]["ev"].values()) == {spot.pot}


def test_p11_classic_bluffs_its_weakest_hands_and_checks_the_middle(wide):
    hands = advise(wide(), "x", assumptions=CLASSIC)["hands"].values()
    bluffs = [hand["equity"] for hand in hands if hand["why"].startswith("Bluff")]
    checks = [hand["equity"] for hand in hands if hand["strategy"] == {"x": 1}]
    value = [hand["equity"] for hand in hands if hand["why"].startswith("Value")]
    assert max(bluffs) <= min(checks) < median(checks) < min(value)


def test_p11_thin_hands_move_in_to_carry_profitable_bluffs(wide):
    plain, carried = (
        advise(
            wide(), "x", assumptions=replace(EXACT, defence=0.8, raise_share=0.5, carry_cost=cost)
        )
        for cost in (0, 0.25)
    )
    assert weight(plain, "Thin") == 0 < weight(carried, "Thin")
    assert weight(carried, "Bluff") > weight(plain, "Bluff")


def test_p12_one_size_serves_the_whole_range(wide):
    advice = advise(wide(stack=30), "x")
    hands = advice["hands"].values()
    favourites = {max(hand["ev"], key=hand["ev"].get) for hand in hands} - {"x"}
    assert len(favourites) > 1
    assert len({token for hand in hands for token in hand["strategy"]} - {"x"}) == 1


def test_p16_strong_hands_take_the_usual_raise_unless_all_in_earns_clearly_more(wide):
    greedy, content = (
        advise(wide(), "x b6", assumptions=replace(EXACT, almost_all_in=margin))
        for margin in (0, 9)
    )
    assert greedy["hands"]["3h3d"]["strategy"] == {"a": 1}
    assert content["hands"]["3h3d"]["strategy"] == {"r18": 1}


def test_p16_bluffs_join_a_raise_at_the_price_it_lays(wide):
    advice = advise(wide(stack=200), "x b6", assumptions=EXACT)
    raises = [hand for hand in advice["hands"].values() if "r18" in hand["strategy"]]
    bluffs = [hand for hand in raises if not hand["why"].startswith(("Value", "Thin"))]
    part, whole = (sum(h["weight"] * h["strategy"]["r18"] for h in own) for own in (bluffs, raises))
    assert part / whole == pytest.approx((18 - 6) / (12 + 2 * 18), abs=0.02)


def test_p17_the_first_player_checks_to_the_aggressor_unless_donk_bets_are_on(wide):
    assert advise(wide(initiative="ip"))["actions"] == {"x": 1}
    assert share(advise(wide(initiative="oop")), "b") > 0
    donking = replace(DEFAULT, donk_bets=True)
    assert (
        advise(wide(initiative="ip"), assumptions=donking)["actions"] == advise(wide())["actions"]
    )


@pytest.mark.parametrize("rules", [DEFAULT, CLASSIC], ids=["default", "classic"])
class TestR3:
    def test_the_opponent_is_bluffed_more_the_tighter_he_is(self, wide, rules):
        loose, balanced, tight = (
            advise(wide(), "x", [f"oop={profile}"], rules)
            for profile in ("loose", "balanced", "tight")
        )
        assert 0 == weight(loose, "Bluff") < weight(balanced, "Bluff") < weight(tight, "Bluff")
        assert weight(loose, "Value") > weight(balanced, "Value")

    @pytest.mark.parametrize(("profile", "factor"), [("loose", 2), ("tight", 0.6)])
    def test_a_profile_scales_the_share_that_continues(self, polar, rules, profile, factor):
        spot = polar(stack=48)
        assert advise(spot, "a", [f"ip={profile}"], rules)["actions"]["c"] == pytest.approx(
            factor / 4, abs=0.03 if rules.hand_kinds else 1e-3
        )

    def test_an_aggressive_player_bets_more_air_and_is_called_for_it(self, polar, rules):
        spot, rules = polar(stack=8), replace(rules, never_fold=((1, 1),))
        traits = ("passive", "balanced", "aggressive")
        bets = [bluff_share(advise(spot, "", [f"oop={trait}"], rules)) for trait in traits]
        assert bets[0] < bets[1] < bets[2]
        assert advise(spot, "a", ["oop=aggressive"], rules)["actions"]["c"] == 1


def test_r3_a_passive_bettor_is_not_paid(polar):
    assert advise(polar(), "a", ["oop=passive"])["actions"]["f"] == 1


def test_i4_a_call_is_valued_in_prize_equity(polar):
    hand = advise(polar(tournament=BUBBLE), "a")["hands"]["QhQd"]

    def prize(oop, ip):
        return icm_values([oop, ip, 8, 40], [50, 30, 20])[1]

    fold, pot = prize(136, 16), prize(120, 32) - prize(136, 16)
    call = Fraction(hand["equity"]) * prize(104, 48) + (1 - Fraction(hand["equity"])) * prize(
        152, 0
    )
    assert hand["ev"]["c"] == pytest.approx(float((call - fold) / pot * 16), abs=0.01)
    assert "I4" in hand["rules"]


def test_i4_the_covering_player_bluffs_more_and_is_called_less(wide):
    chips, prizes = wide(stack=12), wide(stack=12, tournament=BUBBLE)
    assert bluff_share(advise(prizes)) > bluff_share(advise(chips)) + 0.05
    assert advise(prizes, "a")["actions"]["c"] < advise(chips, "a")["actions"]["c"]


def test_i4_one_prize_is_the_chip_game(wide):
    winner_takes_all = wide(tournament={"payouts": [100], "others": [30]})
    assert advise(winner_takes_all, "x b9")["actions"] == pytest.approx(
        advise(wide(), "x b9")["actions"], abs=1e-3
    )


def test_b3_a_size_not_chosen_is_read_with_its_own_share_of_bluffs(polar):
    small, large = (advise(polar(), line, assumptions=EXACT) for line in ("b2", "b10"))
    assert small["hands"]["QhQd"]["equity"] == pytest.approx(2 / 20, abs=1e-3)
    assert large["hands"]["QhQd"]["equity"] == pytest.approx(10 / 36, abs=1e-3)
    assert "No hand in oop's range plays b2" in small["summary"][0]


def test_the_manual_gives_every_assumption(root):
    page = (root / "content" / "manual" / "engine.md").read_text(encoding="utf-8")
    assert [field.name for field in fields(Assumptions) if f"`{field.name}`" not in page] == []
