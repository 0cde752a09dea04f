"""All-in equity. The values in known_equities.json are OMPEval's and phevaluator's."""

import json
import os
import random
import subprocess
import sys
from fractions import Fraction
from itertools import combinations, product
from math import prod
from pathlib import Path

import pytest

from feltwork.cards import enumeration
from feltwork.cards.deck import COMBO_NAMES, COMBOS, parse_board, parse_cards
from feltwork.cards.equity import equities
from feltwork.cards.ranges import parse_range
from feltwork.cards.ranking import best_hand

KNOWN = json.loads(Path(__file__).with_name("known_equities.json").read_text())


def compute(texts, board="", dead="", **options):
    return equities([*map(parse_range, texts)], parse_board(board), parse_cards(dead), **options)


def brute_force(texts, board, dead=""):
    """Equity, wins and ties, from every deal and runout in turn."""
    ranges, board = [*map(parse_range, texts)], parse_board(board)
    sums, total = [[Fraction(0)] * len(ranges) for _ in range(3)], 0
    for deal in product(*(hands.combos for hands in ranges)):
        used = [*board, *parse_cards(dead), *(card for combo in deal for card in COMBOS[combo])]
        if len(set(used)) < len(used):
            continue
        weight = prod(hands.weights[combo] for hands, combo in zip(ranges, deal, strict=True))
        for runout in combinations(set(range(52)) - set(used), 5 - len(board)):
            ranks = [best_hand([*board, *runout, *COMBOS[combo]]) for combo in deal]
            winners = [player for player, rank in enumerate(ranks) if rank == max(ranks)]
            total += weight
            for player in winners:
                sums[0][player] += weight / len(winners)
                sums[1 if len(winners) == 1 else 2][player] += weight
    return [tuple(value / total for value in row) for row in sums]


@pytest.mark.parametrize("case", KNOWN, ids=lambda case: case["id"])
def test_known_equities(cli, case):
    record = cli("equity", *case["ranges"], "--board", case["board"], "--json").json
    assert record["exact"] == case["equity"]
    assert record["equity"] == [float(Fraction(share)) for share in case["equity"]]


@pytest.mark.parametrize("digits", [1, 40])
@pytest.mark.parametrize(
    ("players", "board"), [(2, "Th9h8s2c"), (3, "Th9h8s8c7d"), (4, "AhKhQd2c2d")]
)
def test_any_weights_equal_brute_force(players, board, digits):
    rng = random.Random(players)
    # High cards only, so that the ranges block and tie each other.
    texts = [
        ",".join(
            f"{name}:{rng.randrange(1, 10**digits)}e-{digits}"
            for name in rng.sample(COMBO_NAMES[-400:], 5)
        )
        for _ in range(players)
    ]
    result = compute(texts, board, "3s")
    assert [result.equity, result.wins, result.ties] == brute_force(texts, board, "3s")


def dead_but(ranks):
    return "".join(rank + suit for rank in "23456789TJQKA" if rank not in ranks for suit in "cdhs")


@pytest.mark.parametrize(
    "texts",
    [
        ["AsKd", "QQ:0.1234567890123456789,KQs"],
        ["AA:0.3,KQs", "AhKh,QsQd:0.77777777777"],
        ["AhKh", "AsQs"],
        ["AKs", "KQs:0.123456789012345678901,AsAh", "QsQh"],
    ],
)
def test_suit_symmetry_changes_nothing_before_the_flop(texts):
    dead = dead_but("AKQ")
    result = compute(texts, dead=dead)
    assert [result.equity, result.wins, result.ties] == brute_force(texts, "", dead)


def test_kernels_stay_inside_their_arrays(tmp_path):
    script = (
        "from feltwork.cards.record import equity_record\n"
        "print(equity_record(['random', 'random'], 'Td9d6h').exact[0])\n"
        "print(equity_record(['TT+,AK'] * 3, 'Td9d6h2c').exact[0])"
    )
    checked = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    run = subprocess.run(
        [sys.executable, "-c", script], env=checked, capture_output=True, text=True
    )
    assert run.stdout == "1/2\n1/3\n", run.stderr


def test_ten_players_split_a_royal_flush():
    hands = [rank + "c" + rank + "d" for rank in "23456789TJ"]
    assert compute(hands, "AsKsQsJsTs").equity == (Fraction(1, 10),) * 10


