"""The hands of a solved spot, as decisions that are marked by the EV that they lose."""

from collections.abc import Iterator
from string import ascii_lowercase

from ..page.tags import Ref
from ..questions import Question, Unit
from .hand_questions import Choices, both_ranges, hand_decision


def hand_questions(
    name: str, setting: Ref, study: Ref, change: str = "", unit: Unit = "chips"
) -> Iterator[Question]:
    """`name-a-b` is the second hand of the first decision. `change` tells what else is known."""
    ranges = both_ranges(setting)
    worth = "In prize money, the solver's EVs are" if unit == "prize" else "The solver's EVs are"
    for index, d in enumerate(study.decisions):
        before = f"{told(d.steps, setting.board)}. " if d.steps else ""
        board = setting.board or d.board  # a sheet of many flops has none of its own
        spot = (
            f"The board is {board:suits}, the pot {setting.pot} and the effective stack "
            f"{setting.stack}. {change} {before}You are {d.actor}"
        )
        hands = [answer for answer in study.answers if answer.decision == index]
        for letter, hand in zip(ascii_lowercase, hands, strict=False):
            yield hand_decision(
                f"{name}-{ascii_lowercase[index]}-{letter}",
                f"{spot}, with {hand.cards:suits}. What do you do? {ranges}",
                f"The hand has {hand.equity:percent:0} equity. {worth}",
                Choices(d.grid, hand.ev, unit, d.margin),
            )


def told(steps: Ref, board: Ref) -> str:
    """`board` is the spot's, from which the cards of the steps go on."""
    streets = iter(("Turn", "River")[len(board) > len("Ks7h2d") :])
    return ". ".join(
        f"{step.seat} {step.token:deed}" if step.seat else f"{next(streets)} {step.token:suits}"
        for step in steps
    )
