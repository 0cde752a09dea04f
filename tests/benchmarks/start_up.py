"""Whole runs of the quick commands, beside Python's own: python tests/benchmarks/start_up.py"""

import subprocess
import sys
import timeit
from functools import partial

COMMANDS = (
    "--help",
    "kinds",
    "range TT+,AK",
    "icm --stacks 5000,3000,2000 --payouts 50,30,20",
    "ledger --pot 20 --stack 100 --line b12",
    "tree show --line f",
    "verify worksheets/missing-bet-size",
)


def seconds(*arguments):
    run = partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True)
    return min(timeit.repeat(run, number=1, repeat=5))


if __name__ == "__main__":
    bare = seconds("-c", "pass")
    for command in COMMANDS:
        taken = seconds("-m", "feltwork", *command.split())
        print(f"{taken:.2f} s, {taken / bare:.0f}x an empty Python: feltwork {command}")
