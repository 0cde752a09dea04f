"""ICM in floating point, from a final table to a field of thousands, with no sampling."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..formats.errors import InputError
from .exact import check_tournament
from .quadrature import race_values

MAX_PLAYERS = 20_000

# Up to here a walk over all subsets of the players is quicker than the integral.
_MAX_WALKED = 13
# An allowance for rounding, as a share of the largest prize.
_ROUNDING = 1e-12

Floats = NDArray[np.float64]


class Estimate(NamedTuple):
    """Prize equities, and an estimate of how far any one of them may be off, in prize money."""

    values: tuple[float, ...]
    error: float


def icm_floats(stacks: Sequence[Fraction | float], payouts: Sequence[Fraction | float]) -> Estimate:
    """What `exact.icm_values` gives, for any field, with the same bits on every machine.

    >>> [round(value, 6) for value in icm_floats([5000, 3000, 2000], [50, 30, 20]).values]
    [38.392857, 32.75, 28.857143]
    """
    players = len(stacks)
    if players > MAX_PLAYERS:
        raise InputError(f"at most {MAX_PLAYERS:,} players fit, not {players:,}", field="stacks")
    check_tournament(stacks, payouts)
    chips = np.array(stacks, dtype=np.float64)
    prizes = np.zeros(players, dtype=np.float64)
    prizes[: len(payouts)] = payouts[:players]
    alive = np.flatnonzero(chips)
    values = np.empty(players, dtype=np.float64)
    values[chips == 0] = prizes[len(alive) :].sum() / max(players - len(alive), 1)

    # Everyone with chips is sure of the lowest prize, so only what lies above it is at stake.
    sure = prizes[: len(alive)].min()
    at_stake = np.trim_zeros(prizes[: len(alive)] - sure, "b")
    if len(alive) <= _MAX_WALKED or not len(at_stake):
        won, error = _walk_subsets(chips[alive], at_stake), 0.0
    else:
        won, error = race_values(chips[alive], at_stake)
    values[alive] = sure + won
    # Rounding must not tell equal stacks apart.
    _, first, same = np.unique(chips, return_index=True, return_inverse=True)
    return Estimate(tuple(values[first][same].tolist()), error + _ROUNDING * float(prizes.max()))


def _walk_subsets(stacks: Floats, prizes: Floats) -> Floats:
    """The recursion of `exact.place_chances`, a whole place at a time."""
    values = np.zeros(len(stacks), dtype=np.float64)
    group_chances = np.ones(1, dtype=np.float64)
    for place, prize in enumerate(prizes):
        members, following = _groups(len(stacks), len(stacks) - place)
        chips = stacks[members]
        chances = (chips * (group_chances / chips.sum(axis=1))[:, None]).ravel()
        values += prize * np.bincount(members.ravel(), chances)
        group_chances = np.bincount(following, chances).astype(np.float64, copy=False)
    return values


@cache
def _groups(players: int, size: int) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The members of every group of one size, and which smaller group each leaves behind."""
    masks = np.arange(1 << players, dtype=np.int32)
    groups = masks[np.bitwise_count(masks) == size]
    smaller = masks[np.bitwise_count(masks) == size - 1]
    held = groups[:, None] >> np.arange(players, dtype=np.int32) & 1
    members = np.nonzero(held)[1].astype(np.int32).reshape(-1, size)
    following = np.searchsorted(smaller, groups[:, None] - (1 << members))
    return members, following.astype(np.int32).ravel()
