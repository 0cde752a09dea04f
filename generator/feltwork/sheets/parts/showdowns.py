"""A hand's exact equity against a range before the flop, from the library's table of showdowns."""

import hashlib
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from ...cards.deck import CLASS_NAMES, COMBOS
from ...cards.ranges import CLASS_COMBOS, Range, range_text
from ...formats.errors import InputError, quoted
from ...formats.records import Parsed

EVIDENCE = "showdowns.json"

_CLASSES = {name.lower(): index for index, name in enumerate(CLASS_NAMES)}


def _hand_class(text: str) -> int:
    if text.strip().lower() not in _CLASSES:
        raise InputError(f"{quoted(text)} is not a hand such as AKs, T9o or 77")
    return _CLASSES[text.strip().lower()]


HandClass = Annotated[int, Parsed(_hand_class, CLASS_NAMES.__getitem__)]


@dataclass(frozen=True)
class Counted:
    """How a hand fares against a range, over every deal and every board."""

    hand: str
    range: str
    share: Fraction  # of all hands, that the range holds
    wins: Fraction
    ties: Fraction
    losses: Fraction


def count_showdowns(hand: int, rivals: Range) -> tuple[Counted, dict[str, object]]:
    """The count, and for the verifier the hand's row of the table, with a digest of each row."""
    try:
        from ...solver.preflop.matchups import matchups
    except ImportError:
        cause = "is counted from a table that comes with Feltwork: `pip install .` in a checkout"
        raise InputError(f"{cause}, or give the equity in its place", "range") from None
    table = matchups()
    # A class of mine meets each combo of a class alike, so only a class's mean weight matters.
    weights = [
        sum(rivals.weights[combo] for combo in combos) / Fraction(len(combos))
        for combos in CLASS_COMBOS.values()
    ]
    won, lost, dealt = (
        sum(weight * count for weight, count in zip(weights, counts.tolist(), strict=True))
        for counts in (table.wins[hand], table.wins[:, hand], table.deals[hand])
    )
    if not dealt:
        raise InputError("holds no hand", "range")
    wins, losses = Fraction(won, dealt), Fraction(lost, dealt)
    share = rivals.total / len(COMBOS)
    counted = Counted(CLASS_NAMES[hand], range_text(rivals), share, wins, 1 - wins - losses, losses)
    rows = [
        " ".join(map(str, [*table.wins[mine].tolist(), *table.wins[:, mine].tolist()]))
        for mine in range(len(CLASS_NAMES))
    ]
    digests = " ".join(hashlib.sha256(row.encode()).hexdigest()[:32] for row in rows)
    evidence = {"format": 1, "won_and_lost": rows[hand], "rows": digests}
    return counted, {EVIDENCE: evidence}
