"""P2: the bets and raises that the engine considers."""

from ...table.sizes import Size, Unit
from ...table.state import Action, State
from ...tree.sizing import Limits, Wanted, wagers
from ..assumptions import Assumptions


def offered_wagers(state: State, assumptions: Assumptions) -> tuple[Action, ...]:
    """From the smallest up, each within the rules of play.

    >>> from fractions import Fraction
    >>> from ...table.setup import heads_up
    >>> start = heads_up(pot=Fraction(3), stack=Fraction(9))
    >>> [action.token for action in offered_wagers(start, Assumptions())]
    ['b1', 'b1.5', 'b2.25', 'b3', 'a']
    """
    if state.top_bet:
        pot_before_bet = state.pot - state.to_call
        least = state.top_bet + assumptions.least_raise * pot_before_bet
        totals = [max(assumptions.raise_multiple * state.top_bet, least)]
    else:
        totals = [size * state.pot for size in assumptions.bet_sizes]
    # A size only words an option's note, which nobody reads here.
    wanted = Wanted("P2", level=1, totals=tuple((Size(Unit.CHIPS), to) for to in totals))
    options = wagers(wanted, state, Limits(add_all_in_spr=assumptions.all_in_spr))
    return tuple(option.action for option in options if option.offered)
