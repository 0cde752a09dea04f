"""Check one page of a worksheet, and tell which pages are left from earlier inputs."""

import hashlib
import io
import re
import zipfile
from collections.abc import Iterator, Mapping

from ..audit import Audit
from ..reading import UnreadableError
from .key import check_key
from .markup import Element, read_markup
from .views import check_markup, show

PAGES = ("worksheet.html", "README.md")
MARKUP = (".html", ".md", ".svg")
# generate.py leaves these when it rebuilds the numbers but, lacking Feltwork, not the pages.
STALE_NOTICE, SET_ASIDE = "STALE.txt", "earlier-pages.zip"
# Word for word as generate.py of format 1 writes it. It says "not kept" if its notice was deleted.
FORMAT_1_NOTICE = re.compile(
    re.escape(
        b"Do not hand out the pictures, worksheet.html or README.md: they still show the earlier "
        b"inputs.\nThe JSON and CSV are up to date. To rebuild the rest, install Feltwork and run "
        b"generate.py again.\n\nThe pages were made from the results.json whose SHA-256 was "
    )
    + rb"([0-9a-f]{64}|not kept)\n"
)


def check_page(name: str, data: bytes, audit: Audit, file_names: tuple[str, ...]) -> list[str]:
    """The faults of one HTML, SVG or Markdown file of a worksheet."""
    page = read_markup(data)
    problems = check_markup(page, audit.values, file_names)
    if not name.endswith(".md") and not page.find("title"):
        problems.append("is damaged: it has no title")
    if name.endswith(".html"):
        problems += check_format(page, audit) + check_key(page, audit.worked_key)
    return problems


def check_format(page: Element, audit: Audit) -> list[str]:
    """A record cannot claim an earlier format, and so fewer checks, than its page has."""
    drawn, claimed = page.find("html")[0].attributes.get("data-format", "1"), audit.read("format")
    return [] if drawn == str(claimed) else [f"is of format {drawn}, and its record of {claimed}"]


def stale_pages(files: Mapping[str, bytes], audit: Audit) -> list[str]:
    """The pages of earlier inputs. Only in format 1 do they stay where a reader finds them."""
    if STALE_NOTICE not in files:
        return []
    pages = [name for name in files if name.endswith(MARKUP)]
    if audit.read("format") > 1:
        if pages or SET_ASIDE not in files:
            raise UnreadableError(f"{STALE_NOTICE} is untrue: the pages have not been set aside")
        return _set_aside(files)
    notice = FORMAT_1_NOTICE.fullmatch(files[STALE_NOTICE])
    if not notice or notice[1].decode() == hashlib.sha256(files["results.json"]).hexdigest():
        raise UnreadableError(f"{STALE_NOTICE} is untrue: it is no notice of earlier results")
    if faults := check_format(read_markup(files["worksheet.html"]), audit):
        raise UnreadableError(f"worksheet.html {faults[0]}")
    return pages if _show_other_results([read_markup(files[n]) for n in pages], audit) else []


def _set_aside(files: Mapping[str, bytes]) -> list[str]:
    """The pages in the zip. It may lack only those that the notice names as edited or missing."""
    archive = zipfile.ZipFile(io.BytesIO(files[SET_ASIDE]))
    held = [e.filename for e in archive.infolist() if e.file_size and e.filename.endswith(MARKUP)]
    line = re.search(rb"not in the zip: (.+)", files[STALE_NOTICE])
    lost = line[1].decode().split(", ") if line and held else []
    if lacking := [name for name in PAGES if name not in (*held, *lost)]:
        raise UnreadableError(f"{STALE_NOTICE} is untrue: {SET_ASIDE} does not hold {lacking[0]}")
    return held


def _show_other_results(pages: list[Element], audit: Audit) -> bool:
    """Pages of earlier results agree with one another, and differ from the present ones."""
    shown: dict[tuple[str, str], list[str]] = {}
    for page in pages:
        for key, style, words in _tagged(page):
            if shown.setdefault((key, style), words) != words:
                raise UnreadableError(f"{STALE_NOTICE} is untrue: the pages show {key} in two ways")
    try:
        return any(show(audit.values[k], how).split() != w for (k, how), w in shown.items())
    except (LookupError, ValueError, TypeError, ArithmeticError):
        return True  # the present results have no such value, or one of another sort


def _tagged(element: Element) -> Iterator[tuple[str, str, list[str]]]:
    if (key := element.attributes.get("data-key")) is not None:
        yield key, element.attributes.get("data-as", "text"), element.text().split()
    for child in element.children:
        if not isinstance(child, str):
            yield from _tagged(child)
