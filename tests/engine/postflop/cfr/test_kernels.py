"""The kernels against plain NumPy and another processor."""

import json
import platform

import numpy as np
import pytest

from feltwork.compiled import build
from feltwork.compiled.program import ENTRY
from feltwork.engine.config import DEFAULT
from feltwork.engine.postflop.cfr import fields as f
from feltwork.engine.postflop.cfr.solution import solve_subgame
from feltwork.engine.postflop.cfr.value_network import WEIGHTS_FILE
from feltwork.engine.replay import replay_spot
from tests.engine.measures import boards


def solved_root(spot):
    return solve_subgame(replay_spot(spot, "", (), DEFAULT).situation, DEFAULT.cfr)


def forward(cards, features):
    """The output for each column of features, straight from the stored layers."""
    stored = json.loads(WEIGHTS_FILE.read_text())
    *hidden, last = (np.array(layer) / 1024 for layer in stored["layers"][str(cards)])
    for layer in hidden:
        features = np.maximum(layer @ features, 0)
    return (last @ features)[0]


@boards
def test_b2_the_future_value_is_the_network_s_output_less_what_both_ranges_would_gain(wide, board):
    solution = solved_root(wide(board=board)).solution
    game = solution.game
    workspace = game.workspace(solution.strategies)
    workspace.run(f.PREDICT)
    end = next(index for index, node in enumerate(game.tree) if node.pots_behind)
    workspace.run(f.READ_FEATURES, end)

    tables, outputs, means = game.abstraction.by_bucket, [], []
    reach = [game.reach(strategy)[end] for strategy in solution.strategies]
    for seat, table in enumerate(tables):
        own = workspace.read_rows(seat, f.FEATURES)
        met, won, _ = reach[1 - seat] @ table.counts
        assert own[f.EQUITY] == pytest.approx(won / met, abs=1e-4)
        shared = workspace.read(seat, f.RANGE_FEATURES, f.RANGE_FEATURE_COUNT)
        features = np.vstack([own, np.tile(shared[:, None], own.shape[1])])
        outputs.append(forward(len(board) // 2, features))
        means.append(np.average(outputs[seat], weights=reach[seat] * table.weights * met))

    behind = game.tree[end].pots_behind
    for seat, output in enumerate(outputs):
        expected = (output - np.mean(means)) * behind / (0.4 + behind)
        assert np.ptp(expected) > 0.2
        assert workspace.read_rows(seat, f.FUTURE_VALUE)[end] == pytest.approx(expected, abs=1e-4)


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="names an x86 processor")
def test_a_processor_with_vectors_of_four_solves_to_the_same_bits(wide, monkeypatch):
    def solved():
        node = solved_root(wide(board="Qs8d3d"))
        return [rows.tobytes() for rows in (*node.strategy.values(), *node.worth.values())]

    native = solved()
    oldest = build.native_engine(f.PROGRAM, "x86-64", "").get_function_address(ENTRY)
    monkeypatch.setattr(build, "native_entry", lambda _: oldest)
    assert solved() == native
