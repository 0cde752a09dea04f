"""`feltwork solve` beside another solver: the time to 0.1% of the pot, and peak memory.

python tests/benchmarks/solver.py --peer COMMAND [--only river] [--spots FILE] [--compile]

COMMAND gets a spot file as its last argument. It must solve that to 0.1% on one thread, and print
JSON with `solve_seconds`. The two run in turn, and each keeps its best time. Needs Linux or macOS.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

FELTWORK = [sys.executable, "-m", "feltwork", "solve", "--json"]
MOST_RUNS = 5
SECONDS_OF_RUNS = 20


def run(command, **environment):
    """A command's JSON, with its peak resident memory and the processor time of all of it."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | environment) as child:
        printed = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"{shlex.join(command)} failed")
    peak_mb = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return json.loads(printed) | {"mb": peak_mb, "cpu": usage.ru_utime + usage.ru_stime}


def best_runs(commands):
    rounds, spent = [], 0
    while len(rounds) < MOST_RUNS and spent < SECONDS_OF_RUNS:
        rounds.append([run(command) for command in commands])
        spent += sum(result["solve_seconds"] for result in rounds[-1])
    return [min(runs, key=lambda r: r["solve_seconds"]) for runs in zip(*rounds, strict=True)]


def compare(name, file, peer):
    """Print one spot's row, and return how many times faster than the peer we are."""
    commands = [[*FELTWORK, file, "--threads", "1"], [*peer, file]]
    if name.startswith("flop"):
        commands.append([*FELTWORK, file, "--threads", "2"])
    ours, theirs, *threaded = best_runs(commands)
    if abs(ours["oop_value"] - theirs.get("oop_value", ours["oop_value"])) > 0.004:
        raise SystemExit(f"{name}: the values differ, so the two did not solve the same game")
    seconds, peer_seconds = ours["solve_seconds"], theirs["solve_seconds"]
    cells = [
        name,
        f"{ours['iterations']} / {theirs.get('iterations', '?')}",
        f"{seconds:.3g} / {peer_seconds:.3g}",
        f"{peer_seconds / seconds:.2f}×",
        f"{ours['cpu']:.3g} / {theirs['cpu']:.3g}",
        f"{ours['mb']:.0f} / {theirs['mb']:.0f}",
        f"{seconds / threaded[0]['solve_seconds']:.2f}×" if threaded else "",
    ]
    print("|", " | ".join(cells), "|", flush=True)
    return peer_seconds / seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", required=True, type=shlex.split)
    parser.add_argument("--spots", type=Path, default=Path(__file__).with_name("solver_spots.json"))
    parser.add_argument("--only", nargs="*", default=[""], help="starts of the spots' ids")
    parser.add_argument("--compile", action="store_true", help="also time a run with no cache")
    options = parser.parse_args()
    cases = [
        c for c in json.loads(options.spots.read_text()) if c["id"].startswith(tuple(options.only))
    ]

    print("| Spot | Iterations | Seconds | Faster by | Whole run, CPU s | Peak MB | Two threads |")
    with tempfile.TemporaryDirectory() as folder:
        files = [str(Path(folder, f"{index}.json")) for index in range(len(cases))]
        for case, file in zip(cases, files, strict=True):
            Path(file).write_text(json.dumps(case["spot"]))
        one_step = [*FELTWORK, files[0], "--target", "0", "--max-iterations", "1"]
        warm = run(one_step)
        ratios = [
            compare(c["id"], file, options.peer) for c, file in zip(cases, files, strict=True)
        ]
        print(f"Pairs are ours / the peer's. Geometric mean: {geometric_mean(ratios):.2f}× faster.")
        if options.compile:
            cold = run(one_step, FELTWORK_CACHE=folder)
            print(f"A first run: {cold['cpu']:.1f} CPU s. A later one: {warm['cpu']:.1f} CPU s.")


if __name__ == "__main__":
    main()
