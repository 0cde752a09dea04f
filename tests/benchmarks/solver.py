"""`feltwork solve` beside other solvers: the time to 0.1% of the pot, and peak memory.

python tests/benchmarks/solver.py [--peer COMMAND] [--earlier PYTHON] [--processor NAME]

COMMAND gets a spot file as its last argument. It must solve that to 0.1% on one thread, and print
JSON with `solve_seconds`. PYTHON has another release of Feltwork installed. All run in turn, and
each keeps its best time. Needs Linux or macOS.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean

MOST_RUNS = 7
SECONDS_OF_RUNS = 15
# Compiles for a named processor, such as haswell for AVX2, in place of this one.
AS_PROCESSOR = """
import sys
from feltwork.cli.app import main
from feltwork.compiled import build
name = sys.argv.pop(1)
build.native_entry = lambda p: build.native_engine(p, name, "").get_function_address(build.ENTRY)
main()
"""


def run(command, **environment):
    """A command's JSON, with its peak resident memory and the time that all of it took."""
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | environment) as child:
        printed = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"{shlex.join(command)} failed")
    return json.loads(printed) | {
        "mb": usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6,
        "cpu": usage.ru_utime + usage.ru_stime,
        "wall": time.perf_counter() - started,
    }


def best_runs(commands):
    rounds, spent = [], 0
    while len(rounds) < MOST_RUNS and spent < SECONDS_OF_RUNS:
        rounds.append([run(command) for command in commands])
        spent += sum(result["solve_seconds"] for result in rounds[-1])
    return [min(runs, key=lambda r: r["solve_seconds"]) for runs in zip(*rounds, strict=True)]


def feltwork(python, processor):
    start = ["-c", AS_PROCESSOR, processor] if processor else ["-m", "feltwork"]
    return [python, "-P", *start, "solve", "--json", "--threads", "1"]


def vector_width():
    # In another process: a child's peak memory starts at its parent's.
    ask = "import llvmlite.binding as b; print(b.get_host_cpu_features().flatten())"
    features = subprocess.check_output([sys.executable, "-c", ask], text=True)
    return "AVX-512" if "+avx512f" in features else "AVX2" if "+avx2" in features else "128 bits"


def compare(case, file, solvers, fixed_mb):
    """Print one spot's row, and return the solvers' results, ours first."""
    results = ours, *others = best_runs([[*command, file] for command in solvers])
    if any(abs(ours["oop_value"] - r.get("oop_value", ours["oop_value"])) > 0.004 for r in others):
        raise SystemExit(f"{case['id']}: the values differ, so the games did")
    cells = [
        [r.get("iterations", "?") for r in results],
        [f"{r['solve_seconds']:.3g}" for r in results],
        [f"{r['solve_seconds'] / ours['solve_seconds']:.2f}×" for r in others],
        [f"{r['mb'] - fixed:.0f}" for r, fixed in zip(results, fixed_mb, strict=True)],
        [f"{ours['oop_value']:.5f}"],
    ]
    print("|", case["id"], *(f"| {' / '.join(map(str, cell))}" for cell in cells), "|", flush=True)
    return results


def time_saved(command, spot, file):
    """Open a saved flop at three depths, and try a lock on one of its turns."""
    saved, locks = f"{file}.solution", Path(f"{file}.locks")
    whole = run([*command, file, "--save", saved])
    line, opened = "", []
    for card in [c for c in ("9c", "3d", "8h", "4s", "Jh") if c not in spot["board"]][:2]:
        opened.append(record := run([*command, saved, "--line", line]))
        while record["actor"]:
            actions = {token: share for token, share in record["actions"].items() if token != "f"}
            line += " " + max(actions, key=actions.get)
            record = run([*command, saved, "--line", line])
        line += f" {card}"
    opened.append(run([*command, saved, "--line", line]))
    lock = {"line": opened[1]["line"], "strategy": {"x": "22+,A2+,K2+"}}
    locks.write_text(json.dumps({"locks": [lock]}))
    part = run([*command, saved, "--locks", str(locks)])
    print(
        f"{spot['board']}: {Path(saved).stat().st_size / 1e6:.0f} MB saved. The command opens "
        f"its flop, turn and river in {', '.join(format(r['wall'], '.2f') for r in opened)} s. "
        f"A lock after {lock['line']} takes {part['wall']:.2f} s ({part['solve_seconds']:.3f} s "
        f"solving), and the flop {whole['wall']:.1f} s ({whole['solve_seconds']:.1f} s)."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", type=shlex.split)
    parser.add_argument("--earlier")
    parser.add_argument("--processor", help="an LLVM name, for which both releases compile")
    parser.add_argument("--spots", type=Path, default=Path(__file__).with_name("solver_spots.json"))
    parser.add_argument("--only", nargs="*", default=[""], help="starts of the spots' ids")
    parser.add_argument("--saved", action="store_true", help="also time saved flops and locks")
    parser.add_argument("--compile", action="store_true", help="also time a run with no cache")
    options = parser.parse_args()
    cases = [
        c for c in json.loads(options.spots.read_text()) if c["id"].startswith(tuple(options.only))
    ]
    ours = feltwork(sys.executable, options.processor)
    earlier = options.earlier and feltwork(options.earlier, options.processor)
    named = {"ours": ours, "earlier": earlier, "peer": options.peer}
    solvers = {name: command for name, command in named.items() if command}

    with tempfile.TemporaryDirectory() as folder:
        files = [str(Path(folder, f"{index}.json")) for index in range(len(cases))]
        for case, file in zip(cases, files, strict=True):
            Path(file).write_text(json.dumps(case["spot"]))
        # Python's own share is what the smallest spot takes. The first run may compile.
        least = Path(folder, "least.json")
        ranges = {"oop": "AA", "ip": "QQ"}
        least.write_text(
            json.dumps({"board": "Ks9d7h4c2s", "pot": 1, "stack": 1, "ranges": ranges})
        )
        idle = {
            n: [run([*c, least]) for _ in range(2)][1] for n, c in solvers.items() if n != "peer"
        }
        fixed_mb = [idle[name]["mb"] if name in idle else 0 for name in solvers]
        print(f"{' / '.join(solvers)}, with {options.processor or vector_width()}.")
        print(f"Python's share, taken off: {' / '.join(f'{mb:.0f}' for mb in fixed_mb)} MB.")
        print("| Spot | Iterations | Seconds | Faster by | Peak MB | OOP's value |")
        rows = [
            compare(c, f, solvers.values(), fixed_mb) for c, f in zip(cases, files, strict=True)
        ]
        for index, name in list(enumerate(solvers))[1:]:
            mean = geometric_mean(r[index]["solve_seconds"] / r[0]["solve_seconds"] for r in rows)
            print(f"Geometric mean: {mean:.2f}× as fast as the {name} solver.")
        for case, file in zip(cases, files, strict=True):
            if options.saved and case["id"].startswith("flop"):
                time_saved(ours, case["spot"], file)
        if options.compile:
            cold = run([*ours, least], FELTWORK_CACHE=folder)
            print(f"A first run: {cold['cpu']:.1f} CPU s. A later one: {idle['ours']['cpu']:.1f}.")


if __name__ == "__main__":
    main()
