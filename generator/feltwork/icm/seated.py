"""ICM for the seats of one table, whose stacks change while those at the other tables stay.

It is the race of `quadrature.py`. What the other tables do to it is worked out once, so that each
further set of stacks costs the same in a field of thousands as at a final table.
"""

import numpy as np

from .quadrature import Counts, Floats, count_rung, decay, gauss_legendre, joined, panel_width

_POINTS = 16  # in a panel of time
# The race is followed until a stack with this share of the table's chips has surely rung.
_LEAST_SHARE, _SURELY = 1e-6, 30.0


class SeatedIcm:
    """`chips` are all that the seats hold. `prizes` has one for every player, if only 0.

    >>> icm = SeatedIcm(2, 8000.0, np.array([2000.0]), np.array([50.0, 30.0, 20.0]))
    >>> icm.values(np.array([[5000.0, 3000.0]])).round(6).tolist()
    [[38.392857, 32.75]]
    """

    def __init__(self, seats: int, chips: float, others: Floats, prizes: Floats) -> None:
        every_chip = chips + float(np.sum(others))
        rates, paid = others / every_chip, len(np.trim_zeros(prizes, "b"))
        points, weights = gauss_legendre(_POINTS)
        moments, spans, next_prizes = [], [], []
        start, prizes_left = 0.0, True
        while prizes_left and start * _LEAST_SHARE * chips < _SURELY * every_chip:
            width = panel_width(rates, start)
            moments.append(start + width * points)
            spans.append(width * weights)
            least, chances = _others_rung(rates, moments[-1], paid)
            after = least + np.arange(seats)[:, None] + np.arange(len(chances))
            next_prizes.append(np.sum(prizes[after, None] * chances[:, 0], axis=1))
            start, prizes_left = start + width, bool(len(chances))
        self._moments = np.concatenate(moments) / every_chip
        self._spans = np.concatenate(spans) / every_chip
        # [k, moment]: the mean prize for ringing then, if k of the other seats have rung.
        self._next_prizes = np.concatenate(next_prizes, axis=1)

    def values(self, stacks: Floats) -> Floats:
        """[case, seat]. A seat with no chips gets 0 here, and the last prizes are left for it."""
        sizes, which = np.unique(stacks.ravel(), return_inverse=True)
        silent = decay(sizes[:, None] * self._moments)[which.reshape(stacks.shape).T]
        # worth[seat][k]: the same mean prize, if k of the seats before it have rung.
        worth = [self._next_prizes[:, None, :]]
        for own in silent[:0:-1]:
            worth.insert(0, own * worth[0][:-1] + (1 - own) * worth[0][1:])
        rung, values = np.ones_like(silent[:1]), np.empty_like(stacks)
        for seat, own in enumerate(silent):
            prize = np.sum(rung * worth[seat], axis=0)
            values[:, seat] = stacks[:, seat] * np.sum(prize * own * self._spans, axis=1)
            before, rung = rung, np.zeros((seat + 2, *own.shape), dtype=np.float64)
            rung[:-1] = before * own
            rung[1:] += before * (1 - own)
        return values


def _others_rung(rates: Floats, moments: Floats, paid: int) -> Counts:
    """How many of the other tables' clocks have rung. Equal stacks are counted by doubling."""
    sizes, players = np.unique(rates, return_counts=True)
    counts = Counts(0, np.ones((1, 1, len(moments)), dtype=np.float64))
    for bit in reversed(range(int(players.max(initial=0)).bit_length())):
        counts = joined(counts, counts, paid)
        if len(group := sizes[players >> bit & 1 == 1]):
            filled = np.zeros(1 << (len(group) - 1).bit_length(), dtype=np.float64)
            filled[: len(group)] = group
            counts = joined(counts, count_rung(decay(filled[:, None] * moments), paid)[-1], paid)
    return counts
