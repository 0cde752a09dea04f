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
from .held import KEY
from .views import render_view
from .worksheets import by_topic, read_worksheet

PAPERS = ("A4", "Letter")
Report = Callable[[float, str], None]

_VARIANT = re.compile(r"<article data-variant.*?</article>\n", re.DOTALL)
_SPARE = re.compile(r'<section class="page spare">.*?</section>', re.DOTALL)
_TAGGED = re.compile(r'<span data-key="[^"]*"( data-as="[^"]*")?>([^<]*)</span>')
_STYLE = re.compile(r"<style>(.*?)</style>", re.DOTALL)
# Here the foot of every page names its variant, so no masthead needs repeating.
_PACK_STYLE = """
.page { display: block }
.masthead { display: block; padding: 0; border: 0 }
.label { display: block; height: 0; font-size: 0; string-set: label content() }
.back { page: back }
@page back { @bottom-center { content: none } }
@page { @bottom-center {
  content: string(label) " · page " counter(page) " of " counter(pages);
  font: 8pt Helvetica, Arial, sans-serif; color: #566060
} }
"""


def folder_pdfs(
    folder: Path, paper: str, report: Report, one_sided: bool = False
) -> Iterator[tuple[str, bytes]]:
    """The name and content of each PDF of a worksheet or a class set."""
    if not is_class_set(folder):
        page = read_worksheet(folder).files["worksheet.html"].decode()
        yield "worksheet.pdf", _joined([_document(page, paper)])
        return
    for name in PACKS:
        try:
            pack = (folder / name).read_text(encoding="utf-8")
        except (OSError, UnicodeDecodeError):
            raise InputError(
                "cannot be read; generate the set again", file=str(folder / name)
            ) from None
        # One variant at a time, since the cost of a layout grows faster than its length.
        frame, variants = _Frame(_VARIANT.sub("", pack), paper), _VARIANT.findall(pack)
        documents = []
        for done, variant in enumerate(variants):
            report(done / len(variants), name)
            documents += frame.variant(variant, in_leaves=name == PACKS[0] and not one_sided)
        yield name.replace(".html", ".pdf"), _joined(documents)


class _Frame:
    """A pack less its variants. Its styles and fonts are loaded once for them all."""

    def __init__(self, pack: str, paper: str) -> None:
        self._weasyprint = _weasyprint()
        self._fonts = self._weasyprint.text.fonts.FontConfiguration()
        styles = "".join(_STYLE.findall(pack)) + _PACK_STYLE + f"@page {{ size: {paper} }}"
        self._styles = [self._weasyprint.CSS(string=styles)]
        self._head, self._tail = _STYLE.sub("", pack).split("</body>")

    def variant(self, pages: str, in_leaves: bool) -> list[Any]:
        """Only the layout tells how many pages there are, and so whether a spare one is due."""
        number = re.findall(r'data-variant="(\d+)"', pages)[0]
        student = re.search(r'<span data-key="student.name">([^<]*)</span>', pages)
        label = f"Variant {number}" + (f" · {student[1]}" if student else "")
        document = self._render(f'<div class="label">{label}</div>{_SPARE.sub("", pages)}')
        if not in_leaves or len(document.pages) % 2 == 0:
            return [document]
        spare = f"<b>{label}</b><span>Room for working</span>"
        return [document, self._render(f'<header class="masthead back">{spare}</header>')]

    def _render(self, body: str) -> Any:
        page = f"{self._head}{body}</body>{self._tail}"
        return _html(page).render(stylesheets=self._styles, font_config=self._fonts)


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
    questions, _, key = body.partition(KEY)
    return f"{head}<body>{questions}</body></html>", f"{head}<body>{KEY}{key}"


def _document(page: str, paper: str, first_number: int | None = None) -> Any:
    weasyprint = _weasyprint()
    style = f"@page {{ size: {paper} }}"
    if first_number is not None:
        style += f"@page :first {{ counter-reset: page {first_number} }}"
        style += "@page { @bottom-center { content: counter(page); font: 9pt sans-serif } }"
    return _html(page).render(stylesheets=[weasyprint.CSS(string=style)])


def _html(page: str) -> Any:
    weasyprint = _weasyprint()
    # WeasyPrint would draw the words of a picture's description.
    page = re.sub(r"<desc>.*?</desc>", "", page, flags=re.DOTALL)
    # A layout takes as long as it has elements, and a number's tag shows nothing.
    page = _TAGGED.sub(lambda tag: tag[2].replace(" ", "\u00a0") if tag[1] else tag[2], page)
    # With no protocol allowed, a page can load nothing from the disk or the network.
    return weasyprint.HTML(string=page, url_fetcher=weasyprint.URLFetcher(allowed_protocols=()))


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
