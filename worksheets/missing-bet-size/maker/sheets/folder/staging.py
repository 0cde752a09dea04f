"""Put generated files into a folder, touching none that the generator did not write.

Files are written to a staging place inside the folder and then moved, the manifest last. The
manifest is also the memory of which files are ours, and of which a person has edited since.
"""

import hashlib
import os
import re
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from ...formats.errors import InputError

INPUTS = "inputs.json"
MANIFEST = "SHA256SUMS"
SOLVES = "solves.json"
STAGING = ".staging"
PAGES = (".html", ".md", ".svg")
LOCK = ".lock"
EDITED = ".edited"  # hidden, so that the verifier and the site pass it over
# A plain relative path, so that no manifest can point outside its folder.
OWN_NAME = re.compile(r"(\w[\w.-]*/)*\w[\w.-]*")


@dataclass(frozen=True)
class Put:
    """The names of the files that changed, and the paths of the copies kept of edited ones."""

    written: tuple[str, ...]
    edited: tuple[str, ...]


def edited_words(copies: Iterable[str]) -> list[str]:
    return [f"a generated file had been edited; that version is kept as {c}" for c in copies]


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def manifest_text(digests: Mapping[str, str]) -> str:
    """The form that `sha256sum -c` reads."""
    return "".join(f"{digests[name]}  {name}\n" for name in sorted(digests))


def read_manifest(path: Path) -> dict[str, str]:
    """The digest of each file that the manifest lists. Damaged lines list nothing."""
    text = path.read_bytes().decode("utf-8-sig", "replace") if path.is_file() else ""
    return {name: sum_ for sum_, name in re.findall(r"(?m)^([0-9a-f]{64}) [ *](.+?)\r?$", text)}


def finish_interrupted(folder: Path) -> tuple[str, ...]:
    """Complete a run that ended while moving files, or drop one that ended before that.

    Return the copies kept of edited files.
    """
    staging = folder / STAGING
    if (staging / MANIFEST).is_file():
        return _move_in(folder)
    if staging.is_dir():
        shutil.rmtree(staging)
    return ()


def put(folder: Path, files: Mapping[str, bytes], kept: Mapping[str, str]) -> Put:
    """Write `files`, and a manifest of them and of the `kept` digests."""
    ours = read_manifest(folder / MANIFEST)
    digests = {**kept, **{name: digest(data) for name, data in files.items()}}
    wanted = {**files, MANIFEST: manifest_text(digests).encode()}
    changed = [name for name, data in wanted.items() if _content(folder / name) != data]
    for name in changed:
        # Solves that were copied in from another folder have been read, and are ours now.
        known = name in (*ours, SOLVES) or (name == MANIFEST and INPUTS in ours)
        _require_room(folder / name, known and (folder / name).is_file())
        for parent in Path(name).parents[:-1]:
            _require_room(folder / parent, (folder / parent).is_dir())
    if not changed:
        return Put((), ())
    _stage(folder / STAGING, {name: wanted[name] for name in (*changed, MANIFEST)})
    return Put(tuple(changed), _move_in(folder))


def _require_room(path: Path, usable: bool) -> None:
    if os.path.lexists(path) and not usable:
        raise InputError(
            f"is in the way, and {MANIFEST} does not show that generate wrote it. "
            "Move it elsewhere, then generate again",
            file=str(path),
        )


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _stage(staging: Path, files: Mapping[str, bytes]) -> None:
    """The manifest appears last and whole: its presence says that staging is complete."""
    unready = f".{MANIFEST}"
    try:
        for name, data in files.items():
            path = staging / (unready if name == MANIFEST else name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        (staging / unready).replace(staging / MANIFEST)
    except BaseException:
        shutil.rmtree(staging, ignore_errors=True)
        raise


def _keep_edited(folder: Path, digests: Mapping[str, str | None]) -> tuple[str, ...]:
    """Copy the files that differ from their digests, by more than line ends, to a new place."""
    place = next(p for n in count(1) if not os.path.lexists(p := folder / EDITED / str(n)))
    copies = []
    for name, due in digests.items():
        content = _content(folder / name)
        if content and due not in (digest(content), digest(content.replace(b"\r\n", b"\n"))):
            (place / name).parent.mkdir(parents=True, exist_ok=True)
            (place / name).write_bytes(content)
            copies.append(str(place / name))
    return tuple(copies)


def _move_in(folder: Path) -> tuple[str, ...]:
    staging = folder / STAGING
    old, new = read_manifest(folder / MANIFEST), read_manifest(staging / MANIFEST)
    staged = [name for name in filter(OWN_NAME.fullmatch, new) if (staging / name).is_file()]
    dropped = list(filter(OWN_NAME.fullmatch, sorted(old.keys() - new.keys())))
    # A page that stayed would show the earlier numbers.
    pages = [name for name in dropped if name.endswith(PAGES)]
    copies = _keep_edited(folder, {name: old.get(name) for name in (*staged, *pages)})
    for name in staged:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (staging / name).replace(folder / name)
    for name in dropped:
        # Any other file that has been edited since is no longer ours to delete.
        content = _content(folder / name)
        if content is not None and (name in pages or digest(content) == old[name]):
            (folder / name).unlink()
            for parent in Path(name).parents[:-1]:
                with suppress(OSError):
                    (folder / parent).rmdir()
    (staging / MANIFEST).replace(folder / MANIFEST)
    shutil.rmtree(staging)
    return copies
