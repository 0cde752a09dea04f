"""The solved library: one file for each table and stack, read when it is asked for."""

import hashlib
from fractions import Fraction
from functools import lru_cache

from ...formats.errors import InputError, located
from ...formats.numbers import decimal_text
from .packing import LIBRARY
from .solution import Solution, solution_from
from .tables import TABLES, nearest_stack

CHECKSUMS = "SHA256SUMS"


def file_name(players: int, stack: int) -> str:
    return f"{players}max-{stack}bb.bin"


def library_solution(players: int, stack: Fraction | int) -> Solution:
    """The solution for a table, at the depth nearest to `stack`; `stack_note` says which."""
    if players not in TABLES:
        cause = f"the library has tables of 2, 3 and 8, not {players}"
        if 3 < players < 8:
            cause += f"; for {players}, start an 8-max line with {8 - players} folds"
        raise InputError(cause, "players")
    return _read(file_name(players, nearest_stack(Fraction(stack))))


def stack_note(stack: Fraction | int) -> str:
    """A sentence for a stack that the library lacks, or nothing.

    >>> stack_note(17)
    'The library has no 17 bb solution, so this is the nearest: 15 bb.'
    """
    depth, asked = nearest_stack(Fraction(stack)), decimal_text(Fraction(stack))
    if depth == stack:
        return ""
    return f"The library has no {asked} bb solution, so this is the nearest: {depth} bb."


def checksums() -> dict[str, str]:
    """The SHA-256 of each of the library's files, by name."""
    lines = (LIBRARY / CHECKSUMS).read_text(encoding="utf-8").splitlines()
    return {name: digest for digest, name in map(str.split, lines)}


@lru_cache(maxsize=4)
def _read(name: str) -> Solution:
    path = LIBRARY / name
    with located(file=path):
        content = path.read_bytes() if path.is_file() else b""
        if hashlib.sha256(content).hexdigest() != checksums()[name]:
            raise InputError("is missing or damaged; install Feltwork again")
        return solution_from(content)
