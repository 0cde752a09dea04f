"""The navigation, read from the pages themselves, so that nobody keeps a list.

A folder is a section, which its index.md names and places. Pages sort by the `order` in their
front matter, then by title, and those that name a `group` stand together under it.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from mkdocs.utils.meta import get_data

_DEFAULT_ORDER = 50
_INDEX = "index.md"


@dataclass(frozen=True)
class Entry:
    """What a page says about itself."""

    path: PurePosixPath
    title: str
    description: str
    order: float
    group: str = ""
    meta: Mapping[str, Any] = field(default_factory=dict, compare=False)

    @property
    def place(self) -> PurePosixPath:
        """An index page stands for its folder."""
        return self.path.parent if self.path.name == _INDEX else self.path


def read_entry(path: str, source: str) -> Entry:
    r"""
    >>> read_entry("manual/icm.md", "---\norder: 30\n---\n# Prize equity\n").title
    'Prize equity'
    """
    body, meta = get_data(source)
    heading = re.search(r"^# +(.+)$", body, re.MULTILINE)
    title = meta.get("title") or (heading[1] if heading else PurePosixPath(path).stem)
    order = meta.get("order")
    return Entry(
        PurePosixPath(path),
        str(title),
        str(meta.get("description", "")),
        order if isinstance(order, int | float) else _DEFAULT_ORDER,
        str(meta.get("group") or ""),
        meta,
    )


def children(entries: Iterable[Entry], folder: PurePosixPath) -> list[Entry]:
    """The pages directly in a folder and the index pages of its subfolders, in order."""
    inside = [entry for entry in entries if entry.place != folder == entry.place.parent]
    return sorted(inside, key=lambda entry: (entry.order, entry.title.casefold()))


def grouped(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """Each group's pages, in the order of their first ones. Pages of no group are under ""."""
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.group, []).append(entry)
    return groups


def navigation(entries: list[Entry], folder: PurePosixPath) -> list[Any]:
    """A folder's pages in the form of mkdocs.yml's `nav`."""
    items: list[Any] = [str(entry.path) for entry in entries if entry.place == folder]
    for group, members in grouped(children(entries + _unnamed_sections(entries), folder)).items():
        listed = [_item(entries, member) for member in members]
        items += [{group: listed}] if group else listed
    return items


def _item(entries: list[Entry], entry: Entry) -> Any:
    """A page by itself, or the section that it heads."""
    if entry.place == entry.path or navigation(entries, entry.place) == [str(entry.path)]:
        return str(entry.path)
    return {entry.title: navigation(entries, entry.place)}


def _unnamed_sections(entries: list[Entry]) -> list[Entry]:
    """Stand-ins for the folders that have no index page."""
    folders = {folder for entry in entries for folder in entry.path.parents}
    return [
        Entry(folder / _INDEX, folder.name.replace("-", " ").capitalize(), "", _DEFAULT_ORDER)
        for folder in sorted(folders - {entry.place for entry in entries})
    ]
