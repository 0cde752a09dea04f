"""The argument of `feltwork solve`, which is a spot file or a saved solution."""

from json import detect_encoding
from pathlib import Path

from ...formats.errors import InputError, located
from ...solver.postflop.saved import ZIP_START, open_solution
from ...solver.postflop.solution import Solution
from ...tree.spot import Spot, read_spot

_LOOKED_AT = 4096


def read_spot_or_solution(path: Path) -> Spot | Solution:
    """The file's first bytes tell which, whatever its name."""
    with located(file=path):
        start = _start(path)
        if start and ZIP_START.startswith(start[:4]):
            return open_solution(path)
        if b'"solver-checkpoint"' in start:
            raise InputError("is a checkpoint: name its spot file, and this after --checkpoint")
        if b"\0" in start and detect_encoding(start) == "utf-8":
            raise InputError("is neither a spot file nor a solution that --save wrote")
    return read_spot(path)


def _start(path: Path) -> bytes:
    try:
        if not path.is_file():  # a pipe can be read only once
            return b""
        with path.open("rb") as file:
            return file.read(_LOOKED_AT)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
