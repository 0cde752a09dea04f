"""Saying whether an error is in a flag or in the file."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from ...formats.errors import InputError


@contextmanager
def blaming(file: Path, flags: Collection[str]) -> Iterator[None]:
    """An error in a field of `flags` names that flag. Any other names the file."""
    try:
        yield
    except InputError as error:
        if error.field in flags:
            error.field = "--" + error.field.replace("_", "-")
        elif not error.file:
            error.file = str(file)
        raise
