"""What lets a reader check a tool: the command line's record, and the command that prints it."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ....formats.records import json_text
from ..encoding import Inline


@dataclass(frozen=True)
class Proof(Inline):
    command: str
    record: str
    files: Mapping[str, str]  # the text of each that the command reads, by its name


def proof(
    record: object,
    words: Sequence[str],
    flags: Mapping[str, str],
    files: Mapping[str, object] | None = None,
) -> Proof:
    """Blank flags are left out. `files` are records too.

    >>> proof({}, ["ledger"], {"bb_ante": "2", "line": "r5 f c", "rake": ""}).command
    "feltwork ledger --bb-ante 2 --line 'r5 f c' --json"
    """
    arguments = ["feltwork", *words]
    for name, text in flags.items():
        if text.strip():
            arguments += ["--" + name.replace("_", "-"), text]
    texts = {name: json_text(content) for name, content in (files or {}).items()}
    return Proof(shlex.join([*arguments, "--json"]), json_text(record), texts)
