"""Builds the library stage by stage, as jobs that can be stopped and resumed.

The solves read the installed showdown counts. If those change, install them and build again into an
empty store.
"""

import gzip
import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from ...formats.records import json_text, load
from ...tree.spec import TreeSpec
from ..jobs import Job, run_jobs
from . import fitting, matchups, realisation
from .library import manifests
from .packing import LIBRARY
from .sampling import sampling_jobs
from .tables import CHECKSUMS, TableFormat, table_formats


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
    jobs = [entry_job(t, stack, fit) for t in table_formats() for stack in reversed(t.stacks)]
    files |= {job.label: content for job, content in zip(jobs, run(jobs), strict=True)}
    return files | manifests(files)


def table_jobs(table: TableFormat) -> list[Job]:
    """The solves of one table, with the installed model."""
    fit = fitting.fit(_stored(fitting.FILE_NAME))
    return [entry_job(table, stack, fit) for stack in reversed(table.stacks)]


def entry_job(table: TableFormat, stack: int, fit: fitting.Fit) -> Job:
    inputs = {
        "spec": table.spec(stack),
        "iterations": table.iterations_for(stack),
        "weights": list(fit.weights.values()),
    }
    return Job(solve_entry, json_text(inputs), table.file_name(stack))


def solve_entry(inputs: str) -> bytes:
    from .solve import solve

    given = json.loads(inputs)
    model = realisation.Realisation(tuple(map(tuple, given["weights"])))
    return solve(load(TreeSpec, given["spec"]), given["iterations"], model=model).to_bytes()


def count_all(_: str) -> bytes:
    from .counting import count_matchups

    return count_matchups().to_bytes()


def differing(files: Mapping[str, bytes]) -> list[str]:
    """The files that are not the installed ones. Two zlibs may pack the same bytes differently."""

    def plain(content: bytes) -> bytes:
        return gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content

    names = (name for name in files if not name.endswith(CHECKSUMS))
    return [name for name in names if plain(files[name]) != plain(_stored(name))]


def _stored(name: str) -> bytes:
    return (LIBRARY / name).read_bytes()
