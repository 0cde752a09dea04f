"""Jam or fold: published values, closed forms, and prize money against plain arithmetic."""

from fractions import Fraction

import numpy as np
import pytest

from feltwork.cards.ranges import parse_range
from feltwork.icm.exact import icm_values
from feltwork.solver.preflop.classes import COMBO_COUNTS, range_share, unblocked
from feltwork.solver.preflop.matchups import against, matchups
from feltwork.solver.preflop.push_fold import PushFold
from feltwork.solver.preflop.tournament.event import Event

# Linear programs on exact equities: stack, jam %, call %, the small blind's value.
KNOWN = [
    (5, 71.48, 62.07, 0.0562),
    (10, 58.28, 37.38, -0.04537),
    (15, 45.65, 28.55, -0.12723),
    (20, 40.24, 21.73, -0.18319),
]


def game(stacks, payouts=(), others=(), **rest):
    event = Event(payouts=payouts, others=others) if payouts else None
    return PushFold(stacks=tuple(map(Fraction, stacks)), event=event, **rest)


@pytest.mark.parametrize(("stack", "jam", "call", "value"), KNOWN)
def test_heads_up_agrees_with_linear_programs(cli, stack, jam, call, value):
    found = cli("push-fold", "--stack", stack, "--json").json
    assert found["sb_value_bb"] == pytest.approx(value, abs=0.0001)
    assert found["sb_jam_pct"] == pytest.approx(jam, abs=0.3)
    assert found["bb_call_pct"] == pytest.approx(call, abs=0.3)
    assert float(parse_range(found["decisions"][0]["hands"]).total) / 13.26 == pytest.approx(
        found["sb_jam_pct"], abs=0.01
    )


def test_only_the_effective_stack_matters_and_chips_may_stand_for_blinds(cli):
    equal = cli("push-fold", "--stack", 10, "--json").json
    chips = cli("push-fold", "--stacks", "37000 10000", "--blinds", "500 1000", "--json").json
    assert chips["sb_value_bb"] == pytest.approx(equal["sb_value_bb"], abs=1e-4)


def test_winner_takes_all_is_a_game_of_chips():
    chips, prize = game([12, 6, 9]).solve(), game([12, 6, 9], payouts=(Fraction(27),)).solve()
    for line in ("", "f", "a", "a f", "a c"):
        assert prize.at(line).frequencies == pytest.approx(chips.at(line).frequencies, abs=0.01)
    assert prize.summary.values == pytest.approx(chips.summary.values, abs=0.02)


def test_a_call_for_prize_money_is_worth_its_three_outcomes():
    prizes = tuple(map(Fraction, (50, 30, 20)))
    table = game([20, 10], payouts=prizes, others=(Fraction(12), Fraction(4)))
    win, tie, lose, fold = (
        float(icm_values([30 - bb, bb, 12, 4], prizes)[1]) for bb in (20, 10, 0, 9)
    )
    counts, call = matchups(), table.solve().at("a")
    wins, ties = (
        against(m, call.reach[0]) for m in (counts.wins / counts.deals, counts.tie_chance)
    )
    assert call.ev[1] * table.unit(1) == pytest.approx(
        wins * win + ties * tie + (1 - wins - ties) * lose - fold, abs=0.002
    )
    assert call.frequencies["c"] < game([20, 10]).solve().at("a").frequencies["c"] / 2


def test_who_folds_still_gains_when_two_others_collide():
    solution = game([10, 10, 10], payouts=(Fraction(70), Fraction(30))).solve()
    assert sum(solution.summary.values) == pytest.approx(0, abs=0.05)
    assert max(solution.summary.gains) < 0.001


def test_a_side_pot_is_won_from_the_deep_rival_alone():
    point = game([4, 10, 10]).solve().at("a a")
    short, deep, _ = point.reach
    # The short stack's cards are not the deep one's, to first order.
    deep = deep * np.sum(unblocked() * short, axis=1) / np.sum(COMBO_COUNTS * short)
    main, side = matchups().equity_against([short, deep]), matchups().equity_against([deep])
    assert point.ev[1] == pytest.approx(12 * main + 12 * side - 9, abs=0.003)


def test_nine_unequal_stacks_with_antes_and_prizes(cli):
    stacks, prizes = "12,8,25,6,15,10,18,9,14", "30,20,14,10,8,6,5,4,3"
    found = cli("push-fold", "--stacks", stacks, "--bb-ante", 1, "--payouts", prizes, "--json").json
    assert (found["unit"], found["label"], found["sb_value_bb"]) == (
        "prize money",
        "heuristic",
        None,
    )
    assert max(seat["gain"] for seat in found["seats"]) < 0.001
    jams = [choice["pct"] for choice in found["decisions"] if not choice["facing"]]
    assert len(jams) == 8
    assert jams[0] < jams[5] < jams[6]


def test_bounties_follow_their_stacks_into_acting_order(cli):
    flags = "--stacks", "SB 10\nBB 20\nBTN 6", "--payouts", "5,3", "--bounties", "1,2,3"
    seats = cli("push-fold", *flags, "--json").json["seats"]
    assert [(s["stack"], s["bounty"]) for s in seats] == [("6", "3"), ("10", "1"), ("20", "2")]


def test_calls_are_tightest_on_the_bubble_of_a_large_field(cli):
    early, bubble = (
        cli("push-fold", "--stack", 10, "--field", 1000, "--left", left, "--json").json
        for left in (900, 151)
    )
    assert bubble["bb_call_pct"] + 10 < early["bb_call_pct"] < KNOWN[1][2]


def test_the_big_blind_s_ante_comes_out_of_his_value(cli):
    seats = cli("push-fold", "--stack", 10, "--bb-ante", 1, "--json").json["seats"]
    assert sum(seat["value"] for seat in seats) == pytest.approx(0, abs=1e-3)


def test_an_ante_widens_the_jam():
    plain, ante = game([10] * 3), game([10] * 3, ante=Fraction(1, 8))
    assert range_share(ante.solve().root.strategy[1]) > range_share(plain.solve().root.strategy[1])


@pytest.mark.parametrize("stacks", ["0.7,10,10", "10,0.3,10", "10,10,0.6", "1,1", "1.2,9"])
def test_stacks_shorter_than_the_blinds_are_played(cli, stacks):
    run = cli("push-fold", "--stacks", stacks)
    assert run.code == 0, run.err
    assert "nan" not in run.out


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("", "give --stack"),
        ("--stack 0", "more than 0"),
        ("--stack ten", "stack: "),
        ("--stacks 10", "2 to 9 players"),
        ("--stacks 10,10 --players 3", "lists 2 for 3"),
        ("--stack 10 --others 5", "payouts too"),
        ("--stack 10 --payouts 50,50", "the same for every place"),
        ("--stack 10 --payouts 20;50", "must not rise"),
        ("--stack 10 --players 6 --payouts 50,30 --left 5", "5 is fewer than the 6 players"),
        ("--stack 10 --field 100 --left 160", "more than the field"),
        ("--stack 10 --bounties 5", "payouts too"),
        ("--stacks 9,9,9 --payouts 5,3 --bounties 1,2", "lists 2 for 3 players"),
        ("--stack 10 --payouts 5,3 --bounty-model power", "give them too"),
        ("--stack 10 --blinds 2,1", "blinds: "),
        ("--stack 10 --line r2", "not in the tree"),
        ("--stack 0.4", "nobody has a decision"),
    ],
)
def test_bad_input_is_refused_with_its_cause(cli, flags, words):
    run = cli("push-fold", *flags.split())
    assert (run.code, run.out) == (2, "")
    assert words in run.err
