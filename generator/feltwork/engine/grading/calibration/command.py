"""The command that fits the value networks again, and measures the engine again."""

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
from . import SUMMARY, measuring
from .report import tables
from .spots import GROUPS


def main() -> None:
    try:
        _run()
    except InputError as error:
        sys.exit(str(error))


def _run() -> None:
    parts = [*GROUPS, "frequencies", "matches"]
    parser = argparse.ArgumentParser(prog="python -m feltwork.engine.calibration")
    parser.add_argument("--part", action="append", choices=["networks", *parts])
    parser.add_argument("--preset", action="append", choices=list(PRESETS))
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

    for part in given.part or ["networks", *parts]:
        if part == "networks":
            write_file(WEIGHTS_FILE, measuring.networks(run))
        elif part == "matches":
            _record("default", part, measuring.matches(run))
        elif part == "frequencies":
            for name in given.preset or PRESETS:
                _record(name, part, list(measuring.frequencies(run, name)))
        else:
            for name in given.preset or PRESETS:
                _record(name, part, measuring.losses(run, part, name))
    print(*tables(), sep="\n\n")


def _record(name: str, part: str, rows: object) -> None:
    summary = json.loads(SUMMARY.read_bytes() if SUMMARY.exists() else '{"format": 1}')
    summary.setdefault(name, {})[part] = rows
    write_file(SUMMARY, json.dumps(summary, indent=1, sort_keys=True) + "\n")
