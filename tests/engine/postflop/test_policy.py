"""The rules that both policies follow. Expected values are closed forms where there is one."""

from dataclasses import replace
from fractions import Fraction

import pytest

from feltwork.cards.equity import equities
from feltwork.cards.ranges import parse_range
from feltwork.engine.advice import advise
from feltwork.engine.config import CLASSIC, DEFAULT
from feltwork.icm.exact import icm_values
from tests.engine.measures import (
    BLUFFS,
    IP_COVERS,
    OOP_COVERS,
    bluff_share,
    both,
    changed,
    library,
    share,
    wagers,
    weight,
)


def test_p1_equity_counts_weights_and_card_removal(polar):
    spot = polar(board="2c3d7h8sJc", ranges={"oop": "KhKd,AsKs", "ip": "AA:0.25,QQ"})
    hands = advise(spot, config=CLASSIC)["hands"]
    assert (hands["KhKd"]["equity"], hands["KhKd"]["ev"]["x"]) == (0.8, 12.8)
    assert hands["AsKs"]["equity"] == 0


def test_p1_a_call_is_priced_from_this_decision_in_big_blinds(wide):
    advice = advise(wide(pot=1200, stack=4500, bb=100), "b600 r1800")
    for hand in advice["hands"].values():
        assert hand["ev"]["f"] == 0
        assert hand["ev"]["c"] == pytest.approx(hand["equity"] * 48 - 12, abs=0.003)


def test_p1_rake_comes_off_the_pot(polar):
    raked = advise(polar(rake={"percent": 10, "cap": 3}), config=CLASSIC)["hands"]["AhAd"]["ev"]
    assert raked["x"] == pytest.approx(16 - 1.6)


def test_p12_one_size_serves_the_whole_range_on_the_river(wide):
    advice = advise(wide(stack=30), "x")
    hands = advice["hands"].values()
    favourites = {max(hand["ev"], key=hand["ev"].get) for hand in hands} - {"x"}
    assert len(favourites) > 1
    assert len({token for hand in hands for token in hand["strategy"]} - {"x"}) == 1


def test_p17_the_first_player_checks_to_the_aggressor_unless_donk_bets_are_on(wide):
    assert advise(wide(initiative="ip"))["actions"] == {"x": 1}
    assert share(advise(wide(initiative="oop")), "b") > 0
    donking = changed(DEFAULT, donk_bets=True)
    assert advise(wide(initiative="ip"), config=donking)["actions"] == advise(wide())["actions"]


@pytest.mark.parametrize("config", [DEFAULT, CLASSIC], ids=["default", "classic"])
class TestR3:
    def test_the_opponent_is_bluffed_more_the_tighter_he_is(self, wide, config):
        loose, balanced, tight = (
            advise(wide(), "x", [f"oop={profile}"], config)
            for profile in ("loose", "balanced", "tight")
        )
        assert 0 == weight(loose, *BLUFFS) < weight(balanced, *BLUFFS) < weight(tight, *BLUFFS)
        assert weight(loose, "value bet", "thin value") > weight(
            balanced, "value bet", "thin value"
        )

    @pytest.mark.parametrize(("profile", "factor"), [("loose", 2), ("tight", 0.6)])
    def test_a_profile_scales_the_share_that_continues(self, polar, config, profile, factor):
        spot = polar(stack=48)
        assert advise(spot, "a", [f"ip={profile}"], config)["actions"]["c"] == pytest.approx(
            factor / 4, abs=0.03 if config is DEFAULT else 1e-3
        )

    def test_an_aggressive_player_bets_more_air_and_is_called_for_it(self, polar, config):
        spot, config = polar(stack=8), changed(config, never_fold=((1, 1),))
        traits = ("passive", "balanced", "aggressive")
        bets = [bluff_share(advise(spot, "", [f"oop={trait}"], config)) for trait in traits]
        assert bets[0] < bets[1] < bets[2]
        assert advise(spot, "a", ["oop=aggressive"], config)["actions"]["c"] == 1


def test_r3_a_passive_bettor_is_not_paid(polar):
    assert advise(polar(), "a", ["oop=passive"])["actions"]["f"] == 1


def test_i4_a_call_is_valued_in_prize_equity(polar):
    hand = advise(polar(tournament=OOP_COVERS), "a")["hands"]["QhQd"]

    def prize(oop, ip):
        return icm_values([oop, ip, 8, 40], [50, 30, 20])[1]

    fold, pot = prize(136, 16), prize(120, 32) - prize(136, 16)
    call = Fraction(hand["equity"]) * prize(104, 48) + (1 - Fraction(hand["equity"])) * prize(
        152, 0
    )
    assert hand["ev"]["c"] == pytest.approx(float((call - fold) / pot * 16), abs=0.01)
    assert "I4" in hand["rules"]


