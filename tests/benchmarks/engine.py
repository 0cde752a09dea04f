"""How long a flop's decisions take, with exact equities: python tests/benchmarks/engine.py"""

import statistics
import time
from collections import defaultdict

from feltwork.engine.advice import advice_of
from feltwork.engine.config import PRESETS
from feltwork.engine.grading.calibration.spots import graded_cases
from feltwork.engine.replay import replay_spot


def timed(times, work):
    started = time.process_time()
    result = work()
    times.append(1000 * (time.process_time() - started))
    return result


def main():
    times = defaultdict(list)
    for case in (case for group in graded_cases().values() for case in group):
        spot = case.spot()
        for name, config in PRESETS.items():
            line = replay_spot(spot, "", (), config)
            counting = times["counting a new flop's showdowns" if name == "default" else ""]
            timed(counting, lambda line=line: line.situation.showdowns.runouts)
            timed(times[f"{name}, the flop's first decision"], lambda line=line: line.decision)
            for token in ("x", "b50%"):
                line = line.then(token)
                timed(times[f"{name}, a later decision"], lambda line=line: line.decision)
            timed(times["every combo's reason"], lambda line=line: advice_of(line))
    for name, taken in times.items():
        if name:
            print(f"{name}: median {statistics.median(taken):.0f} ms, most {max(taken):.0f} ms")


if __name__ == "__main__":
    main()
