"""What the end of a hand is worth to each player: chips after rake, or prize money under ICM."""

from fractions import Fraction

from ...formats.errors import InputError, located
from ...icm.floats import icm_floats
from ...table.pots import Rake
from ...table.state import State
from ...tree.spot import Spot
from .game import PLAYERS, Ending, Payoff

_Stacks = tuple[Fraction, Fraction]


class Worth:
    """Each player's own measure of a pair of final stacks.

    The solver counts in *pots*: winning the starting pot, with no more bets and no rake, is +1/2
    and losing it is −1/2. That puts chips and prizes on one scale, on which a tournament with
    one prize is the chip game itself.
    """

    def __init__(self, spot: Spot) -> None:
        self._spot = spot
        self._known: dict[_Stacks, tuple[float, float]] = {}
        oop, ip = spot.behind
        wins = self.of((oop + spot.pot, ip)), self.of((oop, ip + spot.pot))
        self.without_pot = wins[1][0], wins[0][1]
        self.pot = wins[0][0] - wins[1][0], wins[1][1] - wins[0][1]
        if spot.tournament and min(self.pot) <= 1e-9 * max(spot.tournament.payouts):
            cause = "winning this pot changes nothing under these prizes, so there is no game"
            raise InputError(cause, "tournament.payouts")

    def of(self, stacks: _Stacks) -> tuple[float, float]:
        """Both players' prize equities, or outside a tournament their chips won or lost."""
        spot = self._spot
        if not spot.tournament:
            return float(stacks[0] - spot.stack), float(stacks[1] - spot.stack)
        if stacks not in self._known:
            with located("tournament"):
                values = icm_floats([*stacks, *spot.tournament.others], spot.tournament.payouts)
            self._known[stacks] = values.values[0], values.values[1]
        return self._known[stacks]

    def shared(self, called: Fraction, oop_share: Fraction | int) -> tuple[float, float]:
        """Both players' worth once the pot is shared, with `called` from each in it, less rake."""
        pot = self._spot.pot + 2 * called
        pot -= (self._spot.rake or Rake()).of(pot)
        oop, ip = self._spot.behind
        return self.of((oop - called + pot * oop_share, ip - called + pot * (1 - oop_share)))

    def _in_pots(self, worth: tuple[float, float], player: int) -> float:
        # Rounding takes away the last bits, in which chips and a single prize may differ.
        return round((worth[player] - self.without_pot[player]) / self.pot[player] - 0.5, 10) + 0.0

    def ending(self, state: State) -> Ending:
        shown = [Fraction(1), Fraction(1, 2), Fraction(0)]
        shares = shown if len(state.live) == 2 else [Fraction(state.live == (0,))] * 3
        outcomes = [self.shared(min(state.put_in), share) for share in shares]
        oop, ip = ([self._in_pots(outcome, player) for outcome in outcomes] for player in PLAYERS)
        return Ending((Payoff(*oop), Payoff(*ip[::-1])))

    def of_giving_up(self, state: State, player: int) -> float:
        """A player's payoff, in pots, if he puts in no more and loses: the zero of his EV."""
        mine = state.put_in[player]
        pot = self._spot.pot + 2 * min(state.put_in)
        rake = (self._spot.rake or Rake()).of(pot)
        stacks = [behind + self._spot.pot + mine - rake for behind in self._spot.behind]
        stacks[player] = self._spot.behind[player] - mine
        return self._in_pots(self.of((stacks[0], stacks[1])), player)
