"""The command that fits the value network again, and measures the engine again."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from ....formats.atomic import write_file
from ....formats.errors import InputError
from ....solver.jobs import Job, run_jobs
from ...config import PRESETS
from ...postflop.cfr.value_network import WEIGHTS_FILE
from . import PARTS, SUMMARY, measuring
from .report import tables


def main() -> None:
    try:
        _run()
    except InputError as error:
        sys.exit(str(error))


def _run() -> None:
    parser = argparse.ArgumentParser(prog="python -m feltwork.engine.calibration")
    parser.add_argument("--part", action="append", choices=["networks", *PARTS])
    parser.add_argument("--preset", action="append", choices=list(PRESETS))
    parser.add_argument("--spots", type=int, help="measure only the first so many of each kind")
    parser.add_argument("--store", type=Path, default=Path(".cache/calibration"))
    parser.add_argument("--workers", type=int)
    parser.add_argument("--scheduler")
    given = parser.parse_args()

    def run(jobs: Sequence[Job]) -> list[bytes]:
        return run_jobs(
            jobs,
            given.store,
            workers=given.workers,
            scheduler=given.scheduler,
            report=lambda _, note: print(note, flush=True),
        )

    for part in given.part or ["networks", *PARTS]:
        if part == "networks":
            write_file(WEIGHTS_FILE, measuring.network(run))
        for name in PARTS.get(part, ()):
            if name in (given.preset or PRESETS):
                _record(name, part, list(measuring.rows(run, name, part, given.spots)))
    print(*tables().values(), sep="\n\n")


def _record(name: str, part: str, rows: object) -> None:
    summary = json.loads(SUMMARY.read_bytes() if SUMMARY.exists() else '{"format": 2}')
    measured = {"engine": measuring.engine_digest(name, part), "rows": rows}
    summary.setdefault(name, {})[part] = measured
    write_file(SUMMARY, json.dumps(summary, indent=1, sort_keys=True) + "\n")
