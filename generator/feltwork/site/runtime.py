"""The files that run Feltwork in a browser: Pyodide, NumPy and the package itself.

Paths are relative to the site's assets/feltwork/. static/python/worker.js reads the manifest.
"""

import hashlib
import importlib.metadata
import io
import json
import tarfile
import zipfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path, PurePosixPath

from ..compiled.build import webassembly
from ..engine.postflop.cfr.fields import PROGRAM as ENGINE
from ..formats.archive import zip_bytes
from ..formats.course import BUNDLED
from ..solver.postflop.fields import PROGRAM as SOLVER
from ..solver.preflop.course_tables import TABLES, table_files
from ..solver.preflop.tables import FORMAT_FILE
from .downloads import NUMPY, PYODIDE, Pin, fetch

_PACKAGE = Path(__file__).parent.parent
_NOT_FOR_THE_BROWSER = {"cli", "site", "__pycache__"}
_PYODIDE_FOLDER = f"runtime/pyodide-{PYODIDE.version}/"
_PYODIDE_FILES = (
    "package.json",
    "pyodide-lock.json",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide.mjs",
    "python_stdlib.zip",
)
# Each is loaded when a call first imports the module of that name.
_LIBRARIES = {"numpy": NUMPY}
# These draw a worksheet. They are pure Python, so the browser gets the installed copies.
_DRAWING = ("jinja2", "markupsafe", "svgwrite")
_DECODING = ("chardet",)  # for a file that a reader uploads
_ONLY_FOR_DEVELOPMENT = {".a", ".c", ".h", ".pxd", ".pyi"}


def npm_files(pin: Pin, names: Iterable[str]) -> dict[str, bytes]:
    """The named files of an npm package."""
    wanted = {f"package/{name}": name for name in names}
    with tarfile.open(fileobj=io.BytesIO(fetch(pin))) as archive:
        return {
            wanted[member.name]: file.read()
            for member in archive
            if member.name in wanted and (file := archive.extractfile(member))
        }


def interpreter_files() -> dict[str, bytes]:
    """Pyodide and the libraries. Raises DownloadError where they cannot be had."""
    pyodide = npm_files(PYODIDE, _PYODIDE_FILES)
    return {_PYODIDE_FOLDER + name: content for name, content in pyodide.items()} | {
        _library_path(pin): _slimmed(pin) for pin in _LIBRARIES.values()
    }


def package_files(*, with_interpreter: bool) -> dict[str, bytes]:
    """Our modules and table formats as one archive, each other file alone, and a manifest."""
    modules = {}
    data = {program.webassembly_file: webassembly(program) for program in (ENGINE, SOLVER)}
    for path in sorted(_PACKAGE.rglob("*")):
        inside = path.relative_to(_PACKAGE)
        if path.is_dir() or _NOT_FOR_THE_BROWSER.intersection(inside.parts):
            continue
        if path.suffix == ".py" or path.name == FORMAT_FILE:
            modules[f"feltwork/{inside.as_posix()}"] = path.read_bytes()
        else:
            data[inside.as_posix()] = path.read_bytes()
    data |= _course_tables()
    files = {f"package/{name}": content for name, content in data.items()}
    files["feltwork.zip"] = zip_bytes(modules, compress=True)
    files["drawing.zip"] = _installed(_DRAWING)
    files["decoding.zip"] = _installed(_DECODING)

    def address(name: str) -> str:
        """Changes with the file, so that no browser pairs an old copy with a new page."""
        return f"{name}?{hashlib.sha256(files[name]).hexdigest()[:12]}"

    manifest = {
        "pyodide": _PYODIDE_FOLDER if with_interpreter else None,
        "source": address("feltwork.zip"),
        "libraries": {module: _library_path(pin) for module, pin in _LIBRARIES.items()}
        | dict.fromkeys(_DRAWING, address("drawing.zip"))
        | dict.fromkeys(_DECODING, address("decoding.zip")),
        "files": {f"feltwork/{name}": address(f"package/{name}") for name in sorted(data)},
    }
    return files | {"python.json": json.dumps(manifest, indent=2).encode()}


def _course_tables() -> dict[str, bytes]:
    """By the paths at which the browser's Python looks for them."""
    paths = table_files().values()
    return {f"{BUNDLED.name}/{TABLES}/{path.name}": path.read_bytes() for path in paths}


def _library_path(pin: Pin) -> str:
    return f"runtime/{pin.name}-{pin.version}.zip"


@cache
def _installed(distributions: tuple[str, ...]) -> bytes:
    """The modules, models and licences of installed packages, as one archive."""
    files = {
        path.as_posix(): path.read_binary()
        for name in distributions
        for path in importlib.metadata.files(name) or ()
        if path.suffix in (".py", ".bin") or path.name.startswith("LICENSE")
    }
    return zip_bytes(files, compress=True)


@cache
def _slimmed(pin: Pin) -> bytes:
    """A wheel without its tests, type stubs and headers, which are half of NumPy's."""
    with zipfile.ZipFile(io.BytesIO(fetch(pin))) as wheel:
        paths = [PurePosixPath(entry.filename) for entry in wheel.infolist() if not entry.is_dir()]
        kept = {
            str(path): wheel.read(str(path))
            for path in paths
            if "tests" not in path.parts and path.suffix not in _ONLY_FOR_DEVELOPMENT
        }
    return zip_bytes(kept, compress=True)
