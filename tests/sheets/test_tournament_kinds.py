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
from feltwork.sheets.record import build_record, data_files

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
