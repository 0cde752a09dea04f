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
        for name, rules in PRESETS.items():
            view = replay_spot(spot, "", (), rules)
            counting = times["counting a new flop's showdowns" if name == "default" else ""]
            timed(counting, lambda view=view: view.situation.showdowns.runouts)
            timed(times[f"{name}, the flop's first decision"], lambda view=view: view.decision)
            for token in ("x", "b50%"):
                view = view.then(token)
                timed(times[f"{name}, a later decision"], lambda view=view: view.decision)
            timed(times["every combo's reason"], lambda view=view: advice_of(view))
    for name, taken in times.items():
        if name:
            print(f"{name}: median {statistics.median(taken):.0f} ms, most {max(taken):.0f} ms")


if __name__ == "__main__":
    main()
