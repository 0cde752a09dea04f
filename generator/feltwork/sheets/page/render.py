"""A record as the pictures, the printable page and the README of its worksheet."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup

from ..kind import KINDS, find_kind, kind_folder
from ..record import Record
from . import tags
from .pictures.cards import cards_picture

TEMPLATES = Path(__file__).parent / "templates"


def render_pages(record: Record) -> dict[str, str]:
    """The text of each SVG, HTML and Markdown file, by name."""
    context = _prepared(record, None)
    return {name: str(svg) for name, svg in context["pictures"].items()} | {
        "worksheet.html": render_template("_sheet.html", context),
        "README.md": render_template("_README.md", context),
    }


def render_halves(record: Record, variant: int, student: object = None) -> tuple[str, str]:
    """The pages of one variant's questions, and those of its key, as HTML."""
    context = _prepared(record, tags.Ref(variant, "variant"), student)
    questions = render_template("_questions.html", context)
    if questions.count('<section class="page"') % 2:
        questions += render_template("_spare_page.html", context)
    return Markup(questions), Markup(render_template("_key.html", context))


def render_methods(record: Record) -> list[str]:
    """The HTML inside each of the sheet's boxes of formulas and hints."""
    context = _prepared(record, None)
    return re.findall(r'(?s)<div class="rule">\n(.*?)</div>', str(context["kind"].questions()))


def render_template(name: str, context: Mapping[str, object]) -> str:
    text = _environment().get_template(name).render(context)
    return inert_markdown(text) if name.endswith(".md") else text


class _Pictures(Mapping[str, Markup]):
    """Drawn when first used: the pages of a class set may show none."""

    def __init__(self, record: Record) -> None:
        self._record = record

    @cached_property
    def _drawn(self) -> dict[str, Markup]:
        pictures = find_kind(self._record.kind).pictures(tags.Ref(self._record).results)
        return {name: Markup(picture.svg()) for name, picture in pictures.items()}

    def __getitem__(self, name: str) -> Markup:
        return self._drawn[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._drawn)

    def __len__(self) -> int:
        return len(self._drawn)


def _prepared(record: Record, variant: tags.Ref | None, student: object = None) -> dict[str, Any]:
    """What the templates know."""
    kind, sheet = find_kind(record.kind), tags.Ref(record)
    context: dict[str, Any] = {
        "sheet": sheet,
        "variant": variant,
        "student": tags.Ref(student, "student"),
        "r": sheet.results,
        "terms": sheet.terms,
        "standalone": kind.standalone and not record.attachments,
        "asks": kind.questions is not None,
        "pictures": _Pictures(record),
    }
    context |= kind.layout(sheet.results) if kind.layout else {}
    templates = _environment()
    context["ui"] = templates.get_template("_parts.html").make_module(context)
    own = templates.get_template(f"{kind_folder(record.kind)}/page.html").make_module(context)
    return context | {"kind": own}


class _KeepSpaces(Extension):
    """Drop the line end after a tag only where the tag has its line to itself.

    Otherwise a sentence that wraps after `{% endif %}` would lose the space between two words.
    """

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^( *\S.*\{%.*[^-+\n])%\}$", r"\1+%}", source)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader([TEMPLATES, KINDS]),
        extensions=[_KeepSpaces],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= tags.STYLES
    environment.filters |= {"raw": tags.value_of, "cards": _cards, "paragraph": _paragraph}
    return environment


def _cards(cards: tags.Ref) -> Markup:
    return Markup(f'<span class="cards">{cards_picture(cards).svg().strip()}</span>')


def _paragraph(text: Markup) -> Markup:
    """Markdown would read an indented line as code."""
    return Markup("\n".join(line.strip() for line in text.strip().splitlines()))


def inert_markdown(markdown: str) -> str:
    """Stop Markdown from reading anything into tagged text, which may be a user's."""

    def escape(tagged: re.Match[str]) -> str:
        text = re.sub(r"[\\`*_{}\[\]|~$]", lambda mark: f"&#{ord(mark[0])};", tagged[2])
        return tagged[1] + text

    return re.sub(r"(<span data-key=[^>]*>)([^<]*)", escape, markdown)
