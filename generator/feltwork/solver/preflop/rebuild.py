"""Builds the library stage by stage, as jobs that can be stopped and resumed.

The solves read the installed showdown counts. If those change, install them and build again into an
empty store.
"""

import gzip
import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from ...formats.records import json_text, load
from ...tree.spec import TreeSpec
from ..jobs import Job, run_jobs
from . import fitting, matchups, realisation
from .library import CHECKSUMS, file_name
from .packing import LIBRARY
from .sampling import sampling_jobs
from .tables import STACKS, TABLES, library_spec

# A small tree is cheap, so it gets more.
_ITERATIONS = {8: 400, 3: 2000, 2: 4000}
# In longer runs of these, a limp with aces grows too rare to be stored, and the answer to it, which
# is stored, can then be exploited.
_STOPPED_EARLY = {(2, 35): 250, (2, 40): 2000}


def rebuild(
    store: Path,
    *,
    refit: bool,
    workers: int | None = None,
    scheduler: str | None = None,
    report: Callable[[float, str], None] = lambda share, note: None,
) -> dict[str, bytes]:
    """Every file of the library, by name. Without `refit` the solved flops are the stored ones."""

    def run(jobs: Sequence[Job]) -> list[bytes]:
        return run_jobs(jobs, store, workers=workers, scheduler=scheduler, report=report)

    [counts] = run([Job(count_all, "", "showdowns")])
    flops = fitting.summarised(run(sampling_jobs())) if refit else _stored(fitting.FILE_NAME)
    fit = fitting.fit(flops)
    files = {
        matchups.FILE_NAME: counts,
        fitting.FILE_NAME: flops,
        realisation.FILE_NAME: json_text(fit).encode(),
    }
    # The largest first, so that no worker is left with one of them at the end.
    entries = [(players, stack) for players in TABLES for stack in reversed(STACKS)]
    solved = run([entry_job(players, stack, fit) for players, stack in entries])
    files |= {file_name(*entry): content for entry, content in zip(entries, solved, strict=True)}
    return files | {CHECKSUMS: manifest(files)}


def entry_job(players: int, stack: int, fit: fitting.Fit) -> Job:
    inputs = {
        "spec": library_spec(players, stack),
        "iterations": _STOPPED_EARLY.get((players, stack), _ITERATIONS[players]),
        "weights": list(fit.weights.values()),
    }
    return Job(solve_entry, json_text(inputs), file_name(players, stack))


def solve_entry(inputs: str) -> bytes:
    from .solve import solve

    given = json.loads(inputs)
    model = realisation.Realisation(tuple(map(tuple, given["weights"])))
    return solve(load(TreeSpec, given["spec"]), given["iterations"], model=model).to_bytes()


def count_all(_: str) -> bytes:
    from .counting import count_matchups

    return count_matchups().to_bytes()


def manifest(files: Mapping[str, bytes]) -> bytes:
    """Checksums as `sha256sum -c` reads them."""
    lines = (f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    return "".join(lines).encode()


def differing(files: Mapping[str, bytes]) -> list[str]:
    """The files that are not the installed ones. Two zlibs may pack the same bytes differently."""

    def plain(content: bytes) -> bytes:
        return gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content

    names = (name for name in files if name != CHECKSUMS)
    return [name for name in names if plain(files[name]) != plain(_stored(name))]


def _stored(name: str) -> bytes:
    return (LIBRARY / name).read_bytes()
