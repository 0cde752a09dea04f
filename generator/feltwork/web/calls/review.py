"""The review tool: a pasted history, the hands in it, and the worksheet of one of them."""

from functools import lru_cache

from ...formats.errors import InputError, located
from ...formats.records import load
from ...formats.text import parse_json
from ...sheets.kinds.hand_review.from_history import (
    KIND,
    choose_hand,
    review_fixture,
)
from ...sheets.kinds.hand_review.sheet import HandReview, compute
from ...table.history.files import History, read_history
from ..views.parts.offer import offer
from ..views.review import ReviewView, review_view

__all__ = ["show"]

MOST_CHARACTERS = 2_000_000


def show(
    history: str, hand: str = "", seat: str = "", names: str = "", tree: str = ""
) -> ReviewView:
    """One hand's prices and worksheet, and the other hands that are most worth a review."""
    with located("history"):
        read = _read(history, bool(names))
    ledger = choose_hand(read, hand)
    fixture = review_fixture(ledger, seat)
    if tree:
        with located("tree"):
            fixture["tree"] = parse_json(tree)
    review = compute(load(HandReview, {"format": 1, "kind": KIND, **fixture}))
    return review_view(read, ledger, review, offer("Hand review", KIND, fixture))


@lru_cache(maxsize=1)
def _read(text: str, keep_names: bool) -> History:
    """Choosing another hand of a long history should not read it again."""
    if len(text) > MOST_CHARACTERS:
        raise InputError("is longer than 2 MB; paste fewer hands, or use `feltwork review`")
    return read_history(text, keep_names)
