"""Which course is being worked on. Its folder may hold `tables/` and `kinds/` of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

# A browser has no course around it, so a site's build puts the course's tables here.
BUNDLED = Path(__file__).parents[1] / "course"
_SHELVES = ("worksheets", "class-sets")
_ROOT: ContextVar[Path | None] = ContextVar("the course's folder", default=None)


def course_folder(name: str) -> Path | None:
    """The course's `tables` or `kinds`, if it has them. By default the course is here."""
    root = _ROOT.get() or (BUNDLED if BUNDLED.is_dir() else Path())
    # A worksheet may be a stranger's, and is never a course.
    return root / name if (root / name).is_dir() and not (root / "inputs.json").exists() else None


@contextmanager
def in_course(root: Path | None) -> Iterator[None]:
    token = _ROOT.set(root or _ROOT.get())
    try:
        yield
    finally:
        _ROOT.reset(token)


def course_around(folder: Path) -> Path | None:
    """The course that a worksheet or a class set lies in."""
    shelf = folder.resolve().parent
    return shelf.parent if shelf.name in _SHELVES else None
