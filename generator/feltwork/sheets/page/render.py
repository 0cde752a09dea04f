"""A record as the pictures, the printable page and the README of its worksheet."""

import re
from collections.abc import Mapping
from functools import cache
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
    pictures, context = _prepared(record, None)
    return pictures | {
        "worksheet.html": render_template("_sheet.html", context),
        "README.md": render_template("_README.md", context),
    }


def render_halves(record: Record, variant: int) -> tuple[str, str]:
    """The pages of one variant's questions, and those of its key, as HTML."""
    _, context = _prepared(record, tags.Ref(variant, "variant"))
    return (
        Markup(render_template("_questions.html", context)),
        Markup(render_template("_key.html", context)),
    )


def render_template(name: str, context: Mapping[str, object]) -> str:
    text = _environment().get_template(name).render(context)
    return inert_markdown(text) if name.endswith(".md") else text


def _prepared(record: Record, variant: tags.Ref | None) -> tuple[dict[str, str], dict[str, Any]]:
    """A record's pictures, and what the templates know."""
    kind, sheet = find_kind(record.kind), tags.Ref(record)
    pictures = {name: picture.svg() for name, picture in kind.pictures(sheet.results).items()}
    context: dict[str, Any] = {
        "sheet": sheet,
        "variant": variant,
        "r": sheet.results,
        "terms": sheet.terms,
        "standalone": kind.standalone and not record.attachments,
        "asks": kind.questions is not None,
        "pictures": {name: Markup(svg) for name, svg in pictures.items()},
    }
    context |= kind.layout(sheet.results) if kind.layout else {}
    templates = _environment()
    context["ui"] = templates.get_template("_parts.html").make_module(context)
    own = templates.get_template(f"{kind_folder(record.kind)}/page.html").make_module(context)
    return pictures, context | {"kind": own}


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
