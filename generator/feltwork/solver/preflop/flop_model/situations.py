"""The flops that the model learns from: heads-up endings of solved preflop games, as they arise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import accumulate
from random import Random
from typing import Literal

import numpy as np

from ....cards.deck import Board
from ....formats.records import Amount
from ....table.line import play
from ....table.pots import Rake
from ...flops import all_flops
from ..classes import COMBO_COUNTS, Floats
from ..outline import Ending
from ..solution import Point, Solution
from .realisation import Stance
from .traits import shape_traits

WHOLE = 100
"""A class's weight in a range is a whole percentage of the heaviest class's."""

_LEAST_CHANCE = 1e-5
_GOLDEN = 2654435769  # of 2**32


@dataclass(frozen=True)
class Situation:
    """Amounts are in big blinds."""

    oop: tuple[int, ...]
    ip: tuple[int, ...]
    pot: Amount
    stack: Amount
    initiative: Literal["oop", "ip"] | None
    rake: Rake | None
    flop: Board

    @property
    def spr(self) -> float:
        return float(self.stack / self.pot)

    @property
    def ranges(self) -> Floats:
        """[player, class], from 0 to 1."""
        return np.array([self.oop, self.ip], np.float64) / WHOLE

    def stance(self, player: int) -> Stance:
        position = 2 * player - 1
        return Stance(self.spr, position, position * {"ip": 1, "oop": -1, None: 0}[self.initiative])


def drawn(solutions: Sequence[Solution], count: int, first: int) -> list[Situation]:
    """`count` situations, numbered from `first`: the number picks the flop and any bending.

    An ending is drawn by the square root of its chance times its pot, so that the rare, large pots
    are learnt too. Every other pair of ranges is bent, since the preflop solver tries ranges that
    no solution plays.
    """
    endings = [each for solution in solutions for each in _endings(solution.root, 1.0)]
    weights = np.sqrt([chance * float(point.state.pot) for point, chance in endings])
    running = np.cumsum(weights) / np.sum(weights)
    steps = np.searchsorted(running, (np.arange(count) + 0.5) / count)
    return [
        situation_at(endings[step][0], number, bent=number % 2 == 1)
        for number, step in enumerate(steps, first)
    ]


def situation_at(point: Point, number: int, *, bent: bool = False) -> Situation:
    """A heads-up ending of a preflop line, on the flop that `number` picks."""
    state, start = point.state, point.solution.root.state
    oop, ip = sorted(state.live, key=state.order.index)
    steps = play(start, point.line).steps
    raisers = [step.before.actor for step in steps if step.action and step.action.is_wager]
    # Python promises the stream of `random()`, and nothing else of it is used.
    dice = Random(number)
    ranges = [_bent(point.reach[seat], dice) if bent else point.reach[seat] for seat in (oop, ip)]
    weights = [tuple(int(w) for w in np.rint(WHOLE * each / each.max())) for each in ranges]
    return Situation(
        weights[0],
        weights[1],
        state.pot,
        Fraction(min(state.stacks[oop], state.stacks[ip])),
        ("oop" if raisers[-1] == oop else "ip") if raisers else None,
        point.solution.summary.spec.table.rake,
        _flop(number),
    )


def _endings(point: Point, chance: float) -> Iterator[tuple[Point, float]]:
    if point.ending is Ending.FLOP and len(point.state.live) == 2:
        yield point, chance
    for token, share in ({} if point.ending else point.frequencies).items():
        if chance * share >= _LEAST_CHANCE:
            yield from _endings(point.child(token), chance * share)


def _bent(weights: Floats, dice: Random) -> Floats:
    """Up to four times as much, or a quarter, of one sort of hand; and a little more of another."""
    sorts = shape_traits()
    scaled, added = (sorts[int(dice.random() * len(sorts))] for _ in range(2))
    factor = 1 + 3 * dice.random()
    weights = weights * (1 + scaled * ((factor if dice.random() < 0.5 else 1 / factor) - 1))
    size = np.sum(weights * COMBO_COUNTS) / np.sum(added * COMBO_COUNTS)
    bent: Floats = weights + added * min(0.15 * size, weights.max()) * dice.random()
    return bent


def _flop(number: int) -> tuple[int, ...]:
    """Steps of the golden ratio through the 22,100 deals: any run of numbers is spread evenly."""
    deal = (number * _GOLDEN % 2**32) * _deals_so_far()[-1] >> 32
    return all_flops()[int(np.searchsorted(_deals_so_far(), deal, side="right"))].cards


@cache
def _deals_so_far() -> list[int]:
    return list(accumulate(int(flop.deals) for flop in all_flops()))
