"""Solutions read as a player would: closed forms, locks, rake, ICM, samples and limits."""

import tracemalloc

import numpy as np
import pytest

from feltwork.cards.deck import COMBO_NAMES, parse_cards
from feltwork.cards.matchups import Matchups
from feltwork.formats.errors import InputError
from feltwork.solver.postflop.holdem import FixedPlay, stratified_cards
from feltwork.solver.postflop.solve import estimate_memory, solve
from tests.solver.postflop.spots import both, spot

QUEENS, ACES, AIR = (COMBO_NAMES.index(name) for name in ("QsQh", "AsAh", "6s5s"))


def polar(**changes):
    """Six nut hands and eight bluffs against a bluff-catcher, with one pot-sized shove."""
    sizes = {"river": {"oop": {"bet": ["a"]}, "ip": {"bet": []}}}
    given = {"ranges": {"oop": "AA,65s,JTs", "ip": "QQ"}, "stack": 16, "sizes": sizes}
    return spot("Ks9d7h4c2s", **given | changes)


def test_a_polar_range_bluffs_once_for_two_value_bets_and_is_called_half_the_time():
    solution = solve(polar(), 0.001)
    assert solution.root.frequencies["a"] == pytest.approx(9 / 14, abs=1e-3)
    assert solution.at("a").frequencies["c"] == pytest.approx(1 / 2, abs=1e-3)
    assert solution.root.ev(0)[[ACES, AIR]] == pytest.approx([24, 0], abs=0.01)
    assert solution.at("a").action_evs["f"][QUEENS] == 0
    assert solution.at("a").equity(1)[QUEENS] == pytest.approx(1 / 3, abs=1e-3)


def test_against_a_locked_calling_station_nobody_bluffs():
    solution = solve(polar(locks=[{"line": "a", "strategy": {"c": "QQ"}}]), 0.001)
    assert solution.root.strategy["a"][[ACES, AIR]] == pytest.approx([1, 0], abs=1e-3)
    assert solution.values[0] == pytest.approx(2 * 6 / 14, abs=1e-4)


def test_the_rest_of_a_locked_hand_takes_the_one_action_left():
    solution = solve(polar(), 0.001, locks=[FixedPlay("a", {"c": np.full(1326, 0.25)})])
    assert solution.at("a").frequencies == pytest.approx({"f": 0.75, "c": 0.25})
    assert solution.root.frequencies["a"] == pytest.approx(1, abs=1e-3)


def test_a_lock_that_leaves_its_rest_in_doubt_is_refused():
    with pytest.raises(InputError, match=r"locks\[0\].strategy: the shares of .* add up to 0.5"):
        solve(spot(locks=[{"line": "b8", "strategy": {"c": "TT:0.5"}}]))


def test_rake_makes_both_the_bluff_and_the_call_indifferent_at_their_closed_forms():
    solution = solve(polar(rake={"percent": 10, "cap": 3}), 0.01)
    # A bluff wins 16 less 1.6 or loses 16. A call wins 32 less 3 or loses 16.
    assert solution.at("a").frequencies["c"] == pytest.approx(14.4 / 30.4, abs=1e-3)
    assert solution.at("a").equity(1)[QUEENS] == pytest.approx(16 / 45, abs=1e-3)
    assert max(solution.gains_pct) <= 0.01
    assert sum(solution.values) < 0.9


def test_with_one_prize_the_icm_solve_is_the_chip_solve():
    prizes = {"payouts": [1000], "others": [77, 13, 250], "behind": {"oop": 95}}
    chips, icm = solve(spot("Kd8d3s2s")), solve(spot("Kd8d3s2s", tournament=prizes))
    assert (icm.iterations, icm.score) == (chips.iterations, chips.score)
    for one, other in zip(chips.root.decisions(), icm.root.decisions(), strict=True):
        assert all((one.strategy[token] == other.strategy[token]).all() for token in one.tokens)
    assert icm.pot_worth[0] == pytest.approx(1000 * 16 / (77 + 13 + 250 + 95 + 40 + 16))


