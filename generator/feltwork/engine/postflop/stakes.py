"""What each way of ending the hand is worth to a player: in chips, or in prizes (I4)."""

from dataclasses import dataclass
from fractions import Fraction

from ...solver.postflop.payoffs import Worth
from ...tree.spot import Spot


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
        self._known: dict[Fraction, tuple[Payoff, Payoff]] = {}

    def payoff(self, seat: int, matched: Fraction) -> Payoff:
        """The end of a hand in which each player has added `matched` to the spot's pot."""
        if matched not in self._known:
            self._known[matched] = self._payoffs(matched)
        return self._known[matched][seat]

    def _payoffs(self, matched: Fraction) -> tuple[Payoff, Payoff]:
        spot, worth = self._spot, self._worth
        ends = [worth.shared(matched, oop_share) for oop_share in (1, Fraction(1, 2), 0)]
        pot_bb = float(spot.pot / spot.bb)
        oop, ip = (
            [(end[seat] - worth.without_pot[seat]) / worth.pot[seat] * pot_bb for end in ends]
            for seat in (0, 1)
        )
        return Payoff(*oop), Payoff(*ip[::-1])
