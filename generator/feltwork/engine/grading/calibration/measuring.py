"""The calibration's parts. Each runs its jobs, and gives its share of the summary."""

import json
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from ....cards.deck import cards_text
from ....formats.records import dump
from ....solver.jobs import Job
from ...config import preset
from .bots import BOTS
from .fitting import fit
from .frequencies import MEASURES, engine_counts, frequency_job, mean_frequencies
from .losses import locked_jobs, spot_loss
from .matches import match_jobs, match_result
from .spots import FREQUENCY_POTS, frequency_cases, graded_spots, training_cases
from .training_data import read_samples, solve_samples

Run = Callable[[Sequence[Job]], list[bytes]]


def networks(run: Run) -> str:
    """The text of B2's file."""
    spots = (dump(case.spot()) for case in training_cases())
    jobs = [Job(solve_samples, json.dumps([seed, spot])) for seed, spot in enumerate(spots)]
    return fit(map(read_samples, run(jobs)))


def losses(run: Run, group: str, name: str) -> list[dict[str, object]]:
    """A preset's EV loss on each spot of a group."""
    spots = list(graded_spots(group))
    labels = [f"{case.pot} {case.stack} {cards_text(spot.board)}" for case, spot in spots]
    pairs = zip(spots, labels, strict=True)
    results = run([job for (_, spot), label in pairs for job in locked_jobs(spot, name, label)])
    return [
        {"situation": case.pot, "stack": case.stack, "board": cards_text(spot.board)}
        | spot_loss(spot, results[2 * at : 2 * at + 2])
        for at, (case, spot) in enumerate(spots)
    ]


def frequencies(run: Run, name: str) -> Iterator[dict[str, object]]:
    """For each situation, both sets of mean frequencies, and how far apart they are in points."""
    for pot in FREQUENCY_POTS:
        cases = [case for case in frequency_cases() if case.pot == pot]
        results = run([frequency_job(case.spot(), f"{pot} {case.stack}") for case in cases])
        for stack in sorted({case.stack for case in cases}):
            own = [(c, r) for c, r in zip(cases, results, strict=True) if c.stack == stack]
            solver = mean_frequencies(json.loads(result) for _, result in own)
            engine = mean_frequencies(engine_counts(case.spot(), preset(name)) for case, _ in own)
            apart = round(fmean(abs(engine[measure] - solver[measure]) for measure in MEASURES), 1)
            yield {
                "situation": pot,
                "stack": stack,
                "solver": solver,
                "engine": engine,
                "apart": apart,
            }


def matches(run: Run) -> list[dict[str, object]]:
    """The default preset against each bot."""
    return [{"bot": name, **match_result(run(match_jobs(name)))} for name in BOTS]
