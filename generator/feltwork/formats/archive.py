"""Zip files that depend on nothing but their contents."""

import io
import stat
import zipfile
from collections.abc import Mapping

_EARLIEST_ZIP_DATE = (1980, 1, 1, 0, 0, 0)
_UNIX = 3


def zip_bytes(files: Mapping[str, bytes], *, compress: bool = False) -> bytes:
    """The files in order of name, with no date, owner or platform.

    Only an uncompressed archive is the same everywhere: builds of zlib differ in their output.
    """
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name, _EARLIEST_ZIP_DATE)
            entry.create_system = _UNIX
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            entry.compress_type = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
            archive.writestr(entry, files[name])
    return buffer.getvalue()
