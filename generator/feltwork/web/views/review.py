"""One hand of a history, with the price of each decision (static/tools/review.js)."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...cards.deck import cards_text
from ...formats.numbers import decimal_text, percent_text, rounded_text
from ...sheets.kinds.hand_review.arithmetic import Deed
from ...sheets.kinds.hand_review.from_history import by_interest, pot_in_big_blinds
from ...sheets.kinds.hand_review.sheet import Review
from ...sheets.kinds.hand_review.verdicts import Verdicts
from ...table.history.files import History
from ...table.history.replay import RecordedLedger
from ...table.line import action_words
from .parts.offer import Offer


@dataclass(frozen=True, kw_only=True)
class ListedHand:
    id: str
    seat: str | None
    cards: str
    pot_bb: str


@dataclass(frozen=True, kw_only=True)
class PriceView:
    street: str
    seat: str
    move: str
    pot: str
    to_call: str
    needed: str
    in_tree: str | None  # what a call needs on the tree's nearest line


@dataclass(frozen=True, kw_only=True)
class VerdictView:
    street: str
    move: str
    verdict: str  # or why there is none
    best: str | None = None
    loss_bb: str | None = None


@dataclass(frozen=True, kw_only=True)
class ReviewView:
    hand: ListedHand
    seat: str
    cards: str | None
    board: str
    total_pot: str
    is_stated: bool  # whether the site gave the pot too
    prices: Sequence[PriceView]
    verdicts: Sequence[VerdictView]
    departure: str | None
    others: Sequence[ListedHand]  # every hand, those most worth a review first
    skipped: Sequence[str]
    worksheets: Sequence[Offer]


def review_view(
    history: History, ledger: RecordedLedger, review: Review, worksheet: Offer
) -> ReviewView:
    departure = review.tree.departure
    return ReviewView(
        hand=_listed(ledger),
        seat=review.hero.name,
        cards=review.hero.cards,
        board=review.board,
        total_pot=decimal_text(review.total_pot),
        is_stated=review.stated_pot is not None,
        prices=_prices(review),
        verdicts=_verdicts(review.verdicts) if review.verdicts else [],
        departure=_departure(departure.deed) if departure else None,
        others=[_listed(each) for each in by_interest(history.hands)],
        skipped=[f"Line {each.line}: {each.cause}" for each in history.skipped],
        worksheets=[worksheet],
    )


def _listed(ledger: RecordedLedger) -> ListedHand:
    source = ledger.source
    return ListedHand(
        id=source.id,
        seat=source.hero,
        cards=cards_text(source.cards.get(source.hero or "", ())),
        pot_bb=rounded_text(pot_in_big_blinds(ledger), 1),
    )


def _prices(review: Review) -> list[PriceView]:
    return [
        PriceView(
            street=price.street.capitalize(),
            seat=price.seat,
            move=f"{price.move}s",
            pot=decimal_text(price.odds.pot),
            to_call=decimal_text(price.odds.to_call),
            needed=percent_text(price.odds.needed, 1),
            in_tree=percent_text(price.tree.needed, 1) if price.tree else None,
        )
        for price in review.prices
    ]


def _verdicts(verdicts: Verdicts) -> list[VerdictView]:
    graded = [
        VerdictView(
            street=each.deed.street.capitalize(),
            move=each.deed.move,
            verdict="A mistake" if each.is_mistake else "Close enough" if each.loss else "Right",
            best=action_words(each.best),
            loss_bb=rounded_text(each.loss),
        )
        for each in verdicts.graded
    ]
    return graded + [
        VerdictView(
            street=each.deed.street.capitalize(),
            move=each.deed.move,
            verdict=f"Not graded: {each.cause}",
        )
        for each in verdicts.ungraded
    ]


def _departure(deed: Deed) -> str:
    when = "before the flop" if deed.street == "preflop" else f"on the {deed.street}"
    return f"The hand leaves the tree {when}, where {deed.seat} {deed.move}s."
