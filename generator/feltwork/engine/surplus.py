"""B2: what the betting on later streets adds to a hand's equity, or takes from it.

A small network of each street, fitted to the solver by `calibration.fitting`, reads it from a few
signs of the hand and of both ranges.
"""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from .exact import on_grid
from .kinds import Meeting
from .shares import Floats

FILE = "surplus.json"
BITS = 10
SIGNS = 17


def signs(
    meeting: Meeting, now_and_then: Floats, levels: tuple[Floats, Floats], pots_behind: Floats
) -> Floats:
    """[sign, end, hand], each from 0 to 1, at several ends of a street.

    `now_and_then` is how often each hand is ahead now, and its equity. `levels` are [end, level]:
    the shares of the hero's range, and of the villain's, that finish at each level.
    """
    both = np.array(levels)
    beaten = np.cumsum(both, axis=2) - both / 2
    squared, short = beaten * beaten, (1 - beaten) * (1 - beaten)
    high = squared * squared
    high *= high
    made = np.empty((SIGNS, *now_and_then.shape[1:]))
    made[:2] = now_and_then
    made[2] = now_and_then[1] * now_and_then[1]
    made[2] *= made[2]
    # How high the hand finishes in each range: on average, and how often near the very top.
    places = on_grid(np.concatenate([beaten, high, squared[1:]]), 2 * BITS)
    made[3:8] = (places.reshape(-1, both.shape[2]) @ meeting.outlook.T).reshape(made[3:8].shape)
    # The same for each whole range in the other, with how much of it finishes as air.
    ranges = np.array([beaten, high, short * short]) * both[::-1]
    made[8:13] = ranges.sum(axis=3).reshape(6, -1, 1)[1:]
    made[13] = (pots_behind / (1 + pots_behind))[:, None]
    made[14] = (pots_behind / (5 + pots_behind))[:, None]
    made[15], made[16] = meeting.seat, 1
    return on_grid(made, BITS)


def room(pots_behind: Floats) -> Floats:
    """The network's answer is scaled by this, so that nothing is added where no chips are left."""
    return pots_behind / (0.4 + pots_behind)


def surplus(layers: Sequence[Floats], made: Floats, pots_behind: Floats) -> Floats:
    """[end, hand], in pots."""
    units = made.reshape(SIGNS, -1)
    for layer in layers[:-1]:
        units = layer @ units
        np.maximum(units, 0.0, out=units)
    answer: Floats = (layers[-1] @ units).reshape(made.shape[1:]) * room(pots_behind)[:, None]
    return answer


@cache
def network(cards: int) -> list[Floats]:
    """The layers for the end of a flop or a turn, by the cards on the board."""
    stored = json.loads(files(__package__).joinpath(FILE).read_text(encoding="utf-8"))
    return [np.array(layer, dtype=np.float64) / 2**BITS for layer in stored["layers"][str(cards)]]
