"""The source files that let a worksheet folder stand alone, copied verbatim.

A folder gets the modules that its scripts reach by relative imports at the top level of a file.
What a function imports for itself, such as the drawing code, stays behind.
"""

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ..kind import find_kind, kind_folder

SCRIPTS = Path(__file__).parent / "scripts"
FELTWORK = Path(__file__).parents[2]
FELTCHECK = FELTWORK.with_name("feltcheck")
CHECKER, MAKER = "checker", "maker"


def scripts() -> dict[str, bytes]:
    """The two scripts of every folder."""
    return {name: _read(SCRIPTS / name) for name in ("generate.py", "verify.py")}


def modules(kind_name: str, *others: str) -> dict[str, bytes]:
    """What those scripts need for one kind, by its names in the folder. A paper holds `others`."""
    checker = _package(CHECKER, FELTCHECK, "folder", *_checkers(kind_name, *others))
    if not find_kind(kind_name).standalone:
        return checker
    sheet = f"sheets/kinds/{kind_folder(kind_name)}/sheet"
    return checker | _package(MAKER, FELTWORK, "sheets/folder/rebuild", sheet)


def class_set_copies(*kind_names: str) -> dict[str, bytes]:
    """The verifier of a class set."""
    checker = _package(CHECKER, FELTCHECK, "class_set", *_checkers(*kind_names))
    return {"verify.py": scripts()["verify.py"]} | checker


def kinds_within(record: object) -> list[str]:
    """The kinds of a paper's parts, from what its results.json holds."""
    match record:
        case {"kind": "paper", "results": {"parts": list(parts)}}:
            return [str(part["worksheet"]) for part in parts]
    return []


def _checkers(*kind_names: str) -> list[str]:
    return [f"kinds/{kind_folder(name)}" for name in kind_names]


@cache
def _package(name: str, root: Path, *entries: str) -> dict[str, bytes]:
    reached: set[Path] = set()
    waiting = [_source(root / entry) for entry in entries]
    while waiting:
        if (path := waiting.pop()) not in reached:
            reached.add(path)
            waiting += _sources_of(path)
    files = {f"{name}/{path.relative_to(root).as_posix()}": _read(path) for path in sorted(reached)}
    # Without this file, an installed package of the same name would be found first.
    return files | {f"{name}/__init__.py": b""}


@cache
def _sources_of(path: Path) -> list[Path]:
    return [_source(module) for module in _imported_by(path)]


def _imported_by(path: Path) -> Iterator[Path]:
    for statement in ast.parse(_read(path)).body:
        if isinstance(statement, ast.ImportFrom) and statement.level:
            base = path.parents[statement.level - 1].joinpath(*(statement.module or "").split("."))
            for alias in statement.names:
                yield base / alias.name if _source(base / alias.name).is_file() else base


def _source(module: Path) -> Path:
    file = module.with_suffix(".py")
    return file if file.is_file() else module / "__init__.py"


def _read(path: Path) -> bytes:
    """A checkout with CRLF line ends must give the same folder as any other."""
    return path.read_bytes().replace(b"\r\n", b"\n")
