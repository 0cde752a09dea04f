"""Read markup as lines of text, to hold against the claims of a kind's checker."""

import re
from collections.abc import Iterator

from ..claims import row, shaded
from .looks import SHADING
from .markup import Element

LINES = ("p", "h1", "h2", "tr", "b", "span")


def transcript(part: Element | str) -> str:
    """The words, with each tagged value as its key.

    >>> from .markup import read_markup
    >>> transcript(read_markup(b'<tr><th>Pot</th><td><b data-key="results.pot">40</b></td></tr>'))
    'Pot | {results.pot}'
    """
    # A fraction with its percentage cites one field.
    return re.sub(r"(\{[^}]*\}) \(\1\)", r"\1", " ".join(_words(part).split()))


def _words(part: Element | str) -> str:
    if isinstance(part, str):
        return part
    if key := part.attributes.get("data-key") or part.attributes.get("data-cards"):
        return "{" + key + "}"
    if key := part.attributes.get("data-grid"):
        return "[grid of {" + key + "}]"
    if part.tag in ("title", "desc"):
        return ""
    if part.tag == "tr":
        cells = (transcript(cell) for cell in part.children if isinstance(cell, Element))
        return shaded(row(*cells), part.attributes.get("class") == "total")
    words = "".join(map(_words, part.children))
    if part.tag in ("br", "div"):
        return f" {words} "
    return shaded(words.strip() if part.tag == "svg" else words, _is_shaded(part))


def _is_shaded(cell: Element) -> bool:
    return SHADING in cell.attributes.get("style", "")


def fits(claim: str, text: str) -> bool:
    """
    >>> fits("… it is a call.", "So it is a call."), fits("… it is a call.", "So it is a fold.")
    (True, False)
    """
    parts = " ".join(claim.split()).split("…")
    return bool(re.fullmatch(".*".join(re.escape(part.strip()) for part in parts), text))


def lines(part: Element) -> Iterator[Element]:
    """Each paragraph, heading, table row and range grid, but for what frames a page."""
    if part.tag in LINES or "data-grid" in part.attributes:
        yield part
    elif part.tag not in ("header", "footer") and part.attributes.get("class") != "mistake":
        for child in part.children:
            if isinstance(child, Element):
                yield from lines(child)
