"""What programs may rely on, a line for each thing: `python -m tests.release.surface` prints it."""

import inspect
import json
import os
import subprocess
import sys
from pathlib import Path

from typer.main import get_command

import feltwork
from feltwork.cli.app import app

STORED = Path(__file__).parent / "stored"
# Commands whose JSON fields are listed. They run in the folder of stored files.
RUNS = (
    "range AK",
    "equity AA KK --board 2c3d7h8s",
    "icm --stacks 5,3,2 --payouts 7,3",
    "ledger --pot 20 --stack 100 --line b12",
    "tree show spec-1.json --line f",
    "solve spot-1.json",
    "push-fold --stack 10",
    "advise hand-1.json",
    "advise spot-1.json",
    "grade spot-1.json",
    "kinds",
    "tables",
    "verify certificate-1.json",
)


def functions():
    for name in feltwork.__all__:
        if inspect.isfunction(offered := getattr(feltwork, name)):
            for place, each in enumerate(inspect.signature(offered).parameters.values()):
                where = "keyword" if each.kind is each.KEYWORD_ONLY else place
                needed = "required" if each.default is each.empty else f"= {each.default!r}"
                yield f"python {name} {where} {each.name} {needed}"
        else:
            yield f"python {name}"


def flags(command, path="feltwork"):
    for name, inner in getattr(command, "commands", {}).items():
        yield from flags(inner, f"{path} {name}")
    for parameter in command.params:
        yield from (f"flag {path} {spelling}" for spelling in parameter.opts)


def fields(run):
    for command in RUNS:
        yield from (f"field {command}: {key}" for key in run(command))


def routes(root):
    return (f"route tools/{page.stem}/" for page in sorted(root.glob("content/tools/*.md")))


def surface(run):
    """`run` gives a command's JSON."""
    return [*functions(), *flags(get_command(app)), *fields(run), *routes(STORED.parents[2])]


if __name__ == "__main__":
    os.chdir(STORED)
    program = [sys.executable, "-m", "feltwork"]
    lines = surface(lambda c: json.loads(subprocess.check_output([*program, *c.split(), "--json"])))
    print(*lines, sep="\n")
