"""The project's lessons as the build fills them in, without building the site."""

import json
import re
from dataclasses import dataclass
from functools import cache
from html import unescape
from pathlib import Path, PurePosixPath

from mkdocs.utils.meta import get_data

from feltwork.site.lessons import lesson_markdown
from feltwork.site.navigation import children, read_entry
from feltwork.site.teaching.outline import read_outline
from feltwork.site.teaching.variants import own_versions
from feltwork.site.worksheets import read_worksheet

ROOT = Path(__file__).parents[2]
CONTENT = ROOT / "content"
QUESTION = re.compile(r'<form class="fw-question" data-idea="([^"]*)".*?</form>')
PICTURE = re.compile(r'<img src="worksheets/([^/]*)/([^"]*)"')


@cache
def sheet(name):
    return read_worksheet(ROOT / "worksheets" / name)


@cache
def versions(name):
    return own_versions(sheet(name))


def question(idea):
    """As questions.json has it."""
    name, _, asked = idea.partition("/")
    return versions(name)[asked].question


def fixture(name):
    return json.loads(sheet(name).inputs)


@dataclass(frozen=True)
class Page:
    source: str

    def __str__(self):
        return self.source.removeprefix("lessons/").removesuffix(".md")

    @property
    def markdown(self):
        return _filled(self.source)

    @property
    def worksheets(self):
        return get_data((CONTENT / self.source).read_text("utf-8"))[1]["worksheets"].values()

    @property
    def ideas(self):
        return QUESTION.findall(self.markdown)


@cache
def _filled(source):
    text, meta = get_data((CONTENT / source).read_text("utf-8"))
    known = {name: sheet(name) for name in meta["worksheets"].values()}
    return lesson_markdown(text, source, meta["worksheets"], known, str)


def with_pictures(markdown):
    """Each picture's own markup stands in its place."""
    return PICTURE.sub(lambda m: sheet(m[1]).files[m[2]].decode() + "<img", markdown)


def words(markup):
    return unescape(re.sub(r"<[^>]*>", "", markup))


def _in_order(entries, folder):
    for entry in children(entries, folder):
        yield entry
        yield from _in_order(entries, entry.place)


_ENTRIES = [
    read_entry(path.relative_to(CONTENT).as_posix(), path.read_text("utf-8"))
    for path in CONTENT.glob("lessons/**/*.md")
]
OUTLINE = read_outline(list(_in_order(_ENTRIES, PurePosixPath())))
PAGES = [Page(lesson.source) for lesson in OUTLINE.lessons]
