"""A class set for Moodle and for Canvas: valid, whole problems, and marked as the key is."""

import io
import re
import shutil
from fractions import Fraction
from html import unescape
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from lxml import etree

from feltcheck.folder import verify_folder
from feltwork.formats.archive import zip_bytes
from tests.sheets.papers import HOSTILE, forge, table


def first_answers(made):
    return {row["question"]: row for row in table(made / "answers.csv") if row["variant"] == "1"}


def canvas(made, name="quiz.xml"):
    return etree.fromstring(ZipFile(made / "canvas-qti.zip").read(name))


def test_the_package_is_valid_qti(made, reference):
    if not (path := reference / "qti/ims_qtiasiv1p2p1.dtd").is_file():
        pytest.skip("the DTD of QTI 1.2.1 is not in ../shared/reference/qti")
    rules = etree.DTD(path)
    assert rules.validate(canvas(made)), rules.error_log
    [resource] = canvas(made, "imsmanifest.xml").iter("{*}resource")
    assert (resource.get("type"), resource[0].get("href")) == ("imsqti_xmlv1p2", "quiz.xml")


def test_canvas_draws_one_version_of_each_whole_problem(made):
    groups = canvas(made).findall("assessment/section/section")
    assert [len(group.findall("item")) for group in groups] == [4, 4, 1]
    assert [group.findtext("item//fieldentry") for group in groups] == [
        "fill_in_multiple_blanks_question",
        "numerical_question",
        "multiple_dropdowns_question",
    ]
    item, key = groups[0].find("item"), first_answers(made)
    text = item.findtext("presentation/material/mattext")
    assert re.findall(r"\[answer(\d)\]", text) == ["1", "2", "3"]
    assert text.count("to within") == 2
    choice, share, _ = ([t.text for t in r.iter("mattext")] for r in item.iter("render_choice"))
    needed = 100 * float(Fraction(key["1b"]["number"]))
    assert key["1a"]["choice"] in choice
    assert {f"{needed:.0f}", f"{needed:.1f}", f"{needed:.2f}%"} <= set(share)
    assert max(abs(float(each.rstrip("%")) - needed) for each in share) <= 0.5


def test_moodle_has_one_question_for_each_version_of_a_problem(made):
    quiz = ElementTree.parse(made / "moodle.xml").getroot()
    kinds = "".join(question.get("type")[1] for question in quiz)  # cAtegory, cLoze
    assert kinds == "allllallllal"
    gaps = re.findall(r"\{(\d+):(\w+):(.*?)\}", quiz[1].findtext("questiontext/text"))
    assert [gap[:2] for gap in gaps] == [
        ("1", "MULTICHOICE_V"),
        ("2", "NUMERICAL"),
        ("3", "NUMERICAL"),
    ]
    value, within = re.match(r"%100%([\d.]+):([\d.]+)~%0%", gaps[1][2]).groups()
    needed = float(first_answers(made)["1b"]["number_decimal"])
    assert (float(value), within) == (pytest.approx(100 * needed, abs=1e-3), "0.5")


def test_an_authors_text_can_neither_open_a_gap_nor_become_markup(made):
    text = ElementTree.parse(made / "moodle.xml").getroot()[-1].findtext("questiontext/text")
    [gap] = re.findall(r"\{.*?\}", text)
    _, wrong = gap[:-1].split("~")
    # Moodle decodes a gap once, and then the browser does.
    label, feedback = map(unescape, re.split("(?<!&amp;)#", wrong))
    assert "<" not in label + feedback
    assert (unescape(label), unescape(feedback)) == (f"%0%{HOSTILE}", "A <b>3-bet</b> ~ #1.")
    shown = [each.text for each in canvas(made).iter("mattext") if each.get("texttype")]
    assert not re.search("<script|<b>3-bet", "".join(shown))


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("moodle.xml", b"{2:NUMERICAL", b"{3:NUMERICAL"),
        ("moodle.xml", b"%0%Call", b"%100%Call"),
        ("moodle.xml", b":0.5~", b":5~"),
        ("moodle.xml", b"within 0.5", b"within 0.1"),
        (
            "canvas-qti.zip",
            b'respident="response_answer1">1000<',
            b'respident="response_answer1">1001<',
        ),
        ("canvas-qti.zip", b"</varlte>", b"e1</varlte>"),
        ("canvas-qti.zip", b"%</mattext>", b"e1</mattext>"),
        ("canvas-qti.zip", b"a pot of ", b"a pot of 1"),
    ],
)
def test_a_forged_bank_fails(made, tmp_path, name, old, new):
    def change(data):
        if name == "moodle.xml":
            return data.replace(old, new)
        archive = ZipFile(io.BytesIO(data))
        return zip_bytes({n: archive.read(n).replace(old, new) for n in archive.namelist()})

    forge(forged := shutil.copytree(made, tmp_path / "set"), name, change)
    assert f"{name} does not ask or mark" in " ".join(verify_folder(forged).problems)
