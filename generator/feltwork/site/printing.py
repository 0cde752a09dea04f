"""PDFs of a worksheet, a class set or a whole course, from the HTML that a browser prints."""

import re
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from markupsafe import Markup

from ..formats.errors import InputError
from ..sheets.class_sets.files import PACKS
from ..sheets.class_sets.folder import is_class_set
from .views import render_view
from .worksheets import by_topic, read_worksheet

PAPERS = ("A4", "Letter")
Report = Callable[[float, str], None]

_KEY = '<section class="page" id="key">'
_VARIANT = re.compile(r"<article data-variant.*?</article>\n", re.DOTALL)


def folder_pdfs(folder: Path, paper: str, report: Report) -> Iterator[tuple[str, bytes]]:
    """The name and content of each PDF of a worksheet or a class set."""
    if not is_class_set(folder):
        page = read_worksheet(folder).files["worksheet.html"].decode()
        yield "worksheet.pdf", _joined(_documents([page], paper, report))
        return
    for name in PACKS:
        try:
            pack = (folder / name).read_text(encoding="utf-8")
        except (OSError, UnicodeDecodeError):
            raise InputError(
                "cannot be read; generate the set again", file=str(folder / name)
            ) from None
        # One variant at a time, since the cost of a layout grows faster than its length.
        head, tail = _VARIANT.sub("", pack).split("</body>")
        pages = [f"{head}{variant}</body>{tail}" for variant in _VARIANT.findall(pack)]
        yield name.replace(".html", ".pdf"), _joined(_documents(pages, paper, report))


def workbook_pdf(folders: Sequence[Path], title: str, paper: str, report: Report) -> bytes:
    """A page of contents, every worksheet's questions by topic, and then every key."""
    topics = by_topic(map(read_worksheet, folders))
    sheets = [sheet for members in topics.values() for sheet in members]
    halves = [_halves(sheet.files["worksheet.html"].decode()) for sheet in sheets]
    documents, starts = [], [1]
    for done, page in enumerate(half for part in zip(*halves, strict=True) for half in part):
        report(done / (2 * len(sheets)), sheets[done % len(sheets)].name)
        documents.append(_document(page, paper, first_number=starts[-1]))
        starts.append(starts[-1] + len(documents[-1].pages))
    numbers = {
        sheet.name: (starts[at], starts[at + len(sheets)]) for at, sheet in enumerate(sheets)
    }
    head = Markup(halves[0][0].partition("<body>")[0].partition("</title>")[2])
    contents = render_view("contents.html", head=head, title=title, topics=topics, numbers=numbers)
    return _joined([_document(contents, paper), *documents])


def _halves(page: str) -> tuple[str, str]:
    head, _, body = page.partition("<body>")
    questions, _, key = body.partition(_KEY)
    return f"{head}<body>{questions}</body></html>", f"{head}<body>{_KEY}{key}"


def _documents(pages: Sequence[str], paper: str, report: Report) -> list[Any]:
    documents: list[Any] = []
    for page in pages:
        report(len(documents) / len(pages), "")
        documents.append(_document(page, paper))
    return documents


def _document(page: str, paper: str, first_number: int | None = None) -> Any:
    weasyprint = _weasyprint()
    style = f"@page {{ size: {paper} }}"
    if first_number is not None:
        style += f"@page :first {{ counter-reset: page {first_number} }}"
        style += "@page { @bottom-center { content: counter(page); font: 9pt sans-serif } }"
    # WeasyPrint would draw the words of a picture's description.
    page = re.sub(r"<desc>.*?</desc>", "", page, flags=re.DOTALL)
    # With no protocol allowed, a page can load nothing from the disk or the network.
    html = weasyprint.HTML(string=page, url_fetcher=weasyprint.URLFetcher(allowed_protocols=()))
    return html.render(stylesheets=[weasyprint.CSS(string=style)])


def _joined(documents: Sequence[Any]) -> bytes:
    pages = [page for document in documents for page in document.pages]
    content: bytes = documents[0].copy(pages).write_pdf()
    return content


def _weasyprint() -> ModuleType:
    try:
        return import_module("weasyprint")
    except ImportError:
        raise InputError('a PDF needs WeasyPrint: pip install "feltwork[pdf]"') from None
    except OSError:
        cause = "WeasyPrint cannot find Pango; install it, or print the HTML from a browser"
        raise InputError(cause) from None
