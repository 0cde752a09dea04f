"""A course's own kind: whose code runs and when, and how its faults are named."""

import json
import re
import shutil
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from tests.site.test_tutorial import BLOCK, TUTORIAL

FILES = {name: text for _, name, text in re.findall(BLOCK, TUTORIAL.read_text("utf-8"))}
SHEET, CHECK = Path("kinds/barrels/sheet.py"), Path("kinds/barrels/check.py")
LEAVES_A_MARK = "open('ran', 'w').close()\n"


@pytest.fixture(autouse=True)
def _course(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    SHEET.parent.mkdir(parents=True)
    for path in (SHEET, CHECK):
        path.write_text(FILES[path.as_posix()])
    assert cli("new", "kinds/barrels", "worksheets/mine").code == 0


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_wrong_value_passes_on_trust_and_fails_once_the_checker_is_run(cli):
    edit(SHEET, "now + 2 * bet", "now + 3 * bet")
    assert cli("generate").code == 0
    trusting = cli("verify")
    assert trusting.code == 0
    assert "not checked: the values of flop_bet, flop_pot," in trusting.out
    checked = cli("verify", "--run-checkers")
    assert checked.code == 1
    assert "flop_pot is 20, but kinds/barrels/check.py gives 16" in checked.out


def test_the_schema_knows_its_keys(cli):
    assert cli("schema", "--out", "schema.json").code == 0
    validator = Draft7Validator(json.loads(Path("schema.json").read_bytes()))
    fixture = json.loads(Path("worksheets/mine/inputs.json").read_bytes())
    assert validator.is_valid(fixture)
    assert not validator.is_valid(fixture | {"bets": "50%"})


def test_verify_runs_no_code_unasked_and_never_a_folders_own(cli, monkeypatch):
    assert cli("generate").code == 0
    for path in (SHEET, CHECK):
        path.write_text(LEAVES_A_MARK + path.read_text())
    assert (cli("verify").code, Path("ran").exists()) == (0, False)

    shutil.move("kinds", "worksheets/mine/kinds")
    assert cli("verify", "--run-checkers").code == 2
    monkeypatch.chdir("worksheets/mine")
    assert "whose code is never run" in cli("verify", ".", "--run-checkers").err
    assert "needs the course" in cli("generate", ".").err
    assert not list(Path("../..").rglob("ran"))


def test_its_class_set_verifies_with_the_checker_and_without_the_course(cli):
    edit(SHEET, "    numbers, parts", "    print('debugging')\n    numbers, parts")
    assert cli("generate", "worksheets/mine", "--variants", 3, "--json").json
    assert "kinds/barrels/check.py" in cli("verify", "class-sets/mine-1", "--run-checkers").out
    shutil.rmtree("kinds")
    assert cli("verify", "class-sets/mine-1").code == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("share * now", "share / 0", "sheet.py: line 16: ZeroDivisionError"),
        ("def build(", "def build((", "SyntaxError"),
        ("pot: Fraction", "pot", "build(pot): needs one of these types"),
        ("TOPIC =", "TOPICS =", "sheet.py: TOPIC: is missing"),
        ('"unit": "bb"', '"unit": "BBs"', "what build() gave.questions[0].parts[0].unit"),
        ("<= 3", "<= 2", "inputs.json: bets: must hold one to three"),
    ],
)
def test_a_fault_is_named_by_its_file_and_place(cli, old, new, message):
    edit(SHEET, old, new)
    run = cli("generate")
    assert run.code == 2
    assert message in " ".join(run.err.split())


def test_a_fixture_is_held_to_the_parameters_of_build(cli):
    inputs = Path("worksheets/mine/inputs.json")
    inputs.write_text(json.dumps(json.loads(inputs.read_text()) | {"bet": 1}))
    assert 'bet: is an unknown key; did you mean "bets"?' in cli("generate").err
