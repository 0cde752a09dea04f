"""The project's own site as a whole."""

import io
import posixpath
import re
import zipfile
from collections import defaultdict
from html import unescape
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

LOADED = r'<(?:script|link(?! rel="(?:prev|next|canonical)"))[^>]* (?:href|src)="([^"]*)"'
# Pages that load the same styles share a document, which is several times quicker than opening
# each. The frame of a sheet has its own size, and the sheet is tested by itself.
SWAP_BODY = """([url, html]) => {
    document.querySelector("link[rel=icon]")?.remove(); // its address is relative
    history.replaceState(null, "", url);
    const { body } = new DOMParser().parseFromString(html, "text/html");
    body.querySelector("#fw-sheet")?.removeAttribute("src");
    document.body = body;
}"""
SIZE_IF_LOADED = """() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    const isLoaded = [...document.images].every(({ complete }) => complete);
    return isLoaded && document.fonts.status === "loaded" && [scrollWidth, scrollHeight];
}"""


def pages(site):
    return sorted(site.rglob("index.html"))


def test_the_build_has_no_warning(build_warnings):
    assert build_warnings == []


def test_every_link_within_the_site_leads_to_a_file(site):
    files = {path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()}
    broken = []
    for page in pages(site):
        folder = page.parent.relative_to(site).as_posix()
        for address in re.findall(r'<\w[^<>]* (?:href|src)="([^"]*)"', page.read_text("utf-8")):
            parts = urlsplit(unescape(address))
            target = posixpath.join(folder, unquote(parts.path))
            found = files & {posixpath.normpath(target + end) for end in ("", "/index.html")}
            if not parts.scheme and not found:
                broken.append((page, address))
    assert not broken


def test_every_page_and_worksheet_is_in_the_navigation(site, root):
    navigation = (site / "index.html").read_text("utf-8").split("<article")[0]
    sources = [*(root / "content").glob("*/*.md"), *root.glob("worksheets/*/inputs.json")]
    for source in sources:
        path = source.relative_to(root).as_posix().removeprefix("content/")
        address = re.sub(r"(/index\.md|/inputs\.json|\.md)$", "/", path)
        assert f'href="{address}"' in navigation


@pytest.fixture
def sizes(site, site_url, visit):
    """`sizes(paths)` lays pages out on a phone with no scripts, and gives each one's size."""
    page = visit("", width=390, java_script_enabled=False)

    def measure(paths):
        by_head = defaultdict(list)
        for path in paths:
            url, html = site_url + path.relative_to(site).as_posix(), path.read_text("utf-8")
            loaded = re.findall(LOADED, html.partition("</head>")[0])
            by_head[tuple(urljoin(url, each) for each in loaded)].append((url, html))
        found = {}
        for alike in by_head.values():
            page.goto(alike[0][0])
            for url, html in alike:
                if url != page.url:
                    page.evaluate(SWAP_BODY, [url, html])
                while not (size := page.evaluate(SIZE_IF_LOADED)):
                    page.wait_for_timeout(10)
                found[url] = size
        return found

    return measure


def test_the_markup_of_every_page_fits_a_phone_and_asks_for_nothing_outside(site, sizes):
    found = sizes(pages(site))
    assert len(found) == len(pages(site))
    assert not [url for url, (width, _) in found.items() if width > 390]
    # Alone, a page is opened as a reader would, and it must lay out the same.
    for path in pages(site)[7::50]:
        assert sizes([path]).items() <= found.items()


def test_the_home_page_explains_a_hand_without_python(visit):
    page = visit("", search=True, blocked=["**/python/worker.js"])
    page.locator("[data-hand=KK]").click()
    expect(page.get_by_role("group", name="Combos")).to_contain_text("set")
    page.get_by_role("textbox", name="Search").press_sequentially("publishing")
    expect(page.locator(".md-search-result__list")).to_contain_text("Building and publishing")


def test_a_worksheet_is_found_printed_and_downloaded(visit, site):
    page = visit("worksheets/")
    page.get_by_role("article").get_by_role("link", name="A missing bet size").click()
    expect(page.frame_locator("#fw-sheet").locator("body")).to_contain_text("19/88")

    page.evaluate("""() => {
        const sheet = document.getElementById("fw-sheet").contentWindow;
        sheet.addEventListener("beforeprint", () => (document.body.dataset.printed = "sheet"));
    }""")
    page.get_by_role("link", name="Print", exact=True).click()
    expect(page.locator("html > body").first).to_have_attribute("data-printed", "sheet")

    with page.expect_download() as download:
        page.get_by_role("link", name="Download the folder").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        sums = "missing-bet-size/SHA256SUMS"
        assert archive.read(sums) == (site / "worksheets" / sums).read_bytes()


def test_the_browsers_own_print_command_prints_the_whole_sheet(visit):
    def printed(page):
        return [each.extract_text() for each in PdfReader(io.BytesIO(page.pdf())).pages]

    page = visit("worksheets/missing-bet-size/", color_scheme="dark")
    on_its_page = printed(page)
    page.get_by_role("link", name="Open by itself").click()
    page.wait_for_url("**/worksheet.html")
    assert on_its_page == printed(page)
    assert len(on_its_page) > 1


def test_the_search_knows_other_names_and_spellings(visit):
    page = visit("manual/", search=True, python=False)
    search = page.get_by_role("textbox", name="Search")
    for typed, lesson in [
        ("MDF", "minimum-defence"),
        ("hijack", "seats"),
        ("sidepot", "raises"),
        ("realization", "opening-and-defending"),
    ]:
        search.fill("")
        search.press_sequentially(typed)
        best = page.locator(".md-search-result__link").first
        expect(best).to_have_attribute("href", re.compile(rf"/{lesson}/"))
