"""How lucky each class was in a sampled flop, by measures whose mean over all flops is zero.

A regression on these takes most of the noise out of a sample, and adds no bias.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ....cards.deck import COMBOS
from ....cards.evaluator import combo_strengths, live_combos
from ....cards.matchups import compatible_weight
from ....cards.tables import COMBO_CARDS
from ...flops import all_flops
from ..classes import CLASS_OF_COMBO, CLASSES, COMBO_COUNTS, IS_PAIR, Floats, unblocked
from .realisation import Meeting, Stance
from .sampling import UNIT, Sample, kept_combos
from .traits import lead_of

_GRID = 2.0**20  # whole numbers multiply and add up exactly, whatever BLAS does


@dataclass(frozen=True, eq=False)
class Seen:
    """One range on one flop. Arrays end in the class."""

    meeting: Meeting
    stance: Stance
    gain: Floats
    chance: Floats  # how likely the flop is for the class, about 1 on average
    own_luck: Floats
    range_luck: Floats  # of both ranges

    @property
    def luck(self) -> Floats:
        """[measure, class]."""
        plain = np.vstack([self.own_luck, self.range_luck])
        return np.vstack([plain, plain * lead_of(self.meeting.equity), self.own_luck * IS_PAIR])


def seen_in(samples: Sequence[Sample]) -> list[Seen]:
    """Two for each sample, the first out of position."""
    found = []
    for sample in samples:
        situation = sample.situation
        meetings = [Meeting(*ranges) for ranges in (situation.ranges, situation.ranges[::-1])]
        lucks = [_range_luck(situation.flop, meeting.presence) for meeting in meetings]
        for player, meeting in enumerate(meetings):
            chance, own = _own_luck(situation.flop, meeting, sample.equity[player] * UNIT)
            both = np.vstack([lucks[player], lucks[1 - player]])
            gain = sample.gain[player] * UNIT
            found.append(Seen(meeting, situation.stance(player), gain, chance, own, both))
    return found


def _own_luck(flop: tuple[int, ...], meeting: Meeting, equity: Floats) -> tuple[Floats, Floats]:
    """Each class's `chance`, and how well the cards suit it. `equity` is on those cards."""
    live, kept = live_combos(flop), kept_combos(meeting.own, flop) > 0
    each = kept * live / np.bincount(CLASS_OF_COMBO, kept)[CLASS_OF_COMBO]
    met = compatible_weight(kept_combos(meeting.other, flop) * live)
    chance = _by_class(each * met) / np.sum(unblocked() * meeting.other, axis=1)
    # Whatever the other range blocks, these are zero on average once multiplied by `chance`.
    hits = [_by_class(each * row) for row in _unusual_hits(flop)]
    ahead = 4 * (equity - meeting.equity)
    return chance, np.array([ahead, *(hits / np.maximum(chance, 1e-9))]) * (chance > 0)


def _range_luck(flop: tuple[int, ...], presence: Floats) -> Floats:
    """[measure, class]: how well a flop suits a range, beyond the flops that the class sees."""
    mean = np.sum(_class_luck(flop) * presence, axis=1)
    luck: Floats = mean[:, None] - np.sum(_usual_class_luck() * presence, axis=2)
    return luck


@lru_cache(maxsize=1)
def _class_luck(flop: tuple[int, ...]) -> Floats:
    """[measure, class]."""
    hits = _unusual_hits(flop) * live_combos(flop)
    return np.array([_by_class(row) / COMBO_COUNTS for row in hits])


@cache
def _usual_class_luck() -> Floats:
    """[measure, my class, his class]: the mean of his luck over the flops that mine can see."""
    seen = np.array([flop.deals * _by_class(live_combos(flop.cards)) for flop in all_flops()])
    lucks = np.rint(np.array([_class_luck(flop.cards) for flop in all_flops()]) * _GRID)
    usual: Floats = seen.T @ lucks.swapaxes(0, 1) / _GRID / np.sum(seen, axis=0)[:, None]
    return usual


@lru_cache(maxsize=1)
def _unusual_hits(flop: tuple[int, ...]) -> Floats:
    """[measure, combo]: `_hits`, less what is usual for the combo's class."""
    unusual: Floats = _hits(flop) - _usual_hits()[:, CLASS_OF_COMBO]
    return unusual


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
    sums, counts = np.zeros((1, len(COMBOS))), np.zeros(len(COMBOS))
    for flop in all_flops():
        seen = flop.deals * live_combos(flop.cards)
        sums = sums + _hits(flop.cards) * seen
        counts += seen
    return np.array([_by_class(row) for row in sums]) / _by_class(counts)


def _by_class(by_combo: ArrayLike) -> Floats:
    return np.bincount(CLASS_OF_COMBO, by_combo, CLASSES).astype(np.float64)
