"""The review tool: a pasted history, the hands in it, and the worksheet of one of them."""

from functools import lru_cache

from ..cards.deck import cards_text
from ..formats.errors import InputError, located
from ..formats.numbers import decimal_text, percent_text, rounded_text
from ..formats.records import load
from ..formats.text import parse_json
from ..sheets.kinds.hand_review.arithmetic import Deed
from ..sheets.kinds.hand_review.from_history import (
    KIND,
    by_interest,
    choose_hand,
    pot_in_big_blinds,
    review_fixture,
)
from ..sheets.kinds.hand_review.sheet import HandReview, Review, compute
from ..table.history.files import History, read_history
from ..table.history.replay import RecordedLedger
from .sheet import offer

__all__ = ["show"]

MOST_CHARACTERS = 2_000_000
MOST_LISTED = 12


def show(
    history: str, hand: str = "", seat: str = "", names: str = "", tree: str = ""
) -> dict[str, object]:
    """One hand's prices and worksheet, and the other hands that are most worth a review."""
    with located("history"):
        read = _read(history, bool(names))
    ledger = choose_hand(read, hand)
    fixture = review_fixture(ledger, seat)
    if tree:
        with located("tree"):
            fixture["tree"] = parse_json(tree)
    review = compute(load(HandReview, {"format": 1, "kind": KIND, **fixture}))
    return {
        "hand": _listed(ledger) | {"site": ledger.source.site, "line": ledger.line},
        "seat": review.hero.name,
        "cards": review.hero.cards,
        "board": review.board,
        "total_pot": decimal_text(review.total_pot),
        "is_stated": review.stated_pot is not None,
        "prices": _prices(review),
        "departure": review.tree.departure and _departure(review.tree.departure.deed),
        "count": len(read.hands),
        "others": [_listed(each) for each in by_interest(read.hands)[:MOST_LISTED]],
        "skipped": [f"Line {each.line}: {each.cause}" for each in read.skipped],
        "worksheets": [offer("Hand review", KIND, fixture)],
    }


@lru_cache(maxsize=1)
def _read(text: str, keep_names: bool) -> History:
    """Choosing another hand of a long history should not read it again."""
    if len(text) > MOST_CHARACTERS:
        raise InputError("is longer than 2 MB; paste fewer hands, or use `feltwork review`")
    return read_history(text, keep_names)


def _listed(ledger: RecordedLedger) -> dict[str, object]:
    source = ledger.source
    return {
        "id": source.id,
        "seat": source.hero,
        "cards": cards_text(source.cards.get(source.hero or "", ())),
        "pot_bb": rounded_text(pot_in_big_blinds(ledger), 1),
    }


def _prices(review: Review) -> list[dict[str, object]]:
    return [
        {
            "street": price.street.capitalize(),
            "seat": price.seat,
            "move": f"{price.move}s",
            "pot": decimal_text(price.odds.pot),
            "to_call": decimal_text(price.odds.to_call),
            "needed": percent_text(price.odds.needed, 1),
            "in_tree": price.tree and percent_text(price.tree.needed, 1),
        }
        for price in review.prices
    ]


def _departure(deed: Deed) -> str:
    when = "before the flop" if deed.street == "preflop" else f"on the {deed.street}"
    return f"The hand leaves the tree {when}, where {deed.seat} {deed.move}s."
