"""`feltwork mark`: answers as people type them, and files as spreadsheets save them."""

import csv
import re
import shutil
from fractions import Fraction
from html import unescape

import pytest

from feltwork.formats.errors import InputError
from feltwork.sheets.class_sets.folder import generate_class_set
from feltwork.sheets.marking.key import Asked, Listed
from feltwork.sheets.marking.typed import listed_answer
from feltwork.sheets.questions import plain_text
from tests.sheets.papers import HOSTILE, ODDS, STUDENTS, table, variants, write

HEADER = ["student", "variant", "question", "answer"]


@pytest.fixture
def mark(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(folder, rows, header=HEADER, delimiter=",", encoding="utf-8"):
        with (tmp_path / "responses.csv").open("w", encoding=encoding, newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows([header, *rows])
        return cli("mark", folder, "responses.csv", "--json")

    return run


def key_rows(folder, column="number"):
    ids = {str(n): student.id for n, student in enumerate(STUDENTS, start=1)}
    return [
        [ids[row["variant"]], row["variant"], row["question"], row["choice"] or row[column]]
        for row in table(folder / "answers.csv")
        if row["variant"] in ids
    ]


def scores(run):
    return [(each["student"], each["right"], each["of"]) for each in run.json["students"]]


def test_the_key_earns_full_points(made, mark, tmp_path):
    run = mark(made, key_rows(made))
    assert (scores(run), run.err) == ([("0041", 5, 5), ("s2", 5, 5), ("=s3", 5, 5)], "")
    book = table(tmp_path / "marks/set/gradebook.csv")
    assert {(row["points"], row["out_of"], row["points 1c"]) for row in book} == {("9", "9", "3")}


def test_excel_with_semicolons_and_decimal_commas_gives_the_same_marks(made, mark):
    rows = key_rows(made, "number_decimal")
    rows[1][3] = "0.99"
    usual = scores(mark(made, rows))
    saved = [[row[0].lstrip("0"), *row[1:3], row[3].replace(".", ",")] for row in rows]
    assert scores(mark(made, saved, delimiter=";", encoding="cp1252")) == usual
    assert usual[0] == ("0041", 4, 5)


def test_each_listed_wrong_answer_has_its_mistake_named(mark, tmp_path):
    generate_class_set(write(tmp_path / "odds", ODDS), 3, 1, tmp_path / "set")
    wrong = [
        (variant["variant"], question, answer)
        for variant in variants(tmp_path / "set")
        for question in variant["quiz"]["questions"]
        for answer in question["answers"]
        if not answer["right"]
    ]
    rows = [
        [
            f"s{n}",
            variant,
            q["name"],
            a["value"] if q["form"] == "number" else plain_text(a["label"]),
        ]
        for n, (variant, q, a) in enumerate(wrong)
    ]
    marked = mark(tmp_path / "set", rows).json
    named = [[a["mistake"] for a in each["answers"] if a["answer"]] for each in marked["students"]]
    assert named == [[answer["mistake"]] for _, _, answer in wrong]
    assert len(wrong) > 30
    commonest = marked["mistakes"][0]
    assert commonest["students"] == max(map(named.count, named))
    assert table(tmp_path / "marks/set/mistakes.csv")[0]["mistake"] == commonest["mistake"]
    assert named[0][0] in (tmp_path / "marks/set/feedback/for-s0.html").read_text("utf-8")


def test_what_cannot_be_marked_is_reported_and_the_rest_is_marked(made, mark, tmp_path):
    rows = [row for row in key_rows(made) if row[0] == "0041"]
    rows[1][3] = "04-Jan"
    rows += [["ghost", 1, "1a", "A"], ["ghost", 1, "1b", "2"], ["s2", 99, "1a", "A"]]
    rows += [["Zoe Lee", 1, "9z", "A"], ["bo ek", "", "Q3 (a)", "The bet & the call"]]
    run = mark(made, rows)
    assert scores(run) == [("0041", 4, 5), ("=s3", 1, 5)]
    causes = {query["row"]: query["cause"] for query in run.json["queries"]}
    assert list(causes) == [3, 7, 9, 10]
    for row, words in zip(causes, ("a date", "not on the roster", '"99"', '"9z"'), strict=True):
        assert words in causes[row]
        assert f"responses.csv: row {row}" in run.err
    assert [row["points"] for row in table(tmp_path / "marks/set/gradebook.csv")] == ["7", "", "1"]


def test_a_row_for_each_student_is_read_too(made, mark):
    own = [row for row in key_rows(made) if row[0] == "s2"]
    header = ["Timestamp", "Student ID", *(row[2] for row in own)]
    assert scores(mark(made, [["today", "s2", *(row[3] for row in own)]], header)) == [("s2", 5, 5)]


def test_a_form_s_emails_give_way_to_the_names_that_the_roster_has(made, mark):
    own = [row for row in key_rows(made) if row[0] == "=s3"]
    header = ["Email Address", "Name", *(row[2] for row in own)]
    run = mark(made, [["bo@example.org", "Bo Ek", *(row[3] for row in own)]], header)
    assert scores(run) == [("=s3", 5, 5)]


def test_whoever_has_no_answer_in_the_response_form_was_absent(made, mark):
    answers = {"0041": "", "s2": "-"}
    run = mark(made, [[*row[:3], answers.get(row[0], row[3])] for row in key_rows(made)])
    assert scores(run) == [("s2", 0, 5), ("=s3", 5, 5)]
    assert [each["id"] for each in run.json["absent"]] == ["0041"]
    assert "every answer is empty" in mark(made, [["s2", 2, "1a", ""]]).err


def test_a_variant_may_be_typed_in_full_width_digits(made, mark):
    own = [["s2", "\uff12", *row[2:]] for row in key_rows(made) if row[0] == "s2"]
    assert scores(mark(made, own)) == [("s2", 5, 5)]


def test_names_and_answers_stay_text_in_every_output(made, mark, tmp_path):
    rows = [["s2", 2, name, HOSTILE] for name in ("1a", "1b", "3a")] + [[HOSTILE + "!", 1, "1a", 1]]
    [script] = mark(made, [*rows, ["<script>", 1, "1a", "A"]]).json["students"]
    assert script["answers"][4]["mistake"] == "A <b>3-bet</b> ~ #1"
    out = tmp_path / "marks/set"
    for page in out.rglob("*.html"):
        html = page.read_text("utf-8")
        assert not re.search("<script|<b>3-bet", html)
        assert HOSTILE in unescape(html)
    for path in out.glob("*.csv"):
        assert not [cell for row in table(path) for cell in row.values() if cell.startswith("=")]


def test_marking_again_keeps_a_gradebook_that_was_edited(made, mark, tmp_path):
    mark(made, key_rows(made))
    (tmp_path / "marks/set/gradebook.csv").write_text("mine")
    [kept] = mark(made, key_rows(made)[:5]).json["edited"]
    assert (tmp_path / kept).read_text() == "mine"
    assert [path.name for path in (tmp_path / "marks/set/feedback").iterdir()] == ["for-0041.html"]


def test_nothing_is_marked_against_a_changed_key_or_without_headings(made, mark, tmp_path):
    assert "needs a row that heads its columns" in mark(made, [], header=["a", "b"]).err
    changed = shutil.copytree(made, tmp_path / "changed")
    (changed / "variants.jsonl").write_text("{}")
    assert "is not as it was generated" in mark(changed, key_rows(made)).err
    assert not (tmp_path / "marks").exists()


def number(value, unit, tolerance):
    right = Listed("", True, Fraction(value), "", "")
    return Asked("", "", "", True, unit, Fraction(tolerance), (right,), 1, False)


def choice(labels, on_paper):
    options = tuple(Listed(label, False, None, "", "") for label in labels)
    return Asked("", "", "", False, None, Fraction(0), options, 1, on_paper)


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        (
            number("1/3", "share", "1/200"),
            "1/3|33|33,3 %|.333|0,33|2:1|02:01|2 to 1|1 in 3|33 1/3%|33⅓%|≈33 percent|33,333"
            "|1/3 (33.33%)|20/60 = 33%|about 33%|100/3",
            "34|1:2|0.3|3.33|333|0.33%|-1/3",
        ),
        (number(4400, "chips", "1/2"), "4400|4,400|4.400|4 400 chips|$4,400.00|4.4k", "4.4|44"),
        (number("-3/2", "bb", "1/100"), "-1.5|−1,5 bb|– 1.5BB|-3/2|-1 1/2", "1.5|+1.5|-1.52"),
        (number("10/7", "ratio", "1/100"), "1.43|1,429|10:7|1.43x", "1.4|7:10"),
    ],
)
def test_a_number_is_read_as_it_is_typed(question, right, wrong):
    assert [text for text in right.split("|") if not listed_answer(text, question)] == []
    assert [text for text in wrong.split("|") if listed_answer(text, question)] == []


@pytest.mark.parametrize("text", ["01. Mär", "1/3/2026", "Jan-03", "1/0", "a third", "25 or 33"])
def test_what_is_no_number_is_not_guessed_at(text):
    with pytest.raises(InputError):
        listed_answer(text, number("1/3", "share", "1/200"))


def test_a_choice_is_read_by_its_letter_or_its_words():
    labels = ["Fold", "Call", "Raise to 7.5", "Raise to 1,200", "All-in"]
    typed = {
        "Fold": "FOLD.|f|(a)|A) fold|I fold",
        "Call": "call|B|b)",
        "Raise to 7.5": "raise 7,5|r7.50|Raise to 7.5 bb|C",
        "Raise to 1,200": "raise to 1200",
        "All-in": "all in|shove|e",
    }
    for label, texts in typed.items():
        read = {listed_answer(text, choice(labels, True)).label for text in texts.split("|")}
        assert read == {label}
    for text, on_paper in (("raise", True), ("don't call", True), ("A) Call", True), ("c", False)):
        with pytest.raises(InputError, match="is not clearly one of"):
            listed_answer(text, choice(labels, on_paper))
