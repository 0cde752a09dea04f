"""Three bad players. They go by the rank of their hand alone, and share no rule with the engine."""

from dataclasses import dataclass

import numpy as np

from ....cards.evaluator import combo_strengths
from ....solver.preflop.classes import CLASS_OF_COMBO, unblocked
from ....solver.preflop.matchups import matchups
from ...shares import ALL, Floats, Ranking, proportions


@dataclass(frozen=True)
class Frequencies:
    """Shares of all the hands that could be dealt."""

    goes_on: float  # the best, against a bet
    wagers: float  # the best
    bluffs: float = 0.0  # the worst


@dataclass(frozen=True)
class Bot:
    profile: str  # what the engine is told, when it adapts
    first_in: Frequencies
    against_a_raise: Frequencies
    checked_to: Frequencies
    against_a_bet: Frequencies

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
        Frequencies(0.95, 0.08),
        Frequencies(0.8, 0.03),
        Frequencies(1, 0.1),
        Frequencies(0.85, 0.03),
    ),
    "nit": Bot(
        "tight,passive",
        Frequencies(0.4, 0.15),
        Frequencies(0.2, 0.05),
        Frequencies(1, 0.12),
        Frequencies(0.25, 0.04),
    ),
    "maniac": Bot(
        "loose,aggressive",
        Frequencies(1, 0.8),
        Frequencies(0.8, 0.4),
        Frequencies(1, 0.35, 0.4),
        Frequencies(0.7, 0.25, 0.15),
    ),
}
