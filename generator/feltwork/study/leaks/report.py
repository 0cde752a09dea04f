"""The record of `feltwork leaks`."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ...table.history.files import Skipped
from .decision import Decision, Ungraded
from .groups import LEAST_MISTAKES, Leak, ranked_groups
from .nearest import OWN_LIMP
from .statistics import Statistic
from .tally import Study
from .winnings import SeatResults, seat_results
from .wording import counted

Grader = Callable[[Sequence[str]], Sequence[bytes]]
"""Runs `postflop.grade` on each of some inputs, which come with the largest pot first."""

WAITING = "its pot is not among the largest, which are graded first"
# Under this many graded decisions, a spot comes up too seldom for a clean report to mean much.
FEW_DECISIONS = 500


@dataclass(frozen=True)
class HeroRow:
    number: int
    name: str | None  # only where names were asked for
    site: str
    file: str
    hands: int
    chosen: bool


@dataclass(frozen=True)
class FlopCount:
    """Of the hands in which he acts after the flop, and which the engine can play."""

    graded: int
    waiting: int


@dataclass(frozen=True, kw_only=True)
class LeakReport:
    format: Literal[1] = 1
    label: Literal["heuristic"] = "heuristic"  # of every EV; the counts and results are exact
    hands: int
    notes: tuple[str, ...]
    heroes: tuple[HeroRow, ...]
    stats: Mapping[str, Statistic]
    results: tuple[SeatResults, ...]
    tables: Mapping[str, int]  # how many decisions each of the library's graded
    flops: FlopCount
    leaks: tuple[Leak, ...]
    unsure: tuple[Leak, ...]  # spots that may be leaks, each with its `doubt`
    skipped: tuple[Skipped, ...]
    ungraded: tuple[Ungraded, ...]
    decisions: tuple[Decision, ...]  # the costliest first

    @property
    def groups(self) -> tuple[Leak, ...]:
        """In the order in which they are numbered."""
        return self.leaks + self.unsure


def leak_report(
    study: Study, skipped: Sequence[Skipped], flops: int, grader: Grader, keep_names: bool = False
) -> LeakReport:
    """With the `flops` largest pots graded after the flop."""
    tally = study.tally
    decisions, ungraded = list(tally.decisions), list(tally.ungraded)
    by_pot = sorted(tally.flops, key=lambda flop: -flop.pot_bb)
    chosen, waiting = by_pot[:flops], by_pot[flops:]
    for flop, result in zip(chosen, grader([flop.inputs for flop in chosen]), strict=True):
        graded, rest = flop.graded(result)
        decisions += graded
        ungraded += rest
    ungraded += (each for flop in waiting for each in flop.ungraded(WAITING, flop.turns))
    groups, count = (
        ranked_groups(decisions, tally.hands, not waiting),
        FlopCount(len(chosen), len(waiting)),
    )
    return LeakReport(
        hands=tally.hands,
        notes=tuple(_notes(study, len(decisions), count)),
        heroes=tuple(
            HeroRow(h.number, h.name if keep_names else None, h.site, h.file, h.hands, h.is_chosen)
            for h in study.heroes
        ),
        stats={key: each.statistic() for key, each in tally.counts.items()},
        results=seat_results(tally.outcomes),
        tables=dict(Counter(each.table for each in decisions).most_common()),
        flops=count,
        leaks=tuple(leak for leak in groups if not leak.doubt),
        unsure=tuple(leak for leak in groups if leak.doubt),
        skipped=tuple(skipped),
        ungraded=tuple(ungraded),
        decisions=tuple(sorted(decisions, key=lambda each: -each.loss_bb)),
    )


def _notes(study: Study, graded: int, flops: FlopCount) -> Iterator[str]:
    tally = study.tally
    if others := [hero for hero in study.heroes if not hero.is_chosen]:
        hands = counted(sum(hero.hands for hero in others), "hand")
        yield f"The files have {len(study.heroes)} heroes. Left out, as another's: {hands}."
    if study.observed:
        yield f"Left out, for want of a hero: {counted(study.observed, 'hand')}."
    if study.repeated:
        yield f"Left out, as copies of others: {counted(study.repeated, 'hand')}."
    if unpaid := tally.hands - sum(map(len, tally.outcomes.values())):
        yield f"The results leave out {counted(unpaid, 'hand')} whose payout is not stated."
    if tally.tournament_hands:
        yield (
            f"Tournament play, in {counted(tally.tournament_hands, 'hand')}, is graded in chips. "
            "Near the money, or with bounties, the right play differs."
        )
    limps = {each.hand for each in tally.ungraded if each.cause == OWN_LIMP}
    if len(limps) >= LEAST_MISTAKES:
        yield (
            f"In {counted(len(limps), 'hand')} you limp where the library only raises or folds. "
            "It has no EV for a limp there, so whatever these cost is in no leak below."
        )
    if flops.graded and flops.waiting:
        yield (
            f"After the flop, only the largest {flops.graded:,} of "
            f"{flops.graded + flops.waiting:,} pots are graded, so leaks there are undercounted."
        )
    if graded < FEW_DECISIONS:
        yield (
            f"The sample is small, at {counted(graded, 'graded decision')}: it can show a gross "
            "leak, but is too small to tell that there is none."
        )
