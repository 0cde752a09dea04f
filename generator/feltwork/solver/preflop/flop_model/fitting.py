"""Fits the model to the solved flops, by ridge regression. Every machine gets the same weights.

Sums of products go through BLAS only on a grid so coarse that none of them rounds.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from ..classes import Floats
from .luck import MEASURES, luck_of
from .realisation import CONTEXT, Meeting, Realisation, depths, growths
from .sampling import UNIT, Sample
from .traits import hand_terms, term_values

_OUTSIDE = 0.15  # how much a class counts that is not in its range
_RIDGE, _SHAPE_RIDGE = 0.5, 50.0  # near the best by cross-validation on the training flops
_AT_ONCE = 128  # ranges in one exact product
# The depths that the context acts on, in terms of `depths`: two curves, and one with position.
_SHAPE_DEPTHS = np.array([[1, 0, 0, 0, 0, 0], [0, 0.5, 0.5, 0, 0, 0], [0, 0, 0, 0, 1, 0]])
_LUCK_CONTEXT = [CONTEXT.index(name) - 1 for name in ("edge", "his strong", "his premium")]


@dataclass(frozen=True, eq=False)
class Seen:
    """One range on one flop."""

    sample: Sample
    player: int
    meeting: Meeting
    chance: Floats  # [class]
    luck: Floats  # [measure, class]

    @property
    def gain(self) -> Floats:
        gain: Floats = self.sample.gain[self.player] * UNIT
        return gain

    @property
    def depths(self) -> Floats:
        return depths(self.sample.situation.spr, 2 * self.player - 1)


def seen_in(samples: Sequence[Sample]) -> list[Seen]:
    found = []
    for sample, player in product(samples, range(2)):
        ranges = sample.situation.ranges
        meeting = Meeting(ranges[player], ranges[1 - player])
        found.append(Seen(sample, player, meeting, *luck_of(sample, player, meeting.equity)))
    return found


@dataclass(frozen=True, eq=False)
class Fit:
    model: Realisation
    luck: Floats  # [depth, context, measure], as the model's weights

    def luck_in(self, seen: Seen) -> Floats:
        """[class]: the part of a sample's gain that is due to the cards."""
        scales = seen.depths[:, None, None] * seen.meeting.context[:, None]
        part: Floats = np.sum(np.sum(self.luck * scales, axis=(0, 1))[:, None] * seen.luck, axis=0)
        return part


def fit(samples: Sequence[Sample]) -> Fit:
    seen = seen_in(samples)
    contexts = np.array([each.meeting.context[1:] for each in seen])
    centre, spread = np.mean(contexts, axis=0), np.std(contexts, axis=0)
    moments = _moments(seen, (contexts - centre) / spread)
    solved = _ridge(moments)
    # Back from standard contexts to plain ones.
    plain, standard = solved[:6], solved[6:].reshape(len(_SHAPE_DEPTHS), len(centre), -1)
    shaped = np.sum(_SHAPE_DEPTHS[:, :, None, None] * standard[:, None], axis=0) / spread[:, None]
    plain = plain - np.sum(shaped * centre[:, None], axis=1)
    weights = np.round(np.concatenate([plain[:, None], shaped], axis=1), 5) + 0.0
    terms = len(hand_terms())
    return Fit(Realisation(weights[..., :terms], _growth(samples)), weights[..., terms:])


def _moments(seen: Sequence[Seen], contexts: Floats) -> Floats:
    """[factor, factor, column, column]. The columns are the terms, the luck and the gain.

    The factors are the depths, the contexts at three depths, and 1 for the gain.
    """
    sums = np.zeros(1)
    for start in range(0, len(seen), _AT_ONCE):
        by_factor, by_column = [], []
        for each, context in zip(seen[start : start + _AT_ONCE], contexts[start:], strict=False):
            at = each.depths
            shaped = np.sum(_SHAPE_DEPTHS * at, axis=1)[:, None] * context
            factors = _on_grid(np.array([*at, *shaped.ravel(), 1]), 7)
            counts = each.chance * (_OUTSIDE + (1 - _OUTSIDE) * each.meeting.own)
            columns = np.array([*term_values(each.meeting.equity), *each.luck, each.gain])
            # Deep flops are noisier, and count for less.
            columns = _on_grid(columns * np.sqrt(counts) / (0.4 + at[1]), 9)
            by_factor.append((factors[:, None] * factors).ravel())
            by_column.append((columns @ columns.T).ravel())
        sums = sums + np.array(by_factor).T @ np.array(by_column)
    return sums.reshape(len(factors), len(factors), len(columns), len(columns))


def _on_grid(values: Floats, bits: int) -> Floats:
    coarse: Floats = np.rint(values * 2**bits) / 2**bits
    return coarse


def _ridge(moments: Floats, ridges: tuple[float, float] = (_RIDGE, _SHAPE_RIDGE)) -> Floats:
    """[factor, column]. Luck has a weight at each depth, and in a few of the contexts."""
    factors, columns = moments.shape[0] - 1, moments.shape[2] - 1
    used = np.ones((factors, columns), np.bool_)
    lucky = np.isin(np.arange(factors - 6) % (len(CONTEXT) - 1), _LUCK_CONTEXT)
    used[6:, -MEASURES:] = lucky[:, None]
    factor, column = np.nonzero(used)
    normal = moments[factor[:, None], factor, column[:, None], column]
    normal += np.diag(np.where(factor < 6, *ridges))
    weights = np.zeros(used.shape)
    weights[used] = _solved(normal, moments[factor, -1, column, -1])
    return weights


def _solved(matrix: Floats, wanted: Floats) -> Floats:
    """By Cholesky's method, a column at a time: LAPACK's bits depend on the machine."""
    size = len(wanted)
    lower = np.zeros((size + 1, size))
    bordered = np.vstack([matrix, wanted])
    for at in range(size):
        column = bordered[at:, at] - np.sum(lower[at:, :at] * lower[at, :at], axis=1)
        lower[at:, at] = column / np.sqrt(column[0])
    found = np.zeros(size)
    for at in reversed(range(size)):
        found[at] = (lower[size, at] - np.sum(lower[:size, at] * found)) / lower[at, at]
    return found


def _growth(samples: Sequence[Sample]) -> Floats:
    """From the raked flops: how much a pot grows, of the chips that are raked."""
    normal, wanted = 1e-6 * np.eye(2), np.zeros(2)
    for sample in samples:
        pot, stack, rake = sample.situation.pot, sample.situation.stack, sample.situation.rake
        if rake and rake.percent:
            curves = growths(pot, stack, rake)
            normal += curves[:, None] * curves
            wanted += curves * (sample.rake - float(rake.of(pot) / pot)) / float(rake.percent / 100)
    return np.round(_solved(normal, wanted), 4) + 0.0
