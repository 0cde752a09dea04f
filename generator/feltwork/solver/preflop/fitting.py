"""Fits the realisation model to the solved flops by ridge regression, and says how well it fits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from .classes import CLASSES, COMBO_COUNTS, Floats, unblocked
from .matchups import against, matchups
from .packing import packed, unpacked
from .realisation import FACTORS, TERMS, TRAITS, depths, factors
from .sampling import FLOPS_A_DECK, class_weights
from .situations import SITUATIONS

FILE_NAME = "flops.bin"

_KIND = "solved flops"
_UNIT = 1 / 4000  # of the pot
_OUTSIDE = 0.3  # how much a class counts that is not in its range
_RIDGE = 0.02


@dataclass(frozen=True)
class Errors:
    """Root mean squares over classes, in pots. All but `noise` include the noise."""

    raw_equity: float  # with no model
    model: float
    unseen_ranges: float  # each pair of ranges in turn, fitted without it
    noise: float  # of the measurements, from how far the decks disagree
    whole_range: float  # the model's error in what a whole range wins


@dataclass(frozen=True)
class Fit:
    format: Literal[1]
    flops: int
    errors: Errors
    weights: dict[str, list[float]]


def summarised(decks: Sequence[bytes]) -> bytes:
    """The results of `sampling_jobs` as one file: each class's mean gain over its equity."""
    shape = (-1, len(SITUATIONS), 2, 2, CLASSES)
    sums = np.frombuffer(b"".join(decks), "<f8").reshape(shape)
    gains = np.rint(sums[..., 0, :] / sums[..., 1, :] / _UNIT).astype(np.int16)
    return packed(_KIND, {"unit": _UNIT}, {"gains": gains})


def fit(summary: bytes) -> Fit:
    facts, arrays = unpacked(_KIND, summary)
    decks = arrays["gains"] * float(facts["unit"])  # [deck, situation, player, class]
    gains = np.sum(decks, axis=0) / len(decks)
    terms, weight, present = _design()
    # One situation's part of the normal equations, with the measured gain as a last column.
    parts = [_moments(*columns) for columns in zip(terms, gains, weight, strict=True)]

    def weights_without(name: str) -> Floats:
        used = [part for part, s in zip(parts, SITUATIONS, strict=True) if s.name != name]
        return _ridge(np.sum(used, axis=0))

    def spread(errors: Floats) -> float:
        return round(float(np.sqrt(np.sum(weight * errors * errors) / np.sum(weight))), 4)

    best = np.round(weights_without(""), 4)
    missed = np.sum(terms * best, axis=-1) - gains
    unseen = np.array([weights_without(situation.name) for situation in SITUATIONS])
    by_range = np.sum(present * missed, axis=-1)
    disagreement = np.sum((decks - gains) * (decks - gains), axis=0) / max(len(decks) - 1, 1)
    errors = Errors(
        raw_equity=spread(gains),
        model=spread(missed),
        unseen_ranges=spread(np.sum(terms * unseen[:, None, None], axis=-1) - gains),
        noise=spread(np.sqrt(disagreement / len(decks))),
        whole_range=round(float(np.sqrt(np.mean(by_range * by_range))), 4),
    )
    rows = (best.reshape(len(TERMS), -1) + 0.0).tolist()
    named = {f"{trait}, {factor}": row for (trait, factor), row in zip(TERMS, rows, strict=True)}
    return Fit(1, len(decks) * len(SITUATIONS) * FLOPS_A_DECK, errors, named)


def _design() -> tuple[Floats, Floats, Floats]:
    """By situation, player and class: the terms; the weight in the fit; the share of the range."""
    terms, weight, present = [], [], []
    for situation in SITUATIONS:
        oop, ip = class_weights(situation.oop), class_weights(situation.ip)
        for own, other, position in ((oop, ip, -1), (ip, oop, 1)):
            equity = against(matchups().equity, other)
            deals = own * COMBO_COUNTS * np.sum(unblocked() * other, axis=1)
            present.append(deals / np.sum(deals))
            values = factors(equity, float(np.sum(present[-1] * equity)))
            plain = np.array([TRAITS[t] * values[FACTORS.index(f)] for t, f in TERMS])
            terms.append(plain.T[:, :, None] * depths(situation.spr, position))
            weight.append(_OUTSIDE + (1 - _OUTSIDE) * own)
    shape = (len(SITUATIONS), 2, CLASSES)
    return np.reshape(terms, (*shape, -1)), np.reshape(weight, shape), np.reshape(present, shape)


def _moments(terms: Floats, gains: Floats, weight: Floats) -> Floats:
    rows = np.concatenate([terms, gains[..., None]], axis=-1).reshape(weight.size, -1)
    # Not `@`: its order of summation, and so its bits, depend on the machine.
    products: Floats = np.sum((weight.reshape(-1, 1) * rows)[:, :-1, None] * rows[:, None], axis=0)
    return products


def _ridge(moments: Floats) -> Floats:
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    system = moments + _RIDGE * np.eye(*moments.shape)
    for pivot in range(len(system)):
        row = system[pivot] / system[pivot, pivot]
        system -= system[:, [pivot]] * row
        system[pivot] = row
    return system[:, -1]
