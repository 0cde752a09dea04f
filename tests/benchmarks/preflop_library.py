"""The figures of the preflop library: its opening ranges, its accuracy, its size and its loading.

python tests/benchmarks/preflop_library.py
"""

import time

from feltwork.solver.preflop.library import library_solution
from feltwork.solver.preflop.packing import LIBRARY
from feltwork.solver.preflop.tables import table_formats


def main():
    seconds, gains, sums, decisions = [], [], [], 0
    print("| bb | UTG | UTG1 | LJ | HJ | CO | BTN | SB |\n|--:|" + "--:|" * 7)
    for table in table_formats():
        for stack in table.stacks:
            started = time.perf_counter()
            solution = library_solution(table, stack)
            _ = solution.root.frequencies
            seconds.append(time.perf_counter() - started)
            gains.append(max(solution.summary.gains))
            if not table.rake:
                sums.append(sum(solution.summary.values) - float(table.ante))
            decisions += len(solution.actor)
            if table.id == "mtt8":
                folds = (solution.at("f " * seat).frequencies["f"] for seat in range(7))
                print(f"| {stack} | " + " | ".join(f"{100 - 100 * f:.1f}" for f in folds) + " |")
    size = sum(path.stat().st_size for path in LIBRARY.rglob("*.bin"))
    print(f"\n{decisions:,} decisions in {size / 1e6:.1f} MB; slowest load {max(seconds):.2f} s")
    print(f"Largest gain by a best response: {max(gains):.4f} bb a hand")
    print(f"The seats' values, less the ante, add up to {min(sums):+.3f} to {max(sums):+.3f} bb")


if __name__ == "__main__":
    main()
