"""The files that run Feltwork in a browser: Pyodide, NumPy and the package itself.

Paths are relative to the site's assets/feltwork/. static/python/boot.js reads the manifest.
"""

import gzip
import importlib.metadata
import io
import json
import tarfile
import zipfile
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path

from ..compiled.build import webassembly
from ..engine.postflop.cfr.fields import PROGRAM as ENGINE
from ..formats.course import BUNDLED
from ..solver.postflop.fields import PROGRAM as SOLVER
from ..solver.preflop.course_tables import TABLES, table_files
from ..solver.preflop.fields import PROGRAM as PREFLOP
from ..solver.preflop.tables import FORMAT_FILE
from .bytecode import STANDARD_LIBRARY, CompileError, Modules, compiled, packed
from .downloads import NUMPY, PYODIDE, Pin, fetch
from .offline import fingerprint

MANIFEST = "python.json"
_PACKAGE = Path(__file__).parent.parent
_SCRIPTS = Path(__file__).parent / "static" / "python"
_NOT_FOR_THE_BROWSER = {"cli", "site", "__pycache__"}
_PYODIDE_FOLDER = f"runtime/pyodide-{PYODIDE.version}/"
_PYODIDE_FILES = (
    "package.json",
    "pyodide-lock.json",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide.mjs",
)
_STANDARD, _SOURCE = "modules/standard.pack", "modules/feltwork.pack"
_NUMPY, _DRAWING, _DECODING = (f"modules/{n}.pack" for n in ("numpy", "drawing", "decoding"))
# Each is loaded when a call first imports one of its modules. All but NumPy are pure Python, so
# the browser gets the installed copies.
_LIBRARIES = {
    _NUMPY: ("numpy",),
    _DRAWING: ("jinja2", "markupsafe", "svgwrite"),  # for a worksheet
    _DECODING: ("chardet",),  # for a file that a reader uploads
}
_LINKED = [
    f"numpy/{module}.cpython-314-wasm32-emscripten.so"
    for module in ("_core/_multiarray_umath", "linalg/_umath_linalg")
]
_ONLY_FOR_DEVELOPMENT = (".a", ".c", ".h", ".pxd", ".pyi")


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
    """Pyodide, but for its standard library. Raises DownloadError where it cannot be had."""
    return {_PYODIDE_FOLDER + name: _pyodide()[name] for name in _PYODIDE_FILES}


def package_files(tell: Callable[[str], None]) -> dict[str, bytes]:
    """The archives of modules, each of our other files alone, and a manifest."""
    modules = {}
    data = {program.webassembly_file: webassembly(program) for program in (ENGINE, SOLVER, PREFLOP)}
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
    archives = module_archives(modules, tell)
    files |= {name: archives[name] for name in (_STANDARD, _SOURCE, *_LIBRARIES)}

    def address(name: str) -> str:
        """Changes with the file, so that no browser pairs an old copy with a new page."""
        return f"{name}?{fingerprint(files[name])}"

    manifest = {
        "pyodide": _PYODIDE_FOLDER,
        "standard": address(_STANDARD),
        "source": address(_SOURCE),
        "libraries": {
            module: address(name) for name, provided in _LIBRARIES.items() for module in provided
        },
        "files": {f"feltwork/{name}": address(f"package/{name}") for name in sorted(data)},
        "linked": _LINKED,
    }
    scripts = b"".join(path.read_bytes() for path in sorted(_SCRIPTS.glob("*.js")))
    manifest["fingerprint"] = fingerprint(json.dumps(manifest).encode() + scripts)
    return files | {MANIFEST: json.dumps(manifest, indent=2).encode()}


def _course_tables() -> dict[str, bytes]:
    """By the paths at which the browser's Python looks for them."""
    paths = table_files().values()
    return {f"{BUNDLED.name}/{TABLES}/{path.name}": path.read_bytes() for path in paths}


def module_archives(own: Mapping[str, bytes], tell: Callable[[str], None]) -> dict[str, bytes]:
    """The standard library, our modules and each library: compiled, if Node.js can do that."""
    standard = Modules(_unzipped(_pyodide()[STANDARD_LIBRARY]))
    # A worksheet that is made in the browser carries copies of our modules' text.
    others = {_SOURCE: Modules(own, sources=True), _NUMPY: Modules(_slimmed(NUMPY))}
    others |= {name: Modules(_installed(_LIBRARIES[name])) for name in (_DRAWING, _DECODING)}
    try:
        first = compiled(standard, _pyodide())
        quicker = _pyodide() | {STANDARD_LIBRARY: gzip.decompress(first)}
        return {_STANDARD: first} | {name: compiled(each, quicker) for name, each in others.items()}
    except CompileError as error:
        tell(f"The tools will take longer to start, because {error}. Install Node.js 20 or later.")
        return {name: packed(each.files) for name, each in ({_STANDARD: standard} | others).items()}


@cache
def _pyodide() -> dict[str, bytes]:
    return npm_files(PYODIDE, (*_PYODIDE_FILES, STANDARD_LIBRARY))


def _installed(distributions: Iterable[str]) -> dict[str, bytes]:
    """The modules, models and licences of installed packages."""
    return {
        path.as_posix(): path.read_binary()
        for name in distributions
        for path in importlib.metadata.files(name) or ()
        if path.suffix in (".py", ".bin") or path.name.startswith("LICENSE")
    }


def _slimmed(pin: Pin) -> dict[str, bytes]:
    """A wheel without its tests, type stubs and headers, which are half of NumPy's."""
    return {
        name: content
        for name, content in _unzipped(fetch(pin)).items()
        if "tests" not in name.split("/") and not name.endswith(_ONLY_FOR_DEVELOPMENT)
    }


def _unzipped(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        files = (entry for entry in archive.infolist() if not entry.is_dir())
        return {entry.filename: archive.read(entry) for entry in files}
