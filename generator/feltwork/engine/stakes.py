"""What each way of ending the hand is worth to a player: in chips, or in prizes (I4)."""

from dataclasses import dataclass
from fractions import Fraction

from ..solver.postflop.payoffs import Worth
from ..table.pots import Rake
from ..tree.spot import Spot


@dataclass(frozen=True)
class Payoff:
    """What winning, splitting and losing one pot are worth."""

    win: float
    tie: float
    lose: float


class Stakes:
    """Worth in big blinds, where losing the spot's pot with no more chips put in is 0.

    Prize equity is scaled for each player so that winning that pot is worth its size.
    """

    def __init__(self, spot: Spot) -> None:
        self.in_prizes = spot.tournament is not None
        self._spot, self._worth = spot, Worth(spot)
        self._known: dict[tuple[int, Fraction], Payoff] = {}

    def payoff(self, seat: int, matched: Fraction) -> Payoff:
        """The end of a hand in which each player has added `matched` to the spot's pot."""
        if (seat, matched) not in self._known:
            shares = (Fraction(1), Fraction(1, 2), Fraction(0))
            self._known[seat, matched] = Payoff(*(self._bb(seat, matched, s) for s in shares))
        return self._known[seat, matched]

    def _bb(self, seat: int, matched: Fraction, share: Fraction) -> float:
        spot, worth = self._spot, self._worth
        pot = spot.pot + 2 * matched
        pot -= (spot.rake or Rake()).of(pot)
        oop, ip = (
            behind - matched + pot * (share if player == seat else 1 - share)
            for player, behind in enumerate(spot.behind)
        )
        pots = (worth.of((oop, ip))[seat] - worth.without_pot[seat]) / worth.pot[seat]
        return pots * float(spot.pot / spot.bb)
