"""How lucky each class was in a sampled flop, by measures whose mean over all flops is zero.

A regression on these takes most of the noise out of a sample, and adds no bias.
"""

from functools import cache, lru_cache

import numpy as np

from ....cards.deck import COMBOS
from ....cards.evaluator import combo_strengths, live_combos
from ....cards.matchups import compatible_weight
from ....cards.tables import COMBO_CARDS
from ...flops import all_flops
from ..classes import CLASS_OF_COMBO, CLASSES, Floats, unblocked
from .sampling import UNIT, Sample, kept_combos

MEASURES = 6


def luck_of(sample: Sample, player: int, equity: Floats) -> tuple[Floats, Floats]:
    """[class]: how likely the flop is for it, about 1 on average. [measure, class]: its luck.

    `equity` is each class's before the flop.
    """
    flop, ranges = sample.situation.flop, sample.situation.ranges
    live, other = live_combos(flop), ranges[1 - player]
    kept = kept_combos(ranges[player], flop) > 0
    each = kept * live / np.bincount(CLASS_OF_COMBO, kept)[CLASS_OF_COMBO]
    met = compatible_weight(kept_combos(other, flop) * live)
    chance = _by_class(each * met) / np.sum(unblocked() * other, axis=1)
    # Whatever the other range blocks, these are zero on average once multiplied by `chance`.
    hits = [_by_class(each * row) for row in _hits(flop) - _usual_hits()[:, CLASS_OF_COMBO]]
    ahead = sample.equity[player] * UNIT - equity
    return chance, np.array([4 * ahead, *(hits / np.maximum(chance, 1e-9))]) * (chance > 0)


@lru_cache(maxsize=1)
def _hits(flop: tuple[int, ...]) -> Floats:
    """[measure, combo]: powers of the share of all hands that a combo beats, and a flush draw."""
    strengths, live = combo_strengths(flop), live_combos(flop)
    ranked = np.sort(strengths[live])
    beaten = np.searchsorted(ranked, strengths, side="left") / len(ranked)
    powers = []
    for _ in range(4):
        beaten = beaten * beaten
        powers.append(2 * beaten)
        beaten = beaten * beaten if len(powers) < 3 else beaten
    suits = COMBO_CARDS % 4
    of_suit = np.array([sum(card % 4 == suit for card in flop) for suit in range(4)])[suits]
    draws = (of_suit + 1 + (suits[:, :1] == suits[:, 1:]) == 4).any(axis=1)
    return np.array([*powers, draws])


@cache
def _usual_hits() -> Floats:
    """[measure, class]: the mean of `_hits` over the flops that a hand of the class can see."""
    sums, counts = np.zeros((MEASURES - 1, len(COMBOS))), np.zeros(len(COMBOS))
    for flop in all_flops():
        seen = flop.deals * live_combos(flop.cards)
        sums += _hits(flop.cards) * seen
        counts += seen
    return np.array([_by_class(row) for row in sums]) / _by_class(counts)


def _by_class(by_combo: Floats) -> Floats:
    return np.bincount(CLASS_OF_COMBO, by_combo, CLASSES).astype(np.float64)
