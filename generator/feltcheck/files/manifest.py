"""Check files against SHA256SUMS, and say what happened to any that differ."""

import hashlib
import re
from collections.abc import Mapping

from ..reading import UnreadableError

MANIFEST = "SHA256SUMS"
INPUTS_CHANGED = (
    "inputs.json has changed since this folder was generated. "
    "Generate it again to work out the new experiment."
)
CRLF = (
    "has CRLF line ends where it had LF, and is otherwise unchanged. "
    "Git's autocrlf or an editor did this: fetch it again, or generate the folder again."
)


def read_manifest(data: bytes) -> dict[str, str]:
    """The digest of each file that a manifest lists."""
    digests = {}
    for number, line in enumerate(data.decode("utf-8-sig", "replace").splitlines(), start=1):
        if match := re.fullmatch(r"([0-9a-f]{64}) [ *](.+)", line):
            digests[match[2].removeprefix("./")] = match[1]
        elif line.strip():
            raise UnreadableError(f"{MANIFEST} is damaged at line {number}")
    return digests


def check_sums(listed: Mapping[str, str], files: Mapping[str, bytes]) -> list[str]:
    """One sentence for each missing, extra or altered file."""
    problems = [f"{name} is missing" for name in listed if name not in files]
    for name, data in files.items():
        if name not in listed:
            problems.append(f"{name} is extra: {MANIFEST} does not list it")
        elif _digest(data) == listed[name]:
            continue
        elif _digest(data.replace(b"\r\n", b"\n")) == listed[name]:
            problems.append(f"{name} {CRLF}")
        elif _digest(data.replace(b"\n", b"\r\n")) == listed[name]:
            problems.append(f"{name} has LF line ends where it had CRLF: generate the folder again")
        elif name == "inputs.json":
            problems.append(INPUTS_CHANGED)
        else:
            problems.append(f"{name} was altered: its checksum differs from {MANIFEST}")
    return problems


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
