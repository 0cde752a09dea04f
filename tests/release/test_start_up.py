"""Help and the exact commands start at once, because they load nothing heavy."""

import subprocess
import sys

import pytest

HEAVY = {"numba", "llvmlite", "sympy", "mkdocs", "weasyprint", "distributed"}
PROGRAM = """
import sys
from feltwork.cli.app import main
try:
    main(sys.argv[1:])
finally:
    print(*sys.modules, file=sys.stderr)
"""


@pytest.mark.parametrize(
    "command",
    [
        "--help",
        "kinds",
        "range TT+,AK",
        "icm --stacks 5,3,2 --payouts 7,3",
        "ledger --pot 20 --stack 100 --line b12",
        "tree show --line f",
        "verify worksheets/missing-bet-size",
    ],
)
def test_nothing_heavy_is_imported(root, command):
    arguments = [sys.executable, "-c", PROGRAM, *command.split()]
    run = subprocess.run(arguments, cwd=root, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert HEAVY.intersection(run.stderr.split()) == set()