def test_on_a_bubble_the_covered_player_calls_less():
    bubble = {"payouts": [50, 30, 20], "others": [30, 12], "behind": {"oop": 120}}
    shove = {"sizes": {"turn": both("a"), "river": both("a")}, "stack": 24}
    chips, icm = (solve(spot("Kd8c3s2h", tournament=t, **shove)) for t in (None, bubble))
    assert icm.at("a").frequencies["c"] < chips.at("a").frequencies["c"] - 0.03
    assert icm.root.frequencies["a"] > chips.root.frequencies["a"]
    assert max(icm.gains_pct) <= 0.1


def test_prizes_that_no_pot_can_change_are_refused():
    with pytest.raises(InputError, match=r"tournament\.payouts: winning this pot changes nothing"):
        solve(spot(tournament={"payouts": [10, 10, 10], "others": [50]}))


def test_equity_agrees_with_the_equity_calculator():
    root = solve(spot("Qs8s4s"), 0, max_iterations=1).root
    exact = Matchups(root.board).showdown((4 * root.reach[1]).astype(np.int64)).equity
    held = root.reach[0] > 0
    assert root.equity(0)[held] == pytest.approx(exact[held], abs=1e-5)


def test_hands_that_differ_only_by_idle_suits_play_alike():
    solution = solve(spot("Ks8s3s2s"), 1)
    clubs, hearts = solution.at("x x 9c").strategy, solution.at("x x 9h").strategy
    assert clubs["b8"][COMBO_NAMES.index("AcKc")] == hearts["b8"][COMBO_NAMES.index("AhKh")]
    assert clubs["b8"][COMBO_NAMES.index("9d9c")] == 0


@pytest.mark.parametrize("count", [4, 8, 12, 30, 48])
def test_a_sample_is_spread_over_ranks_and_suits(count):
    board = parse_cards("Kh7d2c")
    cards = stratified_cards(board, count)
    assert len(set(cards) - set(board)) == count
    assert np.ptp(np.bincount([card % 4 for card in cards], minlength=4)) <= 2
    assert len({card // 4 for card in cards}) >= min(count, 13) - 1


def test_a_sample_comes_near_the_whole_deck_and_says_that_it_is_one():
    whole, sampled = solve(spot("Kd8d3s2h")), solve(spot("Kd8d3s2h"), runouts=24)
    assert (whole.is_sampled, sampled.is_sampled) == (False, True)
    assert sampled.values[0] == pytest.approx(whole.values[0], abs=0.02)
    missing = next(card for card in range(4, 52) if card not in sampled.at("x x").next_cards)
    with pytest.raises(InputError, match="cannot come here"):
        sampled.at("x x").dealt(missing)


def test_in_a_sample_a_hand_that_cannot_lose_wins_the_pot_whichever_cards_it_holds():
    sizes = {street: both("") for street in ("flop", "turn", "river")}
    given = spot("AsKsQs", ranges={"oop": "JsTs", "ip": "22+,A2+,76s"}, sizes=sizes)
    assert solve(given, runouts=8).values[0] == pytest.approx(1, abs=0.005)


def test_a_spot_too_large_is_refused_before_it_allocates():
    wide = {"oop": "22+,A2+,K2+,Q2+,J2+,T2+", "ip": "22+,A2+,K2+,Q2+"}
    sizes = {street: both("50% 100%", "3x") for street in ("flop", "turn", "river")}
    given = spot("Kh7d2c", ranges=wide, sizes=sizes, stack=160)
    tracemalloc.start()
    with pytest.raises(InputError, match=r"needs about \d+\.\d GB.*2\.0 GB.*trim river sizes"):
        solve(given, memory_limit=2 * 10**9)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6


def test_the_estimate_is_what_a_solve_allocates():
    given = spot("Kd8c3s2h", ranges={"oop": "22+,A2+,K2+,Q2+", "ip": "22+,A2+,K2+"}, stack=200)
    solve(spot())
    tracemalloc.start()
    solve(given, 0, max_iterations=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak == pytest.approx(estimate_memory(given), rel=0.1)


def test_what_float32_cannot_resolve_is_refused():
    with pytest.raises(InputError, match="stack: the solver takes at most 10,000 times the pot"):
        solve(spot(stack=10**9))
    with pytest.raises(InputError, match="ranges: by weight"):
        solve(spot(ranges={"oop": "AsAh", "ip": "AsKs,QQ:0.000001"}))


def test_an_endless_raising_war_is_refused():
    with pytest.raises(InputError, match="sizes: the tree is too large"):
        solve(spot(stack=100_000, sizes={"river": both("1", "0.001%")}))
