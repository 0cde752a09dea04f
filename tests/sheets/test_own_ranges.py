"""A course's own ranges, pasted or solved: in sheets, in the engine and in the trainer."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import feltwork
from feltwork.sheets.record import build_record
from feltwork.solver.preflop.library import library_solution
from feltwork.web.dispatch import call

OPENS = "TT+, AQs+, 72o, A5s:0.5"  # 30 + 8 + 12 + 2 combos


@pytest.fixture(autouse=True)
def _course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tables").mkdir()


def pasted(*charts, encoding="utf-8"):
    table = {"format": 1, "name": "Ours", "based_on": "cash6-nl50", "charts": charts}
    Path("tables/ours.json").write_text(json.dumps(table), encoding=encoding)


def made(**fixture):
    Path("sheet").mkdir(exist_ok=True)
    Path("sheet/inputs.json").write_text(json.dumps({"format": 1, **fixture}))
    feltwork.generate("sheet")
    report = feltwork.verify("sheet")
    assert report["ok"], report
    return json.loads(Path("sheet/results.json").read_bytes())["results"]


def sheet(*charts):
    return {"format": 1, "kind": "pasted-charts", "players": 6, "stack": 100, "charts": [*charts]}


def test_a_chart_counts_combos_and_carries_its_range_to_the_next_decision():
    opening = {"line": "f f f", "ranges": {"r2.2": OPENS}, "hands": ["A5s", "KQs"]}
    facing = {
        "line": "f f f r2.2 f r9",
        "ranges": {"a": "KK+", "c": "QQ-22, AKs"},
        "hands": ["72o"],
    }
    first, second = made(**sheet(opening, facing))["charts"]
    assert Fraction(first["plays"]) == Fraction(52, 1326)
    assert [a["right"] for a in first["answers"]] == [
        {"f": True, "r2.2": True},
        {"f": True, "r2.2": False},
    ]
    assert Fraction(second["plays"]) == Fraction(12 + 18 + 4, 52)


def test_a_solvers_export_with_its_folds_is_scaled_hand_by_hand():
    ranges = {"f": "AJo:0.3, 76s:0.5", "c": "AJo:0.1", "r24": "[50]AA[/50]"}
    [chart] = made(**sheet({"line": "r2.5 r8 f f f f", "ranges": ranges, "hands": ["AJo"]}))[
        "charts"
    ]
    assert chart["answers"][0]["share"] == {"f": "3/4", "c": "1/4", "r24": "0"}
    assert {cell["hand"]: cell["weight"] for cell in chart["grid"]["cells"]} == {
        "AA": 0.5,
        "AJo": 0.4,
        "76s": 0.5,
    }


@pytest.mark.parametrize(
    ("chart", "message"),
    [
        ({"ranges": {"r2.5": "22+", "c": "99"}}, "ranges: 99 is in r2.5 and c, for 200% in all"),
        ({"ranges": {"raise": "22+"}}, "ranges.raise: is not an action"),
        ({"ranges": {"r2.5": "22+, AKx+s"}}, "charts[0].ranges.r2.5"),
        ({"line": "f f f f f", "ranges": {"c": "22+"}}, "line: must end before the flop"),
        ({"line": "r2 r6 f f f f", "ranges": {"c": "22+"}}, "does not say which hands get here"),
    ],
)
def test_a_fault_in_a_chart_is_named(chart, message):
    with pytest.raises(feltwork.InputError) as raised:
        build_record(sheet(chart))
    assert message in str(raised.value)


def test_the_table_the_trainer_and_a_snapshot_play_pasted_charts():
    pasted({"line": "f f f", "ranges": {"r2.35": OPENS}}, encoding="utf-16")
    hand = {"table": "ours", "stack": 100, "line": "f f f"}
    advice = feltwork.advise(hand)
    [size] = [token for token in advice["options"] if token[0] == "r"]
    assert advice["actions"][size] == pytest.approx(52 / 1326, abs=1e-4)
    assert "raise to 2.35 is played as" in " ".join(advice["summary"])
    assert (
        feltwork.advise(hand | {"line": f"f f f {size}"})["ranges"]["BTN"]["range"]
        == "TT+,AQs+,A5s:0.5,72o"
    )

    over = feltwork.advise(hand | {"edits": {"f f f": {"paint": {"f": "72o", size: "99"}}}})
    assert over["actions"][size] == pytest.approx(46 / 1326, abs=1e-4)
    assert feltwork.advise(hand | {"profiles": {"BTN": "tight"}})["actions"][size] > 0.15

    assert call("table.show", {"table": "ours", "line": "f f f"})["tables"][-1]["name"] == "Ours"
    drill = call("trainer.deal", {"seed": 1, "topic": "open", "table": "ours"})
    assert (drill["spot"]["table"], drill["spot"]["line"]) == ("ours", "f f f")

    decisions = [{"line": "f f f", "hands": ["7c2d", "AsKd"]}]
    results = made(
        kind="strategy-snapshot", hand={"table": "ours", "stack": 100}, decisions=decisions
    )
    assert [answer["share"][size] for answer in results["answers"]] == [1, 0]


def test_a_sheet_from_a_table_keeps_its_charts_and_verifies_without_the_course():
    pasted({"line": "", "ranges": {"r2.5": OPENS}}, {"line": "f", "ranges": {"r2.5": "22+"}})
    [chart] = made(kind="pasted-charts", table="ours", charts=[{"hands": ["72o"]}])["charts"]
    assert Fraction(chart["plays"]) == Fraction(52, 1326)
    Path("tables/ours.json").unlink()
    assert feltwork.verify("sheet")["ok"]


def test_a_solved_file_is_a_table_for_sheets_and_the_trainer(cli):
    solution = library_solution("hu", 10)
    Path("tables/mine.bin").write_bytes(solution.to_bytes())
    charts = [{"stack": 10, "line": "a", "hands": ["K5o"]}]
    own = made(kind="preflop-charts", table="mine", charts=charts)
    assert own == made(kind="preflop-charts", table="hu", charts=charts)
    assert (
        call("trainer.deal", {"seed": 1, "topic": "open", "table": "mine"})["spot"]["table"]
        == "mine"
    )

    Path("tables/broken.bin").write_text("no")
    listed = cli("tables", "--json")
    assert listed.json["tables"][-1]["id"] == "mine"
    assert "broken.bin: is not a preflop solution" in listed.err
