"""The actions of a decision in a player's words: "bet half the pot", "a raise to 7.5"."""

from fractions import Fraction
from typing import NamedTuple

from ...table.state import State, Street
from .numbers import amount, percent

_MOVES = {"f": "fold", "x": "check", "c": "call", "b": "bet", "r": "raise", "a": "all-in"}
_SIZES = {
    Fraction(1, 4): ("a quarter of the pot", "quarter-pot"),
    Fraction(1, 2): ("half the pot", "half-pot"),
    Fraction(3, 4): ("three quarters of the pot", "three-quarter-pot"),
    Fraction(1): ("the pot", "pot-size"),
}


class Named(NamedTuple):
    """One action. Its two terms leave its word, and any amount, to be filled in."""

    move: str
    do: str
    noun: str
    figures: dict[str, float]


def named(token: str, state: State, prefix: str = "") -> Named:
    """With the prefix `rival_` for the second of two actions.

    >>> from ...table.setup import heads_up
    >>> named("b5", heads_up(pot=Fraction(15), stack=Fraction(50)), "rival_").noun
    'a {rival_move} of {rival_size} of the pot'
    """
    move, slot = move_word(token, state), f"{{{prefix}move}}"
    if move == "raise":
        do = f"{slot} to {{{prefix}to}}"
        return Named(move, do, f"a {do}", {f"{prefix}to": round(float(Fraction(token[1:])), 4)})
    if move == "all-in":
        return Named(move, f"go {slot}", slot, {})
    if move != "bet":
        return Named(move, slot, f"a {slot}", {})
    if (size := Fraction(token[1:]) / state.pot) in _SIZES:
        return Named(move, f"{slot} {_SIZES[size][0]}", f"a {_SIZES[size][1]} {slot}", {})
    share, figures = f"{{{prefix}size}} of the pot", {f"{prefix}size": round(float(size), 4)}
    return Named(move, f"{slot} {share}", f"a {slot} of {share}", figures)


def move_word(token: str, state: State) -> str:
    is_limp = token == "c" and state.street is Street.PREFLOP and state.top_bet == state.big_blind
    return "limp" if is_limp else _MOVES[token[0]]


def does(token: str, state: State) -> str:
    """For a summary: "bets half the pot (6)", "raises to 36", "goes all-in"."""
    move = move_word(token, state)
    if move not in ("bet", "raise"):
        return "goes all-in" if move == "all-in" else f"{move}s"
    to = Fraction(token[1:])
    if move == "raise":
        return f"raises to {amount(float(to))}"
    size = to / state.pot
    share = _SIZES[size][0] if size in _SIZES else f"{percent(float(size))} of the pot"
    return f"bets {share} ({amount(float(to))})"
