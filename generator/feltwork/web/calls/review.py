"""The review tool: a pasted history, the hands in it, and the worksheet of one of them."""

import base64
from functools import lru_cache

from ...formats.errors import InputError, located
from ...formats.records import load
from ...formats.text import parse_json
from ...sheets.kinds.hand_review.from_history import (
    KIND,
    choose_hand,
    review_fixture,
)
from ...sheets.kinds.hand_review.sheet import HandReview, review
from ...table.history.archives import file_texts
from ...table.history.files import History, read_history
from ..views.parts.offer import offer
from ..views.review import ReviewView, review_view

__all__ = ["read", "show"]

MOST_CHARACTERS = 2_000_000


def show(
    history: str, hand: str = "", seat: str = "", names: str = "", tree: str = ""
) -> ReviewView:
    """One hand's prices, verdicts and worksheet, and the others that are most worth a review."""
    with located("history"):
        hands = _history(history, bool(names))
    ledger = choose_hand(hands, hand)
    fixture = review_fixture(ledger, seat)
    if tree:
        fixture["tree"] = _tree(tree)
    try:
        reviewed = review(load(HandReview, {"format": 1, "kind": KIND, **fixture}))
    except InputError as error:
        # The form has one box for the whole tree, so its message must name the key.
        if error.field.startswith("tree."):
            raise InputError(str(error).removeprefix("tree."), "tree") from None
        raise
    return review_view(hands, ledger, reviewed, offer("Hand review", KIND, fixture))


def read(name: str, content: str) -> str:
    """The text of an uploaded file or zip, which comes in Base64."""
    text = ""
    with located(file=name):
        for each in file_texts(base64.b64decode(content)):
            text = f"{text}\n\n{each}" if text else each
            _check_length(text)
    return text


def _tree(text: str) -> object:
    with located("tree"):
        spec = parse_json(text)
        if isinstance(spec, dict) and spec.get("overrides"):
            raise InputError(
                "has actions that were edited one by one, and a review's sheet can follow only a "
                'tree\'s sizes and rules. In the tree builder, press "Undo edits here" at each '
                'decision marked "edited", and save it again'
            )
    return spec


@lru_cache(maxsize=1)
def _history(text: str, keep_names: bool) -> History:
    """Choosing another hand of a long history should not read it again."""
    _check_length(text)
    return read_history(text, keep_names)


def _check_length(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise InputError("is longer than 2 MB; take fewer hands, or use `feltwork review`")
