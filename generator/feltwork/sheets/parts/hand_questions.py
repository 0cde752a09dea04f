"""What to do with one hand, as a question that is marked by the EV that each choice loses."""

from collections.abc import Mapping
from typing import NamedTuple

from ..page.tags import Ref, value_of
from ..questions import Option, Question, Unit, decision, listed

_WRONG_WAGER = "Betting the wrong hand, or the wrong amount"
_FAULTS = {
    "f": "Folding a hand that earns more by going on",
    "x": "Missing a bet",
    "c": "Calling where another choice earns more",
} | dict.fromkeys("bra", _WRONG_WAGER)


class Choices(NamedTuple):
    grid: Ref  # whose actions are on offer
    ev: Ref  # by token
    unit: Unit
    margin: Ref  # the loss that is still marked right
    errors: Ref | None = None  # of the EVs, by token, where they have been measured


def hand_decision(
    name: str, prompt: str, working: str, choices: Choices, faults: Mapping[str, str] = _FAULTS
) -> Question:
    """The list of EVs ends the `working`. `faults` name each move's mistake, by its letter."""
    evs = [(action.token, choices.ev[action.token]) for action in choices.grid.actions]
    options = [Option(f"{token:action}", ev, faults[value_of(token)[0]]) for token, ev in evs]
    worth = listed(
        f"{token:action} {ev:signed}{_give_or_take(choices, token)}" for token, ev in evs
    )
    return decision(name, prompt, options, choices.unit, f"{working} {worth}.", choices.margin)


def _give_or_take(choices: Choices, token: Ref) -> str:
    error = choices.errors[token] if choices.errors else None
    return f" ± {error:fixed:2}" if error else ""


def both_ranges(setting: Ref) -> str:
    return f"<small>OOP holds {setting.ranges[0]}. IP holds {setting.ranges[1]}.</small>"


def rake_words(rake: Ref) -> str:
    cap = "" if value_of(rake.cap) is None else f", up to {rake.cap}"
    return f"The rake is {rake.percent}% of a pot that sees a flop{cap}"


def table_words(table: Ref, stack: Ref) -> str:
    ante = f", after an ante of {table.ante} bb in all" if table.ante else ""
    return f"{table.players} players have {stack} bb each{ante}"
