"""The proof of a command whose lists may have been pasted, which no shell takes as they are."""

import re
from collections.abc import Mapping
from dataclasses import replace

from ....formats.lists.reader import Listed
from .proof import Proof, proof


def proof_with_lists(
    record: object, command: str, flags: Mapping[str, str], lists: Mapping[str, Listed]
) -> Proof:
    """Plain numbers go on one line. A paste with names or notes goes in a file, whole."""
    typed, files = dict(flags), {}
    for name, listed in lists.items():
        if not re.search(r"[\t\r\n]", flags[name]):
            continue
        if listed.is_plain:
            typed[name] = "; ".join(map(str, listed.amounts))
        else:
            typed[name] = f"{name}.txt"
            files[typed[name]] = flags[name]
    checked = proof(record, [command], typed)
    return replace(checked, files={**checked.files, **files})
