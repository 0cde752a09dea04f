"""The library's container: one line of JSON and then raw little-endian arrays, in gzip."""

import gzip
import json
import zlib
from collections.abc import Mapping
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...formats.errors import InputError, too_new

LIBRARY = Path(__file__).with_name("library")
MAX_BYTES = 500_000_000
"""The most that a file may unpack to."""

Arrays = Mapping[str, NDArray[Any]]

_TYPES = ("|u1", "|i1", "<i2", "<i4", "<f4")
_GZIP_WINDOW = 31


def packed(kind: str, facts: object, arrays: Arrays, version: int = 1) -> bytes:
    """A file that holds `facts`, which are JSON, and named arrays."""
    stored = {name: array.astype(array.dtype.newbyteorder("<")) for name, array in arrays.items()}
    shapes = [[name, array.dtype.str, array.shape] for name, array in stored.items()]
    header = {"format": version, "kind": kind, "facts": facts, "arrays": shapes}
    parts = [json.dumps(header).encode(), b"\n", *(array.tobytes() for array in stored.values())]
    content = bytearray(gzip.compress(b"".join(parts), compresslevel=6, mtime=0))
    content[9] = 255  # where some Pythons name the operating system
    return bytes(content)


def unpacked(kind: str, content: bytes, latest: int = 1) -> tuple[Any, Arrays]:
    """The facts and arrays of a packed file, of any version up to the `latest`."""
    try:
        inflater = zlib.decompressobj(_GZIP_WINDOW)
        plain = inflater.decompress(content, MAX_BYTES)
        start = plain.index(b"\n") + 1
        header = json.loads(plain[:start])
        version, found = int(header["format"]), header["kind"]
        if version <= latest and found == kind and inflater.eof:
            return header["facts"], _arrays(header["arrays"], memoryview(plain)[start:])
    except (zlib.error, ValueError, LookupError, TypeError, RecursionError):
        version = latest
    if version > latest:
        cause = too_new(version, latest)
        raise InputError(cause, "format")
    raise InputError(f"is not a {kind} file, or is damaged")


def _arrays(shapes: list[tuple[str, str, list[int]]], data: memoryview) -> Arrays:
    arrays, start = {}, 0
    for name, dtype, shape in shapes:
        known = _TYPES[_TYPES.index(dtype)]
        arrays[name] = np.frombuffer(data, known, prod(shape), start).reshape(shape)
        start += arrays[name].nbytes
    return arrays
