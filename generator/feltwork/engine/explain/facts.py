"""What is known of one combo at a decision after the flop, whichever policy made it."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from ...cards.holdings import Draw, Holding, Made
from ..margins import PLACES
from ..postflop.decision import Decision
from ..postflop.wager_range import WagerRange
from ..shares import NONE, Floats, ratio

_WITH_AN_ARTICLE = {
    *(Made.STRAIGHT_FLUSH, Made.FULL_HOUSE, Made.FLUSH, Made.STRAIGHT, Made.SET),
    *(Made.OVERPAIR, Made.UNDERPAIR),
}
_OWN_WORDS = {
    "nut flush": "the nut flush",
    "top set": "top set",
    "bottom set": "bottom set",
    "top pair, top kicker": "top pair",
    "middle pocket pair": "a pocket pair",
    "counterfeited pair": "a counterfeited pair",
    "the board plays": "only the board",
}
_UNPAIRED = (Made.ACE_HIGH, Made.KING_HIGH, Made.NO_PAIR)


class WagerFacts(NamedTuple):
    """How a bet or raise fares with one combo. Each field is a figure of the same name."""

    called: float
    folds: float
    raises: float
    better_folds: float
    denied: float
    needs_folds: float


@dataclass(frozen=True)
class Facts:
    """Of every combo. Each list is worked out once, and only if a reason needs it."""

    decision: Decision

    @cached_property
    def ahead(self) -> list[float]:
        """How often each combo would win if no more cards came."""
        return rounded(self.decision.situation.hero_now.equity)

    @cached_property
    def _of_wagers(self) -> dict[str, list[list[float]]]:
        return {}

    def of_wager(self, wager: WagerRange, combo: int) -> WagerFacts:
        if (token := wager.action.token) not in self._of_wagers:
            self._of_wagers[token] = rounded_rows(self._columns(wager))
        return WagerFacts(*self._of_wagers[token][combo])

    def _columns(self, wager: WagerRange) -> list[Floats]:
        situation, appraisal = self.decision.situation, wager.appraisal
        terms, folds, called = appraisal.terms, appraisal.folds, appraisal.called_equity
        kept = situation.against_villain.equity - called * (1 - folds)
        return [
            called,
            folds,
            appraisal.raises,
            situation.hero_now.part(1 - appraisal.response.continues).lose,
            ratio(folds - kept, folds).clip(0, 1),
            NONE + (situation.fold_worth - terms.called.lose) / terms.swing,
        ]


def rounded(values: Floats) -> list[float]:
    """To a record's places."""
    figures: list[float] = _to_places(values).tolist()
    return figures


def rounded_rows(columns: list[Floats]) -> list[list[float]]:
    """The same for several arrays, with a row for each hand."""
    rows: list[list[float]] = _to_places(np.array(columns)).T.tolist()
    return rows


def _to_places(values: Floats) -> Floats:
    # Adding zero turns −0.0 into 0.0.
    figures: Floats = np.rint(values * 10**PLACES) / 10**PLACES + 0.0
    return figures


def has_draw(holding: Holding) -> bool:
    """One that a single card completes."""
    return bool(holding.draws) and holding.draws[0] is not Draw.BACKDOOR_FLUSH


def has_only_a_big_draw(holding: Holding) -> bool:
    return holding.made in _UNPAIRED and has_draw(holding) and holding.draws[0] is not Draw.GUTSHOT


@cache
def hand_words(holding: Holding) -> str:
    """What follows "With": the made hand, and the draws that matter beside it.

    >>> hand_words(Holding(Made.OVERPAIR, "overpair", (Draw.GUTSHOT, Draw.BACKDOOR_FLUSH)))
    'an overpair and a gutshot'
    """
    matter = (d for d in holding.draws if d is not Draw.BACKDOOR_FLUSH or holding.made in _UNPAIRED)
    parts = ["the nut flush draw" if draw is Draw.NUT_FLUSH else _an(draw.value) for draw in matter]
    if not (holding.made is Made.NO_PAIR and has_draw(holding)):
        plain = _an(holding.name) if holding.made in _WITH_AN_ARTICLE else holding.name
        parts.insert(0, _OWN_WORDS.get(holding.name, plain))
    *others, last = parts
    return f"{', '.join(others)} and {last}" if others else last


def _an(noun: str) -> str:
    return f"{'an' if noun[0] in 'ou' else 'a'} {noun}"
