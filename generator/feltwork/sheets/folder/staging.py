"""Put generated files into a folder, touching none that the generator did not write.

Files are written to a staging place inside the folder and then moved, the manifest last. The
manifest is also the memory of which files are ours.
"""

import hashlib
import os
import re
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from ...formats.errors import InputError

INPUTS = "inputs.json"
MANIFEST = "SHA256SUMS"
STAGING = ".staging"
# A plain relative path, so that no manifest can point outside its folder.
OWN_NAME = re.compile(r"(\w[\w.-]*/)*\w[\w.-]*")


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def manifest_text(digests: Mapping[str, str]) -> str:
    """The form that `sha256sum -c` reads."""
    return "".join(f"{digests[name]}  {name}\n" for name in sorted(digests))


def read_manifest(path: Path) -> dict[str, str]:
    """The digest of each file that the manifest lists. Damaged lines list nothing."""
    text = path.read_bytes().decode("utf-8-sig", "replace") if path.is_file() else ""
    return {name: sum_ for sum_, name in re.findall(r"(?m)^([0-9a-f]{64}) [ *](.+?)\r?$", text)}


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make other runs wait for this folder. The lock ends with the process, however that ends."""
    if sys.platform in ("win32", "emscripten"):
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        # Some network drives cannot lock, and are still worth writing to.
        with suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def finish_interrupted(folder: Path) -> None:
    """Complete a run that ended while moving files, or drop one that ended before that."""
    staging = folder / STAGING
    if (staging / MANIFEST).is_file():
        _move_in(folder)
    elif staging.is_dir():
        shutil.rmtree(staging)


def put(folder: Path, files: Mapping[str, bytes], kept: Mapping[str, str]) -> list[str]:
    """Write `files`, and a manifest of them and of the `kept` digests. Return what changed."""
    ours = read_manifest(folder / MANIFEST)
    digests = {**kept, **{name: digest(data) for name, data in files.items()}}
    wanted = {**files, MANIFEST: manifest_text(digests).encode()}
    changed = [name for name, data in wanted.items() if _content(folder / name) != data]
    for name in changed:
        known = name in ours or (name == MANIFEST and INPUTS in ours)
        _require_room(folder / name, known and (folder / name).is_file())
        for parent in Path(name).parents[:-1]:
            _require_room(folder / parent, (folder / parent).is_dir())
    if changed:
        _stage(folder / STAGING, {name: wanted[name] for name in (*changed, MANIFEST)})
        _move_in(folder)
    return changed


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


def _move_in(folder: Path) -> None:
    staging = folder / STAGING
    old, new = read_manifest(folder / MANIFEST), read_manifest(staging / MANIFEST)
    for name in filter(OWN_NAME.fullmatch, new):
        if (staging / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / name).replace(folder / name)
    for name in filter(OWN_NAME.fullmatch, old.keys() - new.keys()):
        # A file that has been edited since is no longer ours to delete.
        content = _content(folder / name)
        if content is not None and digest(content) == old[name]:
            (folder / name).unlink()
            for parent in Path(name).parents[:-1]:
                with suppress(OSError):
                    (folder / parent).rmdir()
    (staging / MANIFEST).replace(folder / MANIFEST)
    shutil.rmtree(staging)
