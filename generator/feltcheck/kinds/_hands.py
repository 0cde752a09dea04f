"""What the kinds that ask about single hands claim alike."""

from ..claims import Asked, Field, decide


def hand_question(name: str, prompt: str, grid: Field, evs: Field, margin: Field) -> Asked:
    """Each action of the grid is an option, and is worth the hand's EV for it."""
    options = {f"{action.token}": evs[action.token()] for action in grid.actions}
    return decide(name, prompt, options, margin)


def hands_at(index: int, answers: Field) -> list[Field]:
    """The hands that are asked about at one decision."""
    return [hand for hand in answers if hand.decision() == index]
