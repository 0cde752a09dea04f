"""The kernels against plain NumPy and another processor."""

import json
import platform

import numpy as np
import pytest

from feltwork.compiled import build
from feltwork.compiled.program import ENTRY
from feltwork.engine.config import DEFAULT
from feltwork.engine.postflop.cfr import fields as f
from feltwork.engine.postflop.cfr.regret_matching import FREE, RegretMatcher
from feltwork.engine.postflop.cfr.solving import solve_subgame
from feltwork.engine.postflop.cfr.value_network import WEIGHTS_FILE
from feltwork.engine.replay import replay_spot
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
