"""A course folder of a coach's own, started from the files in starter/."""

import json
import shutil
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from ..formats.atomic import write_file
from ..formats.errors import InputError, located
from ..formats.records import json_text
from ..sheets.folder.generate import (
    WORKSHEETS,
    find_folders,
    generate_folder,
    new_folder,
    write_course_manifest,
)
from ..sheets.notations import one_line
from ..sheets.schema import SCHEMA_FILE, fixture_schema
from .library import chosen, library_files

_STARTER = Path(__file__).with_name("starter")
_FIRST_SHEET = "pot-odds"
_FIRST_LESSON = f"content/lessons/{_FIRST_SHEET}.md"
_GIT_ATTRIBUTES = "# Checksums need the same line ends everywhere.\n* -text\n"
_EDITOR = {"json.schemas": [{"fileMatch": ["**/inputs.json"], "url": f"./{SCHEMA_FILE}"}]}
Report = Callable[[float, str], None]


@dataclass(frozen=True)
class Plan:
    """With no lessons of ours, a course has one short one to copy."""

    name: str
    lessons: Sequence[str] = ()
    tools: Sequence[str] = ()  # beside the table and the trainer
    hold_keys: bool = False


def start_course(folder: Path, plan: Plan, report: Report = lambda share, note: None) -> list[Path]:
    """Write a course and generate its worksheets. Return the files to edit."""
    with located("name"):
        one_line(80).read(plan.name)
    files = _course_files(plan)
    if folder.is_file() or any(folder.glob("[!.]*")):
        raise InputError("is not empty; choose a new folder", file=str(folder))
    try:
        with tempfile.TemporaryDirectory() as staging:
            to_edit = _write_course(Path(staging), files, report)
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


def _course_files(plan: Plan) -> dict[str, bytes]:
    """Those that a coach edits."""
    pages = chosen("lessons", plan.lessons) + chosen("tools", plan.tools)
    files = {}
    for source in sorted(path for path in _STARTER.rglob("*") if path.is_file()):
        text = source.read_text("utf-8").replace("HOLD_KEYS", json.dumps(plan.hold_keys))
        # A JSON string is a YAML one too, whatever the name holds.
        text = text.replace("SITE_NAME", json.dumps(plan.name, ensure_ascii=False))
        files[source.relative_to(_STARTER).as_posix()] = text.encode()
    if plan.lessons:
        del files[_FIRST_LESSON]
    return files | library_files(pages, [name.removeprefix("content/") for name in files])


def _write_course(folder: Path, files: dict[str, bytes], report: Report) -> list[Path]:
    to_edit = list(map(Path, files))
    for name, content in files.items():
        write_file(folder / name, content)
    if _FIRST_LESSON in files:
        to_edit.append(
            new_folder(_FIRST_SHEET, folder / WORKSHEETS / _FIRST_SHEET).relative_to(folder)
        )
    write_file(folder / ".gitattributes", _GIT_ATTRIBUTES)
    write_file(folder / SCHEMA_FILE, json_text(fixture_schema()))
    write_file(folder / ".vscode" / "settings.json", json_text(_EDITOR))
    sheets = find_folders(folder)
    for done, sheet in enumerate(sheets):
        report(done / len(sheets), sheet.name)
        generate_folder(sheet)
    write_course_manifest(folder)
    return to_edit
