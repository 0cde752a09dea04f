"""The hands of a solved spot, as decisions that are marked by the EV that they lose."""

from collections.abc import Iterator
from string import ascii_lowercase

from .questions import Option, Question, Unit, decision, listed
from .tags import Ref, value_of


def hand_questions(
    name: str, setting: Ref, study: Ref, change: str = "", unit: Unit = "chips"
) -> Iterator[Question]:
    """`name-a-b` is the second hand of the first decision. `change` tells what else is known."""
    ranges = f"<small>OOP holds {setting.ranges[0]}. IP holds {setting.ranges[1]}.</small>"
    for index, d in enumerate(study.decisions):
        tokens = [action.token for action in d.grid.actions]
        before = f"{told(d.steps)}. " if d.steps else ""
        spot = (
            f"The board is {setting.board:suits}, the pot {setting.pot} and the effective stack "
            f"{setting.stack}. {change} {before}You are {d.actor}"
        )
        hands = [answer for answer in study.answers if answer.decision == index]
        for letter, hand in zip(ascii_lowercase, hands, strict=False):
            worth = listed(f"{token:action} {hand.ev[token]:signed}" for token in tokens)
            yield decision(
                f"{name}-{ascii_lowercase[index]}-{letter}",
                f"{spot}, with {hand.cards:suits}. What do you do? {ranges}",
                [Option(f"{token:action}", hand.ev[token], _fault(token)) for token in tokens],
                unit,
                f"The hand has {hand.equity:percent:0} equity. The solver's EVs are {worth}.",
                d.margin,
            )


def told(steps: Ref) -> str:
    return ". ".join(
        f"{step.seat}: {step.token:action}" if step.seat else f"River {step.token:suits}"
        for step in steps
    )


def _fault(token: Ref) -> str:
    return {
        "f": "Folding a hand that earns more by going on",
        "x": "Missing a bet",
        "c": "Calling where another choice earns more",
    }.get(value_of(token), "Betting the wrong hand, or the wrong amount")
