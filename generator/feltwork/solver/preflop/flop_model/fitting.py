"""Fits the model to the solved flops: first the part of each sample that is luck, then the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..classes import COMBO_COUNTS, Floats
from .luck import Seen, seen_in
from .realisation import CONTEXT, Realisation, growths
from .ridge import Row, regress, solved
from .sampling import Sample

_OUTSIDE = 0.15  # how much a class counts that is not in its range
_LUCK_RIDGE = 2.0
_EDGES = 3  # the first of CONTEXT, which are the powers of the edge


def _mix(*parts: int) -> Floats:
    return np.bincount(parts, minlength=12) / len(parts)


# Each row mixes the `Stance.depths`. Its ridge is near the best by cross-validation.
_PLAIN, _WITH_INITIATIVE = np.eye(12)[:6], np.eye(12)[6:]
_SHAPED = np.array([_mix(0), _mix(1, 2), _mix(4), _mix(7, 8)])
_BLOCKS = (
    (_PLAIN, range(_EDGES), 1.0),
    (_WITH_INITIATIVE, range(2), 10.0),
    (_SHAPED, range(_EDGES, len(CONTEXT)), 500.0),
)
_FACTORS = [(mix, at, ridge) for mixes, ats, ridge in _BLOCKS for mix in mixes for at in ats]
_MIXES, _CONTEXTS, _RIDGES = map(np.array, zip(*_FACTORS, strict=True))


@dataclass(frozen=True, eq=False)
class Fit:
    model: Realisation
    luck: Floats  # [factor, measure]


def fit(samples: Sequence[Sample]) -> Fit:
    seen = seen_in(samples)
    luck = _luck(seen)
    contexts = np.array([each.meeting.context for each in seen])
    centre, spread = np.mean(contexts, axis=0), np.std(contexts, axis=0)
    centre[:_EDGES], spread[:_EDGES] = 0, 1
    rows = (
        Row(
            np.sum(_MIXES * each.stance.depths, axis=1) * context[_CONTEXTS],
            each.meeting.terms(each.meeting.equity),
            fair_gain(each, luck),
            _counts(each),
        )
        for each, context in zip(seen, (contexts - centre) / spread, strict=True)
    )
    found = regress(rows, _RIDGES)
    # Back from mixed depths and standard contexts to plain ones.
    weights = np.zeros((_MIXES.shape[1], len(CONTEXT), found.shape[1]))
    for mix, at, by_term in zip(_MIXES, _CONTEXTS, found, strict=True):
        weights[:, at] += mix[:, None] * by_term / spread[at]
    weights[:, 0] -= np.sum(weights * centre[:, None], axis=1)
    return Fit(Realisation(np.round(weights, 5) + 0.0, _growth(samples)), luck)


def fair_gain(seen: Seen, luck: Floats) -> Floats:
    """[class]: a sample's gain, less the part that is due to the cards."""
    weights = np.sum(luck * _luck_factors(seen)[:, None], axis=0)
    fair: Floats = seen.gain - np.sum(weights[:, None] * seen.luck, axis=0)
    return fair


def _luck(seen: Sequence[Seen]) -> Floats:
    """The terms are fitted beside the luck, so that it takes none of their credit."""
    rows = (
        Row(
            _luck_factors(each),
            np.vstack([each.luck, each.meeting.terms(each.meeting.equity)]),
            each.gain,
            _counts(each),
        )
        for each in seen
    )
    ridges = np.full(len(_luck_factors(seen[0])), _LUCK_RIDGE)
    return regress(rows, ridges)[:, : len(seen[0].luck)]


def _luck_factors(seen: Seen) -> Floats:
    depths, edge = seen.stance.depths, seen.meeting.context[1]
    return np.array([*depths[:6], *(edge * np.sum(_SHAPED[:3] * depths, axis=1))])


def _counts(seen: Seen) -> Floats:
    """Deep flops are noisier, and count for less."""
    held, noise = _OUTSIDE + (1 - _OUTSIDE) * seen.meeting.own, 0.4 + seen.stance.depths[1]
    counts: Floats = seen.chance * held * np.sqrt(COMBO_COUNTS / 8) / (noise * noise)
    return counts


def _growth(samples: Sequence[Sample]) -> Floats:
    """From the raked flops: how much a pot grows, of the chips that are raked."""
    normal, wanted = 1e-6 * np.eye(2), np.zeros(2)
    for sample in samples:
        pot, stack, rake = sample.situation.pot, sample.situation.stack, sample.situation.rake
        if rake and rake.percent:
            curves = growths(pot, stack, rake)
            normal += curves[:, None] * curves
            wanted += curves * (sample.rake - float(rake.of(pot) / pot)) / float(rake.percent / 100)
    return np.round(solved(normal, wanted), 4) + 0.0
