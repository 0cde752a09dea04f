"""Numbers and actions as the engine's sentences give them."""

from fractions import Fraction

from ...formats.numbers import decimal_text, percent_text
from ...table.state import Action, Move, State


def percent(share: float) -> str:
    """
    >>> percent(0.375), percent(-1e-12)
    ('38%', '0%')
    """
    return f"{round(100 * float(share) + 1e-9)}%"


def compared(gain_bb: float, other: str) -> str:
    """
    >>> compared(-0.304, "a check"), compared(0.004, "a fold")
    ('earns 0.30 bb less than a check', 'earns the same as a fold')
    """
    gain = round(float(gain_bb), 2)
    if not gain:
        return f"earns the same as {other}"
    return f"earns {abs(gain):.2f} bb {'more' if gain > 0 else 'less'} than {other}"


def wager_words(action: Action, state: State) -> str:
    """What a player does: "bets 12 (75% of the pot)", "raises to 36", "goes all-in"."""
    if action.all_in:
        return "goes all-in"
    if action.move is Move.RAISE:
        return f"raises to {decimal_text(action.to)}"
    size = percent_text(Fraction(action.to) / state.pot, 0)
    return f"bets {decimal_text(action.to)} ({size} of the pot)"
