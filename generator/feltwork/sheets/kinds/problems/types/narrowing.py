"""One hand against a range on the river: before he bets, and once he has."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from .....cards.deck import CLASS_NAMES, COMBO_CLASS, COMBOS, Board, cards_text, require_apart
from .....cards.ranges import range_text
from .....cards.ranking import best_hand
from .....formats.errors import InputError
from .....table.state import ZERO
from ....page.tags import Ref
from ....parts.problem import Form
from ....questions import Question, Slip, listed, number
from .holding import Hands, Holding

if TYPE_CHECKING:
    from ....page.pictures.canvas import Picture

MOST_HANDS = 8


@dataclass(frozen=True)
class Row:
    """A class of his. A tie counts as half beaten."""

    hand: str
    combos: Fraction
    beaten: Fraction
    unbeaten: Fraction


@dataclass(frozen=True)
class Count:
    range: str
    rows: tuple[Row, ...]
    combos: Fraction
    beaten: Fraction
    equity: Fraction
    by_hand: Fraction  # with every class counted once


@dataclass(frozen=True)
class Worked:
    board: str
    holding: str
    before: Count
    after: Count
    type: str = "narrowing"


@dataclass(frozen=True)
class Given:
    board: Board
    holding: Holding
    range: Hands
    bets: Hands  # the part of it that bets

    def worked(self) -> Worked:
        if len(self.board) != 5:
            raise InputError("must have five cards", "board")
        require_apart(self.board, self.holding)
        if any(bet > held for bet, held in zip(self.bets.weights, self.range.weights, strict=True)):
            raise InputError("must be a part of the range", "bets")
        counts = self._count(self.range, "range"), self._count(self.bets, "bets")
        return Worked(cards_text(self.board), cards_text(self.holding), *counts)

    def _count(self, hands: Hands, name: str) -> Count:
        live, ours = hands.without(self.board + self.holding), best_hand(self.board + self.holding)
        if not 1 <= len({COMBO_CLASS[combo] for combo in live.combos}) <= MOST_HANDS:
            raise InputError(f"must leave him 1 to {MOST_HANDS} hands such as AKs or 77", name)
        held: defaultdict[int, Fraction] = defaultdict(Fraction)
        beaten = held.copy()
        for combo in live.combos:
            his, hand = best_hand(self.board + COMBOS[combo]), COMBO_CLASS[combo]
            held[hand] += live.weights[combo]
            beaten[hand] += live.weights[combo] * Fraction((ours > his) + (ours >= his), 2)
        rows = [Row(CLASS_NAMES[h], held[h], beaten[h], held[h] - beaten[h]) for h in sorted(held)]
        won = sum(beaten.values(), ZERO)
        by_hand = sum((row.beaten / row.combos for row in rows), ZERO) / len(rows)
        return Count(range_text(hands), tuple(rows), live.total, won, won / live.total, by_hand)


def story(p: Ref) -> str:
    return f"On {p.board:suits} you hold {p.holding:suits}. His range is {p.before.range}."


def ask(p: Ref) -> Iterator[Question]:
    alike = "Averaging over hands, without card removal"
    yield number(
        "before",
        "What is your equity?",
        p.before.equity,
        "share",
        _working(p.before),
        [Slip(p.before.by_hand, alike)],
    )
    yield number(
        "after",
        f"He bets, which he does only with {p.after.range}. What is your equity now?",
        p.after.equity,
        "share",
        _working(p.after),
        [Slip(p.before.equity, "Not narrowing his range"), Slip(p.after.by_hand, alike)],
    )


def _working(count: Ref) -> str:
    rows = listed(f"{row.beaten} of {row.combos} ({row.hand})" for row in count.rows)
    return f"You beat {rows}. That is {count.beaten} of {count.combos}, or {count.equity:both}."


def picture(p: Ref) -> "Picture":
    from ....page.pictures.bars import Bar, Part, bar_chart
    from ....page.pictures.canvas import BET, CALL

    bars = [
        Bar(row.hand, [Part(row.beaten, CALL), Part(row.unbeaten, BET)], result=row.combos)
        for row in p.before.rows
    ]
    about = "The combos that are left of each hand in his range, and which of them you beat."
    legend = {CALL: "You win", BET: "He wins"}
    return bar_chart("Weigh each hand by its combos", about, bars, legend, "Combos")


FORM = Form(
    "<b>Equity against a range</b> is the combos that you beat ÷ the combos that he can hold, with "
    "a tie as half. After he acts, count only the combos that would act so.",
    story,
    ask,
    picture,
)
