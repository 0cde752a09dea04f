"""The one error for bad input: it names the file, the field and the cause."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import PurePath

_LONGEST_QUOTE = 60


class InputError(ValueError):
    """Something that a person wrote cannot be used.

    >>> print(InputError("holds 7h twice", field="board", file="spot.json"))
    spot.json: board: holds 7h twice
    """

    def __init__(self, cause: str, field: str = "", file: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.field = field
        self.file = file

    def __str__(self) -> str:
        return ": ".join(part for part in (self.file, self.field, self.cause) if part)


@contextmanager
def located(field: str = "", file: str | PurePath = "") -> Iterator[None]:
    """Tell any InputError raised inside where it happened. Fields nest: `ranges.oop`."""
    try:
        yield
    except InputError as error:
        # An error that already names its file has its whole address.
        if not error.file:
            joint = "." if field and error.field and not error.field.startswith("[") else ""
            error.field = field + joint + error.field
            error.file = str(file)
        raise


def quoted(text: object) -> str:
    """A person's text for a message: short, and with no control characters.

    >>> print(quoted("Ks7h7h"))
    "Ks7h7h"
    """
    whole = str(text)
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in whole[:_LONGEST_QUOTE])
    return f'"{shown}…"' if len(whole) > _LONGEST_QUOTE else f'"{shown}"'


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the likely one, or all of them.

    >>> suggestion("stak", ["pot", "stack"])
    'did you mean "stack"?'
    """
    choices = list(known)
    close = [choice for choice in choices if choice.lower() == word.strip().lower()]
    close = close or get_close_matches(word[:_LONGEST_QUOTE], choices, n=1)
    return f'did you mean "{close[0]}"?' if close else "use one of " + ", ".join(choices)


def too_new(version: object, newest: int) -> str:
    """The cause for a stored format that a later release wrote."""
    return f"{version} is newer than this Feltwork, which reads {newest}; upgrade it"
