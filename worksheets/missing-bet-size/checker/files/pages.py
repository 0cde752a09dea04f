"""Check one page of a worksheet, and tell which pages are left from earlier inputs."""

import hashlib
import io
import re
import zipfile
from collections.abc import Mapping

from ..audit import Audit
from ..reading import UnreadableError
from .key import check_key
from .markup import Element, read_markup
from .views import check_markup

PAGES = ("worksheet.html", "README.md")
MARKUP = (".html", ".md", ".svg")
# generate.py leaves these when it rebuilds the numbers but, lacking Feltwork, not the pages.
STALE_NOTICE, SET_ASIDE = "STALE.txt", "earlier-pages.zip"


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
        return zipfile.ZipFile(io.BytesIO(files[SET_ASIDE])).namelist() or list(PAGES)
    drawn_from = re.search(rb"SHA-256 was (.+)", files[STALE_NOTICE])
    if (
        not drawn_from
        or drawn_from[1].decode() == hashlib.sha256(files["results.json"]).hexdigest()
    ):
        raise UnreadableError(f"{STALE_NOTICE} is untrue: it names no earlier results")
    if faults := check_format(read_markup(files["worksheet.html"]), audit):
        raise UnreadableError(f"worksheet.html {faults[0]}")
    return pages
