"""Hold a folder's pages and questions against a fresh drawing of its checked record.

Only an installed Feltwork can draw. It hands its function in, and that can only add faults.
"""

import json
from collections.abc import Callable, Mapping
from itertools import zip_longest

# From the files of a worksheet or a class set to those of them that hold words, made afresh.
Redraw = Callable[[Mapping[str, bytes]], Mapping[str, bytes]]
WORDED = (".html", ".md", ".svg", ".xml")


def check_drawn(files: Mapping[str, bytes], drawn: Mapping[str, bytes]) -> list[str]:
    problems = [f"{name} is missing" for name in drawn if name not in files]
    for name, data in files.items():
        if name in drawn:
            found, due = _text(name, data), _text(name, drawn[name])
            if found != due:
                at = next(at for at, (a, b) in enumerate(zip_longest(found, due)) if a != b)
                near = slice(max(at - 30, 0), at + 40)
                problems.append(f"{name} has {found[near]!r}, where Feltwork writes {due[near]!r}")
        elif name.endswith(WORDED):
            problems.append(f"{name} is extra: this record draws no such page")
    return problems


def _text(name: str, data: bytes) -> str:
    """The layout of JSON says nothing."""
    if name.endswith((".json", ".jsonl")):
        parts = data.splitlines() if name.endswith(".jsonl") else [data]
        return json.dumps(list(map(json.loads, parts)), ensure_ascii=False, sort_keys=True)
    return data.decode("latin-1" if name.endswith(".zip") else "utf-8")
