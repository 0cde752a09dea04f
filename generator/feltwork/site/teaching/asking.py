"""A question as a page shows it: its words, its table, and every answer with its mark."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict
from fractions import Fraction
from html import unescape

from markupsafe import Markup

from ...formats.numbers import trimmed_text
from ...sheets.prompts import precision
from ..views import one_line_view
from ..worksheets import Worksheet
from .spots import authored_spot, spot_of
from .variants import Version, fingerprint, other_versions


def question_card(idea: str, version: Version) -> Markup:
    """`idea` is `worksheet/question`: what every version asks, and what a reader's record names."""
    question = version.question
    within = Fraction(question["tolerance"]) * (100 if question["unit"] == "share" else 1)
    spot = authored_spot(version.problem) if version.problem else spot_of(question["prompt"])
    return one_line_view(
        "question.html",
        idea=idea,
        version=fingerprint(version),
        question=question,
        spot=spot and json.dumps(asdict(spot), ensure_ascii=False, separators=(",", ":")),
        precision=precision(question["unit"], trimmed_text(within, 6) if within else ""),
    )


def ideas_in(page: str) -> list[str]:
    return list(dict.fromkeys(map(unescape, re.findall(r'<form [^>]*data-idea="([^"]*)"', page))))


def spare_cards(page: str, sheets: Mapping[str, Worksheet]) -> Markup:
    """Other versions of a page's questions, for its script to deal."""
    asked: dict[str, list[str]] = {}
    for sheet, _, name in (idea.partition("/") for idea in ideas_in(page)):
        asked.setdefault(sheet, []).append(name)
    cards = (
        question_card(f"{sheet}/{name}", version)
        for sheet, names in asked.items()
        for name, versions in other_versions(sheets[sheet], names).items()
        for version in versions
    )
    return Markup(re.sub(r' data-key="[^"]*"', "", "\n".join(cards)))
