"""What lets a reader check a tool: the command line's record, and the command that prints it."""

import shlex
from collections.abc import Mapping, Sequence

from ..formats.records import json_text


def proof(record: object, words: Sequence[str], flags: Mapping[str, str]) -> dict[str, object]:
    """The `command` and `record` of a tool's result. Blank flags are left out.

    >>> proof({}, ["ledger"], {"bb_ante": "2", "line": "r5 f c", "rake": ""})["command"]
    "feltwork ledger --bb-ante 2 --line 'r5 f c' --json"
    """
    arguments = ["feltwork", *words]
    for name, text in flags.items():
        if text.strip():
            arguments += ["--" + name.replace("_", "-"), text]
    return {"command": shlex.join([*arguments, "--json"]), "record": json_text(record)}
