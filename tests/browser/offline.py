"""What the tests of the kept site and of Python's start share."""

import gzip
import io
import zipfile
from functools import cache

from feltwork.site.bytecode import packed

LESSON = "lessons/counting/pot-odds/"
SOURCE = "assets/feltwork/modules/feltwork.pack"
# Their addresses. One that does not restore is discarded, so one that is left after a call did.
SNAPSHOTS = """caches.keys().then(async (names) => {
    const name = names.find((each) => each.includes("snapshot"));
    return name ? (await (await caches.open(name)).keys()).map(({ url }) => url) : [];
})"""


@cache
def source_with(site, probe):
    """The site's archive of our modules, with one more module of calls, named probe."""
    with zipfile.ZipFile(io.BytesIO(gzip.decompress((site / SOURCE).read_bytes()))) as archive:
        modules = {name: archive.read(name) for name in archive.namelist()}
    return packed(modules | {"feltwork/web/calls/probe.py": probe})
