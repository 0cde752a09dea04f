"""What a site's module offers: how its hands open, and how they become transcripts."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from .transcript import Transcript


class Found(NamedTuple):
    """A hand in a file. It is read only when asked, so that a broken one costs only itself."""

    line: int
    id: str
    read: Callable[[], Transcript]


@dataclass(frozen=True)
class Reader:
    """`find` gets the text from a line that `opening` matches to the next opening of any site."""

    opening: str  # a regular expression, matched at the start of each line
    find: Callable[[str, int], Iterable[Found]]  # takes the text, and the line at which it starts
    is_last_resort: bool = False  # tried only where no other reader's opening matches
    takes_whole_file: bool = False  # for a format whose files have no fixed first line


def without_names(pattern: str) -> str:
    """A regular expression as a group that names none, so that it can be joined to others."""
    return "(?:" + re.sub(r"\(\?P<\w+>", "(?:", pattern) + ")"
