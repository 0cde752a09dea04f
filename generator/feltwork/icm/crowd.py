"""ICM for two players in a crowd whose stacks are all alike, in closed form.

The crowd's members cannot be told apart, so all that matters is how many of them, and whether the
rival, take a place before the hero does. The work grows with the prizes, not with the field.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def crowd_value(hero: float, rival: float, crowd: int, prizes: Floats) -> float:
    """The hero's prize equity. Both stacks are in units of a crowd member's, and one has chips.

    >>> round(crowd_value(5 / 2, 3 / 2, 1, np.array([50.0, 30.0, 20.0])), 6)
    38.392857
    """
    places = min(len(prizes), crowd + 1)
    prize = np.zeros(crowd + 2, dtype=np.float64)
    prize[: len(prizes)] = prizes[: crowd + 2]
    if not hero:
        return float(prize[-1])
    # Entry k is for the moment at which k of the crowd have taken the best places.
    unplaced = crowd - np.arange(places, dtype=np.float64)
    neither = _all_from_the_crowd(unplaced, hero + rival) / (unplaced + hero + rival)
    alone = _all_from_the_crowd(unplaced, hero)
    rival_first = alone * np.cumsum(neither * rival / alone) / (unplaced + hero)
    return hero * float(np.sum(neither * prize[:places] + rival_first * prize[1 : places + 1]))


def _all_from_the_crowd(unplaced: Floats, other_chips: float) -> Floats:
    """The chance that the crowd takes each of the next k places."""
    each = unplaced[:-1] / (unplaced[:-1] + other_chips)
    return np.concatenate([np.ones(1, dtype=np.float64), np.cumprod(each)])
