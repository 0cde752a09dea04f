"""Writing a file so that an interruption leaves the old one or the new one, whole."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from .errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to stream into, which takes the place of `path` if the block ends well."""
    staged = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _clear_leftovers(path)
        with staged.open("wb") as file:
            yield file
        staged.replace(path)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", file=str(path)) from None
    finally:
        with suppress(OSError):
            staged.unlink()


def _clear_leftovers(path: Path) -> None:
    """Remove what killed runs were writing, which for a solve can be gigabytes."""
    if sys.platform in ("win32", "emscripten"):
        return  # where signal 0 is no harmless question
    staged = re.compile(rf"\.{re.escape(path.name)}\.([0-9]{{1,9}})\.part")
    for other in path.parent.iterdir():
        if found := staged.fullmatch(other.name):
            try:
                os.kill(int(found[1]), 0)
            except ProcessLookupError:
                other.unlink(missing_ok=True)
            except PermissionError:
                continue  # it is running, for another user


def write_file(path: Path, content: bytes | str) -> None:
    """Replace `path`. Text is written as UTF-8, with its line ends as they are."""
    with replacing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)
