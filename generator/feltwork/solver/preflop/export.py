"""A preflop range as text that other tools paste."""

from fractions import Fraction
from itertools import groupby

import numpy as np

from ...cards.deck import CLASS_NAMES, COMBO_CLASS, COMBO_NAMES
from ...cards.ranges import Range, range_text
from ...formats.errors import InputError, quoted, suggestion
from ...formats.numbers import decimal_text
from .classes import Floats

NOTATIONS = ("compact", "pio", "gto+", "monker", "combos", "plain")

_STEPS = 1000


def class_range(weights: Floats) -> Range:
    """A range of combos from a weight for each class, to three places."""
    rounded = _rounded(weights)
    return Range(tuple(rounded[hand] for hand in COMBO_CLASS))


def exported(weights: Floats, notation: str) -> str:
    """A weight for each class, in one of NOTATIONS. `plain` keeps the classes of half or more.

    >>> weights = np.zeros(169)
    >>> weights[[0, 1, 14]] = 1, 0.25, 1
    >>> [exported(weights, notation) for notation in ("compact", "pio", "gto+", "monker", "plain")]
    ['KK+,AKs:0.25', 'AA,AKs:0.25,KK', 'AA,KK,[25]AKs[/25]', 'AA,AKs@25,KK', 'KK+']
    """
    if notation not in NOTATIONS:
        raise InputError(f"{quoted(notation)} is unknown; {suggestion(notation, NOTATIONS)}")
    shares = _rounded(weights)
    held = [(name, share) for name, share in zip(CLASS_NAMES, shares, strict=True) if share]
    match notation:
        case "compact":
            return range_text(class_range(weights))
        case "plain":
            return range_text(class_range(np.floor(weights + 0.5)))
        case "pio":
            return ",".join(_weighted(name, ":", share, 1) for name, share in held)
        case "monker":
            return ",".join(_weighted(name, "@", share, 100) for name, share in held)
        case "gto+":
            groups = groupby(sorted(held, key=lambda entry: -entry[1]), key=lambda entry: entry[1])
            return ",".join(_bracketed([n for n, _ in group], share) for share, group in groups)
    combos = reversed(list(zip(COMBO_NAMES, COMBO_CLASS, strict=True)))
    return ",".join(
        f"{name}: {decimal_text(shares[hand])}" for name, hand in combos if shares[hand]
    )


def _rounded(weights: Floats) -> list[Fraction]:
    return [Fraction(round(weight * _STEPS), _STEPS) for weight in weights.tolist()]


def _weighted(name: str, sign: str, share: Fraction, whole: int) -> str:
    return name if share == 1 else f"{name}{sign}{decimal_text(share * whole)}"


def _bracketed(names: list[str], share: Fraction) -> str:
    listed, percent = ",".join(names), decimal_text(100 * share)
    return listed if share == 1 else f"[{percent}]{listed}[/{percent}]"
