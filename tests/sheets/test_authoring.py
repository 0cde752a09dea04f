"""The schema that an editor completes a fixture with, and the names that a lesson can use."""

import json

import pytest
from jinja2 import Template
from jsonschema import Draft7Validator

from feltwork.sheets.kind import find_kind, kind_names
from feltwork.sheets.schema import fixture_schema

ODDS = {"format": 1, "kind": "pot-odds", "pot": 30, "bets": ["80%", 12], "equity": "27%"}


@pytest.fixture(scope="module")
def validator():
    return Draft7Validator(json.loads(json.dumps(fixture_schema())))


def test_every_shipped_fixture_fits_the_schema(validator, root):
    fixtures = [json.loads(path.read_bytes()) for path in root.glob("worksheets/*/inputs.json")]
    fixtures += [{"format": 1, "kind": name, **find_kind(name).example} for name in kind_names()]
    assert [error.message for each in fixtures for error in validator.iter_errors(each)] == []


@pytest.mark.parametrize(
    "fixture",
    [
        ODDS | {"pott": 30},
        ODDS | {"bets": "80%"},
        ODDS | {"topic": "Odds"},
        ODDS | {"kind": "odds"},
        {key: value for key, value in ODDS.items() if key != "format"},
        {"format": 1, "kind": "paper", "parts": [{"worksheet": {"kind": "pot-odds", "pot": 3}}]},
        {"format": 1, "kind": "problems", "problems": [{"outs": {"out": 9}}]},
    ],
)
def test_the_schema_finds_a_slip(validator, fixture):
    assert validator.is_valid(ODDS)
    assert not validator.is_valid(fixture)


def test_a_key_is_described_and_a_fixture_may_name_its_schema(validator, cli, tmp_path):
    pot = validator.schema["definitions"]["kind-pot-odds"]["properties"]["pot"]
    assert "before the bet" in pot["description"]
    (tmp_path / "inputs.json").write_text(json.dumps(fixture := {"$schema": "s.json", **ODDS}))
    assert validator.is_valid(fixture)
    assert cli("generate", tmp_path).code == cli("verify", tmp_path).code == 0


def test_each_listed_name_is_one_that_a_lesson_can_write(cli, root):
    folder = root / "worksheets/pot-odds"
    listed, record = cli("names", folder, "--json").json, (folder / "results.json").read_bytes()
    template = Template("|".join("{{ " + name + " }}" for name in listed["results"]))
    shown = template.render(r=json.loads(record)["results"])
    assert shown.split("|") == list(map(str, listed["results"].values()))
    assert listed["results"]["r.example.equity_needed"] == "1/4"
    assert (listed["questions"][0]["name"], listed["pictures"]) == ("call-or-fold", ["cover.svg"])
    assert "r.prices[1].bet" in cli("names", folder, "--all").out