def test_i4_the_covering_player_bluffs_more_and_is_called_less(wide):
    chips, prizes = wide(stack=12), wide(stack=12, tournament=OOP_COVERS)
    all_in = changed(DEFAULT, bet_sizes=(Fraction(9),))
    in_chips, in_prizes = (bluff_share(advise(spot, config=all_in)) for spot in (chips, prizes))
    assert in_prizes > in_chips + 0.05
    assert advise(prizes, "a")["actions"]["c"] < advise(chips, "a")["actions"]["c"]


def test_i4_one_prize_is_the_chip_game(wide):
    winner_takes_all = wide(tournament={"payouts": [100], "others": [30]})
    assert advise(winner_takes_all, "x b9")["actions"] == pytest.approx(
        advise(wide(), "x b9")["actions"], abs=1e-3
    )


@both
def test_p1_flop_equity_is_exact(flop, config):
    spot = flop()
    hand = advise(spot, "x", config=config)["hands"]["JdTd"]
    exact = equities([parse_range("JdTd"), spot.ranges.oop], spot.board).equity[0]
    assert hand["equity"] == pytest.approx(float(exact), abs=5e-5)


@both
def test_p1_an_all_in_call_is_worth_its_equity_less_its_price(turn, config):
    for hand in advise(turn(stack=12), "x a", config=config)["hands"].values():
        assert hand["ev"]["c"] == pytest.approx(36 * hand["equity"] - 12, abs=0.003)


@both
def test_p15_only_a_deep_big_blind_leads_into_a_limper_and_not_in_classic(config):
    short, deep = (advise(library("limped", bb, "7s6h5h"), config=config) for bb in (20, 60))
    assert short["actions"]["x"] == 1
    assert (deep["actions"]["x"] < 1) == (config is DEFAULT)


def test_p15_the_big_blind_checks_to_a_limper_who_in_classic_bets_everything(flop):
    spot = flop(pot=2, stack=20, pot_type="limped", initiative=None)
    assert advise(spot)["actions"] == {"x": 1}
    assert advise(spot, "x", config=CLASSIC)["actions"] == {"x": 0, "b1": 1}
    assert 0 < wagers(advise(spot, "x")) < 1


@both
def test_p12_one_size_serves_the_whole_range(flop, config):
    hands = advise(flop(), "x", config=config)["hands"].values()
    assert len({token for hand in hands for token in hand["strategy"]} - {"x"}) == 1


@both
def test_p17_checking_behind_loses_the_initiative(flop, config):
    assert wagers(advise(flop(), "x b6 c 2c", config=config)) == 0
    assert wagers(advise(flop(), "x x 2c", config=config)) > 0


@both
def test_r3_profiles_move_the_bluffs_and_the_defence(config):
    spot = library("BTN-BB", 40, "Ks7h2d")
    # With P9's discount the rule model bets every hand here, which leaves no bluffs to add.
    spot, config = replace(spot, board=(*spot.board, 28)), changed(config, turn_check=0)

    def bluffs(profile):
        hands = advise(spot, "x", [profile], config)["hands"].values()
        return sum(
            h["weight"] * (1 - h["strategy"].get("x", 0)) for h in hands if h["equity"] < 0.4
        )

    def folds(profile):
        return advise(spot, "x b100%", [profile], config)["actions"]["f"]

    assert bluffs("oop=loose") < bluffs("oop=balanced")
    assert bluffs("ip=passive") < bluffs("ip=balanced")
    # In the rule model, every hand that can bluff here does already.
    for more in ("oop=tight", "ip=aggressive"):
        assert bluffs("ip=balanced") < bluffs(more) or config.policy_name == "rules"
    assert folds("oop=loose") < folds("oop=balanced") < folds("oop=tight")


@both
def test_i5_on_the_flop_the_covered_player_calls_less_and_it_is_labelled(flop, config):
    chips, prizes = (
        advise(flop(stack=20, tournament=t), "x a", (), config) for t in (None, IP_COVERS)
    )
    assert prizes["actions"]["c"] < chips["actions"]["c"]
    assert "I6" in prizes["rules"]
    assert "an estimate" in prizes["summary"][-1]


@both
def test_top_set_at_an_spr_of_two_prefers_calling_to_all_in(config):
    spot = library("3-bet", 40, "Ks7h2d")
    hand = advise(spot, "b25%", config=config)["hands"]["7s7c"]
    assert (hand["equity"] > 0.9, spot.stack / spot.pot) == (True, pytest.approx(2, abs=0.1))
    assert hand["ev"]["c"] > hand["ev"]["a"]
    assert hand["strategy"].get("c", 0) > hand["strategy"].get("a", 0)
