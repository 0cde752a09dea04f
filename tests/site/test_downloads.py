"""Fetching, against a stand-in for npm that writes a known file."""

import hashlib
import sys

import pytest

from feltwork.site import downloads
from feltwork.site.downloads import DownloadError, Pin, cache_folder, fetch

PIN = Pin("runtime", "1.0", hashlib.sha256(b"genuine").hexdigest())


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """`registry(code)` makes that Python the program that downloads."""
    monkeypatch.setenv("FELTWORK_CACHE", str(tmp_path))
    return lambda code: monkeypatch.setattr(
        downloads, "_command", lambda pin: [sys.executable, "-c", code]
    )


def serving(text):
    return f"open('runtime.tgz', 'w').write('{text}')"


def test_a_download_is_kept_and_a_damaged_copy_is_fetched_again(registry):
    registry(serving("genuine"))
    assert fetch(PIN) == b"genuine"
    registry("raise SystemExit('no network')")
    assert fetch(PIN) == b"genuine"

    [cached] = cache_folder().iterdir()
    cached.write_bytes(b"genu")
    with pytest.raises(DownloadError, match=r"fetching runtime 1\.0 failed: no network"):
        fetch(PIN)
    registry(serving("genuine"))
    assert fetch(PIN) == b"genuine"


def test_other_bytes_than_the_pinned_ones_are_refused_and_not_kept(registry):
    registry(serving("forged"))
    with pytest.raises(DownloadError, match="does not have the pinned SHA-256"):
        fetch(PIN)
    assert not list(cache_folder().iterdir())
