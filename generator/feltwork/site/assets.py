"""Everything that a site holds under assets/feltwork/."""

from collections.abc import Callable
from pathlib import Path

from .downloads import DownloadError
from .fonts import font_files
from .runtime import MANIFEST, interpreter_files, package_files
from .teaching.course import scheduler_files

ASSETS = "assets/feltwork/"
_STATIC = Path(__file__).parent / "static"


def site_assets(tell: Callable[[str], None]) -> dict[str, bytes]:
    """Scripts, styles, fonts and Python. What cannot be downloaded is left out, with a word."""
    files = {
        path.relative_to(_STATIC).as_posix(): path.read_bytes()
        for path in sorted(_STATIC.rglob("*"))
        if path.is_file()
    }
    try:
        downloaded = interpreter_files() | font_files() | scheduler_files() | package_files(tell)
    except DownloadError as error:
        tell(
            f"The tools will show only their examples, because {error}. For live tools, install "
            "Node.js with npm, and build once with a network connection."
        )
        return files | {MANIFEST: b'{"pyodide": null}', "fonts/fonts.css": b""}
    return files | downloaded
