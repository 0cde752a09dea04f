"""Histories on disk: files, folders and zips, opened one file at a time."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from ...formats.errors import InputError
from ...formats.text import decode, read_bytes
from .files import Report, Skipped, read_pieces
from .replay import RecordedHand

MAX_FILE_BYTES = 150_000_000
MAX_UNPACKED_BYTES = 500_000_000

_PIECE_BYTES = 1_000_000
_BLANK_LINE = re.compile(rb"\n\r?\n(?=[\r -~]{2})")  # never found in UTF-16, which stays whole
_ZIP_FAULTS = (BadZipFile, EOFError, OSError, ValueError, RuntimeError, zlib.error)
_ZIP = (b"PK\3\4", b"PK\5\6")

_Hands = Iterator[RecordedHand | Skipped]


def read_paths(
    paths: Iterable[Path], keep_names: bool = False, report: Report | None = None
) -> _Hands:
    """Every hand in turn, read or with the reason why not. A bad file costs only itself."""
    files = [(str(file), partial(_load, file)) for path in paths for file in _files_in(path)]
    yield from read_files(files, keep_names, report)


def _load(file: Path) -> bytes:
    if file.is_dir():
        raise InputError("is a folder with no files")
    return read_bytes(file, MAX_FILE_BYTES)


def read_files(
    files: Sequence[tuple[str, Callable[[], bytes]]], keep_names: bool, report: Report | None
) -> _Hands:
    """The same for files that are each a name, and a way to get its bytes."""
    for place, (name, load) in enumerate(files):
        yield from read_file(name, load, keep_names, _part(report, place, len(files)))


def read_file(
    name: str, load: Callable[[], bytes], keep_names: bool = False, report: Report | None = None
) -> _Hands:
    """The hands of a text file or a zip, whose bytes `load` gives."""
    try:
        data = load()
        if data.startswith(_ZIP):
            yield from _read_zip(name, data, keep_names, report)
            return
        pieces = map(decode, _pieces(_unpadded(data)))
        yield from read_pieces(pieces, data.count(b"\n"), keep_names, name, report)
    except InputError as error:
        yield Skipped(0, error.cause, file=name)


def _pieces(data: bytes) -> Iterator[bytes]:
    """Cut at blank lines, since the text of a long history takes several times its bytes."""
    start = 0
    while blank := _BLANK_LINE.search(data, start + _PIECE_BYTES):
        yield data[start : blank.end()]
        start = blank.end()
    yield data[start:]


def file_texts(data: bytes) -> Iterator[str]:
    """The text of a file, or of each file in a zip."""
    if not data.startswith(_ZIP):
        return iter([decode(_unpadded(data))])
    archive, members = _open_zip(data)
    return (decode(_unpadded(_unpack(archive, member))) for member in members)


def _unpadded(data: bytes) -> bytes:
    """partypoker's client ends each hand with a zero byte."""
    return data.replace(b"\0", b"") if b"Hand History for Game" in data[:1000] else data


def _files_in(path: Path) -> list[Path]:
    inside = sorted(path.rglob("*")) if path.is_dir() else []
    files = [each for each in inside if each.is_file() and not _is_hidden(each.relative_to(path))]
    return files or [path]


def _is_hidden(path: Path | PurePosixPath) -> bool:
    """What an operating system leaves in folders and zips."""
    names = ("__MACOSX", "Thumbs.db", "desktop.ini")
    return any(part in names or (part.startswith(".") and part != "..") for part in path.parts)


def _open_zip(data: bytes) -> tuple[ZipFile, list[ZipInfo]]:
    try:
        archive = ZipFile(BytesIO(data))
    except _ZIP_FAULTS:
        raise InputError("is a damaged zip; download it again") from None
    members = [
        member
        for member in archive.infolist()
        if not member.is_dir() and not _is_hidden(PurePosixPath(member.filename))
    ]
    if not members:
        raise InputError("is a zip with no files")
    if (size := sum(member.file_size for member in members)) > MAX_UNPACKED_BYTES:
        raise InputError(
            f"unpacks to {size / 1e6:,.0f} MB, and the limit is {MAX_UNPACKED_BYTES / 1e6:g} MB; "
            "split it"
        )
    return archive, sorted(members, key=lambda member: member.filename)


def _read_zip(name: str, data: bytes, keep_names: bool, report: Report | None) -> _Hands:
    archive, members = _open_zip(data)
    files = [(f"{name}/{each.filename}", partial(_unpack, archive, each)) for each in members]
    yield from read_files(files, keep_names, report)


def _unpack(archive: ZipFile, member: ZipInfo) -> bytes:
    if member.file_size > MAX_FILE_BYTES:
        raise InputError(f"unpacks to more than the limit of {MAX_FILE_BYTES / 1e6:g} MB a file")
    if member.flag_bits & 1:
        raise InputError("has a password; unpack the zip first")
    try:
        with archive.open(member) as file:
            data = file.read(member.file_size + 1)  # however much it really holds
    except _ZIP_FAULTS:
        raise InputError("cannot be unpacked: the zip is damaged, or of a rare kind") from None
    if data.startswith(_ZIP):
        raise InputError("is a zip inside a zip; unpack the outer one first")
    return data


def _part(report: Report | None, place: int, count: int) -> Report | None:
    """The progress of one of several files, as a share of all."""
    if report is None:
        return None
    return lambda share, note: report((place + share) / count, note)
