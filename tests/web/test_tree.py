"""What the tree builder page asks of Python."""

import base64
import json

import pytest

from feltwork.formats.errors import InputError
from feltwork.web.dispatch import call

BB_FACES_BTN = "f f f r2.5 f"


def show(spec=None, **arguments):
    return call("tree.show", {"spec": spec or {}, **arguments})


def edit(page, **arguments):
    return call("tree.edit", {"spec": page["spec"], "line": page["line"], **arguments})


def offered(page):
    return [action["token"] for action in page["steps"][-1]["actions"]]


def test_every_field_reads_back_as_itself():
    spec = {
        "table": {"players": 3, "stacks": ["100", "81/2", "30"], "rake": {"percent": 5, "cap": 3}},
        "preflop": {"open": {"seats": {"BTN": ["2bb"], "SB": ["3bb", "a"]}}, "jam_or_fold": True},
        "postflop": {"three_bet": {"turn": {"oop": {"donk": None, "bet": ["100/3%", "e"]}}}},
    }
    page = show(spec)
    assert page["fields"]["table.stack"] == "100, 40.5, 30"
    assert page["fields"]["preflop.open.seats"] == "BTN 2bb; SB 3bb a"
    assert show(changes=page["fields"])["files"] == page["files"]
    assert show(page["spec"])["files"] == page["files"]
    assert show(page["spec"], changes=show()["fields"])["spec"] == {}


@pytest.mark.parametrize(
    ("field", "typed", "shown"),
    [
        ("preflop.open.ip", "3, 2,5 BB", "2.5bb 3bb"),
        ("preflop.three_bet.ip", "3.5 a", "3.5x a"),
        ("postflop.three_bet.flop.ip.bet", "33,75; 150 %", "33% 75% 150%"),
        ("preflop.open.seats", "sb: 3", "SB 3bb"),
        ("preflop.limps", "sb, btn", "BTN SB"),
        ("preflop.limits.all_in_percent", "40%", "40"),
        ("preflop.limits.raise_cap", "", ""),
        ("table.ante", "", "0"),
    ],
)
def test_fields_take_what_people_type(field, typed, shown):
    assert show(changes={field: typed})["fields"][field] == shown


@pytest.mark.parametrize("field", ["table.stack", "table.small_blind", "preflop.open.ip"])
def test_a_mistake_names_its_field(field):
    with pytest.raises(InputError) as caught:
        show(changes={field: "lots"})
    assert caught.value.field.startswith(field)


def test_stacks_and_seats_follow_each_other():
    page = show(changes={"table.stack": "20, 30, 40"})
    assert page["fields"]["table.players"] == "3"
    for players, stacks in (("2", "30, 40"), ("4", "40, 20, 30, 40")):
        assert (
            show(page["spec"], changes={"table.players": players})["fields"]["table.stack"]
            == stacks
        )


def test_the_line_keeps_its_place_when_sizes_change():
    line = f"{BB_FACES_BTN} c / x b4.125"
    assert show(line=line, changes={"preflop.open.ip": "2"})["line"] == "f f f r2 f c / x b3.375"
    assert show(line=line, changes={"preflop.open.call": "nobody"})["line"] == "f f f r2.5 f"


def test_edits_at_a_node_make_one_override_and_can_be_undone():
    page = edit(show(line=BB_FACES_BTN), at=BB_FACES_BTN, add="6x")
    page = edit(page, at=BB_FACES_BTN, add="12", remove="r15")
    page = edit(page, at=BB_FACES_BTN, remove="c")
    assert offered(page) == ["f", "r10", "r12"]
    assert page["spec"] == {"overrides": [{"line": BB_FACES_BTN, "add": ["r12"], "remove": ["c"]}]}
    assert edit(page, at=BB_FACES_BTN)["spec"] == {}
    with pytest.raises(InputError, match="r10, which is here already"):
        edit(page, at=BB_FACES_BTN, add="4x")


def test_the_record_is_the_commands(cli, tmp_path):
    page = edit(show(line=BB_FACES_BTN), at=BB_FACES_BTN, add="all-in")
    (tmp_path / "tree.json").write_text(page["files"]["tree.json"])
    run = cli("tree", "show", tmp_path / "tree.json", "--line", page["line"], "--json")
    assert (run.out, run.json["actions"][-1]) == (page["record"], "a")


def test_the_count_comes_in_slices(cli):
    spec, calls = {"table": {"players": 2, "stack": 99}}, 1
    while not (size := call("tree.count", {"spec": spec}))["done"]:
        calls += 1
    whole = cli("tree", "count", "--players", 2, "--stack", 99, "--json").json
    assert (size["headline"], size["label"]) == (f"{whole['nodes']:,} nodes", "exact")
    assert calls > 1


def test_an_uploaded_spot_shows_its_tree_in_big_blinds():
    spot = {"board": "Kd8c3s2h", "pot": 80, "stack": 400, "bb": 10}
    text = json.dumps(spot | {"ranges": {"oop": "99", "ip": "AK"}})
    found = call(
        "tree.read", {"name": "s.json", "content": base64.b64encode(text.encode()).decode()}
    )
    assert offered(found["page"]) == ["x", "b6", "b10"]
    assert json.loads(found["spot"])["board"] == "Kd8c3s2h"


@pytest.mark.parametrize(
    ("typed", "token"),
    [
        ("raise 12", "r12"),
        ("Raise to 12", "r12"),
        ("3-bet 6x", "r15"),
        ("all in", "a"),
        ("jam", "a"),
    ],
)
def test_an_action_may_be_typed_in_words(typed, token):
    assert offered(edit(show(line=BB_FACES_BTN), at=BB_FACES_BTN, add=typed))[-1] == token


@pytest.mark.parametrize(("size", "agrees"), [("2.5bb", True), ("2.33bb", False)])
def test_the_export_has_the_pages_count_or_says_why_not(size, agrees):
    spec = {"table": {"players": 2, "stack": 50}, "preflop": {"open": {"ip": [size]}}}
    counted = call("tree.count", {"spec": spec, "whole": True})["headline"].split()[0]
    export = call("tree.export", {"spec": spec})
    assert (f"{export['nodes']:,}" == counted) is agrees
    assert (f"the page counts {counted} nodes" in export["notes"][0]) is not agrees


def test_the_table_shows_the_blinds_and_antes_that_make_its_pot():
    felt = show({"table": {"players": 3, "ante": "0.25"}})["table"]
    assert (felt["pot"], felt["note"]) == ("2.25", "with the ante of 0.75")
    assert [seat["did"] and seat["did"]["label"] for seat in felt["seats"]] == [None, "0.5", "1"]
