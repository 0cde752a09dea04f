"""Make a generated folder whole, so that it can leave the repository and stand alone."""

from collections.abc import Mapping
from pathlib import Path

from ...formats.errors import InputError, located
from ...formats.text import decode_json, parse_json
from ..record import RESULTS
from .copies import CHECKER, kinds_within, modules, scripts
from .staging import INPUTS, MANIFEST, OWN_NAME, digest, manifest_text, put, read_manifest


def whole(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """A folder's files, less its manifest, with the modules that its scripts need."""
    if any(name.startswith(f"{CHECKER}/") for name in files):
        return dict(files)
    record = parse_json(decode_json(files.get(RESULTS, b"{}")))
    kind = record.get("kind") if isinstance(record, dict) else None
    return {**files, **scripts(), **modules(str(kind), *kinds_within(record))}


def with_manifest(files: Mapping[str, bytes]) -> dict[str, bytes]:
    digests = {name: digest(data) for name, data in files.items()}
    return {**files, MANIFEST: manifest_text(digests).encode()}


def pack(folder: Path, out: Path) -> list[str]:
    """Write a whole copy of the folder as `out`, and return the names of its files."""
    with located(file=folder / RESULTS):
        files = whole(_listed_files(folder))
    try:
        if out.exists() and (out.is_file() or any(out.iterdir())):
            raise InputError("exists already; name a new or empty folder", file=str(out))
        out.mkdir(parents=True, exist_ok=True)
        return list(put(out, files, {}).written)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", file=str(out)) from None


def _listed_files(folder: Path) -> dict[str, bytes]:
    """What the manifest lists. A copy gets new checksums, so the old ones must hold."""
    if not (folder / INPUTS).is_file():
        raise InputError(f"is not a worksheet's folder: it has no {INPUTS}", file=str(folder))
    listed = read_manifest(folder / MANIFEST)
    if INPUTS not in listed:
        raise InputError("is not generated yet; run feltwork generate first", file=str(folder))
    files = {}
    for name in filter(OWN_NAME.fullmatch, listed):
        path = folder / name
        files[name] = path.read_bytes() if path.is_file() else b""
        if digest(files[name]) != listed[name]:
            cause = "has changed since the folder was generated; run feltwork generate first"
            raise InputError(cause, file=str(path))
    return files
