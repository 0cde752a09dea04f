import json

import pytest

from feltwork.formats.errors import InputError
from feltwork.formats.records import json_text, load
from feltwork.formats.text import parse_json
from feltwork.tree.builder import walk
from feltwork.tree.spot import Lock, Spot

SPOT = {"board": "Kd8c3s2h", "pot": 16, "stack": 64, "ranges": {"oop": "99-22", "ip": "22+,A2s+"}}


def tokens(line, **changes):
    return " ".join(a.token for a in load(Spot, SPOT | changes).tree().follow(line).actions)


def test_decision_counts_equal_the_peer_solvers(reference):
    for case in json.loads((reference / "solver.json").read_text()):
        nodes = walk(load(Spot, case["spot"]).tree())
        assert sum(bool(node.actions) for node in nodes) == case["decision_nodes"], case["id"]


def test_a_listed_street_has_only_its_sizes_and_donks_as_it_bets():
    sizes = {"river": {"oop": {"bet": ["50%"]}}}
    assert tokens("", sizes=sizes) == "x b12 b20"
    assert tokens("x b12 c 9c", sizes=sizes) == "x b20"
    assert tokens("x b12 c 9c x", sizes=sizes) == "x"
    assert tokens("x b12 c 9c b20", sizes=sizes) == "f c"
    assert tokens("x b12 c 9c") == "x"


def test_the_initiative_makes_the_first_lead_a_donk():
    assert (tokens("", initiative="ip"), tokens("", initiative="oop")) == ("x", "x b12 b20")


def test_thresholds_are_off_unless_the_spot_sets_them():
    sizes = {"turn": {"oop": {"bet": ["370%", "390%", "500%"]}}}
    assert tokens("", sizes=sizes) == "x b59.2 b62.4 a"
    assert tokens("", sizes=sizes, limits={"all_in_percent": 95}) == "x b59.2 a"


def test_a_short_all_in_is_in_the_tree():
    sizes = {"turn": {"oop": {"bet": ["30"]}, "ip": {"raise": ["3x"]}}}
    assert tokens("b30", pot=100, stack=50, sizes=sizes) == "f c a"


def test_a_full_spot_round_trips():
    extras = {
        "rake": {"percent": 5, "cap": 3},
        "tournament": {"payouts": [50, 30], "others": [80], "behind": {"ip": 120}},
        "locks": [{"line": "x b75%", "strategy": {"f": "22,99:0.5", "c": "99:0.5"}}],
    }
    spot = load(Spot, SPOT | extras)
    assert spot.behind == (64, 120)
    assert load(Spot, parse_json(json_text(spot))) == spot


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"board": ""}, "board: is empty"),
        ({"board": "Ks7h7h"}, "board: .* holds 7h twice"),
        ({"board": "KsKhKd", "ranges": {"oop": "AA", "ip": "KK"}}, "ranges.ip: has no hand left"),
        ({"ranges": {"oop": "AsAh", "ip": "AsKs"}}, "ranges: every hand of one shares a card"),
        ({"tournament": {"payouts": [1], "behind": {"ip": 9}}}, "tournament.behind: the smaller"),
        ({"locks": [{"line": "b9", "strategy": {}}]}, r"locks\[0\].line: b9 is not in the tree"),
        ({"locks": [{"line": "", "strategy": {"b9": "99"}}]}, "strategy: b9 is not in the tree"),
        ({"locks": [{"line": "", "strategy": {"x": "99", "b12": "99"}}]}, "add up to 2"),
    ],
)
def test_a_bad_spot_is_refused_by_field(changes, message):
    with pytest.raises(InputError, match=message):
        load(Spot, SPOT | changes)


def test_a_locks_shares_may_be_rounded_to_two_places():
    shares = {"x": "99:0.34", "b12": "99:0.67"}
    assert load(Lock, {"line": "", "strategy": shares}).strategy.keys() == shares.keys()
