"""The kernels against a best response that shares none of their methods, and known games."""

import json
import math
import random

import numpy as np
import pytest

from feltwork.cards.deck import COMBO_NAMES, cards_text
from feltwork.cards.ranges import parse_range
from feltwork.formats.records import load
from feltwork.solver.postflop import layout
from feltwork.solver.postflop.small_games import kuhn, leduc
from feltwork.solver.postflop.solve import estimate_memory, solve, solve_game
from feltwork.tree.spot import Spot
from tests.solver.postflop.plain_response import PlainResponse
from tests.solver.postflop.spots import RANGES, both, spot

BUBBLE = {"payouts": [50, 30, 20], "others": [30, 12], "behind": {"ip": 120}}
LAST_BET = {"oop": {"bet": []}, "ip": {"bet": ["50%"]}}
SMALL_FLOP = {"flop": both("a"), "turn": both("a"), "river": LAST_BET}
MANY_LINES = {"turn": both("10% 20% 30% 45%", "4x"), "river": both("a")}

SPOTS = {
    "river": spot(),
    "river where the board plays": spot("AsKsQsJsTs"),
    "river with a paired board and rake": spot("KdKc3s3hJd", rake={"percent": 5, "cap": 2}),
    "rainbow turn": spot("Kd8c3s2h"),
    "monotone turn": spot("Ks8s3s2s"),
    "turn whose pairs swap suits": spot("8d8c3d3c"),
    "turn with a range that tells suits apart": spot(
        "Ks8s3s2s", ranges=RANGES | {"ip": RANGES["ip"] + ",AhQh:0.3"}
    ),
    "turn on the bubble": spot("Kd8d3s2s", tournament=BUBBLE),
    "turn with more lines than lanes": spot("Ks8s3s2s", sizes=MANY_LINES, stack=24),
    "turn where the river can empty a range": spot(
        "Kd8c3s2h", ranges={"oop": "AsAh", "ip": "AK,88"}
    ),
    "monotone flop": spot("Qs8s4s", sizes=SMALL_FLOP),
}


def assert_confirmed(solution, **options):
    values, gains = PlainResponse(solution, **options).score(solution.root)
    assert solution.values == pytest.approx(values, abs=1e-5)
    assert solution.score.gains == pytest.approx(gains, abs=1e-5)


@pytest.mark.parametrize("name", SPOTS)
def test_a_plain_best_response_confirms_values_and_gains(name):
    solution = solve(SPOTS[name], target=0.5)
    assert solution.converged
    assert_confirmed(solution)


@pytest.mark.usefixtures("storage")
@pytest.mark.parametrize("board", ["Kd8c3s2hJd", "Kd8c3s2h"])
def test_a_hundredth_of_a_percent_is_reached(board):
    solution = solve(spot(board), target=0.01, max_iterations=2000)
    assert solution.exploitability_pct <= 0.01
    assert_confirmed(solution)


def test_a_flops_rivers_are_packed_into_half_the_memory(monkeypatch):
    packed = estimate_memory(spot("Kd8c3s"))
    monkeypatch.setattr(layout, "_MOST_UNPACKED", math.inf)
    assert 0.5 < packed / estimate_memory(spot("Kd8c3s")) < 0.7


@pytest.mark.usefixtures("storage")
@pytest.mark.parametrize("seed", range(6))
def test_random_spots_are_confirmed_far_from_equilibrium_too(seed):
    draw = random.Random(seed)
    board = cards_text(draw.sample(range(52), 4 + seed % 2))
    ranges = {
        side: ",".join(
            f"{name}:{draw.randint(1, 9) / 10}" for name in draw.sample(COMBO_NAMES, 150)
        )
        for side in ("oop", "ip")
    }
    assert_confirmed(solve(spot(board, ranges=ranges), target=0, max_iterations=1 + seed))


@pytest.mark.usefixtures("storage")
def test_best_responses_keep_to_locks_on_one_card_and_on_all():
    locks = [
        {"line": "b8", "strategy": {"c": "TT"}},
        {"line": "x x / x", "strategy": {"a": "87s:0.5", "x": "87s:0.5"}},
        {"line": "x x 9h", "strategy": {"a": "AA,76s"}},
    ]
    named = {"b8": "TT", "x x 9h": "AA,76s"}

    def is_locked(view):
        tokens = view.line.split()
        on_any_card = tokens[:2] == ["x", "x"] and tokens[3:] == ["x"]
        hands = "87s" if on_any_card else named.get(view.line)
        return np.array(parse_range(hands).weights) > 0 if hands else False

    solution = solve(spot("Ks8s3s2s", locks=locks), target=0.5)
    assert_confirmed(solution, is_locked=is_locked)
    aces, connectors = COMBO_NAMES.index("AdAc"), COMBO_NAMES.index("8d7d")
    assert solution.at("x x 9h").strategy["a"][aces] == 1
    assert solution.at("x x 9d").strategy["a"][COMBO_NAMES.index("AhAc")] < 0.5
    assert solution.at("x x 4c x").strategy["a"][connectors] == pytest.approx(0.5, abs=1e-6)


@pytest.mark.parametrize("tournament", [None, BUBBLE])
@pytest.mark.parametrize("line", ["", "b8", "x x 9h", "x x 9c x b8"])
def test_each_combos_ev_for_each_action_is_confirmed(line, tournament):
    solution = solve(spot("Ks8s3s2s", tournament=tournament), target=0, max_iterations=12)
    view, plain = solution.at(line), PlainResponse(solution)
    actor, put_in = view.actor, view.state.put_in[view.actor]
    folded = [stack + 16 + put_in for stack in solution.spot.behind]
    folded[actor] = solution.spot.behind[actor] - put_in
    for token in view.tokens:
        (worths, _), zero = plain.by_hand(view.after(token)), plain.worth(*folded)[actor]
        found = view.action_evs[token][plain.combos[actor]]
        assert found == pytest.approx(worths[actor][0] - zero, abs=1e-3, nan_ok=True)


def test_kuhn_is_worth_minus_an_eighteenth_and_is_played_as_kuhn_found():
    start, score = solve_game(kuhn(), target=1e-4)
    assert score.values[0] == pytest.approx(-1 / 18, abs=2e-4)
    jack, queen, king = start.strategy["b"]
    assert (queen, king) == pytest.approx((0, 3 * jack), abs=0.01)
    assert start.after("b").strategy["c"] == pytest.approx([0, 1 / 3, 1], abs=0.01)


def test_uniform_kuhn_has_the_known_nash_conv():
    _, score = solve_game(kuhn(), target=0, max_iterations=0)
    assert sum(score.gains) == pytest.approx(11 / 12, abs=1e-6)


def test_leduc_reaches_its_known_value():
    _, score = solve_game(leduc(), target=2e-5)
    assert score.exploitability <= 2e-5
    assert score.values[0] == pytest.approx(-0.085606, abs=5e-5)


@pytest.mark.parametrize("index", range(8))
def test_another_solvers_counts_and_values(reference, index):
    case = json.loads((reference / "solver.json").read_text())[index]
    given = load(Spot, case["spot"])
    # The larger spots stop early: the gap that they report must still cover the true value.
    target = 0.1 if case["peer"]["seconds"] < 2 else 1 if case["peer"]["seconds"] < 10 else 5
    solution = solve(given, target)
    low, high = case["oop_value_bounds"]
    assert solution.holdem.decision_nodes == case["decision_nodes"]
    assert solution.exploitability_pct <= target
    gains = solution.score.gains
    assert low - gains[0] - 1e-6 <= solution.values[0] <= high + gains[1] + 1e-6
