"""Worksheet folders as the site shows them: what each says of itself, and its listed files."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import get_args

from feltcheck.audit import FORMAT
from feltcheck.files.manifest import MANIFEST, check_sums, read_manifest
from feltcheck.files.pages import STALE_NOTICE
from feltcheck.folder import read_folder
from feltcheck.reading import UnreadableError

from ..formats.archive import zip_bytes
from ..formats.errors import InputError, located, quoted, too_new
from ..formats.records import load
from ..formats.text import decode_json, parse_json
from ..sheets.folder.packing import whole, with_manifest
from ..sheets.kind import Topic

_SHOWN = ("inputs.json", "results.json", "worksheet.html")


@dataclass(frozen=True)
class About:
    """The part of results.json that is alike for every kind."""

    format: int
    kind: str
    title: str
    summary: str
    topic: str
    labels: tuple[str, ...]
    cover: str
    credit: str | None = None

    def __post_init__(self) -> None:
        if self.format > FORMAT:
            raise InputError(too_new(self.format, FORMAT), "format")


@dataclass(frozen=True)
class Worksheet:
    name: str
    about: About
    files: dict[str, bytes]
    is_held: bool = False  # its key is, and so `files` has only the questions
    folder: Path | None = None

    def made_whole(self) -> "Worksheet":
        """With the modules that its scripts need, as a download must be."""
        files = {name: data for name, data in self.files.items() if name != MANIFEST}
        return replace(self, files=with_manifest(whole(files)))

    @property
    def archive(self) -> bytes:
        """The folder as a zip, which is the same bytes wherever it is built."""
        return zip_bytes({f"{self.name}/{path}": data for path, data in self.files.items()})

    @property
    def inputs(self) -> str:
        return decode_json(self.files["inputs.json"])

    def checksum(self, path: str) -> str:
        return hashlib.sha256(self.files[path]).hexdigest()


def read_worksheet(folder: Path) -> Worksheet:
    """A folder whose files are the ones that its SHA256SUMS lists."""
    try:
        files = read_folder(folder)
        faults = _faults(files)
    except (OSError, UnreadableError) as error:
        faults = [str(error)]
    if faults:
        cause = f"{faults[0].removesuffix('.')}. To publish it, run feltwork generate."
        raise InputError(cause, file=str(folder))
    with located(file=folder / "results.json"):
        record = parse_json(decode_json(files["results.json"]))
        if isinstance(record, dict):
            record = {f.name: record[f.name] for f in fields(About) if f.name in record}
        about = load(About, record)
        if about.cover not in files:
            raise InputError(f"{quoted(about.cover)} is not in the folder", "cover")
    return Worksheet(folder.name, about, files, folder=folder)


def _faults(files: dict[str, bytes]) -> list[str]:
    if STALE_NOTICE in files:
        return ["its pages still show earlier inputs"]
    missing = [f"{name} is missing" for name in (MANIFEST, *_SHOWN) if name not in files]
    if missing:
        return missing
    others = {name: data for name, data in files.items() if name != MANIFEST}
    return check_sums(read_manifest(files[MANIFEST]), others)


def by_topic(worksheets: Iterable[Worksheet]) -> dict[str, list[Worksheet]]:
    """In the order of the course."""
    topics: dict[str, list[Worksheet]] = {topic: [] for topic in get_args(Topic)}
    for worksheet in sorted(worksheets, key=lambda each: each.about.title.casefold()):
        topics[worksheet.about.topic].append(worksheet)
    return {topic: members for topic, members in topics.items() if members}
