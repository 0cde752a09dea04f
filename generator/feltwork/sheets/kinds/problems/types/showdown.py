"""Two hands on a river: the best five cards of each, and who wins."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING

from .....cards.deck import Board, cards_text, require_apart
from .....cards.ranking import Category, best_hand
from .....formats.errors import InputError
from ....page.tags import Ref
from ....parts.problem import Form
from ....questions import Option, Question, number, pick
from .holding import Holding

if TYPE_CHECKING:
    from ....page.pictures.canvas import Picture

_ARTICLES = (
    Category.PAIR,
    Category.STRAIGHT,
    Category.FLUSH,
    Category.FULL_HOUSE,
    Category.STRAIGHT_FLUSH,
)


@dataclass(frozen=True)
class Shown:
    cards: str
    five: str
    category: str
    used: int  # the fewest hole cards that make so good a hand


@dataclass(frozen=True)
class Worked:
    board: str
    hands: tuple[Shown, ...]
    winner: str
    type: str = "showdown"


@dataclass(frozen=True)
class Given:
    board: Board
    hands: tuple[Holding, Holding]  # yours, then his

    def worked(self) -> Worked:
        if len(self.board) != 5:
            raise InputError("must have five cards", "board")
        require_apart(self.board, *self.hands)
        yours, his = (best_hand(self.board + hand) for hand in self.hands)
        winner = "you" if yours > his else "he" if his > yours else "split"
        return Worked(cards_text(self.board), tuple(map(self._shown, self.hands)), winner)

    def _shown(self, hand: tuple[int, ...]) -> Shown:
        def merit(five: tuple[int, ...]) -> tuple[object, int]:
            return best_hand(five), -len({*five} & {*hand})

        five = max(combinations(self.board + hand, 5), key=merit)
        ranks, category = [card // 4 for card in five], best_hand(five).category
        is_wheel = sorted(ranks) == [0, 1, 2, 3, 12]
        in_order = sorted(five, key=lambda c: (-ranks.count(c // 4), is_wheel and c > 47, -c))
        name = "a " * (category in _ARTICLES) + category.name.lower().replace("_", " ")
        return Shown(cards_text(hand), cards_text(in_order), name, -merit(five)[1])


def story(p: Ref) -> str:
    yours, his = p.hands
    return f"The board is {p.board:suits}. You hold {yours.cards:suits}, and he {his.cards:suits}."


def ask(p: Ref) -> Iterator[Question]:
    yours, his = p.hands
    wins, splits = _mistakes(p)
    yield pick(
        "winner",
        "Who wins the pot?",
        p.winner,
        [
            Option("You", "you", *wins),
            Option("He does", "he", *wins),
            Option("It is split", "split", *splits),
        ],
        f"You have {yours.category}, {yours.five:suits}. He has {his.category}, {his.five:suits}.",
    )
    yield number(
        "used",
        "How many of your hole cards does your best hand need?",
        yours.used,
        "count",
        f"Your best five need {yours.used} of them.",
    )


def _mistakes(p: Ref) -> tuple[tuple[str, str], tuple[str, str]]:
    """Why a reader names the wrong winner here, and why he splits a pot that has one."""
    yours, his = p.hands
    if yours.category != his.category:
        look = "Look for five of a suit, five in a row, and repeated ranks. An ace can be low."
        return ("Missing a higher kind of hand", look), ("Reading only the board", look)
    compare = "Write out each player's best five, and compare those alone."
    if p.winner == "split":
        wins = "Counting a hole card that is not among the best five"
    else:
        wins = "Comparing hole cards, not the best five"
    return (wins, compare), ("Stopping before the fifth card", compare)


def picture(p: Ref) -> "Picture":
    from ....page.pictures.canvas import FELT, MUTED, Picture
    from ....page.pictures.cards import draw_cards

    title = "Only the best five cards count"
    cover = Picture(title, "A board, two hands, and the best five cards of each.")
    cover.text(24, 42, title, 22, bold=True, fill=FELT)
    cover.text(24, 104, "Board", 16, bold=True)
    draw_cards(cover, 100, 70, p.board, 1.15)
    for name, top, hand in zip(("You", "He"), (170, 260), p.hands, strict=True):
        cover.text(24, top + 34, name, 16, bold=True)
        draw_cards(cover, 100, top, hand.cards, 1.15)
        cover.arrow(204, 250, top + 29)
        draw_cards(cover, 266, top, hand.five, 1.15)
        cover.text(502, top + 34, hand.category, 16, fill=MUTED)
    return cover


FORM = Form(
    "<b>A hand is the best five of seven cards.</b> It may use both hole cards, one, or neither. "
    "A sixth card never breaks a tie, and neither does a suit.",
    story,
    ask,
    picture,
)
