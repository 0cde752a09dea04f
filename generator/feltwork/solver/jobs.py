"""Lists of independent jobs: keyed by their inputs, resumable, here or on a Dask cluster.

A job is a function from text to bytes. Each result is stored the moment it arrives, under a hash
of what produced it, so a run that stops for any reason loses only the jobs then under way.
"""

import hashlib
import json
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, suppress
from dataclasses import dataclass, field
from importlib import import_module
from importlib.metadata import version
from multiprocessing.connection import Connection
from pathlib import Path

from ..formats.atomic import write_file
from ..formats.errors import InputError, quoted, too_new

FORMAT = 1
CONNECT_SECONDS = 10
_MAGIC = b"feltwork-job"
_RESUME = "Finished jobs are saved: run the same command again to go on"


@dataclass(frozen=True)
class Job:
    """`work(inputs)`, where `work` is a module-level function that depends on nothing else."""

    work: Callable[[str], bytes]
    inputs: str
    label: str = ""  # for people; no part of the key
    release: str = field(default_factory=lambda: version("feltwork"))

    @property
    def key(self) -> str:
        """The name of the stored result. Another release may compute other bits."""
        identity = [self.release, self.work.__module__, self.work.__qualname__, self.inputs]
        return hashlib.sha256(json.dumps(identity).encode()).hexdigest()


_Finished = Generator[tuple[Job, bytes], None, None]


def run_jobs(
    jobs: Sequence[Job],
    store: Path,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    report: Callable[[float, str], None] = lambda share, note: None,
) -> list[bytes]:
    """Each job's result, in the order of `jobs`. Those that `store` holds are not run again.

    The rest go to the Dask `scheduler` if one is named, and otherwise to `workers` local
    processes, by default one a core. A single worker is this process.
    """
    if workers is not None and workers < 1:
        raise InputError("must be 1 or more", "workers")
    distinct = {job.key: job for job in jobs}
    results = {key: kept for key in distinct if (kept := _read(store / key)) is not None}
    waiting = [job for key, job in distinct.items() if key not in results]
    if waiting:
        _prepare(store)
        report(len(results) / len(distinct), f"{len(results)} of {len(distinct)}")
        with closing(_start(waiting, workers, scheduler)) as finished:
            for job, result in finished:
                write_file(store / job.key, _header(result) + b"\n" + result)
                results[job.key] = result
                note = f"{len(results)} of {len(distinct)} {job.label}"
                report(len(results) / len(distinct), note.strip())
    return [results[job.key] for job in jobs]


def usable_cores() -> int:
    """How many processes can run at once here."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _header(result: bytes) -> bytes:
    return b"%b %d %b" % (_MAGIC, FORMAT, hashlib.sha256(result).hexdigest().encode())


def _read(path: Path) -> bytes | None:
    """A stored result. One that is missing or damaged is None, and so is computed again."""
    try:
        header, _, result = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    match header.split():
        case [magic, number, *_] if magic == _MAGIC and number.isdigit() and int(number) > FORMAT:
            cause = too_new(int(number), FORMAT)
            raise InputError(cause, "format", str(path))
    return result if header == _header(result) else None


def _prepare(store: Path) -> None:
    """Find out that results cannot be stored before an hour is spent on the first."""
    write_file(store / ".gitignore", "*\n")


def _start(jobs: Sequence[Job], workers: int | None, scheduler: str | None) -> _Finished:
    if scheduler is not None:
        if not scheduler.strip():
            # Dask takes an empty address as leave to look for a scheduler, or to start one.
            raise InputError("is empty; write it like tcp://HOST:8786", "scheduler")
        return _on_cluster(jobs, scheduler)
    processes = min(workers or usable_cores(), len(jobs))
    return _on_processes(jobs, processes) if processes > 1 else ((j, _run(j)) for j in jobs)


def _run(job: Job) -> bytes:
    if job.release != (here := version("feltwork")):
        raise InputError(f"a worker has Feltwork {here}; install {job.release} on every worker")
    try:
        return job.work(job.inputs)
    except InputError as error:
        error.field = ": ".join(part for part in (job.label, error.field) if part)
        raise


def _on_processes(jobs: Sequence[Job], processes: int) -> _Finished:
    # Spawned, not forked: a fork of a process with threads can deadlock, and Windows has none.
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(processes, context, _follow_parent, (lifeline,))
    try:
        futures = {pool.submit(_run, job): job for job in jobs}
        for future in as_completed(futures):
            yield futures[future], future.result()
        pool.shutdown()
    except BrokenProcessPool:
        cause = f"a worker process was ended, perhaps for lack of memory. {_RESUME}"
        raise InputError(f"{cause}, with fewer workers if so") from None
    finally:
        our_end.close()
        pool.shutdown()
        lifeline.close()


def _follow_parent(lifeline: Connection) -> None:
    """End this worker as soon as the run ends, even by a kill, so that no solve is orphaned."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


def _on_cluster(jobs: Sequence[Job], scheduler: str) -> _Finished:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise InputError('needs Dask: pip install "feltwork[cluster]"', "scheduler") from None
    try:
        client = distributed.Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        cause = f"no Dask scheduler answers at {quoted(scheduler)}; write it like tcp://HOST:8786"
        raise InputError(cause, "scheduler") from None
    with client:
        # The scheduler gives the jobs of a lost worker to another.
        futures = {client.submit(_run, job, key=f"job-{job.key}"): job for job in jobs}
        try:
            for future in distributed.as_completed(futures, loop=client.loop):
                yield futures.pop(future), future.result()
        except distributed.KilledWorker:
            cause = f"one job ended several workers, perhaps for lack of memory. {_RESUME}"
            raise InputError(cause, "scheduler") from None
        except (OSError, distributed.CancelledError):
            raise InputError(f"the connection was lost. {_RESUME}", "scheduler") from None
