"""The two kinds that ask about the preflop library: a raked table, and marks within the error."""

import json
import re
from fractions import Fraction
from math import hypot

import pytest

from feltcheck.audit import audit_record
from feltcheck.poker import tables
from feltwork.cards.deck import CLASS_NAMES
from feltwork.sheets.page.render import render_pages
from feltwork.sheets.record import build_record, data_files
from feltwork.solver.preflop.library import library_solution

DEFENCE = "f f f r2.5 f"
RIVER = f"{DEFENCE} c Ks7h2d x x 9c x x 3s b4"
SAMPLE = CLASS_NAMES[::5]
CHARTS = {
    "format": 1,
    "kind": "preflop-charts",
    "table": "cash6-nl50",
    "charts": [{"stack": 100, "line": DEFENCE, "hands": SAMPLE[at::11][:3]} for at in range(11)],
}
SNAPSHOT = {
    "format": 1,
    "kind": "strategy-snapshot",
    "hand": {"table": "cash6-nl50", "stack": 100, "preset": "classic"},
    "decisions": [
        {"line": DEFENCE, "hands": ["AhKd", "7h6h", "Jd4c", "5c5d"]},
        {"line": RIVER, "hands": ["AhKd"]},
    ],
}


@pytest.fixture(scope="module", params=[CHARTS, SNAPSHOT], ids=lambda inputs: inputs["kind"])
def made(request):
    record = build_record(request.param)
    return request.param, data_files(record), render_pages(record)["worksheet.html"]


def audited(inputs, files, change=lambda results: None):
    record = json.loads(files["results.json"])
    change(record["results"])
    attached = [(name, files[name].encode()) for name in record["attachments"]]
    return audit_record(json.dumps(inputs).encode(), json.dumps(record).encode(), *attached)


def first_decision(results):
    return (results.get("charts") or results["decisions"])[0]


def test_the_checker_agrees_and_the_sheet_states_the_rake(made):
    inputs, files, page = made
    assert audited(inputs, files).problems == []
    assert "The rake is 5% of" in re.sub("<[^>]*>", "", page)
    price = json.loads(files["questions.json"])["questions"][0]
    assert "The rake is" in price["prompt"]
    assert Fraction(price["answers"][0]["value"]) == pytest.approx(1.5 / (5.5 * 0.95), abs=1e-4)


def test_no_choice_is_wrong_by_less_than_the_errors(made):
    _, files, _ = made
    errors = first_decision(json.loads(files["results.json"])["results"])["errors"]
    marked = 0
    for question in json.loads(files["questions.json"])["questions"]:
        if question["form"] == "decision" and "river" not in question["prompt"]:
            options = list(zip(question["answers"], errors.values(), strict=True))
            best = next(error for answer, error in options if answer["loss"] == "0")
            for answer, error in options:
                assert answer["right"] or Fraction(answer["loss"]) > hypot(best, error)
                marked += not answer["right"]
    assert marked


@pytest.mark.parametrize(
    "change",
    [
        lambda results: results.update(rake=None),
        lambda results: results["rake"].update(cap="3"),
        lambda results: first_decision(results)["errors"].update(c=0.0),
        lambda results: first_decision(results)["errors"].update(f=0.5),
        lambda results: results.update(model_error=results["model_error"] / 2),
    ],
)
def test_a_forged_rake_or_error_is_a_fault(made, change):
    assert audited(*made[:2], change).problems


def test_without_the_library_the_checker_says_what_it_trusts(made, monkeypatch, tmp_path):
    monkeypatch.setattr(tables, "LIBRARY", tmp_path)
    audit = audited(*made[:2])
    assert audit.problems == []
    assert any("ante and rake" in gap for gap in audit.gaps)


def test_a_line_or_a_hand_that_the_library_has_dropped_is_still_asked():
    solution = library_solution(8, 20)
    dropped = next(point for point in solution.root.below() if point.unreached and not point.ending)
    charts = [
        {"stack": 20, "line": "r2 f f f f f f a", "hands": ["72o", "AA"]},
        {"stack": 20, "line": dropped.line, "hands": ["AA"]},
    ]
    inputs = {"format": 1, "kind": "preflop-charts", "charts": charts}
    record = build_record(inputs)
    page = " ".join(re.sub("<.*?>", "", render_pages(record)["worksheet.html"]).split())
    assert "72o would have played otherwise before" in page
    assert "AA would have" not in page.partition("(b) ")[0]
    assert page.count("only a guide") == 1
    assert audited(inputs, data_files(record)).problems == []