@pytest.mark.parametrize(
    ("texts", "board", "dead", "equity"),
    [
        (["KhKd", "AA:0.25,QQ"], "2c3d7h8sJc", "", "4/5"),
        (["AsAh,QsQh", "AsKs,KdKc"], "2c3d7h8sJc", "", "2/3"),
        (["AhKh", "QsQd"], "2h7h9c3s", "4h5h", "13/42"),
        (["AhKh", "QsQd"], "2h7h9c3s", "", "15/44"),
        (["AhKh", "QsQd"], "2h7h9c3s", "5h4h", "13/42"),
    ],
)
def test_weights_card_removal_and_dead_cards(texts, board, dead, equity):
    assert compute(texts, board, dead).equity[0] == Fraction(equity)


def test_wins_and_ties_are_shown_apart_from_equity(cli):
    run = cli("equity", "AsKd", "AhKh", "--board", "2h7h9c3s")
    assert run.out.splitlines()[2].split() == ["AsKd", "39.77%", "35/88", "0.00%", "79.55%"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("AA KK --board AsAsKdQc7h", "As twice"),
        ("AA KK --board KsKhKd", "range 2: no hand is left, with KsKhKd on the board"),
        ("AsKs AsQs", "range 2: no hand is left, with As in range 1"),
        ("AsKs QQ --dead As", "range 1: no hand is left, with As dead"),
        ("AA AA AA", "no deal"),
        ("AA:0 KK", "range 1: holds no hand"),
        ("AA", "2 to 10"),
        ("AA KKx", "range 2"),
        ("AA KK --board 2c3c4c --dead 3c", "dead: 3c"),
        (f"AA KK --dead {dead_but('AK')}", "too few"),
        ("AA KK --samples 5", "samples"),
        ("AA KK --seed -1", "seed"),
    ],
)
def test_impossible_questions_are_refused(cli, arguments, message):
    run = cli("equity", *arguments.split())
    assert run.code == 2
    assert message in run.err


@pytest.mark.parametrize(
    ("texts", "board"),
    [
        (["AA,KK:0.5,AKs,AQs", "QQ:0.25,88,KQs,JTs", "AhKd,33,76s:0.75,AQs"], "Qh8h3h"),
        # The later players nearly always find their aces gone.
        (["AA,22:0.01", "AA,KK:0.002,QQ:0.001", "AA,AK,JJ:0.001,TT:0.003"], "2c7d9hJs"),
        (["AA,22:1e-9", "AA,KK:1e-9", "AA,TT:2e-9"], "2c7d9hJs"),
    ],
)
def test_samples_scatter_around_the_exact_value_as_their_error_says(monkeypatch, texts, board):
    exact = compute(texts, board)
    monkeypatch.setattr(enumeration, "MAX_SHOWDOWNS", 0)
    runs = [compute(texts, board, samples=20_000, seed=seed) for seed in range(40)]
    for player, truth in enumerate(exact.equity):
        scores = [(run.equity[player] - truth) / run.error[player] for run in runs]
        assert abs(sum(scores) / 40) < 0.5
        assert 0.5 < sum(score**2 for score in scores) / 40 < 1.7


def test_too_many_showdowns_are_sampled_and_say_so(cli):
    arguments = ("equity", *["TT+"] * 10, "--samples", 20_000, "--json")
    record = cli(*arguments).json
    assert (record["exact"], record["samples"], record["seed"]) == (None, 20_000, 0)
    assert record["equity"] == pytest.approx([0.1] * 10, abs=4 * max(record["error"]))
    assert cli(*arguments).json == record != cli(*arguments, "--seed", 1).json
    assert "standard error" in cli(*arguments[:-1]).out


@pytest.mark.parametrize(
    ("texts", "board"),
    [
        (["AhKh", "QsQd", "8c7c"], "2h7h9c"),
        (["AK", "QQ:0.5,AQs", "KQs:0.123456789012,JJ:0.000000001"], "AhKhQd2c2d"),
        (["AsKs,AhAd", "KK", "QJs", "7c6c"], "Th9h8s2c"),
    ],
)
def test_few_showdowns_are_counted_without_numba(monkeypatch, texts, board):
    monkeypatch.setattr(enumeration, "has_numba", lambda: False)
    result = compute(texts, board)
    assert [result.equity, result.wins, result.ties] == brute_force(texts, board)


def test_known_hands_before_the_flop_are_counted_without_numba_and_ranges_are_not(monkeypatch):
    expected = compute(["AhKh", "QsQd"])
    monkeypatch.setattr(enumeration, "has_numba", lambda: False)
    assert compute(["AhKh", "QsQd"]) == expected
    assert compute(["AK", "QQ"], samples=20_000).error
