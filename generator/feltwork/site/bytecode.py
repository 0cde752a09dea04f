"""Modules compiled for the browser's Python, which otherwise spends most of its start on that.

Bytecode belongs to one version of Python, so Pyodide itself compiles them, under Node.js.
"""

import gzip
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ..formats.archive import zip_bytes
from .cache import cached
from .downloads import PYODIDE

STANDARD_LIBRARY = "python_stdlib.zip"
_TIMEOUT_SECONDS = 600
_SCRIPT = """
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/modules", "modules");
process.exitCode = pyodide.runPython(process.argv[2]) ? 0 : 1;
"""
# Unchecked, because an unpacked file has a new date.
_PROGRAM = """
from compileall import compile_dir
from py_compile import PycInvalidationMode as Mode
compile_dir("/modules", quiet=1, invalidation_mode=Mode.UNCHECKED_HASH, legacy={}, optimize={})
"""


class CompileError(Exception):
    """Node.js is missing, or cannot run Pyodide."""


@dataclass(frozen=True)
class Modules:
    """Files by their paths. With `sources`, the text stays beside its bytecode."""

    files: Mapping[str, bytes]
    sources: bool = False


def packed(files: Mapping[str, bytes]) -> bytes:
    """A zip that is compressed as a whole, which a browser undoes far sooner than Python can."""
    return gzip.compress(zip_bytes(files), compresslevel=6, mtime=0)


def compiled(modules: Modules, pyodide: Mapping[str, bytes]) -> bytes:
    """The modules' bytecode, packed. `pyodide` is the files of the Python that will run it."""
    how = f"{PYODIDE.sha256} {modules.sources}".encode()
    inputs = (how, Path(__file__).read_bytes(), zip_bytes(modules.files))
    return cached(inputs, lambda: packed(_compile(modules, pyodide)))


def _compile(modules: Modules, pyodide: Mapping[str, bytes]) -> dict[str, bytes]:
    node = shutil.which("node")
    if node is None:
        raise CompileError("Node.js is not installed")
    # Other people's modules go without their text and docstrings, which nobody reads there.
    program = _PROGRAM.format(*((False, 0) if modules.sources else (True, 2)))
    inputs = {f"modules/{name}": content for name, content in modules.files.items()}
    with tempfile.TemporaryDirectory() as folder:
        for name, content in {**pyodide, **inputs, "compile.mjs": _SCRIPT.encode()}.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        try:
            subprocess.run(
                [node, "compile.mjs", program],
                cwd=folder,
                capture_output=True,
                timeout=_TIMEOUT_SECONDS,
                check=True,
            )
        except (OSError, subprocess.SubprocessError):
            raise CompileError(f"{node} could not compile with {PYODIDE}") from None
        made = Path(folder, "modules")
        return {
            path.relative_to(made).as_posix(): path.read_bytes()
            for path in made.rglob("*")
            if path.is_file() and (modules.sources or path.suffix != ".py")
        }
