"""What the site takes from npm and PyPI: pinned by hash, fetched once, cached outside git."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

_TIMEOUT_SECONDS = 300


class DownloadError(Exception):
    """A pinned file could not be had."""


@dataclass(frozen=True)
class Pin:
    """One release of one package. Without a `platform` it comes from npm; with one, from PyPI."""

    name: str
    version: str
    sha256: str
    platform: str | None = None

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


_BROWSER_PYTHON = "3.14"
_BROWSER_PLATFORM = "pyemscripten_2026_0_wasm32"

PYODIDE = Pin(
    "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
NUMPY = Pin(
    "numpy",
    "2.6.0rc1",
    "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8",
    _BROWSER_PLATFORM,
)
FRAUNCES = Pin(
    "@fontsource-variable/fraunces",
    "5.3.2",
    "45e482371436403de974752ad6e837acfcca9165c8ca4bf66d5026f4ca0c8c47",
)
INTER = Pin(
    "@fontsource-variable/inter",
    "5.3.2",
    "3f4591ec7f7cf1763ce7afb6dc8c4c351ae7c942f18ec344491acb231b27a409",
)
FSRS = Pin("ts-fsrs", "6.0.1", "34651023d81777304ee9f07bd456620e0cccd823e36f0e5c667b234ce204e3e1")


def cache_folder() -> Path:
    """Where downloads are kept: FELTWORK_CACHE, or else the user's cache folder."""
    return Path(os.environ.get("FELTWORK_CACHE") or user_cache_path("feltwork")) / "downloads"


def fetch(pin: Pin) -> bytes:
    """The pinned archive, from the cache if a sound copy is there."""
    cached = cache_folder() / pin.sha256
    try:
        if not (cached.is_file() and _matches(cached, pin)):
            cached.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=cached.parent) as staging:
                _download(pin, Path(staging)).replace(cached)
        return cached.read_bytes()
    except OSError as error:
        raise DownloadError(f"{pin} could not be kept in {cached.parent}: {error}") from error


def _matches(path: Path, pin: Pin) -> bool:
    return hashlib.sha256(path.read_bytes()).hexdigest() == pin.sha256


def _download(pin: Pin, folder: Path) -> Path:
    try:
        done = subprocess.run(
            _command(pin), cwd=folder, capture_output=True, timeout=_TIMEOUT_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise DownloadError(f"fetching {pin} took over {_TIMEOUT_SECONDS} s") from None
    if done.returncode:
        complaint = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise DownloadError(f"fetching {pin} failed: {complaint}")
    for path in folder.iterdir():
        if path.is_file() and _matches(path, pin):
            return path
    raise DownloadError(f"the download of {pin} does not have the pinned SHA-256")


def _command(pin: Pin) -> list[str]:
    if pin.platform:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        target = ["--platform", pin.platform, "--python-version", _BROWSER_PYTHON]
        return [*pip, "--only-binary=:all:", *target, f"{pin.name}=={pin.version}"]
    npm = shutil.which("npm")
    if npm is None:
        raise DownloadError("npm is not installed")
    return [npm, "pack", "--loglevel=error", "--ignore-scripts", f"{pin.name}@{pin.version}"]
