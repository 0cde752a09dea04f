"""A paper: its parts and points, the papers of a class, and their pages."""

import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from html import unescape
from itertools import combinations

import pytest
from pypdf import PdfReader

from feltcheck.folder import read_folder, verify_folder
from feltwork.formats.errors import InputError
from feltwork.sheets.class_sets.folder import generate_class_set
from feltwork.sheets.class_sets.roster import read_roster
from feltwork.sheets.folder.generate import generate_folder
from feltwork.sheets.redraw import redraw
from tests.sheets import papers
from tests.sheets.papers import HOSTILE, ODDS, PARTS, forge, problem, table, variants, write

OWN_KIND = """
TITLE, SUMMARY, TOPIC, EXAMPLE = "Double", "A called bet.", "Counting", {"bet": 5}
def build(bet: int):
    ask = {"ask": "What does a called bet of {bet} add?", "answer": "pot", "unit": "chips"}
    return {"numbers": {"bet": bet, "pot": 2 * bet}, "questions": [ask]}
"""


def paper(folder, parts, **keys):
    return write(folder, {"kind": "paper", "parts": parts, **keys})


def text(path):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", path.read_text("utf-8"))).split())


def test_a_paper_names_its_worksheets_and_then_stands_alone(tmp_path):
    write(tmp_path / "worksheets/odds", ODDS)
    parts = [{"worksheet": "odds", "ask": ["equity-needed", "minimum-defence"], "points": 3}]
    generate_folder(exam := paper(tmp_path / "exams/final", parts))
    [needed, defence] = json.loads((exam / "questions.json").read_bytes())["questions"]
    assert (needed["name"], needed["answers"][0]["value"]) == ("1a", str(Fraction(24, 78)))
    assert (defence["name"], defence["answers"][0]["value"]) == ("1b", str(Fraction(30, 54)))
    sheet = text(exam / "worksheet.html")
    assert "worth 6 points" in sheet
    assert sheet.count("bets 24 bb into a pot of 30") == 1
    assert sheet.count("to within 0.5 percentage points") == 2

    before = read_folder(exam)
    shutil.rmtree(tmp_path / "worksheets")
    generate_folder(exam)
    assert read_folder(exam) == before
    subprocess.run([sys.executable, "-I", "-S", exam / "verify.py"], check=True)


