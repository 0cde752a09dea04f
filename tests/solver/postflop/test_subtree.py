"""Locks tried on a later street of a solution, with the play before it held fixed."""

import json

import numpy as np
import pytest

from feltwork.cards.deck import COMBO_NAMES
from feltwork.formats.errors import InputError
from feltwork.formats.records import load
from feltwork.solver.postflop.holdem import FixedPlay
from feltwork.solver.postflop.saved import save_solution
from feltwork.solver.postflop.solve import solve
from feltwork.solver.postflop.subtree import locked_subtree
from feltwork.tree.spot import Lock
from tests.solver.postflop.plain_response import PlainResponse
from tests.solver.postflop.spots import both, spot

EVERY_HAND = "22+,A2+,K2+,Q2+,J2+,T2+,92+,82+,72+"
NO_DONK = {"oop": {"bet": ["50%"], "donk": []}, "ip": {"bet": ["50%"]}}
SIZES = {"flop": both("25%"), "turn": NO_DONK, "river": NO_DONK}


def lock(line, **strategy):
    return load(Lock, {"line": line, "strategy": strategy})


@pytest.fixture(scope="module")
def flop():
    return solve(spot("Qs8s4s", sizes=SIZES), 0, max_iterations=20)


def test_a_turn_inside_a_flop_is_confirmed_by_a_plain_best_response(flop):
    solution = locked_subtree(flop, [lock("x b25% c 9c x b50%", f=EVERY_HAND)]).solve(0.2)
    assert solution.held.line == "x b4 c 9c"
    assert np.array_equal(solution.root.reach, flop.at("x b4 c 9c").reach)
    plain = PlainResponse(solution, is_locked=lambda view: view.line == "x b12")
    values, gains = plain.score(solution.root)
    assert solution.values == pytest.approx(values, abs=1e-5)
    assert sum(gains) / 2 <= 0.002
    # Against a player who folds every hand, any hand can take the pot.
    assert solution.values[1] > 0.997 > solution.held.values[1]


@pytest.mark.parametrize("start", ["x x 9c", "b8 c 9c", "x b8 c 9c"])
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"rake": {"percent": 10, "cap": 4}},
        {"tournament": {"payouts": [50, 30, 20], "others": [30, 12], "behind": {"ip": 120}}},
    ],
    ids=["chips", "rake", "icm"],
)
def test_the_subtree_is_the_same_game(start, changes):
    """Played as the whole solution plays it, it has the same actions and the same EVs."""
    whole = solve(spot("Kd8c3s2h", sizes=SIZES, **changes), 0, max_iterations=6)
    view, subtree = whole.at(start), locked_subtree(whole, [lock(start, x="AA")])
    plays = [FixedPlay(v.line.removeprefix(start), v.strategy) for v in view.decisions()]
    copy = solve(subtree.spot, 0, max_iterations=1, locks=plays)
    assert [v.tokens for v in copy.root.decisions()] == [v.tokens for v in view.decisions()]
    assert copy.values == pytest.approx(subtree.held.values, abs=1e-5)
    for player in (0, 1):
        held = view.reach[player] > 0
        assert copy.root.ev(player)[held] == pytest.approx(view.ev(player)[held], abs=1e-4)


def test_the_spots_own_locks_hold_where_their_cards_fit():
    locks = [
        {"line": "x x / x", "strategy": {"a": "87s:0.5", "x": "87s:0.5"}},
        {"line": "x x 9h", "strategy": {"a": "AA"}},
        {"line": "", "strategy": {"x": "AA,76s"}},
    ]
    whole = solve(spot("Kd8c3s2h", locks=locks), 0, max_iterations=6)
    subtree = locked_subtree(whole, [lock("x x 9c b8", c="TT")])
    assert [each.line for each in subtree.spot.locks] == ["x", "b8"]
    assert subtree.solve().at("x").strategy["a"][COMBO_NAMES.index("8d7d")] == 0.5


def test_locks_on_two_rivers_solve_their_turn(flop):
    locks = [lock("x x 9c x x 2h", x="AA"), lock("x x 9c b8 c /", x="AA")]
    assert locked_subtree(flop, locks).held.line == "x x 9c"
    assert locked_subtree(flop, locks[:1]).held.line == "x x 9c x x 2h"


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([], "locks: is empty"),
        (["x"], "same named card"),
        (["x x /"], "same named card"),
        (["x x 9c", "x x 9d"], "same named card"),
        (["x x 9c", "x b9"], r"locks\[1\].line: b9 is not in the tree"),
    ],
)
def test_locks_without_one_subtree(flop, lines, cause):
    with pytest.raises(InputError, match=cause):
        locked_subtree(flop, [lock(line, x="AA") for line in lines])


def test_a_line_that_is_never_played_has_no_ranges():
    whole = solve(spot("Kd8c3s2h", locks=[{"line": "", "strategy": {"x": EVERY_HAND}}]), 5)
    with pytest.raises(InputError, match="never plays"):
        locked_subtree(whole, [lock("b8 c 9c", x="AA")])


def test_the_command_says_what_it_held_fixed(cli, flop, tmp_path):
    save_solution(flop, saved := tmp_path / "flop")
    locks = tmp_path / "locks.json"
    locks.write_text(json.dumps({"locks": [{"line": "x x 9c b50%", "strategy": {"f": "TT"}}]}))
    given = ("solve", saved, "--locks", locks, "--target", 1)
    record = cli(*given, "--line", "x x 9c b50%", "--json").json
    assert (record["held_fixed"]["line"], record["line"]) == ("x x 9c", "x x 9c b8")
    assert record["hands"]["ThTd"]["strategy"] == {"f": 1, "c": 0}
    report = cli(*given).out
    assert "[earlier play held fixed]" in report
    assert "--line 'x x 9c x'" in report
    assert '--line: must start with "x x 9c"' in cli(*given, "--line", "x x 2c").err
    locks.write_text(json.dumps({"locks": [{"line": "x", "strategy": {"x": "TT"}}]}))
    assert "locks.json: locks: must all come after" in cli(*given).err
