"""Rebuild a worksheet folder from its inputs.json. Alone, this rebuilds the JSON and CSV."""

import re
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from ...formats.errors import InputError, located, quoted
from ...formats.lists.stored import doubts, pot_shares
from ...formats.text import decode_json, is_unicode_json, parse_json, read_bytes
from ..kind import Solving
from ..record import RESULTS, Record, build_record, data_files
from .staging import INPUTS, MANIFEST, digest, edited_words, finish_interrupted, put, read_manifest
from .stale import STALE_NOTICE, lost_words, pages_without_feltwork


@dataclass(frozen=True)
class Outcome:
    """What generating one folder did."""

    folder: str
    written: tuple[str, ...]
    inputs_changed: bool
    stale: bool
    edited: tuple[str, ...]
    warnings: tuple[str, ...]

    def text(self) -> str:
        """The outcome as a person reads it."""
        lines = [f"{self.folder}: up to date"]
        if self.written:
            lines = [
                f"{self.folder}: wrote {len(self.written)} file{'s' * (len(self.written) > 1)}"
            ]
        if self.inputs_changed:
            lines.append(
                "inputs.json has changed, so the published checksums and expected values "
                "no longer describe this folder"
            )
        if self.stale:
            lines.append("the pages are stale, and set aside: install Feltwork to draw new ones")
        lines += edited_words(self.edited)
        lines += [f"warning: {warning}" for warning in self.warnings]
        return "\n  ".join(lines)


def generate_folder(
    folder: Path,
    other_files: Callable[[Record], Mapping[str, bytes]] | None = None,
    lock: AbstractContextManager[None] | None = None,
    solving: Solving | None = None,
) -> Outcome:
    """Write the JSON, the CSV and the record's `other_files`, or else do without drawing."""
    if not folder.is_dir():
        raise InputError("is not a folder; name the one that holds inputs.json", file=str(folder))
    try:
        with lock or nullcontext():
            edited = finish_interrupted(folder)
            listed = read_manifest(folder / MANIFEST)
            inputs = read_bytes(folder / INPUTS)
            with located(file=folder / INPUTS):
                record = build_record(parse_json(decode_json(inputs)), solving)
            files = {name: text.encode() for name, text in data_files(record).items()}
            kept = {INPUTS: digest(inputs)}
            if other_files:
                files |= other_files(record)
            else:
                pages, untouched = pages_without_feltwork(folder, listed, files[RESULTS])
                files, kept = files | pages, untouched | kept
            done = put(folder, files, kept)
    except OSError as error:
        if error.errno is None:
            raise  # not the disk's doing: a missing template is an OSError too
        raise InputError(f"cannot be written: {error.strerror}", file=str(folder)) from None
    inputs_changed = listed.get(INPUTS, kept[INPUTS]) != kept[INPUTS]
    stale, edited = STALE_NOTICE in files, edited + done.edited
    warnings = (*warnings_of(inputs), *lost_words(files.get(STALE_NOTICE, b"")))
    return Outcome(str(folder), done.written, inputs_changed, stale, edited, warnings)


def warnings_of(inputs: bytes) -> tuple[str, ...]:
    """Where a fixture that can be used may not say what its writer meant."""
    text = decode_json(inputs)
    found = [*doubts(text), *pot_shares(parse_json(text))]
    if not is_unicode_json(inputs) and (word := re.search(r"\w*[^\0-\x7f]\w*", text)):
        found.append(
            f"is not UTF-8, and is read as Western European: {quoted(word[0])}. "
            "If that is wrong, save it as UTF-8"
        )
    return tuple(f"{INPUTS}: {doubt}" for doubt in found)
