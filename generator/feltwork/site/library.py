"""Feltwork's own lessons and tools, as a coach's course can start with them."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath

from mkdocs.utils.meta import get_data

from ..formats.errors import InputError, quoted, suggestion
from ..sheets.folder.generate import WORKSHEETS
from ..sheets.folder.staging import INPUTS, SOLVES

ALL = "all"
_HERE = Path(__file__).parent
# The wheel carries them. In a checkout they are the site's own.
_LIBRARY = _HERE / "shipped" if (_HERE / "shipped").is_dir() else _HERE.parents[2]
_CONTENT = _LIBRARY / "content"
_LINK = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\(([^()#:\s]+\.md)(#[^()\s]*)?\)")
_TOOL_BUTTON = re.compile(r"""\btool\(\s*(?:"[^"]*"|'[^']*')\s*,\s*["']([\w-]+)["']""")


def offered(section: str) -> dict[str, str]:
    """The path under content/ of each page of `lessons` or `tools`, by its name."""
    pages = sorted(page for page in (_CONTENT / section).rglob("*.md") if page.stem != "index")
    return {_name(page): page.relative_to(_CONTENT).as_posix() for page in pages}


def _name(page: Path) -> str:
    """Every part has a test.md."""
    return f"{page.parent.name}-test" if page.stem == "test" else page.stem


def source(page: str) -> str:
    return (_CONTENT / page).read_text("utf-8")


def chosen(section: str, names: Iterable[str]) -> list[str]:
    """A name is that of a page, of a folder of pages, or `all`."""
    pages = offered(section)
    groups = {ALL: list(pages.values())}
    for path in pages.values():
        groups.setdefault(PurePosixPath(path).parent.name, []).append(path)
    groups |= {name: [path] for name, path in pages.items()}
    found = []
    for name in (name.strip() for listed in names for name in listed.split(",")):
        if name not in groups:
            cause = f"{quoted(name)} is unknown; {suggestion(name, groups)}"
            raise InputError(cause, section.removesuffix("s"))
        found += groups[name]
    return found


def library_files(pages: Sequence[str], present: Iterable[str]) -> dict[str, bytes]:
    """Those pages and all that they need, by path in a course that has the `present` ones."""
    have, waiting, texts = set(present), list(pages), dict[str, str]()
    while waiting:
        if (page := waiting.pop()) not in texts:
            texts[page] = source(page)
            waiting += (needed for needed in _needs(page, texts[page]) if needed not in have)
    sheets = {str(name) for text in texts.values() for name in _worksheets(text).values()}
    have |= {*texts, *(f"{WORKSHEETS}/{name}/index.md" for name in sheets)}
    files = {f"content/{page}": _unlinked(page, t, have).encode() for page, t in texts.items()}
    for name in sorted(sheets):
        kept = (_LIBRARY / WORKSHEETS / name / file for file in (INPUTS, SOLVES))
        files |= {f"{WORKSHEETS}/{name}/{p.name}": p.read_bytes() for p in kept if p.is_file()}
    return files


def _worksheets(text: str) -> Mapping[str, object]:
    named: Mapping[str, object] = get_data(text)[1].get("worksheets", {})
    return named


def _needs(page: str, text: str) -> Iterator[str]:
    """Its section's page, a lesson's glossary, and each tool that it or its script opens."""
    yield str(PurePosixPath(page).with_name("index.md"))
    tools, opened = offered("tools"), _TOOL_BUTTON.findall(text)
    if _worksheets(text):
        yield offered("lessons")["glossary"]
        opened += re.findall(r"\{\{ *(solver)\(", text)
    if script := get_data(text)[1].get("script"):
        own = _HERE / "static" / script
        for module in (own, *own.with_suffix("").glob("*.js")):
            opened += re.findall(r'"\.\./([\w-]+)/"', module.read_text("utf-8"))
    yield from (tools[name] for name in opened if name in tools)


def _unlinked(page: str, text: str, have: set[str]) -> str:
    """A link to a page that the course lacks becomes plain words."""

    def link(found: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), found[2]))
        return found[0] if target in have else found[1]

    return _LINK.sub(link, text)
