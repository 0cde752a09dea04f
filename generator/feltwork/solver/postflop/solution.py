"""A solved spot, and a view of any node of it on any runout."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...cards.deck import CARD_NAMES, COMBOS
from ...formats.errors import InputError, quoted
from ...table.line import play
from ...table.state import State
from ...tree import builder
from ...tree.spot import Spot
from .game import PLAYERS, Floats
from .holdem import Holdem
from .position import Position
from .solver import Score, Solver


@dataclass(frozen=True)
class HeldPlay:
    """The play that leads to a subtree, which solving that subtree alone cannot change."""

    line: str  # up to the card that starts the subtree
    likelihood: float  # of its actions
    values: tuple[float, float]  # in the subtree before it was solved again, as `Solution.values`

    def then(self, line: str) -> str:
        """A line of the subtree, from the start of the hand."""
        return f"{self.line} {line}".rstrip()


@dataclass(frozen=True, eq=False)
class Solution:
    """Pairs are (oop, ip). In a tournament, "the pot" is what winning it is worth to each."""

    holdem: Holdem
    solver: Solver
    score: Score
    seconds: float  # spent iterating and measuring
    converged: bool  # whether it reached its target
    held: HeldPlay | None = None  # set if this is one subtree of an earlier solution

    @property
    def spot(self) -> Spot:
        return self.holdem.spot

    @property
    def iterations(self) -> int:
        return self.solver.progress.iterations

    @property
    def is_sampled(self) -> bool:
        """Whether it dealt only some of the cards, so that it solved a different game."""
        return self.holdem.game.sample is not None

    @property
    def values(self) -> tuple[float, float]:
        """Each player's value as a share of the starting pot."""
        return self.score.values[0] + 0.5, self.score.values[1] + 0.5

    @property
    def gains_pct(self) -> tuple[float, float]:
        """What each would gain by a best response, in percent of the pot. Locks bind it too."""
        return 100 * self.score.gains[0], 100 * self.score.gains[1]

    @property
    def exploitability_pct(self) -> float:
        return 100 * self.score.exploitability

    @property
    def pot_worth(self) -> tuple[float, float]:
        """The starting pot in chips, or in each player's prize money."""
        return self.holdem.worth.pot

    def whole_line(self, view: View) -> str:
        """A view's line, with any play that is held fixed before it."""
        return self.held.then(view.line) if self.held else view.line

    @cached_property
    def root(self) -> View:
        return View(self.holdem, self.spot.tree(), Position.start(self.solver), "")

    def at(self, line: str) -> View:
        """The view at the end of a line such as `x b8 c 9c x`, in which every card is named."""
        view = self.root
        for step in play(self.spot.start(), line, self.spot.board).steps:
            if step.action:
                view = view.after(step.token)
            elif step.cards:
                view = view.dealt(step.cards[0])
            else:
                raise InputError("a strategy depends on the card, so name it in place of /")
        return view


