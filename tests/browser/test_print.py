"""Every worksheet printed by Chromium: each of its pages fills one sheet of A4 and of Letter."""

import re
from pathlib import Path

import pytest

from feltwork.sheets.folder.generate import find_folders

FOLDERS = find_folders(Path(__file__).parents[2])
# The content box that A4 and Letter have in common, in CSS pixels.
WIDTH, HEIGHT = (millimetres * 96 / 25.4 for millimetres in (180, 249))


@pytest.fixture(scope="module")
def page(browser):
    context = browser.new_context(viewport={"width": int(WIDTH) + 1, "height": int(HEIGHT)})
    yield context.new_page()
    context.close()


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_no_page_spills_onto_another_sheet(page, folder):
    page.emulate_media(media="print")
    page.goto((folder / "worksheet.html").as_uri())
    sizes = page.eval_on_selector_all(
        ".page", "all => all.map(p => [p.scrollWidth, p.offsetHeight])"
    )
    assert all(width <= WIDTH + 1 and height <= HEIGHT for width, height in sizes), sizes
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == len(sizes) >= 2
