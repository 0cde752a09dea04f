"""What one build works out and a later one can use again, kept beside the downloads."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256

from ..formats.atomic import write_file
from ..formats.errors import InputError
from . import downloads

_UNUSED_SECONDS = 7 * 24 * 3600


def cached(inputs: Iterable[bytes], make: Callable[[], bytes]) -> bytes:
    """What `make` gave for these inputs before. A copy that is damaged is made again."""
    key = sha256(b"".join(sha256(each).digest() for each in inputs))
    path = downloads.cache_folder().with_name("site") / key.hexdigest()[:24]
    with suppress(OSError):
        stored = path.read_bytes()
        if sha256(stored[32:]).digest() == stored[:32]:
            path.touch()
            return stored[32:]
    made = make()
    with suppress(InputError, OSError):  # without a cache, the next build makes it again
        write_file(path, sha256(made).digest() + made)
        for other in path.parent.iterdir():
            if other.stat().st_mtime < time.time() - _UNUSED_SECONDS:
                other.unlink()
    return made
