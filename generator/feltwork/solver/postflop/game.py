"""What the solver needs to know of a game: a card-free tree, two ranges, and a deck.

Hold'em, Leduc and the one-street teaching games are all written this way, so one piece of
update code solves them all.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Runout = tuple[int, ...]  # the cards dealt since the game began

PLAYERS = (0, 1)


class Payoff(NamedTuple):
    """What a player gets with the better hand, the same, and the worse."""

    win: float
    tie: float
    lose: float


@dataclass(frozen=True, eq=False)
class Ending:
    """A fold or a showdown. Any cards still to come are dealt before a showdown."""

    payoffs: tuple[Payoff, Payoff]

    @property
    def is_showdown(self) -> bool:
        return any(len(set(payoff)) > 1 for payoff in self.payoffs)


@dataclass(frozen=True, eq=False)
class Deal:
    """One more card on the board."""

    then: Node


@dataclass(frozen=True, eq=False)
class Lock:
    """Fixed shares at a decision: a row for each action, and a column for each hand.

    A hand whose column is all zero stays free. The lock holds on every runout that fits
    `runout`, where None is any card.
    """

    shares: Floats
    runout: tuple[int | None, ...] = ()

    def fits(self, runout: Runout) -> bool:
        return all(card in (None, dealt) for card, dealt in zip(self.runout, runout, strict=False))


@dataclass(frozen=True, eq=False)
class DecisionNode:
    """A player's choice. Of two locks on one hand, the later holds."""

    player: int
    actions: Mapping[str, Node]
    locks: tuple[Lock, ...] = ()


Node = DecisionNode | Deal | Ending


@dataclass(frozen=True, eq=False)
class Game:
    """A game of two players, whose hands may not share a card with each other or the board."""

    root: Node
    hands: tuple[Ints, Ints]  # for each player, a row of one or two cards for each hand
    weights: tuple[Floats, Floats]  # above zero
    # Each player's hands' strengths, once every card is out. The higher wins.
    strengths: Callable[[Runout], tuple[ArrayLike, ArrayLike]]
    deck: tuple[int, ...] = ()  # the cards that may be dealt, those in hands included
    cards_to_come: int = 0
    # Renamings of the cards that keep the deck and all strengths, as a group with the identity
    # first. Those that also keep the ranges and locks save time and memory.
    symmetries: Sequence[Sequence[int]] = ()
    # If given, the only cards that are dealt after a runout: an approximation.
    sample: Callable[[Runout], Sequence[int]] | None = None

    @property
    def card_count(self) -> int:
        """One more than the highest card."""
        return 1 + max(*self.deck, *(int(hands.max()) for hands in self.hands))


def fold(first_player_gets: float) -> Ending:
    """A fold in a zero-sum game."""
    mine, his = first_player_gets, -first_player_gets
    return Ending((Payoff(mine, mine, mine), Payoff(his, his, his)))


def showdown(stake: float) -> Ending:
    """A showdown in a zero-sum game, where the better hand wins `stake`."""
    return Ending((Payoff(stake, 0, -stake), Payoff(stake, 0, -stake)))
