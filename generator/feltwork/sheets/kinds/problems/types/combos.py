"""How many ways there are to hold some hands, once the board and your cards are seen."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from .....cards.deck import Board, cards_text, require_apart
from .....cards.ranges import range_text
from .....formats.errors import InputError
from ....page.tags import Ref, suits
from ....parts.problem import Form
from ....questions import Question, Slip, number
from .holding import Hands, Holding

if TYPE_CHECKING:
    from ....page.pictures.canvas import Picture


@dataclass(frozen=True)
class Worked:
    hands: str
    board: str
    holding: str
    dealt: Fraction
    on_board: Fraction
    left: Fraction
    type: str = "combos"


@dataclass(frozen=True)
class Given:
    hands: Hands
    board: Board
    holding: Holding

    def worked(self) -> Worked:
        require_apart(self.board, self.holding)
        if any(weight not in (0, 1) for weight in self.hands.weights):
            raise InputError("must be whole hands, with no weights", "hands")
        if not self.board:
            raise InputError("is empty", "board")
        dealt, on_board, left = (
            self.hands.without(seen).total for seen in ((), self.board, self.board + self.holding)
        )
        return Worked(
            range_text(self.hands),
            cards_text(self.board),
            cards_text(self.holding),
            dealt,
            on_board,
            left,
        )


def story(p: Ref) -> str:
    return f"The board is {p.board:suits}, and you hold {p.holding:suits}."


def ask(p: Ref) -> Iterator[Question]:
    yield number(
        "left",
        f"In how many ways can he hold {p.hands}?",
        p.left,
        "count",
        f"A full deck has {p.dealt} such combos. Of those, {p.on_board} use no card of the board, "
        f"and {p.left} use none of yours either.",
        [
            Slip(p.dealt, "Counting as if no card had been seen"),
            Slip(p.on_board, "Forgetting your own cards"),
        ],
    )


def picture(p: Ref) -> "Picture":
    from ....page.pictures.bars import Bar, Part, bar_chart
    from ....page.pictures.canvas import CALL

    bars = [
        Bar("A full deck", [Part(p.dealt, CALL)], result=p.dealt),
        Bar("Less the board", [Part(p.on_board, CALL)], suits(p.board), p.on_board),
        Bar("Less your hand", [Part(p.left, CALL)], suits(p.holding), p.left),
    ]
    about = ("The combos of ", p.hands, " that are left as more cards are seen.")
    return bar_chart("A card that you see, he cannot hold", about, bars, {CALL: p.hands}, "Combos")


FORM = Form(
    "<b>A combo is one way to hold a hand.</b> For two ranks, multiply the unseen cards of each. "
    "For a pair, four unseen cards make six, three make three, and two make one.",
    story,
    ask,
    picture,
)
