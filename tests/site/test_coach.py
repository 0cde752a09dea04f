"""A coach's own folder, its lessons and its PDFs, with text that must stay text in all of them."""

import csv
import io
import json
import re
from html import unescape
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from feltwork.site import assets
from feltwork.site.downloads import DownloadError

HOSTILE = "=1+1 <script>x</script> {{ 7*7 }} *a* ]]> &"
NAMES = ["=1+1", "<script>", "{{ 7*7 }}"]


@pytest.fixture
def course(cli, tmp_path, monkeypatch):
    def no_network():
        raise DownloadError("no network")

    monkeypatch.setattr(assets, "interpreter_files", no_network)
    assert cli("init", tmp_path / "mine", "--name", HOSTILE).code == 0
    monkeypatch.chdir(tmp_path / "mine")
    return tmp_path / "mine"


def add_deal(cli, course):
    path = course / "worksheets/deal/inputs.json"
    cli("new", "icm-deal", path.parent)
    keys = {"title": HOSTILE, "stacks": [50, 30, 20], "payouts": [5, 3, 2], "names": NAMES}
    path.write_text(json.dumps(json.loads(path.read_text()) | keys))
    assert cli("generate").code == cli("verify").code == 0
    return path.parent


def pdf_pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def test_a_coach_builds_a_site_under_their_own_name(cli, course):
    add_deal(cli, course)
    lesson = "---\nworksheets: {r: deal}\n---\n{{ r.players[1].name }} {{ r.players[2].name }}"
    (course / "content/lessons/deal.md").write_text(lesson + "\n\n{{ ask('take-the-deal') }}\n")
    assert cli("site", "build", "--json").json["pages"] >= 9
    for path in ("", "lessons/deal", "worksheets/deal"):
        page = (course / "site" / path / "index.html").read_text()
        assert HOSTILE in unescape(page)
        assert "<script>x" not in page
    page = unescape(re.sub("<[^>]*>", "", (course / "site/lessons/deal/index.html").read_text()))
    assert "<script> {{ 7*7 }}" in page


def test_init_leaves_a_folder_that_holds_anything(cli, course):
    run = cli("init", course)
    assert (run.code, "is not empty" in run.err) == (2, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{{ r.pott }}", "pott"),
        ("{{ ask('price') }}", 'pot-odds does not ask "price"'),
        ("{{ picture('x.svg') }}", 'pot-odds has no "x.svg"'),
        ("{{ r.pot", "of the text"),
    ],
)
def test_a_lesson_cannot_quote_what_its_worksheet_lacks(cli, course, text, message):
    (course / "content/lessons/bad.md").write_text(f"---\nworksheets: {{r: pot-odds}}\n---\n{text}")
    run = cli("site", "build")
    assert run.code == 2
    assert "lessons/bad.md" in run.err
    assert message in " ".join(run.err.split())


def test_text_stays_text_in_every_file_and_pdf(cli, course):
    deal, made = add_deal(cli, course), course / "class-sets/deal-1"
    assert cli("generate", deal, "--variants", 2).code == cli("verify", made).code == 0
    for path in (deal / "worksheet.html", deal / "README.md", made / "students.html"):
        assert "<script" not in path.read_text()
        assert HOSTILE in unescape(path.read_text())
    assert NAMES[1] in "".join(ElementTree.parse(deal / "cover.svg").getroot().itertext())
    category = ElementTree.parse(made / "moodle.xml").findtext("question/category/text")
    assert HOSTILE in category.replace("//", "/")
    for path in (*deal.glob("*.csv"), made / "answers.csv"):
        cells = [cell for row in csv.reader(io.StringIO(path.read_text())) for cell in row]
        assert not [cell for cell in cells if cell.startswith("=")]

    files = cli("pdf", deal, made, "--paper", "letter", "--one-sided", "--json").json["files"]
    sheet, students, key = map(pdf_pages, files)
    assert all(name in sheet[0] for name in NAMES)
    assert (len(students), "Worked key" in students[1], "Worked key" in key[0]) == (2, False, True)
    assert PdfReader(files[0]).pages[0].mediabox.height == 11 * 72
    assert cli("verify").code == 0


def test_the_workbooks_contents_lead_to_each_sheet_and_its_key(cli, course):
    add_deal(cli, course)
    cli("pdf", "--title", HOSTILE)
    contents, *pages = pdf_pages(course / "workbook.pdf")
    assert "{{ 7*7 }}" in contents
    sheet, key = map(int, re.search(r"minimum defence (\d+) (\d+)", contents).groups())
    assert "Complete the table" in pages[sheet - 1]
    assert pages[key - 1].endswith(str(key))
    assert "Worked key" in pages[key - 1]
