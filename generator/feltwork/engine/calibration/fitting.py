"""Fitting B2's networks to the lessons. Every product is exact, so any machine agrees."""

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from .. import fields as f
from ..exact import on_grid
from ..kinds import Sorting
from ..layout import Layout
from ..shares import Floats, mean
from ..showdowns import showdowns_on
from ..street import Point
from ..surplus import BITS, room
from .lessons import Lesson

_SIGNS = f.HAND_SIGN_COUNT + f.RANGE_SIGN_COUNT
_WIDTHS = (_SIGNS, f.FIRST_UNITS, f.SECOND_UNITS, 1)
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
        fitted = _units(trained, unseen[:_SIGNS].T)[-1][:, 0] * room(unseen[_SIGNS])
        errors[cards] = {
            name: round(mean(abs(error), np.ones(len(error))), 4)
            for name, error in (("fitted", fitted - unseen[-1]), ("equity_alone", unseen[-1]))
        }
    return json.dumps({"format": 1, "mean_error_pots": errors, "layers": layers}) + "\n"


def _examples(lesson: Lesson) -> Iterator[Floats]:
    """Columns of a hand's signs, the pots behind and its surplus. Half go by its weight there."""
    start = lesson.start[0], lesson.start[1]
    sorting = Sorting(showdowns_on(tuple(lesson.board.tolist()), start), start, None)
    ends = tuple(Point(pots_behind=pots) for pots in lesson.pots_behind)
    layout = Layout(ends, [sorting.by_combo(seat) for seat in (0, 1)])
    kept = [lesson.ranges[:, s, k.combos] / start[s][k.combos] for s, k in enumerate(sorting.kinds)]
    for seat, reach in enumerate(kept):
        layout.write_rows(seat, f.REACH, reach)
    for end, pots in enumerate(lesson.pots_behind):
        layout.run(f.READ_SIGNS, end)
        for seat, kinds in enumerate(sorting.kinds):
            there = kept[seat][end] * kinds.weights
            steps = np.cumsum(there / there.sum() + kinds.weights)
            hands = np.searchsorted(steps, (np.arange(_HANDS) + 0.5) / _HANDS * steps[-1])
            of_ranges = layout.read(seat, f.RANGE_SIGNS, f.RANGE_SIGN_COUNT)[:, None]
            signs = [layout.read_rows(seat, f.SIGNS)[:, hands], np.tile(of_ranges, _HANDS)]
            wanted = lesson.surplus[end, seat, kinds.combos[hands]]
            columns = np.vstack([on_grid(np.vstack(signs), BITS), np.full(_HANDS, pots), wanted])
            yield columns[:, np.isfinite(wanted)]


def _trained(table: Floats) -> list[Floats]:
    """Adam, on signs that are centred and scaled. The first layer then takes that over."""
    centre = on_grid(table[:_SIGNS].mean(axis=1), BITS)
    centre[-1] = 0
    inputs = np.ascontiguousarray(4 * (table[:_SIGNS].T - centre))
    scale, wanted = room(table[_SIGNS]), table[-1]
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


def _units(layers: list[Floats], inputs: Floats) -> list[Floats]:
    """[example, unit], for the inputs and for each layer."""
    units = [inputs]
    for layer in layers[:-1]:
        units.append(on_grid(np.maximum(units[-1] @ layer.T, 0.0), 14))
    return [*units, units[-1] @ layers[-1].T]


def _slopes(layers: list[Floats], inputs: Floats, scale: Floats, wanted: Floats) -> list[Floats]:
    """Of the batch's error, by each weight."""
    rounded = [on_grid(layer, BITS + 2) for layer in layers]
    *units, answers = _units(rounded, inputs)
    error = np.clip(answers[:, 0] * scale - wanted, -_OUTLIER, _OUTLIER)
    blame, slopes = (error * scale)[:, None], []
    for layer, unit in zip(rounded[::-1], units[::-1], strict=True):
        blame = on_grid(blame, 22)
        slopes.append(blame.T @ unit)
        blame = (blame @ layer) * (unit > 0)
    return slopes[::-1]
