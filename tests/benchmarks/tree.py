"""Time counting, exploring and exporting trees: `python tests/benchmarks/tree.py`."""

import time
import tracemalloc

from feltwork.tree.builder import walk
from feltwork.tree.explore import describe
from feltwork.tree.monker_export import MonkerExport
from feltwork.tree.outline import MAX_EFFORT, Outline
from feltwork.tree.spec import load_spec

TABLES = {
    "6 seats, 100 bb": {},
    "6 seats, big-blind ante": {"bb_ante": 1},
    "6 seats, five stack sizes": {"stacks": [100, 40, 120, 75, 30, 100]},
    "10 seats, 200 bb": {"players": 10, "stack": 200},
}
LINE = "f f f r2.5 f c / x b33% r55% c / b75% c / b75%"


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def root(table):
    return load_spec({"table": table}).tree()


def count(table):
    return Outline(root(table)).count_so_far(MAX_EFFORT)[0].nodes


def export(table):
    return sum(map(len, MonkerExport(root(table)).chunks()))


def main():
    for name, table in TABLES.items():
        nodes, seconds = timed(count, table)
        print(f"{name}: {nodes:,} nodes counted in {seconds:.2f} s")
    _, seconds = timed(lambda: describe(root({}).follow(LINE)))
    print(f"a river node, from the spec, in {1000 * seconds:.0f} ms")
    heads_up = {"players": 2}
    walked, seconds = timed(lambda: sum(1 for _ in walk(root(heads_up))))
    print(f"a plain walk visits {walked / seconds:,.0f} nodes a second")
    for table in ({}, {"players": 10}):
        size, seconds = timed(export, table)
        tracemalloc.start()
        export(table)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"{size / 1e6:.1f} MB exported in {seconds:.1f} s, within {peak / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
