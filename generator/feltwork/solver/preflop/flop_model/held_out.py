"""The model's error, measured on ranges and flops that it was not fitted to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ....cards.ranges import parse_range
from ..classes import CLASS_OF_COMBO, CLASSES, Floats
from ..solution import solution_from
from ..tables import table_format
from .fitting import Fit, fair_gain
from .luck import Seen, seen_in
from .sampling import Sample
from .situations import Situation, situation_at

ENDINGS = (
    ("hu", 25, "r2 c"),
    ("mtt8", 25, "f f f f f f r3 c"),
    ("mtt8", 50, "f f r2.3 f f f f c"),
    ("mtt8", 80, "f f f f f r2.3 r7.59 f c"),
    ("cash6-nl50", 100, "f f r2.5 f f c"),
)
FLOPS_EACH = 150
GROUPS = {
    "low offsuit": "32o,42o+,52o+,62o+,72o+,82o+,92o+",
    "offsuit broadways": "ATo+,KTo+,QTo+,JTo",
    "small suited": "32s,42s+,52s+,62s+,72s+,82s+,92s+",
    "small pairs": "66-22",
    "QQ+": "QQ+",
}
_FIRST_NUMBER = 2_000_000


@dataclass(frozen=True)
class GroupError:
    """Shares of the pot."""

    ending: int
    player: int
    group: str
    in_range: bool  # whether the group has 1% of the player's range
    value: float  # by the solver
    error: float  # the model's value, less that
    noise: float  # the standard error of both


@dataclass(frozen=True)
class Errors:
    class_error: float  # root mean square over a range's classes, beyond the noise, in pots
    equity_error: float  # the same with no model
    groups: tuple[GroupError, ...]


def situations(library: Mapping[str, bytes]) -> list[Situation]:
    """The ENDINGS of a library's files, each on many flops."""
    found: list[Situation] = []
    for table, stack, line in ENDINGS:
        point = solution_from(library[table_format(table).file_name(stack)]).at(line)
        first = _FIRST_NUMBER + len(found)
        found += [situation_at(point, first + flop) for flop in range(FLOPS_EACH)]
    return found


def errors(fit: Fit, samples: Sequence[Sample]) -> Errors:
    groups, squares = [], []
    endings = groupby(samples, lambda each: (each.situation.oop, each.situation.ip))
    for ending, (_, flops) in enumerate(endings):
        both = seen_in(list(flops))
        ip, (spr, _, initiative) = both[1].meeting, both[1].stance
        modelled = fit.model.shares(ip.other, ip.own, spr, initiative)
        for player in range(2):
            seen, meeting = both[player::2], both[player].meeting
            solved, strays = _solved_shares(fit, seen)
            missed = np.array([modelled[player], meeting.equity]) - solved
            noise = np.sum(strays * strays, axis=0)
            squares.append(np.sum(meeting.presence * (missed * missed - noise), axis=1))
            for name, weights in _group_weights().items():
                stray = np.sum(strays * weights, axis=1)
                figures = np.sum(solved * weights), np.sum(missed[0] * weights), _norm(stray)
                held = bool(np.sum(meeting.presence[weights > 0]) >= 0.01)
                groups.append(GroupError(ending, player, name, held, *map(_rounded, figures)))
    model, equity = np.sqrt(np.maximum(np.mean(squares, axis=0), 0))
    return Errors(_rounded(model), _rounded(equity), tuple(groups))


def _solved_shares(fit: Fit, seen: Sequence[Seen]) -> tuple[Floats, Floats]:
    """[class]: its mean share over the flops. [flop, class]: each flop's part of that's noise."""
    gains = np.array([fair_gain(each, fit.luck) for each in seen])
    chances = np.array([each.chance for each in seen])
    chances /= np.maximum(np.sum(chances, axis=0), 1e-9)
    mean = np.sum(chances * gains, axis=0)
    return seen[0].meeting.equity + mean, chances * (gains - mean)


def _group_weights() -> dict[str, Floats]:
    weights = {}
    for name, hands in GROUPS.items():
        combos = np.bincount(CLASS_OF_COMBO[[*parse_range(hands).combos]], minlength=CLASSES)
        weights[name] = combos / np.sum(combos)
    return weights


def _norm(values: Floats) -> float:
    return float(np.sqrt(np.sum(values * values)))


def _rounded(value: float) -> float:
    return round(float(value), 4) + 0.0
