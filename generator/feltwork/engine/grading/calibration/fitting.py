"""Fitting B2's value network. Every product is exact, so any machine agrees."""

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from ...postflop.cfr import fields as f
from ...postflop.cfr.buckets import Abstraction
from ...postflop.cfr.exact import on_grid
from ...postflop.cfr.value_network import BITS, depth_scale, network_contents
from ...postflop.cfr.workspace import Workspace
from ...postflop.showdowns import showdowns_on
from ...shares import Floats, mean
from .training_data import TrainingSample

_FEATURES = f.HAND_FEATURE_COUNT + f.RANGE_FEATURE_COUNT
_WIDTHS = (_FEATURES, f.FIRST_UNITS, f.SECOND_UNITS, 1)
_HANDS, _BATCH, _STEPS = 48, 256, 24_000
_RATE, _DECAY = 0.008, 0.02
# Errors beyond this many pots count as no larger: the training solves have noise of their own.
_OUTLIER = 0.1
_HELD_OUT = 10


def fit(samples: Iterable[TrainingSample]) -> str:
    """The text of the network's file. Every tenth flop is kept back, to measure the error."""
    tables: dict[bool, list[Floats]] = {False: [], True: []}
    for index, sample in enumerate(samples):
        tables[index % _HELD_OUT == 0].extend(_examples(sample))
    training, unseen = (np.hstack(table) for table in tables.values())
    trained = _trained(training)
    layers = [np.rint(layer * 2**BITS).astype(np.int64).tolist() for layer in trained]
    fitted = _units(trained, unseen[:_FEATURES].T)[-1][:, 0] * depth_scale(unseen[_FEATURES])
    errors = {
        name: round(mean(abs(error), np.ones(len(error))), 4)
        for name, error in (("fitted", fitted - unseen[-1]), ("equity_alone", unseen[-1]))
    }
    return json.dumps({"format": 2, "mean_error_pots": errors, "layers": layers}) + "\n"


def _examples(sample: TrainingSample) -> Iterator[Floats]:
    """Columns of a hand's features, the pots behind and its future value. Half go by weight."""
    start = sample.start[0], sample.start[1]
    abstraction = Abstraction(showdowns_on(tuple(sample.board.tolist()), start), start, None)
    workspace = Workspace(network_contents(abstraction.by_bucket, sample.pots_behind.tolist()))
    kept = [
        sample.ranges[:, s, k.combos] / start[s][k.combos]
        for s, k in enumerate(abstraction.buckets)
    ]
    for seat, reach in enumerate(kept):
        workspace.write(seat, f.LEAF_REACH, reach)
    for end, pots in enumerate(sample.pots_behind):
        workspace.run(f.READ_FEATURES, end)
        for seat, buckets in enumerate(abstraction.buckets):
            there = kept[seat][end] * buckets.weights
            steps = np.cumsum(there / there.sum() + buckets.weights)
            hands = np.searchsorted(steps, (np.arange(_HANDS) + 0.5) / _HANDS * steps[-1])
            of_ranges = workspace.read(seat, f.RANGE_FEATURES)[:, None]
            features = [workspace.read(seat, f.FEATURES)[:, hands], np.tile(of_ranges, _HANDS)]
            wanted = sample.future_value[end, seat, buckets.combos[hands]]
            columns = np.vstack([on_grid(np.vstack(features), BITS), np.full(_HANDS, pots), wanted])
            yield columns[:, np.isfinite(wanted)]


def _trained(table: Floats) -> list[Floats]:
    """Adam, on features that are centred and scaled. The first layer then takes that over."""
    centre = on_grid(table[:_FEATURES].mean(axis=1), BITS)
    centre[-1] = 0
    inputs = np.ascontiguousarray(4 * (table[:_FEATURES].T - centre))
    scale, wanted = depth_scale(table[_FEATURES]), table[-1]
    bits = np.random.PCG64(1)
    layers = [
        (bits.random_raw((out, into)) / 2.0**63 - 1) / np.sqrt(into if out > 1 else 100 * into)
        for into, out in pairwise(_WIDTHS)
    ]
    momenta, variances = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    for step in range(_STEPS):
        batch = (bits.random_raw(_BATCH) % np.uint64(len(inputs))).astype(np.intp)
        gradients = _gradients(layers, inputs[batch], scale[batch], wanted[batch])
        for layer, gradient, momentum, variance in zip(
            layers, gradients, momenta, variances, strict=True
        ):
            momentum += 0.1 * (gradient - momentum)
            variance += 0.01 * (gradient * gradient - variance)
            layer -= (
                _RATE
                * (1 - step / _STEPS)
                * (momentum / (np.sqrt(variance) + 1e-8) + _DECAY * layer)
            )
    first = 4 * on_grid(layers[0], BITS + 2)
    first[:, -1] -= first @ centre
    return [on_grid(layer, BITS) for layer in (first, *layers[1:])]


def _units(layers: list[Floats], inputs: Floats) -> list[Floats]:
    """[example, unit], for the inputs and for each layer."""
    units = [inputs]
    for layer in layers[:-1]:
        units.append(on_grid(np.maximum(units[-1] @ layer.T, 0.0), 14))
    return [*units, units[-1] @ layers[-1].T]


def _gradients(layers: list[Floats], inputs: Floats, scale: Floats, wanted: Floats) -> list[Floats]:
    """Of the batch's error, by each weight."""
    rounded = [on_grid(layer, BITS + 2) for layer in layers]
    *units, answers = _units(rounded, inputs)
    error = np.clip(answers[:, 0] * scale - wanted, -_OUTLIER, _OUTLIER)
    delta, gradients = (error * scale)[:, None], []
    for layer, unit in zip(rounded[::-1], units[::-1], strict=True):
        delta = on_grid(delta, 22)
        gradients.append(delta.T @ unit)
        delta = (delta @ layer) * (unit > 0)
    return gradients[::-1]
