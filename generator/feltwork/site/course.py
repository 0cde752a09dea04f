"""A course folder of a coach's own, started from the files in starter/."""

import json
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

from ..formats.atomic import write_file
from ..formats.errors import InputError, located
from ..sheets.folder.generate import WORKSHEETS, generate_folder, new_folder, write_course_manifest
from ..sheets.notations import one_line

_STARTER = Path(__file__).with_name("starter")
_FIRST_SHEET = "pot-odds"
_GIT_ATTRIBUTES = "# Checksums need the same line ends everywhere.\n* -text\n"


def start_course(folder: Path, name: str) -> list[Path]:
    """Write a course with one worksheet and its lesson, and return the files to edit."""
    with located("name"):
        one_line(80).read(name)
    if folder.is_file() or any(folder.glob("[!.]*")):
        raise InputError("is not empty; choose a new folder", file=str(folder))
    try:
        with tempfile.TemporaryDirectory() as staging:
            to_edit = [path.relative_to(staging) for path in _write_course(Path(staging), name)]
            _move_in(Path(staging), folder)
    except InputError as error:
        raise InputError(error.cause, file=str(folder)) from None
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", file=str(folder)) from None
    return [folder / path for path in to_edit]


def _move_in(course: Path, folder: Path) -> None:
    """All of the course or none. Hidden files that are there, such as a repository, stay."""
    with ExitStack() as undo:
        for place in reversed([p for p in (folder, *folder.parents) if not p.exists()]):
            place.mkdir(exist_ok=True)
            undo.callback(place.rmdir)
        for source in sorted(course.iterdir()):
            if not (target := folder / source.name).exists():
                undo.callback(_remove, target)
                shutil.move(source, target)
        undo.pop_all()


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _write_course(folder: Path, name: str) -> list[Path]:
    written = []
    for source in sorted(path for path in _STARTER.rglob("*") if path.is_file()):
        # A JSON string is a YAML one too, whatever the name holds.
        text = source.read_text("utf-8").replace("SITE_NAME", json.dumps(name, ensure_ascii=False))
        written.append(folder / source.relative_to(_STARTER))
        write_file(written[-1], text)
    write_file(folder / ".gitattributes", _GIT_ATTRIBUTES)
    written.append(new_folder(_FIRST_SHEET, folder / WORKSHEETS / _FIRST_SHEET))
    generate_folder(written[-1].parent)
    write_course_manifest(folder)
    return written
