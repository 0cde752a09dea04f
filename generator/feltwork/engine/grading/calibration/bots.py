"""Three bad players. They go by the rank of their hand alone, and share no rule with the engine."""

from dataclasses import dataclass

import numpy as np

from ....cards.evaluator import combo_strengths
from ....solver.preflop.classes import CLASS_OF_COMBO, unblocked
from ....solver.preflop.matchups import matchups
from ...shares import ALL, Floats, Ranking, proportions


@dataclass(frozen=True)
class Thresholds:
    """Shares of all the hands that could be dealt."""

    goes_on: float  # the best, against a bet
    wagers: float  # the best
    bluffs: float = 0.0  # the worst


@dataclass(frozen=True)
class Bot:
    profile: str  # what the engine is told, when it adapts
    first_in: Thresholds
    against_a_raise: Thresholds
    checked_to: Thresholds
    against_a_bet: Thresholds

    def play(self, board: tuple[int, ...], is_facing: bool) -> tuple[Floats, Floats]:
        """Each combo's share that bets or raises, and that would at least call."""
        if board:
            usual = self.against_a_bet if is_facing else self.checked_to
            strength = combo_strengths(board).astype(np.float64)
        else:
            usual = self.against_a_raise if is_facing else self.first_in
            strength = np.average(matchups().equity, 1, unblocked())[CLASS_OF_COMBO].round(6)
        ranking, dealt = Ranking(strength), proportions(ALL * (strength > 0))
        wagers = np.maximum(ranking.top(dealt, usual.wagers), ranking.bottom(dealt, usual.bluffs))
        return wagers, np.maximum(wagers, ranking.top(dealt, usual.goes_on))


BOTS = {
    "calling station": Bot(
        "loose,passive",
        Thresholds(0.95, 0.08),
        Thresholds(0.8, 0.03),
        Thresholds(1, 0.1),
        Thresholds(0.85, 0.03),
    ),
    "nit": Bot(
        "tight,passive",
        Thresholds(0.4, 0.15),
        Thresholds(0.2, 0.05),
        Thresholds(1, 0.12),
        Thresholds(0.25, 0.04),
    ),
    "maniac": Bot(
        "loose,aggressive",
        Thresholds(1, 0.8),
        Thresholds(0.8, 0.4),
        Thresholds(1, 0.35, 0.4),
        Thresholds(0.7, 0.25, 0.15),
    ),
}
