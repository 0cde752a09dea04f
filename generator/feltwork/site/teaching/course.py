"""course.json, from which the pages' scripts know the lessons, the paths and the glossary."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

from ..downloads import FSRS
from ..runtime import npm_files
from .glossary import GLOSSARY, Term
from .outline import Outline

COURSE = "course.json"
PROGRESS = "progress.md"
PROGRESS_PAGE = """---
description: Review the ideas that you missed, see how far you are, and take your record with you.
order: 25
hide: [navigation, toc]
script: pages/progress.js
style: styles/lesson.css
---

# Progress

<div id="fw-progress"><noscript><p>This page needs JavaScript.</p></noscript></div>
"""


@dataclass
class Course:
    outline: Outline = field(default_factory=Outline)
    terms: list[Term] = field(default_factory=list)
    ideas: dict[str, list[str]] = field(default_factory=dict)  # that each lesson's source asks
    held: set[str] = field(default_factory=set)  # the lessons that wait for a worksheet's key

    def search_words(self, source: str) -> list[str]:
        """Those of the glossary that should find this page."""
        own = (term for term in self.terms if term.lesson == source)
        return [word for term in own for word in (*term.words, *term.searches)]

    def file(self, addresses: Mapping[str, str]) -> bytes:
        """`addresses` are those of the pages, from the top of the site, by source."""
        lessons = [
            {
                "name": lesson.name,
                "title": lesson.title,
                "part": lesson.part,
                "address": addresses[lesson.source],
                "paths": lesson.paths,
                "isTest": lesson.is_test,
                "isHeld": lesson.source in self.held,
                "ideas": self.ideas.get(lesson.source, []),
            }
            for lesson in self.outline.lessons
        ]
        terms = [
            {
                "word": ", ".join(term.words),
                "meaning": term.meaning,
                "pattern": term.pattern,
                "address": None if term.lesson.endswith(GLOSSARY) else addresses.get(term.lesson),
            }
            for term in self.terms
            if term.spellings
        ]
        paths = list(map(asdict, self.outline.paths))
        pages = {"progress": addresses.get(PROGRESS), "trainer": addresses.get("tools/trainer.md")}
        course = {"lessons": lessons, "paths": paths, "terms": terms, "pages": pages}
        return json.dumps(course, separators=(",", ":")).encode()


def scheduler_files() -> dict[str, bytes]:
    """ts-fsrs and its licence. Raises DownloadError where they cannot be had."""
    package = npm_files(FSRS, ["dist/index.umd.js", "LICENSE"])
    return {"fsrs/fsrs.js": package["dist/index.umd.js"], "fsrs/LICENSE.txt": package["LICENSE"]}