def test_a_part_may_be_of_the_courses_own_kind(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (kind := tmp_path / "kinds/double").mkdir(parents=True)
    (kind / "sheet.py").write_text(OWN_KIND)
    (kind / "check.py").write_text("def check(bet: int):\n    return {'pot': 3 * bet}\n")
    exam = paper(tmp_path / "exams/one", [{"worksheet": {"kind": "kinds/double", "bet": 20}}])
    assert cli("generate", exam, "--variants", 2, "--out", "set").code == 0
    assert cli("verify", "set").code == 0
    assert "check.py gives" in " ".join(cli("verify", "set", "--run-checkers").out.split())


def test_one_switch_hides_the_methods(tmp_path):
    for methods in (True, False):
        generate_folder(exam := paper(tmp_path / str(methods), PARTS[:1], methods=methods))
        for giveaway in ("Equity needed = call ÷ final pot", "Pot odds and minimum defence"):
            assert (giveaway in text(exam / "worksheet.html")) == methods


@pytest.mark.parametrize(
    ("part", "message"),
    [
        ({}, 'parts[0]: give either a "worksheet" or a "pool"'),
        ({"worksheet": "ods"}, 'there is no worksheet "ods" beside this one; did you mean "odds"?'),
        ({"worksheet": "../odds"}, "is not the name of a folder"),
        ({"worksheet": "exam"}, "a paper cannot be a part of another"),
        ({"worksheet": ODDS | {"pot": -1}}, "parts[0].worksheet.pot: -1 is negative"),
        ({"worksheet": "odds", "ask": ["equity"]}, 'parts[0].ask: "equity" is not asked'),
        ({"worksheet": "odds", "points": 0}, "parts[0].points: must be from 1 to 100"),
        ({"pool": [{"worksheet": "odds"}], "draw": 2}, "draw: is more than the 1 to draw from"),
        ({"pool": [{"worksheet": "odds"}, PARTS[2]]}, "are worth 6, 1 points"),
    ],
)
def test_a_fault_in_a_part_is_named(tmp_path, part, message):
    write(tmp_path / "odds", ODDS)
    with pytest.raises(InputError, match=re.escape(message)):
        generate_folder(paper(tmp_path / "exam", [part]))


def test_a_class_has_equal_papers_and_meets_all_of_a_pool(made):
    report = verify_folder(made, redraw)
    assert report.ok, report.text()
    results = [each["record"]["results"] for each in variants(made)]
    assert {each["points"] for each in results} == {9}
    assert Counter(each["questions"][3]["asks"] for each in results) == {"a-turn": 2, "a-ev": 2}
    assert [row["variant"] for row in table(made / "roster.csv")] == ["1", "2", "3"]


def test_a_set_is_made_again_from_itself_and_a_late_student_changes_no_paper(made, tmp_path):
    generate_class_set(made, 5, 1, tmp_path / "more")
    assert variants(tmp_path / "more")[:4] == variants(made)
    for name in ("roster.csv", "inputs.json"):
        assert (tmp_path / "more" / name).read_bytes() == (made / name).read_bytes()


def test_when_versions_run_out_no_two_students_share_two_parts(tmp_path):
    part = {"worksheet": problem("outs", outs=8, pot=12, bet=6), "ask": ["a-turn"], "versions": 3}
    outcome = generate_class_set(paper(tmp_path / "exam", [part] * 2), 10, 1, tmp_path / "set")
    dealt = [set(each["attachments"].values()) for each in variants(tmp_path / "set")]
    assert max(len(one & other) for one, other in combinations(dealt[:9], 2)) == 1
    assert (len(set().union(*dealt)), outcome.different) == (6, 9)


@pytest.mark.parametrize(
    ("name", "old", "new", "fault"),
    [
        ("parts.jsonl", b'"final_pot": "', b'"final_pot": "1', "part-1.json: results.prices.0"),
        ("variants.jsonl", b'"points": 9', b'"points": 8', "results.points is 8"),
        ("inputs.json", b'"largest-call": 3', b'"largest-call": 4', "parts[0] is not drawn from"),
        ("students.html", b">Bo Ek<", b">Lee<", "shows Lee for student.name"),
        ("key.html", b"(A) <span", b"(B) <span", "in its key"),
        ("roster.csv", b"Bo Ek,3", b"Bo Ek,2", "roster.csv line 4"),
    ],
)
def test_a_forged_set_fails(made, tmp_path, name, old, new, fault):
    forged = shutil.copytree(made, tmp_path / "set")
    forge(forged, name, lambda data: data.replace(old, new))
    assert fault in " ".join(verify_folder(forged).problems)


def test_every_printed_page_names_its_variant_and_each_paper_starts_a_leaf(cli, tmp_path):
    """The instructions overfill the one page that the HTML has, which only the printer finds."""
    parts = [{"worksheet": ODDS, "ask": ["equity-needed", "folds-needed"]}]
    exam = paper(tmp_path / "exam", parts, instructions="ẄẄẄẄ " * 199, lines=7, methods=False)
    generate_class_set(exam, 2, 1, made := tmp_path / "set", students=papers.STUDENTS[:1])
    assert cli("pdf", made).code == 0
    pages = [page.extract_text().lower() for page in PdfReader(made / "students.pdf").pages]
    named = [set(re.findall(r"variant (\d)", page)) for page in pages]
    assert named == [{"1"}] * (len(pages) // 2) + [{"2"}] * (len(pages) // 2)
    assert len(pages) % 4 == 0
    assert all("lee, zoë" in page for page in pages[: len(pages) // 2])


def test_names_stay_text(made):
    for name in ("students.html", "key.html"):
        assert "<script" not in (made / name).read_text("utf-8")
        assert HOSTILE in text(made / name)
    for path in made.glob("*.csv"):
        assert not [cell for row in table(path) for cell in row.values() if cell.startswith("=")]
    assert read_roster(made / "roster.csv") == papers.STUDENTS


@pytest.mark.parametrize(
    ("saved", "ids"),
    [
        ("Zoë Lee\n\nBo Ek\n", ["Zoë Lee", "Bo Ek"]),
        ("Autumn term;;\r\nName;Student ID;\r\nZoë Lee;007;\r\nBo Ek;8;\r\n;;\r\n", ["007", "8"]),
        ("First name,Last name,ID number,Email address\nZoë,Lee,,z@x\nBo,Ek,,b@x", ["z@x", "b@x"]),
        ("Student,ID,Section\n  Points Possible,,\nZoë Lee,1,a\nBo Ek,2,a", ["1", "2"]),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_roster_is_read_as_it_was_saved(tmp_path, saved, ids, encoding):
    (tmp_path / "roster.csv").write_bytes(saved.encode(encoding))
    students = read_roster(tmp_path / "roster.csv")
    assert [(s.id, s.name) for s in students] == list(zip(ids, ["Zoë Lee", "Bo Ek"], strict=True))


@pytest.mark.parametrize(
    ("saved", "flags", "message"),
    [
        ("name\nBo Ek\nbo ek", (), 'roster.csv: row 3: "bo ek" is in row 2 too'),
        ("Lee, Zoë\nEk, Bo", (), "roster.csv: row 1: has several cells; add a first row"),
        ("name,id\n", (), "roster.csv: names no student"),
        ("name\nLee, Zoë\nEk, Bo", ("--variants", 1), "must be at least 2, one for each student"),
    ],
)
def test_a_bad_roster_is_refused(cli, tmp_path, saved, flags, message):
    (tmp_path / "roster.csv").write_text(saved, "utf-8")
    flags = ("--roster", tmp_path / "roster.csv", "--out", tmp_path / "set", *flags)
    run = cli("generate", write(tmp_path / "odds", ODDS), *flags)
    assert (run.code, (tmp_path / "set").exists()) == (2, False)
    assert message in " ".join(run.err.split())
