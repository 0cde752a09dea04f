"""Solving a tree spec: the kernel against plain NumPy, the limits, and the solution's file."""

import gzip
import json

import numpy as np
import pytest

from feltwork.formats.errors import InputError
from feltwork.solver.preflop import outline
from feltwork.solver.preflop.classes import range_share, unblocked
from feltwork.solver.preflop.flop_model.realisation import fitted
from feltwork.solver.preflop.matchups import against, matchups
from feltwork.solver.preflop.outline import Ending
from feltwork.solver.preflop.solution import solution_from
from feltwork.solver.preflop.solve import solve
from feltwork.solver.preflop.tables import table_format
from feltwork.tree.spec import load_spec


def pot_shares(point, seat):
    """Heads-up, each class's share of the pot at the end of a line."""
    if point.ending is Ending.ALL_IN:
        return against(matchups().equity, point.reach[1 - seat])
    small, big = point.reach
    # Whoever closes the betting with a call has not raised last.
    initiative = 0 if point.state.pot == 2 else -1 if len(point.path) % 2 else 1
    spr = float(point.state.stacks[0] / point.state.pot)
    return fitted().shares(big, small, spr, initiative)[1 - seat]


def final_stack(point, seat, best):
    """Each class's expected stack, by the stored strategy or by a best response."""
    state = point.state
    if point.ending:
        won = seat in state.live if point.ending is Ending.FOLDED else pot_shares(point, seat)
        return float(state.stacks[seat]) + float(state.pot) * won * np.ones(169)
    below = np.array([final_stack(point.child(token), seat, best) for token in point.tokens])
    if state.actor == seat:
        return below.max(axis=0) if best else np.sum(point.strategy * below, axis=0)
    odds = (point.strategy * point.reach[state.actor]) @ unblocked().T
    return np.sum(odds * below, axis=0) / np.sum(odds, axis=0)


@pytest.mark.parametrize("iterations", [8, 300])
def test_values_and_best_responses_equal_a_plain_recursion(iterations):
    solution = solve(table_format("hu").spec(40), iterations)
    for seat in (0, 1):
        own, best = (range_share(final_stack(solution.root, seat, b)) - 40 for b in (False, True))
        assert solution.summary.values[seat] == pytest.approx(own, abs=1e-4)
        assert solution.summary.gains[seat] == pytest.approx(best - own, abs=1e-4)
    assert (max(solution.summary.gains) < 0.01) == (iterations > 8)


def test_rake_is_paid_by_the_players_and_tightens_them():
    def solved(rake):
        return solve(load_spec({"table": {"players": 2, "stack": 30, "rake": rake}}), 200)

    free, raked = solved(None), solved({"percent": 10, "cap": 3})
    assert sum(free.summary.values) == pytest.approx(0, abs=1e-3)
    assert -3 < sum(raked.summary.values) < -0.1
    assert raked.at("r2.5").frequencies["f"] > free.at("r2.5").frequencies["f"] + 0.05


def test_folds_leave_the_players_behind_more_aces():
    jams = {"jam_or_fold": True}
    full, short = (
        solve(load_spec({"table": {"players": n, "stack": 10}, "preflop": jams}), 200)
        for n in (9, 2)
    )
    assert full.at("f " * 7 + "a").frequencies["c"] < short.at("a").frequencies["c"]


def test_a_users_spec_is_solved_saved_and_read(cli, tmp_path):
    table = {"stacks": [30, 12, 50, 25], "straddle": 2, "ante": 0.1}
    edits = {"open": {"ip": ["4.5bb", "a"]}, "limps": ["BTN", "SB", "BB"]}
    spec, out = tmp_path / "spec.json", tmp_path / "mine.bin"
    spec.write_text(json.dumps({"table": table, "preflop": edits}), encoding="utf-16")
    found = cli("preflop", "solve", spec, "--out", out, "--json").json
    assert max(seat["gain_bb"] for seat in found["seats"].values()) < 0.01
    advice = cli("advise", "--solution", out, "--json").json
    assert (advice["actor"], advice["options"]) == ("BTN", ["f", "c", "r4.5", "a"])
    assert "f" not in advice["hands"]["AsAh"]["strategy"]
    assert "is the spec itself" in cli("preflop", "solve", spec, "--out", spec).err


def test_a_tree_that_is_too_large_or_starts_later_is_refused(monkeypatch):
    with pytest.raises(InputError, match="starts before the flop"):
        solve(load_spec({"table": {"players": 2, "street": "flop", "pot": 5}}), 1)
    monkeypatch.setattr(outline, "MAX_DECISIONS", 50)
    with pytest.raises(InputError, match="over 50 decisions"):
        solve(load_spec({}), 1)


def test_a_file_reads_back_and_a_bad_one_is_refused():
    content = solve(table_format("hu").spec(10), 20).to_bytes()
    assert solution_from(content).to_bytes() == content
    plain = gzip.decompress(content)
    with pytest.raises(InputError, match="newer than this Feltwork"):
        solution_from(gzip.compress(plain.replace(b'"format": 2', b'"format": 3', 1)))
    renamed = gzip.compress(plain.replace(b'"shares"', b'"chairs"'))
    for damaged in (b"", b"{}", content[:-40], gzip.compress(plain[:-40]), renamed):
        with pytest.raises(InputError, match="damaged"):
            solution_from(damaged)
