"""The HTML that the build writes into pages. Everything passed to a template is escaped."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ..formats.errors import InputError, quoted, suggestion
from .navigation import Entry, children, grouped
from .teaching.outline import Outline
from .worksheets import Worksheet, by_topic

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_MARKER = re.compile(r"<!-- feltwork: *(\S+)(.*?)-->")


@dataclass(frozen=True)
class PageView:
    """The site as one page sees it. `link` turns a source path into an address from that page."""

    path: PurePosixPath
    link: Callable[[str], str]
    entries: Sequence[Entry]
    worksheets: Sequence[Worksheet]
    outline: Outline = field(default_factory=Outline)

    def expand(self, html: str) -> str:
        """Replace each `<!-- feltwork: NAME … -->` with the list that it asks for."""
        lists = {"gallery": self._gallery, "pages": self._pages, "paths": self._paths}

        def expansion(marker: re.Match[str]) -> str:
            if marker[1] not in lists:
                raise InputError(f"{quoted(marker[1])} is unknown; {suggestion(marker[1], lists)}")
            return lists[marker[1]](marker[2].split())

        return _MARKER.sub(expansion, html)

    def worksheet(self, worksheet: Worksheet) -> str:
        """A worksheet's own page."""
        return self._render("held.html" if worksheet.is_held else "worksheet.html", sheet=worksheet)

    def _gallery(self, names: list[str]) -> str:
        """The named worksheets, or else all of them by topic."""
        known = {worksheet.name: worksheet for worksheet in self.worksheets}
        for name in names:
            if name not in known:
                raise InputError(f"there is no worksheet {quoted(name)}; {suggestion(name, known)}")
        topics = by_topic(self.worksheets).values()
        in_order = [known[name] for name in names] or [each for topic in topics for each in topic]
        return self._render("gallery.html", sheets=in_order, level=3 if names else 2)

    def _pages(self, folders: list[str]) -> str:
        """The pages of the named folder, or else of this page's own."""
        folder = PurePosixPath(*folders) if folders else self.path.parent
        return self._render("pages.html", groups=grouped(children(self.entries, folder)))

    def _paths(self, _: list[str]) -> str:
        return self._render("paths.html", outline=self.outline)

    def _render(self, template: str, **values: object) -> str:
        return render_view(template, link=self.link, **values)


def render_view(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def one_line_view(template: str, **values: object) -> Markup:
    """So that Markdown takes it for one piece of HTML."""
    return Markup(" ".join(render_view(template, **values).split()))


def worksheet_source(worksheet: Worksheet, order: int) -> str:
    """The Markdown that gives a worksheet's page its place; `PageView.worksheet` fills it."""
    about = worksheet.about
    meta = {"title": about.title, "description": about.summary, "order": order, "hide": ["toc"]}
    return f"---\n{json.dumps(meta | {'script': 'pages/worksheet.js'})}\n---\n# Worksheet\n"
