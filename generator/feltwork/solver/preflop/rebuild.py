"""Builds the library stage by stage, as jobs that can be stopped and resumed.

The solves read the installed showdown counts. If those change, install them and build again into an
empty store.
"""

import gzip
import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from ...formats.records import json_text, load
from ...tree.spec import TreeSpec
from ..jobs import Job, run_jobs
from . import matchups
from .flop_model import held_out, realisation, situations
from .flop_model.fitting import fit
from .flop_model.realisation import Realisation, fitted, realisation_from
from .flop_model.sampling import Sample, sample_from, sampling_job
from .flop_model.stored import HELD_OUT, TRAINING, samples_bytes, samples_from
from .library import manifests
from .packing import LIBRARY
from .solution import solution_from
from .tables import CHECKSUMS, TableFormat, table_formats

FLOPS_A_ROUND = 600

_Run = Callable[[Sequence[Job]], list[bytes]]
_STACKS_APART = 3  # a round solves every third stack of a table, and the next round others
_ROUGH = 150  # iterations


def rebuild(
    store: Path,
    *,
    refit: bool,
    rounds: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    report: Callable[[float, str], None] = lambda share, note: None,
) -> dict[str, bytes]:
    """Every file of the library, by name.

    With `refit` the stored flops are solved again. Each of `rounds` adds new ones.
    """
    run = partial(run_jobs, store=store, workers=workers, scheduler=scheduler, report=report)
    [counts] = run([Job(count_all, "", "showdowns")])
    training, tests = (samples_from(_stored(name)) for name in (TRAINING, HELD_OUT))
    if refit:
        training, tests = (solved([s.situation for s in old], run) for old in (training, tests))
    for _ in range(rounds):
        training += next_round(training, run)
    best = fit(training)
    # The largest first, so that no worker is left with one of them at the end.
    jobs = [job for table in table_formats() for job in table_jobs(table, best.model)]
    files = {job.label: content for job, content in zip(jobs, run(jobs), strict=True)}
    if rounds:
        tests = solved(held_out.situations(files), run)
    facts = {"flops": len(training), "errors": held_out.errors(best, tests)}
    files |= {
        matchups.FILE_NAME: counts,
        TRAINING: samples_bytes(training),
        HELD_OUT: samples_bytes(tests),
        realisation.FILE_NAME: json_text({"format": 2, **facts, **best.model.stored()}).encode(),
    }
    return files | manifests(files)


def next_round(training: Sequence[Sample], run: _Run, count: int = FLOPS_A_ROUND) -> list[Sample]:
    """More flops, from the preflop play that the flops so far lead to.

    The model keeps every earlier flop, which damps the swings from round to round.
    """
    model, turn = fit(training).model, len(training) // FLOPS_A_ROUND
    jobs = [
        entry_job(table, stack, model, _ROUGH)
        for table in table_formats()
        for stack in table.stacks[turn % min(_STACKS_APART, len(table.stacks)) :: _STACKS_APART]
    ]
    solutions = [solution_from(content) for content in run(jobs)]
    return solved(situations.drawn(solutions, count, first=len(training)), run)


def solved(flops: Sequence[situations.Situation], run: _Run) -> list[Sample]:
    return list(map(sample_from, flops, run([sampling_job(each) for each in flops])))


def table_jobs(table: TableFormat, model: Realisation | None = None) -> list[Job]:
    """The solves of one table, by default with the installed model."""
    return [entry_job(table, s, model or fitted(), table.iterations) for s in table.stacks[::-1]]


def entry_job(table: TableFormat, stack: int, model: Realisation, iterations: int) -> Job:
    inputs = {"spec": table.spec(stack), "iterations": iterations, **model.stored()}
    return Job(solve_entry, json_text(inputs), table.file_name(stack))


def solve_entry(inputs: str) -> bytes:
    from .solve import solve

    given = json.loads(inputs)
    spec = load(TreeSpec, given["spec"])
    return solve(spec, given["iterations"], model=realisation_from(inputs)).to_bytes()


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
