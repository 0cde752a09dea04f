"""A course folder of a coach's own, started from the files in starter/."""

import json
from pathlib import Path

from ..formats.atomic import write_file
from ..formats.errors import InputError, located
from ..sheets.folder.generate import WORKSHEETS, generate_folder, new_folder, write_course_manifest
from ..sheets.notations import one_line

_STARTER = Path(__file__).with_name("starter")
_FIRST_SHEET = "pot-odds"


def start_course(folder: Path, name: str) -> list[Path]:
    """Write a course with one worksheet and its lesson, and return the files to edit."""
    with located("name"):
        one_line(80).read(name)
    if folder.is_file() or any(folder.glob("[!.]*")):
        raise InputError("is not empty; choose a new folder", file=str(folder))
    written = []
    for source in sorted(path for path in _STARTER.rglob("*") if path.is_file()):
        # A JSON string is a YAML one too, whatever the name holds.
        text = source.read_text("utf-8").replace("SITE_NAME", json.dumps(name, ensure_ascii=False))
        written.append(folder / source.relative_to(_STARTER))
        write_file(written[-1], text)
    if not (folder / ".gitattributes").exists():
        write_file(
            folder / ".gitattributes", "# Checksums need the same line ends everywhere.\n* -text\n"
        )
    written.append(new_folder(_FIRST_SHEET, folder / WORKSHEETS / _FIRST_SHEET))
    generate_folder(written[-1].parent)
    write_course_manifest(folder)
    return written
