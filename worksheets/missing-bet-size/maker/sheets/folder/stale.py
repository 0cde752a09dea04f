"""Set aside the pages that a bare generate.py cannot draw again, and bring them back."""

import io
import re
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from ...formats.errors import InputError
from ..record import RESULTS
from .staging import MANIFEST, PAGES, digest

STALE_NOTICE, SET_ASIDE = "STALE.txt", "earlier-pages.zip"
STALE_WORDS = f"""\
The JSON and CSV are up to date. The pictures, worksheet.html and README.md showed the earlier
inputs, so they are set aside in {SET_ASIDE}. To draw new ones, install Feltwork and run
generate.py again.

{{}}

The pages were made from the results.json whose SHA-256 was {{}}
"""
_WAY_BACK = "To have the old ones back, restore inputs.json and run it again."
_LOST = "Edited or missing, and so not in the zip: "


def pages_without_feltwork(
    folder: Path, listed: Mapping[str, str], results: bytes
) -> tuple[dict[str, bytes], dict[str, str]]:
    """The files to write beside these results, and the digests of the listed files that stay."""
    if RESULTS not in listed:
        cause = "is missing or damaged; fetch it again, or install Feltwork to rebuild everything"
        raise InputError(cause, file=str(folder / MANIFEST))
    if STALE_NOTICE not in listed and listed[RESULTS] == digest(results):
        return {}, dict(listed)
    ours = {
        name: data
        for name in listed
        if name.endswith((*PAGES, STALE_NOTICE, SET_ASIDE)) and (folder / name).is_file()
        if digest(data := (folder / name).read_bytes()) == listed[name]
    }
    pages = _unzipped(ours[SET_ASIDE]) if SET_ASIDE in ours else {}
    pages |= {name: data for name, data in ours.items() if name.endswith(PAGES)}
    drawn_from = listed[RESULTS]
    if STALE_NOTICE in listed:
        earlier = re.search(rb"[0-9a-f]{64}", ours.get(STALE_NOTICE, b""))
        drawn_from = earlier[0].decode() if earlier and pages else "not kept"
    stay = {
        n: sum_ for n, sum_ in listed.items() if not n.endswith((*PAGES, STALE_NOTICE, SET_ASIDE))
    }
    due = {"worksheet.html", "README.md", *_lost(ours.get(STALE_NOTICE, b""))}
    lost = sorted(due.union(name for name in listed if name.endswith(PAGES)) - pages.keys())
    if drawn_from == digest(results) and not lost:
        return pages, stay
    notice = STALE_WORDS.format(_LOST + ", ".join(lost) if lost else _WAY_BACK, drawn_from)
    return {STALE_NOTICE: notice.encode(), SET_ASIDE: _zipped(pages)}, stay


def lost_words(notice: bytes) -> list[str]:
    """Why a folder with this notice stays stale, whatever its inputs."""
    return [
        f"{name} was edited or missing, so it is not in {SET_ASIDE}, "
        "and restoring inputs.json does not bring the pages back"
        for name in _lost(notice)
    ]


def _lost(notice: bytes) -> list[str]:
    line = re.search(f"(?m)^{_LOST}(.+)", notice.decode(errors="replace"))
    return line[1].split(", ") if line else []


def _zipped(pages: Mapping[str, bytes]) -> bytes:
    """With no date or host in it, so the same bytes anywhere."""
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name in sorted(pages):
            entry = ZipInfo(name)
            entry.create_system = 3
            archive.writestr(entry, pages[name])
    return buffer.getvalue()


def _unzipped(data: bytes) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(data)) as archive:
        names = [name for name in archive.namelist() if re.fullmatch(r"\w[\w.-]*", name)]
        return {name: archive.read(name) for name in names if name.endswith(PAGES)}
