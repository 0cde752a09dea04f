"""The chart page's nodes that are worked out by the build. The browser's Python does the rest."""

import gzip
from collections.abc import Iterable
from functools import cache, partial
from hashlib import sha256
from pathlib import Path

from ..web.calls.charts import catalogue, show, usual_lines
from ..web.views.encoding import view_json
from .cache import cached

# The library has over 100,000 nodes, and nearly all are for hands that never happen.
_LEAST_SHARE = 1 / 500
_PACKAGE = Path(__file__).parent.parent
_MADE_BY = ("cards", "engine", "formats", "icm", "solver", "table", "tree", "web")


def chart_files(pages: Iterable[str]) -> dict[str, bytes]:
    """A file for each table and stack, if one of these pages' sources shows the charts."""
    if not any("call: charts.catalogue" in page for page in pages):
        return {}
    return {
        address: _file(address, table.id, stack)
        for table in catalogue().tables
        for stack, address in table.files.items()
    }


@cache
def _file(address: str, table: str, stack: str) -> bytes:
    """An address holds its solution's digest."""
    return cached((_code(), address.encode()), partial(_nodes, table, stack))


@cache
def _code() -> bytes:
    sources = (path for part in _MADE_BY for path in sorted((_PACKAGE / part).rglob("*")))
    made_by = [path.read_bytes() for path in sources if path.suffix in (".py", ".json")]
    return sha256(b"".join([Path(__file__).read_bytes(), *made_by])).digest()


def _nodes(table: str, stack: str) -> bytes:
    nodes = [show(stack, table, line=line) for line in usual_lines(table, stack, _LEAST_SHARE)]
    return gzip.compress(view_json(nodes).encode(), compresslevel=5, mtime=0)
