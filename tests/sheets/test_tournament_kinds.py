"""The kinds about prizes and bounties: their check values, and what their verifiers refuse."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import feltwork
from feltcheck.audit import audit_record
from feltwork.formats.errors import InputError
from feltwork.formats.records import dump
from feltwork.sheets.kind import find_kind
from feltwork.sheets.questions import plain_text
from feltwork.sheets.record import build_record, data_files
from feltwork.web.dispatch import call

SHEETS = Path(__file__).parents[2] / "worksheets"


def stored(name, file="results.json"):
    return json.loads((SHEETS / name / file).read_bytes())


def fixture(kind, **keys):
    given = {"format": 1, "kind": kind, **find_kind(kind).example, **keys}
    return {key: value for key, value in given.items() if value is not None}


def faults(inputs, change=lambda files: None):
    files = data_files(build_record(inputs))
    change(files)
    attached = [(name, text.encode()) for name, text in files.items()]
    return audit_record(
        json.dumps(inputs).encode(), files["results.json"].encode(), *attached
    ).problems


def test_the_published_check_values_stand_in_committed_sheets():
    call = stored("bounty-call")["results"]
    assert (call["call"], call["pot"], call["cash"]) == ("12", "55/2", "50")
    assert (call["hunt"]["power"], call["prices"][2]["choice"]["equity_needed"]) == (
        "191/1000",
        "80/247",
    )
    hunters = stored("bounty-values")["results"]["hunters"]
    assert [hunter["proportional"] for hunter in hunters] == ["1635/28", "179/4", "258/7"]


def test_a_hand_s_equity_is_what_enumerating_every_board_gives():
    inputs = fixture("icm-call", equity=None, hand="AQo", range="JJ:0.5,AhKh")
    counted = feltwork.showdown_equity("AQo", "JJ:0.5,AhKh")["exact"][0]
    assert build_record(inputs).results.equity == Fraction(counted)
    assert faults(inputs) == []


def test_a_split_pot_is_not_half_a_win_and_half_a_loss():
    results = build_record(fixture("icm-call", equity=None, hand="AA", range="AA")).results
    money, counted = results.faced.money, results.counted
    assert (results.equity, money.tie) == (Fraction(1, 2), money.fold)
    assert money.call_ev == counted.wins * (money.gain - money.risk)


def test_another_hand_s_row_of_showdowns_is_refused():
    def swap(files):
        files["showdowns.json"] = json.dumps(stored("bounty-call", "showdowns.json"))

    assert "is altered" in faults(stored("hand-against-a-jam", "inputs.json"), swap)[0]


@pytest.mark.parametrize("stacks", [[40, 15, 45], [40, 45, 15], [40, 30, 30]])
@pytest.mark.parametrize("knockout", ["regular", "progressive", "mystery"])
def test_every_sort_of_knockout_verifies_whoever_covers(stacks, knockout):
    table = {"stacks": stacks, "payouts": [50, 30], "bounties": [5, 20, 8], "knockout": knockout}
    all_in = table | {"blinds": [1, 2], "ante": "1/4"}
    assert faults(fixture("icm-deal", **table)) == []
    assert faults(fixture("all-in-compared", **all_in)) == []
    for model in ("power", "proportional"):
        assert faults(fixture("icm-call", **all_in, bounty_model=model)) == []


def test_any_seat_may_jam_and_any_later_one_may_call():
    table = {"sb": None, "bb": None, "stacks": [7, 16, 5, 12], "others": [9], "ante": "1/8"}
    hunt = {"bounties": [4, 9, 6, 3], "bounty_model": "power"}
    inputs = fixture("push-or-fold", **table, **hunt, shover="co", caller="BTN")
    record = dump(build_record(inputs))
    assert record["labels"] == ["heuristic"]
    assert [chart["actor"] for chart in record["results"]["charts"]] == ["CO", "CO", "BTN", "BTN"]
    # He calls 7 less the ante, for twice that, the blinds and four antes.
    assert Fraction(record["results"]["needs"]) == Fraction("6.875") / Fraction("15.75")
    assert faults(inputs) == []


@pytest.mark.parametrize(
    ("kind", "keys", "words"),
    [
        ("icm-call", {"equity": None}, "hand: is missing; give your hand and the shover's range"),
        ("icm-call", {"hand": "AA", "range": "KK"}, "equity: is counted from"),
        ("icm-call", {"equity": None, "hand": "AhKh", "range": "KK"}, "such as AKs"),
        ("icm-call", {"knockout": "progressive"}, "give the bounties too"),
        ("icm-deal", {"bounties": [1, 2]}, "bounties: lists 2 for 3 players"),
        ("all-in-compared", {"bounties": None}, "use the kind icm-call"),
        ("push-or-fold", {"stacks": [9, 9, 9]}, "sb: is given by stacks already"),
        ("push-or-fold", {"shover": "BB"}, "caller: must act after the shover"),
        ("push-or-fold", {"shover": "CO"}, 'shover: "CO" is no seat'),
    ],
)
def test_a_fixture_that_cannot_be_is_refused_with_its_cause(kind, keys, words):
    with pytest.raises(InputError) as refusal:
        build_record(fixture(kind, **keys))
    assert words in str(refusal.value)


def test_a_tournament_solved_into_a_course_makes_charts_and_a_sheet(cli, tmp_path, monkeypatch):
    assert cli("init", tmp_path / "desk", "--name", "Desk").code == 0
    monkeypatch.chdir(tmp_path / "desk")
    event = "--payouts", "50,30,20", "--others", 4, "--bounties", 10, "--iterations", 200
    table = "--stacks", "24,9.5,15", "--bb-ante", 1, "--out", "tables/bubble.bin"
    assert cli("preflop", "solve", *table, *event).code == 0
    charts = [{"line": line, "hands": ["AJo", "76s"]} for line in ("", "a", "a f")]
    inputs = {"format": 1, "kind": "preflop-charts", "table": "bubble", "charts": charts}
    Path("worksheets/bubble").mkdir()
    Path("worksheets/bubble/inputs.json").write_text(json.dumps(inputs))
    for command in ("generate", "verify"):
        run = cli(command, "worksheets/bubble")
        assert run.code == 0, run.out + run.err
    page = plain_text(Path("worksheets/bubble/worksheet.html").read_text())
    assert "playing for prizes. The stacks are BTN 24, SB 9.5 and BB 15 bb" in page
    advised = cli("advise", "--table", "bubble", "--line", "a f", "--json").json
    chart = json.loads(Path("worksheets/bubble/results.json").read_bytes())["results"]["charts"][2]
    assert chart["grid"]["actions"][1]["share"] == pytest.approx(advised["actions"]["c"], abs=1e-3)
    assert call("charts.catalogue", {})["tables"][-1]["stacks"] == ["24"]
    node = call("charts.show", {"table": "bubble", "stack": "24", "line": "a f"})
    assert "and bounties, with stacks of BTN 24, SB 9.5, BB 15 bb" in node["cautions"][0]
    calls = node["strategy"]["actions"][1]["share"]
    assert calls == pytest.approx(advised["actions"]["c"], abs=1e-3)