@dataclass(frozen=True, eq=False)
class View:
    """One node on one runout. Arrays have an entry for each of the 1,326 `COMBOS`.

    A player is 0 (oop) or 1 (ip). EVs are in chips, or in a tournament in prize money, and are
    counted from here: giving up is 0. They are NaN for a combo that is not in the starting range,
    that the board blocks, or that meets no opposing hand here.
    """

    _holdem: Holdem
    node: builder.Node
    _position: Position
    line: str
    _before: View | None = None

    @property
    def state(self) -> State:
        return self.node.state

    @property
    def actor(self) -> int | None:
        return self.state.actor

    @property
    def board(self) -> tuple[int, ...]:
        return self._holdem.spot.board + self._position.runout

    @cached_property
    def tokens(self) -> tuple[str, ...]:
        return tuple(action.token for action in self.node.actions)

    @property
    def next_cards(self) -> tuple[int, ...]:
        """The cards that may come now, if one is due. A sampled solve has only some."""
        return self._position.next_cards if self.node.is_deal else ()

    def after(self, token: str) -> View:
        """The view after an action, which may be written as any size that gives it: `b50%`."""
        if token not in self.tokens:
            steps = self.node.follow(token).path[len(self.node.path) :]
            if len(steps) != 1 or steps[0] is None:
                raise InputError(f"{quoted(token)} is not one action")
            token = steps[0].token
        node = self._holdem.child(self.node, self.node.actions[self.tokens.index(token)])
        return self._next(node, self._position.after(token), token)

    def dealt(self, card: int) -> View:
        if card not in self.next_cards:
            due = " ".join(CARD_NAMES[card] for card in self.next_cards)
            why = f"the solve has {due}" if due else "no card is due before a decision"
            raise InputError(f"{CARD_NAMES[card]} cannot come here: {why}")
        node = self._holdem.child(self.node, None)
        return self._next(node, self._position.dealt(card), CARD_NAMES[card])

    def _next(self, node: builder.Node, position: Position, token: str) -> View:
        return View(self._holdem, node, position, f"{self.line} {token}".lstrip(), self)

    def decisions(self) -> Iterator[View]:
        """This decision and every one below it, on every runout, parents first."""
        if self.tokens:
            yield self
        for token in self.tokens:
            yield from self.after(token).decisions()
        for card in self.next_cards:
            yield from self.dealt(card).decisions()

    def _by_combo(self, player: int, by_hand: Floats, absent: float) -> Floats:
        by_combo = np.full(len(COMBOS), absent, dtype=np.float64)
        by_combo[self._holdem.combos[player]] = by_hand
        return by_combo

    @cached_property
    def reach(self) -> tuple[Floats, Floats]:
        """Each player's range here: starting weights, times the chance of playing this line."""
        oop, ip = (self._by_combo(player, self._position.reach[player], 0) for player in PLAYERS)
        return oop, ip

    @cached_property
    def strategy(self) -> dict[str, Floats]:
        """The actor's share of each action; 0 for a combo outside his range or on the board."""
        if self.actor is None:
            return {}
        return {t: self._by_combo(self.actor, s, 0) for t, s in self._position.strategy.items()}

    def presence(self, player: int) -> Floats:
        """Each combo's chance of being the player's hand here, with the other range's blockers.

        Where the opponent never comes this way, it is the combo's share of the player's own range.
        """
        chances = self._position.presence(player)
        chances = chances if chances.any() else self._position.reach[player]
        return self._by_combo(player, chances / (chances.sum() or 1), 0)

    @cached_property
    def frequencies(self) -> dict[str, float]:
        """How often the actor takes each action."""
        if self.actor is None:
            return {}
        chances = self.presence(self.actor)
        return {token: float((chances * shares).sum()) for token, shares in self.strategy.items()}

    @property
    def likelihood(self) -> float:
        """The chance that the players take this line's actions, given its cards."""
        if self._before is None:
            return 1
        return self._before.likelihood * self._before.frequencies.get(self.line.split()[-1], 1)

    def equity(self, player: int) -> Floats:
        """Each combo's share of the pot at a showdown with the other range, over the runouts."""
        return self._by_combo(player, self._position.equity(player).clip(0, 1), np.nan)

    def ev(self, player: int) -> Floats:
        """Each combo's EV when both play the solution from here on."""
        return self._counted_from_here(player, self._position)

    @cached_property
    def action_evs(self) -> dict[str, Floats]:
        """Each of the actor's combos' EV for each action, whether it takes that action or not."""
        actor = self.actor or 0
        evs = {t: self._counted_from_here(actor, self._position.after(t)) for t in self.tokens}
        if "f" in evs:
            evs["f"] = np.where(np.isnan(evs["f"]), np.nan, 0.0)  # exactly, not to within rounding
        return evs

    def _counted_from_here(self, player: int, position: Position) -> Floats:
        worth = self._holdem.worth
        gained = position.values(player) - worth.of_giving_up(self.state, player)
        return self._by_combo(player, gained * worth.pot[player], np.nan)
