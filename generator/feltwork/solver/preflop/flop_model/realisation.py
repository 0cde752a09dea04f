"""What a hand wins of the pot once there is a flop: its equity, plus a weighted sum of terms.

A term is a trait of the hand, times a measure of it against the two ranges (see `traits.py`). Each
term's weight is linear in the *context*: how far the own range is ahead, and the shapes of both.
That linear map in turn depends on the *stance*, along curves of the SPR that start at zero.
"""

import json
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from ....table.pots import Rake
from ..classes import COMBO_COUNTS, Floats, unblocked
from ..matchups import against, matchups
from ..packing import LIBRARY
from .traits import LEAD_SCALE, SHAPES, hand_terms, shape, term_values

FILE_NAME = "realisation.json"
_SHAPES = [f"{whose} {name}" for whose in ("own", "his") for name in SHAPES]
CONTEXT = ("1", "edge", "edge squared", *_SHAPES)

_HALFWAY_SPRS = (0.7, 3.0, 14.0)
_HALFWAY_ROOMS = (1.0, 6.0)


class Stance(NamedTuple):
    spr: float
    position: float  # from -1, first to act, to 1, last
    initiative: int  # 1 for the last raiser, -1 against him, 0 if there is none

    @property
    def depths(self) -> Floats:
        """Three curves of the SPR, those times the position, and all six times the initiative."""
        curves = np.array([self.spr / (self.spr + halfway) for halfway in _HALFWAY_SPRS])
        placed = np.concatenate([curves, self.position * curves])
        return np.concatenate([placed, self.initiative * placed])


def growths(pot: Fraction, stack: Fraction, rake: Rake) -> Floats:
    """Curves of the room that a pot has to grow before the rake's cap or the stacks end it."""
    room = 2 * stack
    if rake.cap is not None and rake.percent:
        room = min(room, max(100 * rake.cap / rake.percent - pot, Fraction(0)))
    pots = float(room / pot)
    return np.array([pots / (pots + halfway) for halfway in _HALFWAY_ROOMS])


@dataclass(frozen=True, eq=False)
class Meeting:
    """One range against another, from the first one's side. Arrays run over the classes."""

    own: Floats
    other: Floats

    @cached_property
    def equity(self) -> Floats:
        return against(matchups().equity, self.other)

    @cached_property
    def presence(self) -> Floats:
        """Each class's share of the own range, with the other range's blockers."""
        deals: Floats = self.own * COMBO_COUNTS * np.sum(unblocked() * self.other, axis=1)
        return deals / (float(np.sum(deals)) or 1.0)

    @cached_property
    def context(self) -> Floats:
        """The values of CONTEXT."""
        edge = LEAD_SCALE * (np.sum(self.presence * self.equity) - 0.5)
        return np.array([1, edge, edge * edge, *shape(self.own), *shape(self.other)])

    def terms(self, equity: Floats) -> Floats:
        """[term, class], if the classes have this equity."""
        return term_values(equity, self._blocked, self._variance)

    @cached_property
    def _blocked(self) -> Floats:
        combos = float(np.sum(self.own * COMBO_COUNTS)) or 1.0
        blocked: Floats = np.sum((COMBO_COUNTS - unblocked()) * self.own, axis=1) / combos
        return blocked

    @cached_property
    def _variance(self) -> Floats:
        return against(matchups().equity_squared, self.other) - self.equity * self.equity


@dataclass(frozen=True, eq=False)
class Realisation:
    weights: Floats  # [depth, context, term]
    growth: Floats  # for each of `growths`: the raked chips that later streets add, in pots

    def coefficients(self, stance: Stance) -> Floats:
        """[context, term]."""
        table: Floats = np.sum(self.weights * stance.depths[:, None, None], axis=0)
        return table

    def won(self, equity: Floats, meeting: Meeting, stance: Stance) -> Floats:
        """[class]: its winnings from the flop on, in pots. A hand can always give up, for 0."""
        weights = np.sum(self.coefficients(stance) * meeting.context[:, None], axis=0)
        gain = np.sum(weights[:, None] * meeting.terms(equity), axis=0)
        won: Floats = np.maximum(equity + gain, 0)
        return won

    def shares(self, oop: Floats, ip: Floats, spr: float, initiative: int) -> Floats:
        """[player, class]: `won`, scaled so that the two ranges together win one pot, after rake.

        `initiative` is that of the player in position. The kernel does the same in float32, and is
        tested against this.
        """
        shares, paid = [], 0.0
        for meeting, position in ((Meeting(oop, ip), -1), (Meeting(ip, oop), 1)):
            stance = Stance(spr, position, position * initiative)
            shares.append(self.won(meeting.equity, meeting, stance))
            paid += float(np.sum(meeting.presence * shares[-1]))
        return np.array(shares) / paid

    def later_rake(self, pot: Fraction, stack: Fraction, rake: Rake) -> float:
        """What the house takes on average beyond its part of the flop's pot."""
        added = float(np.sum(self.growth * growths(pot, stack, rake)))
        return added * float(pot * rake.percent / 100)

    def stored(self) -> dict[str, object]:
        """The keys of a realisation.json that `realisation_from` reads."""
        by_context = self.weights.transpose(1, 2, 0).tolist()
        named = [dict(zip(hand_terms(), terms, strict=True)) for terms in by_context]
        return {"growth": self.growth.tolist(), "weights": dict(zip(CONTEXT, named, strict=True))}


def realisation_from(content: bytes | str) -> Realisation:
    """The model in the text of a realisation.json."""
    stored = json.loads(content)
    by_context = [list(terms.values()) for terms in stored["weights"].values()]
    return Realisation(np.array(by_context).transpose(2, 0, 1), np.array(stored["growth"]))


@cache
def fitted() -> Realisation:
    """The model that the library was solved with."""
    return realisation_from((LIBRARY / FILE_NAME).read_bytes())
