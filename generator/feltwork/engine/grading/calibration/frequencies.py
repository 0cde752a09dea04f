"""How often a flop is bet, folded, called and raised: by the solver, and by the engine."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from ....formats.records import dump, load
from ....solver.jobs import Job
from ....solver.postflop.holdem import Holdem
from ....solver.postflop.layout import Layout
from ....solver.postflop.solution import Solution
from ....solver.postflop.solve import DEFAULT_ITERATIONS
from ....solver.postflop.solver import Solver
from ....tree.spot import Spot
from ...config import DEFAULT, Config
from ...replay import replay_spot
from ...shares import mean
from ..solves import graded_spot, trimmed

Counts = Mapping[str, float]

# A solve deals this many turns, and as many rivers after each, and stops at this share of the pot.
RUNOUTS, GAP = 10, 0.01
# Each frequency, and what it is a share of.
MEASURES = {"lead": "flop", "bet": "check", "fold": "faced", "call": "faced", "raise": "faced"}
_ANSWERS = {"f": "fold", "c": "call", "r": "raise", "a": "raise"}


def frequency_job(spot: Spot, label: str) -> Job:
    return Job(solve_frequencies, json.dumps([dump(spot), RUNOUTS, GAP]), label)


def solve_frequencies(inputs: str) -> bytes:
    written, runouts, gap = json.loads(inputs)
    holdem = trimmed(Holdem(graded_spot(load(Spot, written), DEFAULT.shared), runouts=runouts))
    solver = Solver(Layout(holdem.game, threads=1))
    solution = Solution(holdem, solver, solver.solve(gap, DEFAULT_ITERATIONS), 0.0, True)
    return json.dumps(_counts(lambda line: solution.at(line).frequencies)).encode()


def engine_counts(spot: Spot, config: Config) -> Counts:
    start = replay_spot(spot, "", (), config)
    lines = {"": start}

    def frequencies(line: str) -> Counts:
        if line:
            before, _, token = line.rpartition(" ")
            lines[line] = lines[before].then(token)
        decision = lines[line].decision
        strategy = decision.strategy.items() if decision else ()
        return {a.token: mean(s, lines[line].situation.hero_deals) for a, s in strategy}

    return _counts(frequencies)


def mean_frequencies(flops: Iterable[Counts]) -> dict[str, float]:
    """In percent, over all the flops together."""
    totals: Counter[str] = Counter()
    for counts in flops:
        totals.update(counts)
    return {name: round(100 * totals[name] / (totals[of] or 1), 1) for name, of in MEASURES.items()}


def _counts(frequencies: Callable[[str], Counts]) -> Counts:
    """The chance of each thing that is measured, up to the answer to the flop's first bet."""
    counts = dict.fromkeys([*MEASURES, *MEASURES.values()], 0.0) | {"flop": 1.0}
    for before, name, arrived in (("", "lead", "flop"), ("x", "bet", "check")):
        for token, share in frequencies(before).items():
            chance = counts[arrived] * share
            if token == "x":
                counts["check"] += chance * (not before)
            elif chance:
                counts[name] += chance
                counts["faced"] += chance
                for answer, part in frequencies(f"{before} {token}".strip()).items():
                    counts[_ANSWERS[answer[0]]] += chance * part
    return counts
