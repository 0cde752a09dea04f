"""The solved library: one file for each table and stack, read when it is asked for."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from pathlib import PurePosixPath

from ...formats.errors import InputError, located
from .course_tables import CourseTable
from .packing import LIBRARY
from .solution import Solution, solution_from
from .tables import CHECKSUMS, FORMAT_FILE, TableFormat, table_format


def library_solution(table: TableFormat | str | int, stack: Fraction | int) -> Solution:
    """A table's solution at the depth nearest to `stack`; its `stack_note` says which."""
    found = table if isinstance(table, TableFormat) else table_format(table)
    depth = found.nearest_stack(stack)
    if isinstance(found, CourseTable):
        return found.solution or library_solution(found.base or found, depth)
    return _read(found, depth)


def checksums(table: TableFormat) -> dict[str, str]:
    """The SHA-256 of each of a table's solved files, by its path in the library."""
    lines = (LIBRARY / table.id / CHECKSUMS).read_text(encoding="utf-8").splitlines()
    return {f"{table.id}/{name}": digest for digest, name in map(str.split, lines)}


def manifests(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The checksums of each folder that these files lie in, as `sha256sum -c` reads them."""
    found: dict[str, bytes] = defaultdict(bytes)
    for name in sorted(files):
        path, digest = PurePosixPath(name), hashlib.sha256(files[name]).hexdigest()
        found[str(path.with_name(CHECKSUMS))] += f"{digest}  {path.name}\n".encode()
    return dict(found)


@lru_cache(maxsize=4)
def _read(table: TableFormat, stack: int) -> Solution:
    name = table.file_name(stack)
    path, digest = LIBRARY / name, checksums(table).get(name)
    with located(file=path):
        if digest:
            content = path.read_bytes() if path.is_file() else b""
            if hashlib.sha256(content).hexdigest() != digest:
                raise InputError("is missing or damaged; install Feltwork again")
            solution = solution_from(content)
            if solution.summary.spec == table.spec(stack):
                return solution
        cause = f"{FORMAT_FILE} has changed since the table was solved"
        raise InputError(f"{cause}; run: feltwork tables --solve {table.id}")
