"""What lets a reader check a tool: the command line's record, and the command that prints it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ....formats.records import json_text
from ..encoding import Inline

# What sh, PowerShell and cmd.exe all read alike: as it is, and between double quotes.
_BARE = re.compile(r"[\w./-]+", re.ASCII)
_QUOTABLE = re.compile(r"[\w ./,;:=+>%()'*\[\]-]+", re.ASCII)
_LONGEST_LINE = 8000  # cmd.exe cuts a command at 8,191 characters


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
    """`files` are records too. Blank flags are left out.

    A text that no quotes make safe in every shell goes to a file, as ranges and lists may. Give
    any other argument in its plainest form.

    >>> print(proof({}, ["icm"], {"stacks": "$5; $3", "all_in": "2, 1", "payouts": ""}).command)
    feltwork icm --stacks stacks.txt --all-in "2, 1" --json
    """
    texts = {name: json_text(content) for name, content in (files or {}).items()}
    given = [*words, *flags.values()]
    # To cmd.exe, what lies between two per cent signs is a variable.
    has_variable = "".join(given).count("%") > 1

    def argument(text: str, name: str) -> str:
        is_safe = len(text) < _LONGEST_LINE // len(given) and not (has_variable and "%" in text)
        if is_safe and _QUOTABLE.fullmatch(text):
            return text if _BARE.fullmatch(text) else f'"{text}"'
        texts[f"{name}.txt"] = text
        return f"{name}.txt"

    arguments = [argument(word, f"{words[0]}-{place}") for place, word in enumerate(words)]
    for name, text in flags.items():
        if text.strip():
            arguments += ["--" + name.replace("_", "-"), argument(text, name)]
    return Proof(" ".join(["feltwork", *arguments, "--json"]), json_text(record), texts)
