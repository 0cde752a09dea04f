"""The weighing's kernels against plain NumPy and another processor, and rules B4 and B5."""

import json
import platform
from dataclasses import replace
from importlib.resources import files

import numpy as np
import pytest

from feltwork.cards.deck import parse_board
from feltwork.compiled import build
from feltwork.compiled.program import ENTRY
from feltwork.engine import fields as f
from feltwork.engine.advice import advise
from feltwork.engine.assumptions import DEFAULT
from feltwork.engine.calibration.spots import Case
from feltwork.engine.lines import follow
from feltwork.engine.weighing import weigh

SURE = replace(DEFAULT, doubt=0)
boards = pytest.mark.parametrize("board", ["Qs8d3d", "Qs8d3d5h"], ids=["flop", "turn"])


def network(cards, signs):
    """The answer to each column of signs, straight from the stored layers."""
    stored = json.loads(files("feltwork.engine").joinpath("surplus.json").read_text())
    *hidden, last = (np.array(layer) / 1024 for layer in stored["layers"][str(cards)])
    for layer in hidden:
        signs = np.maximum(layer @ signs, 0)
    return (last @ signs)[0]


@boards
def test_b2_the_surplus_is_the_network_s_answer_less_what_both_ranges_would_gain(wide, board):
    weighing = weigh(follow(wide(board=board), "", (), DEFAULT).situation).weighing
    game = weighing.game
    layout = game.laid_out(weighing.plays)
    layout.run(f.FORESEE)
    end = next(index for index, point in enumerate(game.street) if point.pots_behind)
    layout.run(f.READ_SIGNS, end)

    meetings, answers, means = game.sorting.by_kind, [], []
    reach = [game.reach(play)[end] for play in weighing.plays]
    for seat, meeting in enumerate(meetings):
        own = layout.read_rows(seat, f.SIGNS)
        met, won, _ = reach[1 - seat] @ meeting.counts
        assert own[f.EQUITY] == pytest.approx(won / met, abs=1e-4)
        shared = layout.read(seat, f.RANGE_SIGNS, f.RANGE_SIGN_COUNT)
        signs = np.vstack([own, np.tile(shared[:, None], own.shape[1])])
        answers.append(network(len(board) // 2, signs))
        means.append(np.average(answers[seat], weights=reach[seat] * meeting.weights * met))

    behind = game.street[end].pots_behind
    for seat, answer in enumerate(answers):
        expected = (answer - np.mean(means)) * behind / (0.4 + behind)
        assert np.ptp(expected) > 0.2
        assert layout.read_rows(seat, f.SURPLUS)[end] == pytest.approx(expected, abs=1e-4)


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="names an x86 processor")
def test_a_processor_with_vectors_of_four_weighs_to_the_same_bits(wide, monkeypatch):
    def weighed():
        place = weigh(follow(wide(board="Qs8d3d"), "", (), DEFAULT).situation)
        return [rows.tobytes() for rows in (*place.strategy.values(), *place.worth.values())]

    native = weighed()
    oldest = build.native_engine(f.PROGRAM, "x86-64", "").get_function_address(ENTRY)
    monkeypatch.setattr(build, "native_entry", lambda _: oldest)
    assert weighed() == native


@boards
def test_b4_doubt_mixes_more_hands_and_the_reason_says_so(wide, board):
    def mixed(rules):
        hands = advise(wide(board=board, initiative="ip"), "x", assumptions=rules)["hands"].values()
        return [hand for hand in hands if 0.02 < hand["strategy"].get("x", 0) < 0.98]

    doubting = mixed(DEFAULT)
    assert len(doubting) > len(mixed(SURE))
    assert any("B4" in hand["rules"] and "so it mixes" in hand["why"] for hand in doubting)


@pytest.mark.parametrize("line", ["", "x", "b6"])
def test_b4_there_is_no_doubt_on_the_river(wide, line):
    assert advise(wide(), line)["hands"] == advise(wide(), line, assumptions=SURE)["hands"]


def test_b4_there_is_no_doubt_against_an_all_in(wide):
    unsure = replace(DEFAULT, doubt=0.5)
    hands = advise(wide(board="Qs8d3d", stack=12), "a", assumptions=unsure)["hands"].values()
    clear = [hand for hand in hands if abs(hand["ev"]["c"]) > 1.5]
    assert len(clear) > 20
    assert all((hand["strategy"].get("c", 0) > 0.9) == (hand["ev"]["c"] > 0) for hand in clear)
    assert not any("B4" in hand["rules"] for hand in hands)


def button_against_blind(stack, board):
    return Case("BTN-BB", stack, parse_board(board)).spot()


def test_b5_the_best_combos_call_and_as_much_of_the_range_does():
    spot, line = button_against_blind(100, "9h8h5c"), "x b3 c 2h x b9 c Kd x b15 a"
    by_kind, by_combo = (
        advise(spot, line, assumptions=rules)
        for rules in (replace(DEFAULT, clear_error=10), DEFAULT)
    )

    def dearest_fold(advice):
        return max(hand["ev"]["c"] for hand in advice["hands"].values() if "f" in hand["strategy"])

    assert dearest_fold(by_combo) < dearest_fold(by_kind) / 2
    assert by_combo["actions"]["c"] == pytest.approx(by_kind["actions"]["c"], abs=0.02)


def test_r3_a_tight_bettor_is_raised_more_but_not_with_any_two_cards():
    spot = button_against_blind(40, "Ks7h2d")
    usual, wary, trusting = (
        advise(spot, "x b50%", profiles, replace(DEFAULT, trust_in_habits=trust))["actions"]
        for profiles, trust in (([], 0.6), (["ip=tight"], 0.6), (["ip=tight"], 1))
    )
    assert usual["r9.15"] < wary["r9.15"] < 0.5 < trusting["r9.15"]


@pytest.mark.parametrize("factor", [0.8, 1.2])
def test_p3_the_defence_moves_the_share_that_continues(factor):
    spot = button_against_blind(40, "Ks7h2d")
    usual, moved = (
        1 - advise(spot, "x b50%", assumptions=replace(DEFAULT, defence=defence))["actions"]["f"]
        for defence in (1, factor)
    )
    assert moved / usual == pytest.approx(factor, abs=0.08)


@pytest.mark.filterwarnings("error")
def test_r3_a_passive_player_with_nothing_but_air_is_weighed(wide):
    rules = replace(DEFAULT, passive_air=0, bluff_equity=1)
    actions = advise(wide(board="Qs8d3d"), "x b3", ["ip=passive"], rules)["actions"]
    assert len(set(actions.values())) > 1


def test_a_check_that_ends_the_hand_is_no_slow_play():
    advice = advise(button_against_blind(40, "Kh5d2d"), "x b3.05 c Kc x x 9h x")
    checks = [hand for hand in advice["hands"].values() if hand["strategy"].get("x", 0) > 0.5]
    assert any(hand["equity"] > 0.75 for hand in checks)
    assert not any(hand["why"].startswith("Slow play") for hand in checks)


@pytest.mark.parametrize(("board", "leans"), [("Qs8d3d", True), ("Qs8d3d5h", False)])
def test_b4_only_a_flop_leans_to_betting(wide, board, leans):
    upright, leaning = (
        advise(wide(board=board, initiative="ip"), "x", assumptions=rules)["actions"]["x"]
        for rules in (replace(DEFAULT, flop_lean=0), DEFAULT)
    )
    assert leaning < upright if leans else leaning == upright
