"""Building and serving a site with MkDocs, with its failures as plain messages."""

import json
import logging
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.commands.serve import serve
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException
from mkdocs.utils import clean_directory

from ..formats.errors import InputError
from .assets import ASSETS

CONFIG = Path("mkdocs.yml")
_SIGNS_OF_A_SITE = ("404.html", "index.html", ASSETS)


@dataclass(frozen=True)
class Built:
    """The record of `feltwork site build`."""

    folder: str
    pages: int
    live_tools: bool
    notes: tuple[str, ...]


class _Messages(logging.Handler):
    """Keeps MkDocs's warnings, and whatever our plugin says."""

    def __init__(self) -> None:
        super().__init__()
        self.faults: list[str] = []
        self.notes: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage().removeprefix("feltwork: ")
        if record.levelno >= logging.WARNING:
            self.faults.append(message)
        elif record.name == "mkdocs.plugins.feltwork":
            self.notes.append(message)


def build_site(config_file: Path = CONFIG) -> Built:
    """Build into the configured folder. On any warning, the old site is left as it was."""
    messages = _Messages()
    with tempfile.TemporaryDirectory() as staging:
        with _mkdocs(config_file, messages, messages.faults):
            config = load_config(str(config_file), strict=False)
            if "feltwork" not in config.plugins:
                raise InputError("must list feltwork", "plugins", str(config_file))
            site, config.site_dir = Path(config.site_dir), staging
            _check_replaceable(site, config_file)
            config.plugins.on_startup(command="build", dirty=False)
            try:
                build(config)
            finally:
                config.plugins.on_shutdown()
        if messages.faults:
            raise InputError("\n".join([*messages.faults, "The site was not built."]))
        try:
            clean_directory(str(site))
            for made in Path(staging).iterdir():
                site.mkdir(parents=True, exist_ok=True)
                shutil.move(made, site)
        except OSError as error:
            raise InputError(f"cannot be written: {error.strerror}", file=str(site)) from None
    manifest = json.loads((site / ASSETS / "python.json").read_bytes())
    pages = len(list(site.rglob("index.html")))
    return Built(str(site), pages, bool(manifest["pyodide"]), tuple(messages.notes))


def _check_replaceable(site: Path, config_file: Path) -> None:
    """A slip in site_dir must not cost anyone their worksheets."""
    if any(site.glob("[!.]*")) and not any((site / name).exists() for name in _SIGNS_OF_A_SITE):
        cause = f"holds files that are not a built site, and building would erase them: {site}"
        raise InputError(cause, "site_dir", str(config_file))


def serve_site(port: int, handler: logging.Handler, config_file: Path = CONFIG) -> None:
    """Serve on this computer until interrupted, building again whenever a source changes."""
    with _mkdocs(config_file, handler, []):
        try:
            serve(str(config_file), dev_addr=f"127.0.0.1:{port}")
        except OSError as error:
            raise InputError(f"cannot serve on {port}: {error.strerror}", "port") from None


@contextmanager
def _mkdocs(config_file: Path, handler: logging.Handler, faults: list[str]) -> Iterator[None]:
    if not config_file.is_file():
        raise InputError("is not here; run this in the course's folder", file=str(config_file))
    logger = logging.getLogger("mkdocs")
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    except MkDocsException as error:
        raise InputError("\n".join(faults) or str(error), file=str(config_file)) from None
    finally:
        logger.removeHandler(handler)
