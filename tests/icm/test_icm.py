"""ICM. The values in known_values.json come from brute force, pokerkit and integration."""

import hashlib
import json
import random
import struct
from decimal import Decimal
from fractions import Fraction
from itertools import permutations
from math import prod
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwork.icm.exact import icm_values
from feltwork.icm.floats import icm_floats
from feltwork.icm.pressure import all_in
from feltwork.icm.quadrature import race_values
from feltwork.icm.record import icm_record

KNOWN = json.loads(Path(__file__).with_name("known_values.json").read_text())
STACKS = st.lists(st.integers(1, 100) | st.integers(1, 10**12), min_size=1, max_size=6)
PAYOUTS = st.lists(st.integers(0, 1000), min_size=1, max_size=7)


def text(numbers):
    return ",".join(map(str, numbers))


@pytest.mark.parametrize("case", KNOWN, ids=lambda case: case["id"])
def test_known_values(cli, case):
    stacks, payouts = case["stacks"], case["payouts"]
    record = cli("icm", "--stacks", text(stacks), "--payouts", text(payouts), "--json").json
    assert record["values"] == pytest.approx(case["values"], abs=1e-9)
    assert (record["exact"] is None) == (record["error"] > 0) == (len(stacks) > 10)
    if "exact" in case:
        assert record["exact"] == case["exact"]


@given(STACKS, PAYOUTS)
def test_every_method_equals_a_walk_over_finishing_orders(stacks, payouts):
    expected = [Fraction(0)] * len(stacks)
    for order in permutations(range(len(stacks))):
        chips = [stacks[player] for player in order]
        chance = prod(Fraction(stack, sum(chips[place:])) for place, stack in enumerate(chips))
        for player, prize in zip(order, payouts, strict=False):
            expected[player] += chance * prize
    assert list(icm_values(stacks, payouts)) == expected
    assert list(icm_values([Fraction(stack, 7) for stack in stacks], payouts)) == expected
    values, error = icm_floats(stacks, payouts)
    assert values == pytest.approx(expected, abs=error, rel=0)
    raced, _ = race_values(np.array(stacks, float), np.array(payouts[: len(stacks)], float))
    assert raced.tolist() == pytest.approx(expected, abs=1e-9, rel=0)


def test_empty_stacks_are_the_limit_of_equal_tiny_ones():
    payouts = [50, 25, 15, 8, 2]
    exact = icm_values([60, 0, 40, 0, 0], payouts)
    assert exact == pytest.approx(icm_floats([60, 1e-12, 40, 1e-12, 1e-12], payouts).values)
    assert exact == pytest.approx(icm_floats([60, 0, 40, 0, 0], payouts).values)


@pytest.mark.parametrize("spread", [0.01, 1, 8])
def test_a_large_field_with_a_closed_form(spread):
    """If each place pays 1 more than the next, a player earns 1 for each rival he outlasts."""
    rng = random.Random(1)
    stacks = np.array([rng.lognormvariate(0, spread) for _ in range(300)])
    outlasted = (stacks[:, None] / (stacks[:, None] + stacks)).sum(axis=1) - 0.5
    values, error = icm_floats(stacks.tolist(), range(299, 0, -1))
    assert np.abs(values - outlasted).max() < error < 1e-7


def test_a_large_satellite_with_a_closed_form():
    """Against equal stacks, the chance of missing every seat is a product."""
    misses = prod(Fraction(left, left + 3) for left in range(499, 399, -1))
    values, error = icm_floats([3] + [1] * 499, [1] * 100)
    assert abs(values[0] - (1 - misses)) < error < 1e-9
    assert len(set(values[1:])) == 1


def test_the_bits_of_a_large_field_are_the_same_on_every_machine():
    values = icm_floats([1000 + n * n for n in range(60)], [90, 50, 30, 20, 10, 10]).values
    assert hashlib.sha256(struct.pack("<60d", *values)).hexdigest()[:16] == "dabf60423edf86c9"


def test_no_chips_and_spare_prizes():
    assert icm_record("60,40,0", "50,30,20").exact == ("42", "38", "20")
    record = icm_record("60,40", "50,30,20")
    assert record.exact == ("42", "38")
    assert record.notes == ("Place 3 is paid already, so 20 is left out.",)


def test_an_all_in_pays_the_bystander(cli):
    flip = all_in([10, 10, 10], [70, 30], 0, 1)
    assert flip.after_win == (Fraction(170, 3), 0, Fraction(130, 3))
    out = cli("icm", "--stacks", "10,10,10", "--payouts", "70,30", "--all-in", "1,2").out
    assert "Bubble factor: 10/7 (1.43)" in out
    assert "Required equity: 10/17 (58.82%)" in out


def test_whoever_busts_now_finishes_ahead_of_an_earlier_bust():
    assert all_in([10, 10, 0], [50, 30, 20], 0, 1).after_loss == (30, 50, 20)


def test_bubble_factors_belong_to_the_row_player():
    stacks, payouts = [5000, 3000, 2000, 500], [50, 30, 20]
    record = icm_record(text(stacks), text(payouts))
    for hero, villain in permutations(range(4), 2):
        exact = all_in(stacks, payouts, hero, villain)
        assert record.bubble_factors[hero][villain] == float(round(exact.bubble_factor, 4))
        assert record.risk_premiums[hero][villain] == float(round(exact.risk_premium, 4))
    assert record.bubble_factors[1][0] > record.bubble_factors[0][1] > 1


def test_no_pressure_when_the_winner_takes_all_or_all_are_paid_alike():
    assert icm_record("1x20,7", "100", "21,1").all_in.bubble_factor == pytest.approx(1)
    flat = icm_record("5,3,2", "10x3", "1,2")
    assert flat.all_in.bubble_factor is None
    assert not any(map(any, flat.bubble_factors))


@pytest.mark.parametrize(
    "stacks",
    ["2500x2,1000", "2,500 × 2; 1,000", "2'500 2'500 1'000", "2 500\r\n2 500\r\n1 000\r\n"],
)
def test_amounts_as_people_paste_them(stacks):
    record = icm_record(stacks, "1 234,50 €\t500 €")
    assert (record.stacks, record.payouts) == ((2500, 2500, 1000), (Fraction("1234.5"), 500))


def test_fractions_too_long_for_str_are_still_written():
    rng = random.Random(0)
    record = icm_record(text(rng.sample(range(10**7), 10)), "29,19,13,10,8,6,5,4,3,2")
    top, bottom = record.exact[0].split("/")
    assert float(Decimal(top) / Decimal(bottom)) == pytest.approx(record.values[0])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--stacks 5,-3 --payouts 1", "stacks: entry 2 is negative"),
        ("--stacks 5,3 --payouts 1,-1", "payouts: entry 2 is negative"),
        ("--stacks 0,0 --payouts 1", "stacks: at least one player"),
        ("--stacks 5,three --payouts 1", '"three" is not a number'),
        ("--stacks 5,000,3,000 --payouts 1", "ambiguous"),
        ("--stacks 5,000x3 --payouts 1", "ambiguous"),
        ("--stacks 5x2.5 --payouts 1", "count"),
        ("--stacks 5x999999999 --payouts 1", "at most 20,000"),
        ("--stacks 5,3 --payouts 1 --all-in 1,3", "all-in: name two"),
        ("--stacks 5,0 --payouts 1 --all-in 1,2", "all-in: both players"),
    ],
)
def test_bad_input_is_refused(cli, arguments, message):
    run = cli("icm", *arguments.split())
    assert run.code == 2
    assert message in run.err
