"""What the model sees of a hand, and of a range. Every trait is of the order of 1."""

from functools import cache

import numpy as np

from ..classes import CLASSES, COMBO_COUNTS, HIGH_RANK, IS_PAIR, IS_SUITED, LOW_RANK, Floats
from ..matchups import against, matchups

LEAD_SCALE = 4.0
"""A hand's `lead` is its equity less one half, times this."""
SHAPE_FLOOR = 0.02
"""Added to a share before its square root is taken, which would otherwise be too steep at 0."""
COVER = (0.005, 8.0, 2.3)
"""A hand's cover is the root of (the share of its own range that its cards block, plus the first),
times the second, less the third. A hand earns more on the flops that its range is known to miss."""
SPREAD = (30.0, 0.6)
"""Its spread is the variance of its equity over the other range, times the first, less the second.
That is high against a polarised range."""
MEASURES = ("1", "lead", "lead squared", "lead cubed", "cover", "spread", "lead and spread")
SHAPES = ("strong", "premium", "aces", "pairs", "suited", "low", "broadway", "trash")

_TEN, _JACK, _QUEEN, _KING, _ACE = range(8, 13)
_STRAIGHTS = [{12, 0, 1, 2, 3}, *({*range(low, low + 5)} for low in range(9))]


@cache
def hand_terms() -> dict[str, tuple[Floats, int]]:
    """By name: a trait of each class, and the one of MEASURES that multiplies it."""
    one, pair, suited = np.ones(CLASSES), IS_PAIR * 1.0, IS_SUITED * 1.0
    two_ranks, strength = 1 - pair, LEAD_SCALE * (_against_any() - 0.5)
    high, low = two_ranks * (HIGH_RANK - 8) / 4, two_ranks * (LOW_RANK - 4) / 4
    rank = pair * (HIGH_RANK - 6) / 6
    ranks = zip(HIGH_RANK, LOW_RANK, strict=True)
    connected = two_ranks * np.array([sum({*r} <= run for run in _STRAIGHTS) for r in ranks]) / 2
    ace = two_ranks * (HIGH_RANK == _ACE)
    plain = {
        "any": one,
        "strength": strength,
        "suited": suited,
        "pair": pair,
        "pair rank": rank,
        "pair rank squared": rank * rank,
        "pair rank cubed": rank * rank * rank,
        "aces": pair * (HIGH_RANK == _ACE),
        "connected": connected,
        "can make a straight": np.minimum(2 * connected, 1),
        "high card": high,
        "high card squared": high * high / 2,
        "low card": low,
        "low card squared": low * low / 2,
        "ace": ace,
        "king": two_ranks * (HIGH_RANK == _KING),
        "queen or jack": two_ranks * ((HIGH_RANK == _QUEEN) | (HIGH_RANK == _JACK)),
        "ace's kicker": ace * low,
        "ace-king": ace * (LOW_RANK == _KING),
        "broadway": two_ranks * (LOW_RANK >= _TEN),
        "suited, connected": suited * connected,
        "suited, high card": suited * high,
        "suited ace": suited * ace,
    }
    terms = {name: (trait, 0) for name, trait in plain.items()}
    terms |= {name: (one, at) for at, name in enumerate(MEASURES) if at}
    mixed = [("lead", name) for name in ("suited", "pair", "pair rank", "connected")]
    mixed += [(by, name) for by in ("lead", "cover") for name in ("high card", "low card")]
    mixed += [("cover", "pair"), ("spread", "pair")]
    return terms | {f"{by}, {name}": (plain[name], MEASURES.index(by)) for by, name in mixed}


def lead_of(equity: Floats) -> Floats:
    return LEAD_SCALE * (equity - 0.5)


def term_values(equity: Floats, blocked: Floats, variance: Floats) -> Floats:
    """[term, class]. See COVER and SPREAD for the last two."""
    lead, spread = lead_of(equity), SPREAD[0] * variance - SPREAD[1]
    cover = COVER[1] * np.sqrt(blocked + COVER[0]) - COVER[2]
    measures = (1, lead, lead * lead, lead * lead * lead, cover, spread, lead * spread)
    return np.array([trait * measures[at] for trait, at in hand_terms().values()])


@cache
def shape_traits() -> Floats:
    """[shape, class]: how far each class is of each sort in SHAPES, from 0 to 1."""
    equity = _against_any()
    sorts = [
        (equity - 0.5) / 0.17,
        (equity - 0.63) / 0.17,
        HIGH_RANK == _ACE,
        IS_PAIR,
        IS_SUITED,
        HIGH_RANK < _TEN,
        LOW_RANK >= _TEN,
        (0.48 - equity) / 0.12,
    ]
    clipped: Floats = np.clip(np.array(sorts, np.float64), 0, 1)
    return clipped


def shape(weights: Floats) -> Floats:
    """[shape]: the square root of each sort's share of a range. The first few combos count most."""
    combos = weights * COMBO_COUNTS
    size = float(np.sum(combos)) or 1.0
    roots: Floats = np.sqrt(np.sum(shape_traits() * combos, axis=1) / size + SHAPE_FLOOR)
    return roots


@cache
def _against_any() -> Floats:
    return against(matchups().equity, np.ones(CLASSES))
