"""The leaks tool, from a student's files to the table, the trainer, a worksheet and paper."""

import io
import zipfile

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.study.leaks.hands import history

NAME = "<b>Zoë</b>"
STRONG = ("AhAd", "KhKd", "QhQd", "AhKh", "JhJd")


def test_a_student_goes_from_his_files_to_practice(visit, tmp_path):
    page = visit("tools/leaks/")
    tool = page.locator("#fw-tool")
    expect(tool).to_contain_text("You call with hands that should 3-bet")

    opens = [history("f f f f f", "BTN", c, number=n, name=NAME) for n, c in enumerate(STRONG, 1)]
    river = history(
        "f f f r2.5 f c Ks9d4c x x 2h x x Jd x b4 c", "BB", "5h3h", number=77, name=NAME
    )
    with zipfile.ZipFile(tmp_path / "mine.zip", "w") as archive:
        archive.writestr("a.txt", "".join([*opens, river, river.replace("Hold'em", "Omaha")]))
    (tmp_path / "his.txt").write_text(history("f f f f f", "BTN", "7c2d", name="Bob"))
    files = [tmp_path / "mine.zip", tmp_path / "his.txt"]
    tool.locator("input[type=file][multiple]").set_input_files(files)
    expect(tool).to_contain_text("1. First in, from the cutoff or the button")
    expect(tool).to_contain_text("2. On the river, facing a bet")
    for words in ("too small to tell", "Omaha is not", "The files have 2 heroes", "Hero 2"):
        expect(tool).to_contain_text(words)
    expect(tool).not_to_contain_text("Zoë")
    page.get_by_label("Keep the players’ names").check()
    expect(tool).to_contain_text(NAME)

    paper = " ".join(each.extract_text() for each in PdfReader(io.BytesIO(page.pdf())).pages)
    assert ("Statistics, with 95%" in paper, "Drop hand histories" in paper) == (True, False)

    table, drill = (
        page.get_by_role("link", name=name).first.get_attribute("href")
        for name in ("Open hand 77 at the table", "Drill it")
    )
    page.get_by_role("button", name="Make a worksheet").first.click()
    sheet = page.frame_locator("iframe.fw-sheet").locator("body")
    expect(sheet).to_contain_text("you fold hands that should open")

    page.goto(table)
    expect(page.locator(".fw-felt").get_by_role("img", name="jack of diamonds")).to_be_visible()
    page.goto(drill)
    page.wait_for_url("**/*cards=*")
    assert "line=f+f+f&" in page.url
    expect(page.get_by_label("Topic")).to_contain_text("Your leak")
