"""Writing files so that runs take turns, and an interruption leaves the old file or the new."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from .errors import InputError


@contextmanager
def locked(lock: Path) -> Iterator[None]:
    """Make other runs wait for `lock`. It ends with the process, however that ends."""
    from filelock import FileLock  # not at the top: the browser has no copy, and no other runs

    with FileLock(lock):
        try:
            yield
        finally:
            # Windows refuses this, and there filelock removes the file itself.
            with suppress(OSError):
                lock.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to stream into, which takes the place of `path` if the block ends well."""
    # One name for every run, so that the next replaces what a killed one left: it can be gigabytes.
    staged = path.parent / f".{path.name}.part"
    try:
        with locked(path.parent / f".{path.name}.lock"):
            try:
                with staged.open("wb") as file:
                    yield file
                staged.replace(path)
            finally:
                staged.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", file=str(path)) from None


def write_file(path: Path, content: bytes | str) -> None:
    """Replace `path`. Text is written as UTF-8, with its line ends as they are."""
    with replacing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)
