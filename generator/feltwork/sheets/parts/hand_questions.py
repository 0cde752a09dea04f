"""What to do with one hand, as a question that is marked by the EV that each choice loses."""

from fractions import Fraction
from typing import NamedTuple

from ..page.tags import Ref, value_of
from ..questions import Option, Question, Unit, decision, listed

_DOING = {"b": "Betting", "r": "Raising", "a": "Going all-in with"}
_NAMED = {"x": "check", "c": "call", "f": "fold"}
_AGAINST_A_WAGER = {
    "x": "Ask which worse hands would call, and which better ones would fold.",
    "c": "Ask how it does against the hands that would go on. A call keeps his worse ones in.",
    "f": "It wins too few folds, and does too badly against the hands that go on.",
}


class Choices(NamedTuple):
    grid: Ref  # whose actions are on offer
    ev: Ref  # by token
    unit: Unit
    margin: Ref  # the loss that is still marked right
    errors: Ref | None = None  # of the EVs, by token, where they have been measured


def hand_decision(name: str, prompt: str, working: str, choices: Choices) -> Question:
    """The list of EVs ends the `working`."""
    evs = [(action.token, choices.ev[action.token]) for action in choices.grid.actions]
    best = value_of(max(evs, key=lambda pair: pair[1])[0])
    options = [Option(f"{token:action}", ev, *_fault(value_of(token), best)) for token, ev in evs]
    worth = listed(
        f"{token:action} {ev:signed}{_give_or_take(choices, token)}" for token, ev in evs
    )
    return decision(name, prompt, options, choices.unit, f"{working} {worth}.", choices.margin)


def _fault(chosen: str, best: str) -> tuple[str, str]:
    """The name of the mistake and its feedback, which both turn on what was better.

    >>> _fault("b9", "x")[0], _fault("a", "r24")[0]
    ('Betting a hand that does better to check', 'Choosing too large a size')
    """
    move, better = chosen[0], best[0]
    if move == "f":
        return "Folding a hand that earns more by playing on", "It wins back more than it pays."
    if move == "x":
        missed = {"b": "a bet", "r": "a raise"}.get(better, "an all-in")
        return f"Missing {missed}", "Ask which worse hands would pay, or which hands would fold."
    if move == "c" and better == "f":
        return "Calling with too weak a hand", "Against his range it wins back less than it pays."
    if move == "c":
        return "Just calling with a hand that does better to raise", ""
    if better in _NAMED:
        name = f"{_DOING[move]} a hand that does better to {_NAMED[better]}"
        return name, _AGAINST_A_WAGER[better]
    is_larger = move == "a" or (better != "a" and Fraction(chosen[1:]) > Fraction(best[1:]))
    if is_larger:
        return "Choosing too large a size", "It risks more, and fewer worse hands go on."
    return "Choosing too small a size", "It wins less when called, and gives him a better price."


def _give_or_take(choices: Choices, token: Ref) -> str:
    error = choices.errors[token] if choices.errors else None
    return f" ± {error:fixed:2}" if error else ""


def both_ranges(setting: Ref) -> str:
    return (
        f"<small>OOP, out of position, holds {setting.ranges[0]}. "
        f"IP, in position, holds {setting.ranges[1]}.</small>"
    )


def rake_words(rake: Ref) -> str:
    cap = "" if value_of(rake.cap) is None else f", up to {rake.cap}"
    return f"The rake is {rake.percent}% of a pot that sees a flop{cap}"


def table_words(table: Ref, stack: Ref) -> str:
    ante = f", after an ante of {table.ante} bb in all" if table.ante else ""
    return f"{table.players} players have {stack} bb each{ante}"
