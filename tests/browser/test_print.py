"""Every worksheet printed by Chromium: each of its pages fills one sheet of A4 and of Letter.

Readers' fonts differ, so the sheets are set in pinned fonts of both sorts, never in this machine's.
"""

import base64
import re
from pathlib import Path

import pytest

from feltwork.sheets.folder.generate import find_folders
from feltwork.site.downloads import DownloadError, Pin
from feltwork.site.runtime import npm_files
from tests.extras import unavailable

FOLDERS = find_folders(Path(__file__).parents[2])
# The content box that A4 and Letter have in common, in CSS pixels.
WIDTH, HEIGHT = (millimetres * 96 / 25.4 for millimetres in (180, 249))

DEJAVU = Pin(
    "dejavu-fonts-ttf", "2.37.3", "b7013ac58f9225250619db82cfb72e99c37ca8195f2b5a06a9e6a95bc5e1c84a"
)
ARIMO = Pin(
    "@fontsource/arimo", "5.3.0", "df44945077a74905969f15bba3b442f9fb6773818b2b59c970911deace01132f"
)
SANS = (DEJAVU, "ttf/DejaVuSans.ttf", "ttf/DejaVuSans-Bold.ttf")
SERIF = (DEJAVU, "ttf/DejaVuSerif.ttf", "ttf/DejaVuSerif-Bold.ttf")
ARIAL = (ARIMO, "files/arimo-latin-400-normal.woff2", "files/arimo-latin-700-normal.woff2")
# By the names that the sheets ask for first. "Helvetica" supplies any sign that the first lacks.
FONTS = {
    "wide": {"Helvetica Neue": SANS, "Charter": SERIF},
    "narrow": {"Helvetica Neue": ARIAL, "Helvetica": SANS, "Charter": ARIAL},
}
ADD_FONT = """async ([family, weight, data]) => {
    const face = new FontFace(family, `url(data:font/ttf;base64,${data})`, { weight });
    document.fonts.add(await face.load());
}"""
# The document stays, and with it the fonts. Hidden, a sheet is laid out and broken into pages as
# ever, but not painted, which is most of the work of a PDF.
SHOW = """html => {
    document.documentElement.innerHTML = html;
    document.documentElement.style.visibility = "hidden";
}"""


@pytest.fixture(scope="module", params=FONTS)
def page(browser, request):
    context = browser.new_context(viewport={"width": int(WIDTH) + 1, "height": int(HEIGHT)})
    page = context.new_page()
    page.set_content("<!doctype html>")
    page.emulate_media(media="print")
    for family, (pin, *names) in FONTS[request.param].items():
        try:
            files = npm_files(pin, names)
        except DownloadError as error:
            unavailable(f"the fonts could not be fetched: {error}")
        for weight, name in zip(("400", "700"), names, strict=True):
            page.evaluate(ADD_FONT, [family, weight, base64.b64encode(files[name]).decode()])
    yield page
    context.close()


def printed_pages(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def test_a_page_that_is_too_tall_for_letter_takes_another_sheet(page):
    html = (FOLDERS[0] / "worksheet.html").read_text(encoding="utf-8")
    page.evaluate(SHOW, html + "<style>.page:first-of-type { height: 258mm }</style>")
    assert printed_pages(page, "Letter") > printed_pages(page, "A4")


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_no_page_spills_onto_another_sheet(page, folder):
    page.evaluate(SHOW, (folder / "worksheet.html").read_text(encoding="utf-8"))
    sizes = page.eval_on_selector_all(
        ".page", "all => all.map(p => [p.scrollWidth, p.offsetHeight])"
    )
    assert all(width <= WIDTH + 1 and height <= HEIGHT for width, height in sizes), sizes
    for paper in ("A4", "Letter"):
        assert printed_pages(page, paper) == len(sizes) >= 2
