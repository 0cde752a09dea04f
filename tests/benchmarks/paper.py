"""A mixed paper for a class, in CPU time: python tests/benchmarks/paper.py [STUDENTS] [FOLDER]"""

import json
import shutil
import sys
import tempfile
import time
from pathlib import Path

from feltwork.cli.app import main

WORKSHEETS = Path(__file__).parents[2] / "worksheets"
PARTS = {
    "pot-odds": ["call-or-fold", "equity-needed", "folds-needed"],
    "icm-bubble-call": ["call-or-fold", "equity-needed", "bubble-factor"],
    "solved-river": ["hand-a-a", "hand-a-b", "hand-a-d"],
    "bluff-catching": ["value-combos", "wins", "call-or-fold", "what-matters"],
}


def timed(*arguments):
    started = time.process_time()
    try:
        main([str(argument) for argument in arguments])
    except SystemExit as stop:
        print(f"{arguments[0]}: exit {stop.code}, {time.process_time() - started:.1f} s")


def run(folder, students):
    for name in PARTS:
        (folder / name).mkdir(parents=True)
        shutil.copy(WORKSHEETS / name / "inputs.json", folder / name)
    parts = [{"worksheet": name, "ask": ask} for name, ask in PARTS.items()]
    paper, roster, made = folder / "paper", folder / "roster.csv", folder / "set"
    paper.mkdir()
    fixture = {"format": 1, "kind": "paper", "title": "Midterm", "methods": False, "parts": parts}
    (paper / "inputs.json").write_text(json.dumps(fixture))
    roster.write_text("".join(f"Student {number}\n" for number in range(students)))
    timed("generate", paper, "--roster", roster, "--out", made)
    timed("verify", made)
    timed("pdf", made)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        run(Path(sys.argv[2] if sys.argv[2:] else scratch), int((sys.argv[1:] or [200])[0]))
