"""The kernels against plain NumPy and another processor."""

import json
import platform

import numpy as np
import pytest

from feltwork.cards.deck import parse_board
from feltwork.cards.evaluator import combo_strengths
from feltwork.compiled import build
from feltwork.compiled.program import ENTRY
from feltwork.engine.config import DEFAULT
from feltwork.engine.postflop.cfr import fields as f
from feltwork.engine.postflop.cfr.regret_matching import FREE, RegretMatcher
from feltwork.engine.postflop.cfr.river_games import _games
from feltwork.engine.postflop.cfr.solving import solve_subgame
from feltwork.engine.postflop.cfr.value_network import WEIGHTS_FILE
from feltwork.engine.replay import replay_spot
from feltwork.table.state import CALL
from tests.engine.measures import changed

QUICK = changed(DEFAULT, sizing_rounds=3, settling_rounds=5)
each_street = pytest.mark.parametrize("board", ["Qs8d3d", "Qs8d3d5h", "Qs8d3d5hKd"])


def solved_root(spot, config=QUICK):
    return solve_subgame(replay_spot(spot, "", (), config).situation, config.cfr)


def forward(features):
    """The output for each column of features, straight from the stored layers."""
    stored = json.loads(WEIGHTS_FILE.read_text())
    *hidden, last = (np.array(layer) / 1024 for layer in stored["layers"])
    for layer in hidden:
        features = np.maximum(layer @ features, 0)
    return (last @ features)[0]


def test_b2_the_future_value_is_the_network_s_output_less_what_both_ranges_would_gain(flop):
    game = solved_root(flop()).solution.game
    matcher = RegretMatcher(game)
    matcher.run([FREE, FREE], 1)
    workspace, tables = matcher._workspace, game.abstraction.by_bucket
    # The first iteration's prediction is for ranges that mix evenly, and so arrive whole.
    behind = next(node.pots_behind for node in game.tree if node.pots_behind)
    for seat, table in enumerate(tables):
        workspace.write(seat, f.LEAF_REACH, np.ones(len(table.weights)))
    workspace.run(f.READ_FEATURES, 0)

    outputs, means = [], []
    for seat, table in enumerate(tables):
        own = workspace.read(seat, f.FEATURES)[:, : len(table.weights)]
        met, won, _ = table.counts.sum(axis=1)
        assert own[f.EQUITY] == pytest.approx(won / met, abs=1e-4)
        shared = workspace.read(seat, f.RANGE_FEATURES)
        outputs.append(forward(np.vstack([own, np.tile(shared[:, None], own.shape[1])])))
        means.append(np.average(outputs[seat], weights=table.weights * met))

    for seat, output in enumerate(outputs):
        expected = (output - np.mean(means)) * behind / (0.4 + behind)
        assert np.ptp(expected) > 0.2
        found = workspace.read(seat, f.LEAF_FUTURE)[0, : len(expected)]
        assert found == pytest.approx(expected, abs=1e-4)


@each_street
def test_the_kernels_value_a_showdown_as_the_exact_count_does(wide, board):
    # After a forced check, the range that arrives is the whole one.
    config = changed(QUICK, future_value=False)
    line = replay_spot(wide(board=board, initiative="ip"), "x", (), config)
    held = line.situation.hero_deals > 0
    assert line.decision.passive_ev[held] == pytest.approx(
        line.situation.showdown_ev[held], abs=2e-3
    )


@pytest.mark.parametrize("board", ["Qs8d3d", "Qs8d3d5h"])
def test_a_showdown_with_a_part_of_a_range_is_exact_however_few_the_buckets(wide, board):
    config = changed(QUICK, hand_kinds=2)
    line = replay_spot(wide(board=board, stack=12, initiative=None), "", (), config)
    decision = line.after(line.decision.taken[0].action).decision
    shove = next(action for action in decision.wagers if action.all_in)
    node, situation = decision.policy.node, decision.situation
    # The kernels meet the range as it was solved, without the traces that narrowing keeps.
    bets = line.decision.policy.node.strategy[line.decision.taken[0].action]
    calls = node.after(shove).strategy[CALL]
    opposition = line.situation.against_hero
    called, folded = opposition.part(bets * calls), opposition.part(bets * (1 - calls))
    terms = decision.wagers[shove].appraisal.terms
    won = called.worth(terms.called) + folded.met * terms.uncalled.win
    held = situation.hero_deals > 0
    expected = won[held] / (called.met + folded.met)[held]
    assert node.worth[shove][held] == pytest.approx(expected, abs=5e-3)


@pytest.mark.parametrize(
    ("board", "games"), [("Qs8d3c5h", 13), ("Qs8d3d5h", 13 + 11), ("Qs8s3d5d", 13 + 2 * 11)]
)
def test_b2_rivers_share_a_game_only_if_no_hand_can_tell_them_apart(board, games):
    cards = parse_board(board)
    found = _games(cards, range(52))
    assert (len(found), sum(map(len, found))) == (games, 48)
    for rivers in found:
        strengths = combo_strengths([[*cards, river] for river in rivers])
        assert ((strengths == strengths.max(axis=0)) | (strengths == 0)).all()


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="names an x86 processor")
@each_street
def test_a_processor_with_vectors_of_four_solves_to_the_same_bits(wide, board, monkeypatch):
    def solved():
        node = solved_root(wide(board=board))
        return [rows.tobytes() for rows in (*node.strategy.values(), *node.worth.values())]

    native = solved()
    oldest = build.native_engine(f.PROGRAM, "x86-64", "").get_function_address(ENTRY)
    monkeypatch.setattr(build, "native_entry", lambda _: oldest)
    assert solved() == native
