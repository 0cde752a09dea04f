import json
import subprocess
import sys

import pytest

from feltwork.engine.advice import advise
from feltwork.formats.records import json_text


@pytest.fixture
def spot_file(tmp_path, wide_json):
    def write(**changes):
        path = tmp_path / "spot.json"
        path.write_text(json.dumps(wide_json | changes), encoding="utf-8")
        return path

    return write


def test_json_is_the_engine_s_record(cli, spot_file, wide):
    run = cli("advise", spot_file(), "--line", "x b50%", "--profile", "IP=aggressive", "--json")
    assert run.out == json_text(advise(wide(), "x b6", ["ip=aggressive"]))
    assert (run.json["actor"], run.json["line"], run.json["to_call"]) == ("oop", "x b6", "6")
    assert {"3h3d", "AsJh"} <= run.json["hands"].keys()


@pytest.mark.parametrize("flag", [("--preset", "classic"), ("--defence", "0.8"), ("--donk-bets",)])
def test_each_flag_reaches_the_engine(cli, spot_file, flag):
    spot = spot_file(initiative="ip")
    assert cli("advise", spot, *flag, "--json").json != cli("advise", spot, "--json").json


def test_a_person_gets_a_grid_and_reasons(cli, spot_file):
    whole = cli("advise", spot_file(), "--line", "x").out
    assert all(words in whole for words in ("heuristic", "KTo", "value", "bluff"))
    one = cli("advise", spot_file(), "--line", "x", "--hand", "KsKh").out
    assert "KsKh, top set, 100% equity" in one
    assert "a bluff" not in one


def test_a_finished_hand_says_so(cli, spot_file):
    record = cli("advise", spot_file(), "--line", "x b6 f", "--json").json
    assert (record["actor"], record["hands"]) == (None, {})
    assert record["summary"][-1] == "The hand is over: IP takes the pot."


def test_grade_gives_each_loss_and_its_error(cli, spot_file):
    record = cli("grade", spot_file(), "--json").json
    assert record["total"] == pytest.approx(sum(record["loss"].values()), abs=2e-4)
    assert min(record["loss"].values()) > record["error"] > 0
    assert f"{record['total']:.3f} bb" in cli("grade", spot_file()).out


@pytest.mark.parametrize("command", ["advise", "grade"])
@pytest.mark.parametrize(
    ("changes", "flags", "message"),
    [
        ({"stack": -5}, (), "spot.json: stack: -5 is negative"),
        ({}, ("--line", "x c"), "line: token 2"),
        ({}, ("--line", "b999"), "has only 45"),
        ({}, ("--line", "x x x"), "the hand is over"),
        ({}, ("--profile", "BB=loose"), 'profile: "bb" is not a seat'),
        ({}, ("--profile", "ip=lose"), 'did you mean "loose"?'),
        ({}, ("--profile", "ip=loose,tight"), "cannot be both"),
        ({}, ("--profile", "loose"), "is not like ip=loose,passive"),
        ({}, ("--preset", "clasic"), 'did you mean "classic"?'),
        ({}, ("--defence", "2"), "defence: 2 is outside 0.8 to 1.2"),
        ({}, ("--defence", "nan"), "defence: "),
        ({"tournament": {"payouts": [5, 5]}}, (), "winning this pot changes nothing"),
    ],
)
def test_bad_input_is_named(cli, spot_file, command, changes, flags, message):
    run = cli(command, spot_file(**changes), *flags)
    assert (run.code, run.out) == (2, "")
    assert message in run.err


def test_grade_starts_at_the_start_of_a_street(cli, spot_file):
    assert "start of a street" in cli("grade", spot_file(), "--line", "x").err


def test_painted_hands_are_graded_with_the_rest(cli, spot_file):
    own = cli("grade", spot_file(), "--json").json["loss"]
    painted = cli("grade", spot_file(), "--paint", "x b12:f=22+,A2+,K2+,Q2+", "--json").json["loss"]
    assert painted["oop"] > own["oop"] + 1
    # He bluffs into the painted folds, which a solver in the other seat would punish.
    assert painted["ip"] > own["ip"]


def test_once_its_kernels_are_compiled_advice_needs_neither_numba_nor_pydantic(spot_file, wide):
    expected = advise(wide(), "x b6")["actions"]
    script = (
        "import sys, pathlib; sys.modules.update(numba=None, pydantic=None)\n"
        "from feltwork.engine.advice import advise\n"
        "from feltwork.tree.spot import read_spot\n"
        "print(advise(read_spot(pathlib.Path(sys.argv[1])), 'x b6')['actions'])"
    )
    run = subprocess.run(
        [sys.executable, "-c", script, spot_file()], capture_output=True, text=True
    )
    assert run.stdout.strip() == str(expected), run.stderr


def test_a_flag_replaces_a_files_value_before_it_is_played(cli, tmp_path):
    (hand := tmp_path / "hand.json").write_text('{"players": 6, "stack": 20, "line": "f"}')
    assert "hand.json" in cli("advise", hand).err
    assert cli("advise", hand, "--players", 3, "--json").json["actor"] == "SB"
    assert "hand.json" not in cli("advise", hand, "--players", 3, "--line", "x").err
