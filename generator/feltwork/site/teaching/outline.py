"""The lessons in the site's one order, and the paths that lead through them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...formats.errors import InputError, quoted, suggestion
from ..navigation import Entry


@dataclass(frozen=True)
class Lesson:
    source: str
    title: str
    part: str  # the title of its folder
    paths: tuple[str, ...]
    is_test: bool

    @property
    def name(self) -> str:
        """What a reader's record calls it."""
        return self.source.removesuffix(".md")


@dataclass(frozen=True)
class Path:
    name: str
    title: str
    description: str


@dataclass(frozen=True)
class Outline:
    lessons: tuple[Lesson, ...] = ()
    paths: tuple[Path, ...] = ()

    def parts(self, path: Path) -> dict[str, list[Lesson]]:
        found: dict[str, list[Lesson]] = {}
        for lesson in self.lessons:
            if path.name in lesson.paths:
                found.setdefault(lesson.part, []).append(lesson)
        return found


def read_outline(entries: Sequence[Entry]) -> Outline:
    """`entries` are in the order of the navigation. A path with no lessons is left out."""
    folders = {entry.place: entry.title for entry in entries}
    lessons = tuple(
        Lesson(
            str(entry.path),
            entry.title,
            folders.get(entry.path.parent, ""),
            _paths_of(entry),
            entry.meta.get("test") is True,
        )
        for entry in entries
        if "worksheets" in entry.meta
    )
    described = {path.name: path for entry in entries for path in _described(entry)}
    for lesson in lessons:
        for name in lesson.paths:
            if described and name not in described:
                cause = f"{quoted(name)} is unknown; {suggestion(name, described)}"
                raise InputError(cause, "paths", file=lesson.source)
    used = {name: Path(name, name.capitalize(), "") for each in lessons for name in each.paths}
    return Outline(lessons, tuple(p for p in (described or used).values() if p.name in used))


def _paths_of(entry: Entry) -> tuple[str, ...]:
    names = entry.meta.get("paths") or []
    if not isinstance(names, list | str):
        raise InputError("must be a list, as [new, cash]", "paths", file=str(entry.path))
    return (names,) if isinstance(names, str) else tuple(map(str, names))


def _described(entry: Entry) -> list[Path]:
    given = entry.meta.get("course_paths") or {}
    if not isinstance(given, Mapping) or not all(
        isinstance(path, Mapping) and path.get("title") for path in given.values()
    ):
        cause = "must give each path a title, as {new: {title: New to poker}}"
        raise InputError(cause, "course_paths", file=str(entry.path))
    return [
        Path(str(name), str(path["title"]), str(path.get("description", "")))
        for name, path in given.items()
    ]
