"""Worksheets made from a tree spec, against known lines and against their own checkers."""

import json
import random

import pytest

from feltcheck.poker.trees import Walk
from feltwork.tree.spec import load_spec

MISSING = {"kind": "missing-bet-size", "tree": {}, "turn": "75%"}


@pytest.fixture
def generate(cli, tmp_path):
    def run(fixture):
        (tmp_path / "inputs.json").write_text(json.dumps({"format": 1, **fixture}))
        made = cli("generate", tmp_path)
        if made.code:
            return made.err
        checked = cli("verify", tmp_path)
        assert checked.code == 0, checked.out + checked.err
        return json.loads((tmp_path / "results.json").read_text())["results"]

    return run


def test_the_published_answers(root):
    record = json.loads((root / "worksheets/read-the-tree/results.json").read_text())
    fields = ("seat", "position", "cold", "may_call", "raises")
    assert [tuple(a[field] for field in fields) for a in record["results"]["answers"]] == [
        ("SB", "OOP", True, True, "r10"),
        ("BB", "OOP", False, True, "r10"),
        ("BB", "IP", False, True, "r10.5"),
        ("BTN", "IP", True, False, "r10"),
        ("SB", "OOP", True, False, "r11.25"),
        ("SB", "OOP", True, False, "r18.75"),
        ("CO", "OOP", False, True, "r18.75"),
        ("BTN", "IP", False, True, "a"),
    ]


def test_a_coachs_own_tree(generate):
    preflop = {
        "open": {"ip": ["2.1x", "a"], "seats": {"sb": ["3x"]}, "call": "ip"},
        "limps": ["BU", "SB"],
        "limits": {"raise_cap": 3, "add_all_in_spr": 4},
    }
    table = {"stacks": [30, 25.5, 40, 12], "bb_ante": 1, "straddle": 2}
    lines = ["", "c", "r2.1x", "f r3x"]
    fixture = {"kind": "read-the-tree", "tree": {"table": table, "preflop": preflop}}
    answers = generate(fixture | {"lines": lines})["answers"]
    assert [answer["raises"] for answer in answers[:3]] == ["r4.2 a", "r4.5 a", "r16.8 a"]


def random_tree(chance):
    def sizes():
        return chance.sample(
            ["1.2x", "2.5x", "2.6x", "4bb", "50%", "e", "2e50", "a"], chance.randint(0, 2)
        )

    def level():
        call = chance.choice(["anyone", "anyone", "ip", "oop", "vpip", "nobody"])
        return {"ip": sizes() or ["3x"], "oop": sizes(), "call": call, "seats": {"CO": sizes()}}

    stacks = [chance.choice([0.7, 3, 9, 25, 100, 100]) for _ in range(chance.randint(2, 9))]
    forced = chance.choice([{}, {"ante": 0.1}, {"bb_ante": 1}, {"pot": 1}])
    preflop = {name: level() for name in ("open", "three_bet", "cold_four_bet", "five_bet")}
    preflop |= {
        "limps": chance.sample(["UTG", "HJ", "BTN", "SB"], 2),
        "squeeze": {"per_caller": chance.choice([0, 1])},
        "cold_calls": {"oop": chance.random() < 0.7, "limit": chance.choice([None, 1, 2])},
        "max_flop_players": chance.choice([None, 3]),
        "max_entering": chance.choice([None, None, 3]),
        "limits": {
            "raise_cap": chance.choice([None, 3]),
            "add_all_in_spr": chance.choice([None, 3]),
        },
    }
    straddle = chance.choice([0, 0, 2]) * (len(stacks) > 2)
    return {"table": {"stacks": stacks, "straddle": straddle, **forced}, "preflop": preflop}


def test_the_checker_and_the_builder_agree_on_random_trees():
    chance, compared = random.Random(3), 0
    for _ in range(150):
        tree = random_tree(chance)
        node, walk = load_spec(tree).tree(), Walk(tree)
        while node.actions:
            state, where = node.state, (tree, node.line)
            assert walk.options() == [action.token for action in node.actions], where
            assert walk.is_cold() == node.story.call_is_cold(state), where
            assert (walk.position(walk.seat) == "ip") == node.story.in_position(state, state.actor)
            action = chance.choice(node.actions)
            node, compared = node.child(action), compared + 1
            walk.play(action.token)
    assert compared > 600


@pytest.mark.parametrize(
    ("line", "pot", "stack", "sizes"),
    [
        ("f f f r2.5 f c Ks7h2d x b60%", "11/2", "195/2", ["3/5", "33/100", "3/4"]),
        ("f f f r2.5 f c / x b11", "11/2", "195/2", ["2", "3/4"]),
        ("f f f r2.5 f r10 c / x b25%", "41/2", "90", ["1/4", "1/5", "1/2"]),
    ],
)
def test_a_missing_size_finds_its_neighbours(generate, line, pot, stack, sizes):
    flop = {"flop": {"ip": {"bet": ["10%", "20%", "50%", "60%"]}}}
    results = generate(MISSING | {"tree": {"postflop": {"three_bet": flop}}, "line": line})
    assert (results["pot"], results["stack"]) == (pot, stack)
    assert [branch["flop_size"] for branch in results["branches"]] == sizes


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"line": "f f f r2.5 f c / x b75%"}, "line: ends in b4.125, which the tree has"),
        ({"line": "f f f r2.5 c c / x b60%"}, "line: must end in a heads-up flop check and bet"),
        ({"line": "f f f r3 f c / x b60%"}, "line: r3 is not in the tree"),
        ({"line": "f", "pot": 5}, "pot: comes from the tree and the line"),
        ({}, "line: is missing"),
        ({"tree": None}, "pot: is missing"),
        ({"tree": {"overrides": [{"line": ""}]}, "line": "f"}, "tree.overrides: a worksheet's"),
    ],
)
def test_a_bad_fixture_is_refused(generate, changes, message):
    assert message in generate(MISSING | changes)
