"""Bounties by both models, against the published check values and sums done by hand."""

from fractions import Fraction

import numpy as np
import pytest

import feltwork
from feltwork.icm.exact import icm_values
from feltwork.icm.floats import icm_floats
from feltwork.icm.seated import SeatedIcm

THREE = "icm", "--stacks", "50,30,20", "--payouts", "50,30,20"


def test_the_proportional_model_gives_the_check_values(cli):
    found = cli(*THREE, "--bounties", "10,10,20", "--json").json
    assert found["with_bounties"]["exact"] == ["1635/28", "179/4", "258/7"]
    assert found == feltwork.prize_equity([50, 30, 20], [50, 30, 20], bounties=[10, 10, 20])
    assert cli(*THREE, "--json").json == found | {"with_bounties": None}


@pytest.mark.parametrize(("knockout", "cash"), [("regular", 20), ("progressive", 10)])
def test_a_knockout_pays_its_cash_and_no_money_is_lost(cli, knockout, cash):
    flags = "--bounties", "10,10,20", "--knockout", knockout, "--all-in", "1,3", "--json"
    found = cli(*THREE, *flags).json["with_bounties"]
    # With 70 chips of 100 and one rival, ICM gives 0.7 × 50 + 0.3 × 30.
    assert found["all_in"]["after_win"][0] == pytest.approx(44 + cash + 0.7 * (40 - cash))
    for values in (found["values"], found["all_in"]["after_win"], found["all_in"]["after_loss"]):
        assert sum(values) == pytest.approx(140)
    assert Fraction(found["power"]["required_equity"]) == 20 / (40 + cash * Fraction(100, 140))


def test_a_covered_player_can_win_no_bounty(cli):
    found = cli(*THREE, "--bounties", "10,10,20", "--all-in", "3,1", "--json").json["with_bounties"]
    assert found["power"]["required_equity"] == "1/2"
    assert found["risk_premiums"][0][2] < 0 < found["risk_premiums"][2][0]


def test_a_mystery_bounty_is_the_mean_of_those_left(cli):
    found = cli(*THREE, "--bounties", "100,10,10", "--knockout", "mystery", "--json").json
    plain = cli(*THREE, "--bounties", "40", "--json").json
    assert found["with_bounties"] == plain["with_bounties"] | {"knockout": "mystery"}


def test_one_lobby_table_gives_stacks_and_bounties_and_names_pair_them(cli, tmp_path):
    lobby, apart = tmp_path / "lobby.csv", tmp_path / "bounties.txt"
    lobby.write_text("Player,Chips,Bounty,KOs\nAnn,50,$10,3\nBo,30,$10,0\nCy,20,$20,1\n")
    apart.write_text("Cy 20\nAnn 10\nBo 10\n")
    for file in (lobby, apart):
        run = cli("icm", "--stacks", lobby, "--payouts", "50,30,20", "--bounties", file, "--json")
        assert run.json["with_bounties"]["exact"] == ["1635/28", "179/4", "258/7"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--bounties 10,10", "bounties: lists 2 for 3 players"),
        ("--bounties 0,0,0", "are all 0"),
        ("--bounties 10,-5,10", "negative"),
        ("--bounties 10%,5%,10%", "in the unit of the prizes"),
        ("--bounties 10 --knockout progresive", 'did you mean "progressive"'),
        ("--knockout mystery", "give the bounties too"),
        ("--stacks 50,30,0 --bounties 10,10,20", "player 3 has no chips"),
    ],
)
def test_an_impossible_event_is_refused_with_its_cause(cli, flags, words):
    run = cli(*THREE, *flags.split())
    assert (run.code, run.out) == (2, "")
    assert words in run.err


@pytest.mark.parametrize("others", [[], [7], [40, 3, 3]])
def test_a_table_s_values_equal_the_exact_ones(others):
    prizes = [50, 30, 20, 15, 0, 0, 0][: 4 + len(others)]
    cases = [
        [10, 10, 10, 10],
        [Fraction(1, 100), Fraction(1, 50), 4, Fraction(3597, 100)],
        [0, 30, 9, 1],
    ]
    icm = SeatedIcm(4, 40.0, np.array(others, float), np.array(prizes, float))
    for stacks, values in zip(cases, icm.values(np.array(cases, float)), strict=True):
        exact = [
            value * bool(s)
            for s, value in zip(stacks, icm_values(stacks + others, prizes), strict=False)
        ]
        assert values == pytest.approx(np.array(exact, float), abs=1e-8)


def test_a_table_in_a_large_field_equals_the_whole_field_s_integral():
    stacks, others = [5.0, 80.0, 20.0], [25.0] * 150 + [60.0] * 37 + list(range(1, 11))
    prizes = np.pad(1000 / np.arange(1.0, 181), (0, 20))
    found = SeatedIcm(3, 105.0, np.array(others), prizes).values(np.array([stacks]))[0]
    assert found == pytest.approx(icm_floats(stacks + others, prizes).values[:3], abs=1e-7)
