"""Fitting B2's networks to the lessons. Every product is exact, so any machine agrees."""

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from ..exact import on_grid
from ..kinds import Sorting
from ..shares import Floats, mean
from ..showdowns import showdowns_on
from ..surplus import BITS, SIGNS, room, signs, surplus
from .lessons import Lesson

_WIDTHS = (SIGNS, 32, 12, 1)
_HANDS, _BATCH, _STEPS = 48, 256, 24_000
_RATE, _DECAY = 0.008, 0.02
# Errors beyond this many pots count as no larger: the solves that teach have noise of their own.
_OUTLIER = 0.1
_HELD_OUT = 10


def fit(jobs: Iterable[Iterable[Lesson]]) -> str:
    """The text of the networks' file. Every tenth job is kept back, to measure the error."""
    tables: dict[tuple[int, bool], list[Floats]] = {}
    for index, lessons in enumerate(jobs):
        for lesson in lessons:
            table = tables.setdefault((len(lesson.board), index % _HELD_OUT == 0), [])
            table.extend(_examples(lesson))
    layers, errors = {}, {}
    for cards in (3, 4):
        taught, unseen = (np.hstack(tables[cards, held]) for held in (False, True))
        trained = _trained(taught)
        layers[cards] = [np.rint(layer * 2**BITS).astype(np.int64).tolist() for layer in trained]
        fitted = surplus(trained, unseen[:SIGNS, :, None], unseen[SIGNS])[:, 0]
        errors[cards] = {
            name: round(mean(abs(error), np.ones(len(error))), 4)
            for name, error in (("fitted", fitted - unseen[-1]), ("equity_alone", unseen[-1]))
        }
    return json.dumps({"format": 1, "mean_error_pots": errors, "layers": layers}) + "\n"


def _examples(lesson: Lesson) -> Iterator[Floats]:
    """Columns of a hand's signs, the pots behind and its surplus. Half go by its weight there."""
    start = lesson.start[0], lesson.start[1]
    sorting = Sorting(showdowns_on(tuple(lesson.board.tolist()), start), start, None)
    kept = [
        on_grid(lesson.ranges[:, seat, kinds.combos] / start[seat][kinds.combos], 20)
        for seat, kinds in enumerate(sorting.kinds)
    ]
    levels = [reach @ kinds.levels for reach, kinds in zip(kept, sorting.kinds, strict=True)]
    levels = [level / level.sum(axis=1, keepdims=True) for level in levels]
    for seat, (kinds, meeting) in enumerate(zip(sorting.kinds, sorting.by_combo, strict=True)):
        met, won, ahead = kept[1 - seat] @ meeting.counts
        standing = np.array([ahead, won]) / np.maximum(met, 2.0**-40)
        made = signs(meeting, standing, (levels[seat], levels[1 - seat]), lesson.pots_behind)
        for end, pots in enumerate(lesson.pots_behind):
            there = kept[seat][end] * kinds.weights
            steps = np.cumsum(there / there.sum() + kinds.weights)
            hands = np.searchsorted(steps, (np.arange(_HANDS) + 0.5) / _HANDS * steps[-1])
            wanted = lesson.surplus[end, seat, kinds.combos[hands]]
            columns = np.vstack([made[:, end, hands], np.full(_HANDS, pots), wanted])
            yield columns[:, np.isfinite(wanted)]


def _trained(table: Floats) -> list[Floats]:
    """Adam, on signs that are centred and scaled. The first layer then takes that over."""
    centre = on_grid(table[:SIGNS].mean(axis=1), BITS)
    centre[-1] = 0
    inputs = np.ascontiguousarray(4 * (table[:SIGNS].T - centre))
    scale, wanted = room(table[SIGNS]), table[-1]
    bits = np.random.PCG64(1)
    layers = [
        (bits.random_raw((out, into)) / 2.0**63 - 1) / np.sqrt(into if out > 1 else 100 * into)
        for into, out in pairwise(_WIDTHS)
    ]
    pushes, sizes = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    for step in range(_STEPS):
        batch = (bits.random_raw(_BATCH) % np.uint64(len(inputs))).astype(np.intp)
        slopes = _slopes(layers, inputs[batch], scale[batch], wanted[batch])
        for layer, slope, push, size in zip(layers, slopes, pushes, sizes, strict=True):
            push += 0.1 * (slope - push)
            size += 0.01 * (slope * slope - size)
            layer -= _RATE * (1 - step / _STEPS) * (push / (np.sqrt(size) + 1e-8) + _DECAY * layer)
    first = 4 * on_grid(layers[0], BITS + 2)
    first[:, -1] -= first @ centre
    return [on_grid(layer, BITS) for layer in (first, *layers[1:])]


def _slopes(layers: list[Floats], inputs: Floats, scale: Floats, wanted: Floats) -> list[Floats]:
    """Of the batch's error, by each weight."""
    rounded, units = [on_grid(layer, BITS + 2) for layer in layers], [inputs]
    for layer in rounded[:-1]:
        units.append(on_grid(np.maximum(units[-1] @ layer.T, 0.0), 14))
    error = np.clip((units[-1] @ rounded[-1].T)[:, 0] * scale - wanted, -_OUTLIER, _OUTLIER)
    blame, slopes = (error * scale)[:, None], []
    for layer, unit in zip(rounded[::-1], units[::-1], strict=True):
        blame = on_grid(blame, 22)
        slopes.append(blame.T @ unit)
        blame = (blame @ layer) * (unit > 0)
    return slopes[::-1]
