"""Whole worksheet folders: starting one, generating it, and the checksums of a course."""

import shutil
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from ...formats.atomic import locked, write_file
from ...formats.course import course_around, in_course
from ...formats.errors import InputError
from ...formats.records import dump, json_text
from ..class_sets.folder import is_class_set
from ..kind import UNFINISHED, Solving, Watch, find_kind, unwatched
from ..page.render import render_pages
from ..record import Record
from . import rebuild
from .copies import kinds_within, modules, scripts
from .staging import INPUTS, LOCK, MANIFEST, digest, manifest_text, read_manifest

WORKSHEETS = "worksheets"
HOME = "generator/feltcheck"
WHOLE_EXAMPLE = "missing-bet-size"  # shows a reader of the repository what a download holds


def find_folders(root: Path) -> list[Path]:
    """The worksheet folders of the course whose top is `root`."""
    fixtures = root.glob(f"{WORKSHEETS}/*/{INPUTS}")
    return sorted(path.parent for path in fixtures if not path.parent.name.startswith("."))


def new_folder(kind_name: str, folder: Path, keys: Mapping[str, object] | None = None) -> Path:
    """Write an inputs.json of those keys, or else of the kind's example, and return its path."""
    kind, path = find_kind(kind_name), folder / INPUTS
    if path.exists():
        raise InputError("exists already; choose another folder", file=str(path))
    head = {"format": 1, "kind": kind_name, "title": kind.title}
    write_file(path, json_text({**head, **(keys or kind.example)}))
    return path


def generate_folder(
    folder: Path, solve_again: bool = False, watch: Watch = unwatched
) -> rebuild.Outcome:
    """Rebuild every file that is made from the folder's inputs.json, but for its stored solves."""
    if is_class_set(folder):
        raise InputError(
            "is a class set; add --variants and --seed to rebuild it", file=str(folder)
        )
    others, solving = partial(_pages_and_code, folder), Solving(folder, solve_again, watch)
    with in_course(course_around(folder)):
        outcome = rebuild.generate_folder(folder, others, locked(folder / LOCK), solving)
    shutil.rmtree(folder / UNFINISHED, ignore_errors=True)
    return outcome


def generate_in_course(folder: Path) -> rebuild.Outcome:
    """The same, and then the checksums of its course, if it has one."""
    outcome = generate_folder(folder)
    if course := course_of(folder):
        write_course_manifest(course)
    return outcome


def _pages_and_code(folder: Path, record: Record) -> dict[str, bytes]:
    pages = {name: text.encode() for name, text in render_pages(record).items()}
    if _stays_thin(folder.resolve()):
        return pages | scripts()
    return pages | scripts() | modules(record.kind, *kinds_within(dump(record)))


def _stays_thin(folder: Path) -> bool:
    """Whether the folder is in Feltwork's repository, where its scripts find their modules."""
    at_home = folder.parent.name == WORKSHEETS and (folder.parents[1] / HOME).is_dir()
    return at_home and folder.name != WHOLE_EXAMPLE


def course_of(folder: Path) -> Path | None:
    """The top of the course that a folder belongs to, if that keeps a SHA256SUMS."""
    parent = folder.resolve().parent
    return (
        parent.parent
        if parent.name == WORKSHEETS and (parent.parent / MANIFEST).is_file()
        else None
    )


def write_course_manifest(root: Path) -> None:
    """List every worksheet's files in the root SHA256SUMS. Its lines for other files stay."""
    path = root / MANIFEST
    with locked(root / LOCK):
        listed = read_manifest(path)
        if path.is_file() and path.stat().st_size and not listed:
            raise InputError("is not a list of checksums; move it elsewhere", file=str(path))
        digests = {n: sum_ for n, sum_ in listed.items() if not n.startswith(f"{WORKSHEETS}/")}
        for folder in find_folders(root):
            if (own := folder / MANIFEST).is_file():
                files = {**read_manifest(own), MANIFEST: digest(own.read_bytes())}
                digests |= {f"{WORKSHEETS}/{folder.name}/{n}": sum_ for n, sum_ in files.items()}
        if digests != listed:
            write_file(path, manifest_text(digests))
