"""All-in results from seeded random deals, where there are too many to visit.

Each player in turn draws from what the earlier ones left him, and the deal counts by how much
that was. Unlike throwing away every deal with a clash, this still works at a full table of tight
ranges. Only a bit generator's raw integers are used, so a seed gives the same bits everywhere.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .evaluator import hand_strengths
from .tables import CARD_BITS, COMBO_BITS, COMBO_CARDS

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

_BATCH = 1 << 14
# Chances of being drawn. A rare combo may be all that blockers leave, so none falls below a floor.
_TOP_CHANCE, _LEAST_CHANCE = 1 << 20, 1 << 17
# A player whose draws keep clashing is dealt from a list of what is free instead.
_REDRAWS = 60


class Sampled(NamedTuple):
    """`outcomes[winners]` is the weight of the deals won by that set of players, a bit for each.

    `squares` sums the squared weights likewise, for the standard error.
    """

    outcomes: Floats
    squares: Floats


def sample_outcomes(
    ranges: Sequence[Sequence[int]],
    board: Sequence[int],
    dead: Sequence[int],
    samples: int,
    seed: int,
    report: Callable[[float], None],
) -> Sampled:
    """Deal `samples` showdowns from ranges that avoid `board` and `dead`."""
    source = np.random.PCG64(seed)
    dealers = [_Dealer(weights, source) for weights in ranges]
    # Narrow ranges go first, since a wide one can always make room.
    order = sorted(range(len(ranges)), key=lambda player: len(dealers[player].combos))
    sums = np.zeros((2, 1 << len(ranges)), dtype=np.float64)
    for done in range(0, samples, _BATCH):
        report(done / samples)
        count = min(_BATCH, samples - done)
        used = np.full(count, CARD_BITS[[*board, *dead]].sum(), dtype=np.int64)
        weight = np.ones(count, dtype=np.float64)
        holes = np.zeros((len(ranges), count, 2), dtype=np.uint8)
        cards: list[NDArray[np.uint8]] = []
        for player in order:
            free = dealers[player].free_chance(cards, count)
            weight *= free / dealers[player].total
            combos = dealers[player].draw(used, np.flatnonzero(weight))
            weight *= dealers[player].correction[combos]
            used |= COMBO_BITS[combos]
            holes[player] = COMBO_CARDS[combos]
            cards += [COMBO_CARDS[combos, 0], COMBO_CARDS[combos, 1]]
        dealt = np.flatnonzero(weight)
        winners = showdown_winners(holes[:, dealt], _draw_boards(board, used[dealt], source))
        sums[0] += np.bincount(winners, weight[dealt], minlength=sums.shape[1])
        sums[1] += np.bincount(winners, np.square(weight[dealt]), minlength=sums.shape[1])
    return Sampled(*sums)


class _Dealer:
    """Draws one player's combos. `correction` is each one's weight over its chance."""

    def __init__(self, weights: Sequence[int], source: np.random.BitGenerator) -> None:
        self._source = source
        self.combos = np.array([c for c, weight in enumerate(weights) if weight], dtype=np.int32)
        top = max(weights)
        shares = np.array([weight / top for weight in weights], dtype=np.float64)
        chances = np.maximum((shares * _TOP_CHANCE).astype(np.int64), _LEAST_CHANCE)
        self.correction = shares * _TOP_CHANCE / chances
        self._chances = chances[self.combos]
        self._running = np.cumsum(self._chances)
        self.total = int(self._running[-1])
        self._by_pair = np.zeros((52, 52), dtype=np.int64)
        high, low = COMBO_CARDS[self.combos].T
        self._by_pair[high, low] = self._by_pair[low, high] = self._chances

    def free_chance(self, cards: Sequence[NDArray[np.uint8]], count: int) -> Ints:
        """In each deal, the chance of the combos that hold none of the cards dealt so far."""
        by_card = self._by_pair.sum(axis=1)
        free = np.full(count, self.total, dtype=np.int64)
        for at, card in enumerate(cards):
            free -= by_card.take(card)
            row = card.astype(np.intp) * 52
            for earlier in cards[:at]:
                free += self._by_pair.take(row + earlier)
        return free

    def draw(self, used: Ints, waiting: NDArray[np.intp]) -> NDArray[np.int32]:
        """A combo that avoids `used`, in each of the `waiting` deals."""
        drawn = np.zeros(len(used), dtype=np.int32)
        for _ in range(_REDRAWS):
            if not len(waiting):
                return drawn
            spots = _below(self.total, len(waiting), self._source)
            drawn[waiting] = self.combos[np.searchsorted(self._running, spots, side="right")]
            waiting = waiting[COMBO_BITS[drawn[waiting]] & used[waiting] != 0]
        for rows in np.array_split(waiting, len(waiting) // 256 + 1):
            is_free = COMBO_BITS[self.combos] & used[rows, None] == 0
            running = np.cumsum(self._chances * is_free, axis=1)
            spots = _below(running[:, -1], len(rows), self._source)
            drawn[rows] = self.combos[(running <= spots[:, None]).sum(axis=1)]
        return drawn


def _below(limit: int | Ints, count: int, source: np.random.BitGenerator) -> Ints:
    """Random whole numbers from 0 up to, but not including, a limit below 2^52."""
    shares = (source.random_raw(count) >> np.uint64(12)).astype(np.float64) / (1 << 52)
    return (shares * limit).astype(np.int64)


def _draw_boards(
    board: Sequence[int], used: Ints, source: np.random.BitGenerator
) -> NDArray[np.uint8]:
    boards = np.zeros((len(used), 5), dtype=np.uint8)
    boards[:, : len(board)] = board
    for column in boards.T[len(board) :]:
        waiting = np.arange(len(used), dtype=np.intp)
        while len(waiting):
            cards = _below(52, len(waiting), source)
            column[waiting] = cards
            waiting = waiting[CARD_BITS[cards] & used[waiting] != 0]
        used = used | CARD_BITS[column]
    return boards


def showdown_winners(holes: NDArray[np.uint8], boards: NDArray[np.uint8]) -> NDArray[np.int32]:
    """For each board, a bit for each player who wins on it. `holes` is [player, board, card]."""
    strengths = np.array([hand_strengths(np.hstack([boards, hole])) for hole in holes])
    players = np.arange(len(holes), dtype=np.int32)[:, None]
    winners: NDArray[np.int32] = ((strengths == strengths.max(axis=0)) << players).sum(
        axis=0, dtype=np.int32
    )
    return winners
