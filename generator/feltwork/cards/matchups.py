"""Every combo against a weighted range on one board, counted exactly in whole numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from math import comb
from typing import Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .evaluator import live_combos
from .ladders import Ladders
from .runouts import complete_boards
from .tables import CARD_COMBOS, COMBO_CARDS, tables

Ints = NDArray[np.int64]
Backend = Literal["numpy", "numba"]
_Weights = TypeVar("_Weights", Ints, NDArray[np.float64])

WEIGHT_BITS = 31
"""Weights up to 2^31 cannot overflow a tally, even over every board there is."""


@dataclass(frozen=True)
class Tally:
    """For each of the 1,326 combos, the weight of the showdowns that it wins, ties and plays."""

    wins: Ints
    ties: Ints
    total: Ints

    @property
    def equity(self) -> NDArray[np.float64]:
        """Wins and half of the ties, as a share; 0 for a combo that meets no hand."""
        shares: NDArray[np.float64] = (2 * self.wins + self.ties) / np.maximum(2 * self.total, 1)
        return shares


class Matchups:
    """The showdowns of a flop, turn or river.

    >>> from .deck import COMBO_NAMES, parse_board
    >>> from .ranges import parse_range
    >>> river = Matchups(parse_board("2c3d7h8sJc"))
    >>> tally = river.showdown(parse_range("AA:0.25,QQ").whole_weights())
    >>> float(tally.equity[COMBO_NAMES.index("KhKd")])
    0.8
    """

    def __init__(
        self, board: Sequence[int], dead: Sequence[int] = (), backend: Backend | None = None
    ) -> None:
        if not 3 <= len(board) <= 5:
            raise ValueError(f"a board has 3 to 5 cards, not {len(board)}")
        self._board, self._dead = tuple(board), tuple(dead)
        self._live = live_combos([*board, *dead])
        # On later streets NumPy is done before numba has loaded.
        self._backend = backend or ("numba" if len(board) == 3 and has_numba() else "numpy")

    def showdown(self, villain: ArrayLike, hero: ArrayLike | None = None) -> Tally:
        """Results over every runout against 1,326 whole weights, with card removal.

        Given `hero`, only the combos where it is not zero are counted, which is quicker.
        """
        weights, wanted = self._prepare(villain, hero)
        if self._backend == "numba":
            wins, ties = compiled_tally(self._boards, np.ones(len(self._boards)), weights, wanted)
        else:
            wins, ties = self._every_runout.tally(weights, wanted)
        deck = 52 - len(self._board) - len(self._dead)
        runouts = comb(deck - 4, 5 - len(self._board))
        return Tally(wins, ties, runouts * compatible_weight(weights) * wanted)

    def _prepare(
        self, villain: ArrayLike, hero: ArrayLike | None
    ) -> tuple[Ints, NDArray[np.bool_]]:
        given = np.asarray(villain)
        if given.dtype.kind not in "iub" or given.min() < 0 or int(given.max()) > 1 << WEIGHT_BITS:
            raise ValueError(f"weights are whole numbers from 0 to 2^{WEIGHT_BITS}")
        wanted = self._live if hero is None else self._live & (np.asarray(hero) != 0)
        return given.astype(np.int64) * self._live, wanted

    @cached_property
    def _boards(self) -> NDArray[np.uint8]:
        return complete_boards(self._board, self._dead)

    @cached_property
    def _every_runout(self) -> Ladders:
        return Ladders(self._boards)


def has_numba() -> bool:
    """Whether compiled kernels can run here. In the browser they cannot."""
    return find_spec("numba") is not None


def compatible_weight(weights: _Weights) -> _Weights:
    """For each combo, the weight of the combos that share no card with it."""
    by_card = weights[CARD_COMBOS].sum(axis=1)
    shared = by_card[COMBO_CARDS[:, 0]] + by_card[COMBO_CARDS[:, 1]] - weights
    compatible: _Weights = weights.sum() - shared
    return compatible


def compiled_tally(
    boards: NDArray[np.uint8], repeats: ArrayLike, weights: Ints, wanted: NDArray[np.bool_]
) -> tuple[Ints, Ints]:
    """Wins and ties of the wanted combos over boards that each count `repeats` times."""
    from .kernels import count_heads_up

    combos = np.flatnonzero(wanted | (weights > 0)).astype(np.int64)
    counts = np.zeros((2, len(weights)), dtype=np.int64)
    times = np.asarray(repeats, dtype=np.int64)
    counts[:, combos] = count_heads_up(tables(), boards, times, combos, weights[combos])
    return counts[0] * wanted, counts[1] * wanted
