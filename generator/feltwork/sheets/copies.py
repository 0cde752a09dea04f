"""The source files that let a worksheet folder stand alone, copied verbatim.

A folder gets the modules that its scripts reach by relative imports at the top level of a file.
What a function imports for itself, such as the drawing code, stays behind.
"""

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path

SCRIPTS = Path(__file__).parent / "scripts"
FELTWORK = Path(__file__).parents[1]
FELTCHECK = FELTWORK.with_name("feltcheck")


def source_copies(kind_name: str, standalone: bool) -> dict[str, bytes]:
    """The scripts and modules of one kind's folder, by their names there."""
    module = kind_name.replace("-", "_") + ".py"
    files = {name: _read(SCRIPTS / name) for name in ("generate.py", "verify.py")}
    files |= _package("checker", FELTCHECK, "folder.py", f"kinds/{module}")
    if standalone:
        files |= _package("maker", FELTWORK, "sheets/rebuild.py", f"sheets/kinds/{module}")
    return files


def class_set_copies(kind_name: str) -> dict[str, bytes]:
    """The verifier of a class set."""
    module = kind_name.replace("-", "_") + ".py"
    checker = _package("checker", FELTCHECK, "class_set.py", f"kinds/{module}")
    return {"verify.py": _read(SCRIPTS / "verify.py")} | checker


@cache
def _package(name: str, root: Path, *entries: str) -> dict[str, bytes]:
    reached: set[Path] = set()
    waiting = [root / entry for entry in entries]
    while waiting:
        if (path := waiting.pop()) not in reached:
            reached.add(path)
            waiting += _imported_by(path)
    files = {f"{name}/{path.relative_to(root).as_posix()}": _read(path) for path in sorted(reached)}
    # Without this file, an installed package of the same name would be found first.
    return files | {f"{name}/__init__.py": b""}


def _imported_by(path: Path) -> Iterator[Path]:
    for statement in ast.parse(_read(path)).body:
        if isinstance(statement, ast.ImportFrom) and statement.level:
            base = path.parents[statement.level - 1].joinpath(*(statement.module or "").split("."))
            if base.is_dir():
                yield from (base / f"{alias.name}.py" for alias in statement.names)
            else:
                yield base.with_suffix(".py")


def _read(path: Path) -> bytes:
    """A checkout with CRLF line ends must give the same folder as any other."""
    return path.read_bytes().replace(b"\r\n", b"\n")
