"""The service worker of a built site: static/offline/worker.js, with a list of the site's files."""

import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path

# A service worker answers only for what lies at or below its own folder.
SERVICE_WORKER = "service-worker.js"
_SCRIPT = Path(__file__).parent / "static" / "offline" / "worker.js"
_SHARED = re.compile(r"(assets|search)/(?!javascripts/lunr/).*(?<!\.map)")
# The charts and the preflop library: half of the bytes, of which a reader opens few.
_BULK = re.compile(r"\.gzip$|/library/")


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def write_service_worker(site: Path, tools: Iterable[str]) -> None:
    """Any change to the site changes this file, and so browsers install it anew.

    `tools` are the paths of the pages that are kept unvisited, such as those that call Python.
    """
    files = {
        name: fingerprint(path.read_bytes())
        for path in sorted(site.rglob("*"))
        if path.is_file() and (name := path.relative_to(site).as_posix()) != SERVICE_WORKER
    }
    needed = [*tools, *filter(_SHARED.fullmatch, files)]
    release = {"files": files, "tools": sorted(needed, key=lambda name: bool(_BULK.search(name)))}
    script = f"{_SCRIPT.read_text(encoding='utf-8')}\nserve({json.dumps(release)});\n"
    (site / SERVICE_WORKER).write_bytes(script.encode())
