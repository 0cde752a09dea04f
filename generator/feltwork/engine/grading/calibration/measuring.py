"""The calibration's parts. Each runs its jobs, and gives its rows of the summary."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from statistics import fmean

from ....cards.deck import cards_text
from ....formats.records import dump
from ....solver.jobs import Job
from ....solver.postflop.solver import Score
from ....table.state import Street
from ....tree.spot import Spot
from ...config import preset
from ...postflop.line import PostflopLine
from ...replay import replay_spot
from .adaptation import PROFILES, adaptation_gains
from .agreement import USUAL, visits
from .bots import BOTS
from .fingerprint import fingerprint, ranges_fingerprint
from .fitting import fit
from .frequencies import MEASURES, engine_counts, frequency_job, mean_frequencies
from .locked import score_of
from .losses import Solve, loss_by_part, spot_floor, spot_loss
from .matches import match_jobs, match_result
from .spots import FREQUENCY_POTS, Case, frequency_cases, graded_cases, graded_spots, training_cases
from .training_data import read_sample, solve_sample

Run = Callable[[Sequence[Job]], list[bytes]]
Rows = Iterator[dict[str, object]]

# A solve stops at this share of the pot. `classic` loses far more, so a rougher one will do.
_GAPS = {
    "default": {Street.FLOP: 0.005, Street.TURN: 0.002, Street.RIVER: 0.0003},
    "classic": {Street.FLOP: 0.02, Street.TURN: 0.01, Street.RIVER: 0.001},
}


def network(run: Run) -> str:
    """The text of B2's file."""
    spots = (dump(case.spot()) for case in training_cases())
    jobs = [Job(solve_sample, json.dumps([seed, spot])) for seed, spot in enumerate(spots)]
    return fit(map(read_sample, run(jobs)))


def engine_digest(name: str, part: str) -> str:
    """Of the ranges, and of as much of the presets as a part's figures depend on."""
    group = part.rpartition("-")[2]
    streets = [group] if group in ("turn", "river") else ["flop"]
    if part in ("agreement", "matches"):
        streets += ["turn", "river"]
    profiles = ("ip=loose,aggressive",) * (part.startswith("adaptation") or part == "matches")
    digests = [ranges_fingerprint(), *(fingerprint(name, street, profiles) for street in streets)]
    if group in ("turn", "river"):
        digests += [fingerprint("classic", street) for street in ("flop", "turn")]
    return "-".join(digests)


def rows(run: Run, name: str, part: str, most: int | None = None) -> Rows:
    """With `most`, of only the first so many spots, flops or deals."""
    if part == "agreement":
        return _agreement(name, most)
    if part in ("frequencies", "matches"):
        return (_matches if part == "matches" else _frequencies)(run, name, most)
    measure, _, group = part.rpartition("-")
    return _spots(run, name, measure, islice(graded_spots(group), most))


def _spots(run: Run, name: str, measure: str, spots: Iterable[tuple[Case, Spot]]) -> Rows:
    def solve(jobs: Sequence[Job]) -> list[Score]:
        return [score_of(result) for result in run(jobs)]

    for index, (case, spot) in enumerate(spots):
        start = replay_spot(spot, "", (), preset(name))
        known = {"situation": case.pot, "stack": case.stack, "board": cards_text(spot.board)}
        figures = _figures(solve, start, name, measure, index)
        yield known | {"pot": start.situation.pot_bb} | figures


def _figures(
    solve: Solve, start: PostflopLine, name: str, measure: str, index: int
) -> dict[str, object]:
    spot, label = start.street_spot, cards_text(start.situation.board)
    gap, rough = _GAPS[name][spot.street], _GAPS["classic"][spot.street]
    if measure == "floor":
        return {"floor": spot_floor(solve, start, gap, label)}
    if measure == "parts":
        unlimited = replay_spot(spot, "", (), preset(name).changed({"bluff_cost": 10}))
        loss = spot_loss(solve, unlimited, gap, label)["loss"]
        return {**loss_by_part(solve, start, gap, label), "unlimited": loss}
    if measure == "adaptation":
        # Each profile in turn, and each of them in both seats.
        rival, profile = index // len(PROFILES) % 2, PROFILES[index % len(PROFILES)]
        gains = adaptation_gains(solve, start, preset(name), rival, profile, rough)
        return {"profile": profile, **gains}
    return {**spot_loss(solve, start, gap, label)}


def _agreement(name: str, most: int | None) -> Rows:
    """For each street, over the hands that start on the graded flops."""
    spots = (case.spot() for cases in graded_cases().values() for case in cases[:most])
    seen = [visit for spot in spots for visit in visits(replay_spot(spot, "", (), preset(name)))]
    for street in dict.fromkeys(visit.street for visit in seen):
        own = [visit for visit in seen if visit.street == street]
        usual = [visit for visit in own if visit.reach >= USUAL]
        yield {
            "street": street,
            "decisions": len(usual),
            "share": round(fmean([v.share for v in own], [v.reach for v in own]), 5),
            "plain_share": round(fmean(visit.share for visit in usual), 5),
            "widest": round(max(visit.widest for visit in usual), 4),
            "surprised": round(fmean(share for visit in usual for share in visit.surprised), 5),
        }


def _frequencies(run: Run, name: str, most: int | None) -> Rows:
    """For each situation, both sets of mean frequencies, and how far apart they are in points."""
    for pot in FREQUENCY_POTS:
        cases = [case for case in frequency_cases(most) if case.pot == pot]
        results = run([frequency_job(case.spot(), f"{pot} {case.stack}") for case in cases])
        for stack in sorted({case.stack for case in cases}):
            own = [(c, r) for c, r in zip(cases, results, strict=True) if c.stack == stack]
            solver = mean_frequencies(json.loads(result) for _, result in own)
            engine = mean_frequencies(engine_counts(case.spot(), preset(name)) for case, _ in own)
            apart = round(fmean(abs(engine[measure] - solver[measure]) for measure in MEASURES), 1)
            yield {
                "situation": pot,
                "stack": stack,
                "flops": len(own),
                "solver": solver,
                "engine": engine,
                "apart": apart,
            }


def _matches(run: Run, name: str, most: int | None) -> Rows:
    """Against each bot."""
    for bot in BOTS:
        jobs = match_jobs(bot, engine_digest(name, "matches"))[:most]
        yield {"bot": bot, "deals": len(jobs), **match_result(run(jobs))}
