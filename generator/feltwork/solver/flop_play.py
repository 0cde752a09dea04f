"""A stored flop, walked as a solution is: any decision of the flop, with no solver."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import fsum

import numpy as np

from ..cards.evaluator import live_combos
from ..cards.matchups import WEIGHT_BITS, Matchups, compatible_weight
from ..formats.errors import InputError
from ..table.state import State
from ..tree.builder import Node
from ..tree.spot import Spot
from .postflop.game import PLAYERS, Floats
from .postflop.payoffs import Worth
from .postflop.solver import Score
from .stored_flop import WHOLE, StoredFlop, hands_of, unpacked, unpacked_strategy


class FlopPlay:
    """Its names are those of a `Solution`. `spot` may spell the stored game's spot otherwise."""

    def __init__(self, spot: Spot, stored: StoredFlop) -> None:
        self.spot, self.stored, self.worth = spot, stored, Worth(spot)
        self.values, self.pot_worth = stored.values, self.worth.pot
        self.score = Score((stored.values[0] - 0.5, stored.values[1] - 0.5), stored.gains)
        self.hands = [hands_of(spot, player) for player in PLAYERS]
        oop, ip = (
            np.array(hands.weights, dtype=np.float64) * live_combos(spot.board)
            for hands in (spot.ranges.oop, spot.ranges.ip)
        )
        self.root = FlopView(self, spot.tree(), (oop, ip))

    def at(self, line: str) -> FlopView:
        view = self.root
        for action in self.root.node.follow(line, self.spot.board).path:
            if action is None:
                raise InputError("must stay on the flop")
            view = view.after(action.token)
        return view


@dataclass(frozen=True, eq=False)
class FlopView:
    """One node of the flop. Its names and units are those of a `View`."""

    _play: FlopPlay
    node: Node
    reach: tuple[Floats, Floats]

    @property
    def state(self) -> State:
        return self.node.state

    @property
    def actor(self) -> int | None:
        return self.state.actor

    @property
    def line(self) -> str:
        return self.node.line

    @property
    def board(self) -> tuple[int, ...]:
        return self._play.spot.board

    @cached_property
    def tokens(self) -> tuple[str, ...]:
        return tuple(action.token for action in self.node.actions)

    @cached_property
    def strategy(self) -> dict[str, Floats]:
        if self.actor is None:
            return {}
        rows = self._play.stored.strategy.get(self.line, {})
        return unpacked_strategy(self._play.hands[self.actor], self.tokens, rows)

    def after(self, token: str) -> FlopView:
        (oop, ip), shares = self.reach, self.strategy[token]
        node = self.node.child(self.node.actions[self.tokens.index(token)])
        return FlopView(self._play, node, (oop, ip * shares) if self.actor else (oop * shares, ip))

    def presence(self, player: int) -> Floats:
        chances = self.reach[player] * self._met(player)
        chances = chances if chances.any() else self.reach[player]
        return chances / (fsum(chances.tolist()) or 1)

    @cached_property
    def frequencies(self) -> dict[str, float]:
        chances = self.presence(self.actor or 0)
        return {token: fsum((chances * shares).tolist()) for token, shares in self.strategy.items()}

    def equity(self, player: int) -> Floats:
        opposing = self.reach[1 - player]
        whole = np.rint(opposing / (opposing.max() or 1) * 2**WEIGHT_BITS).astype(np.int64)
        held = self._play.root.reach[player] > 0
        tally = Matchups(self.board, backend="numpy").showdown(whole, held)
        return np.where(tally.total > 0, tally.equity, np.nan)

    @cached_property
    def action_evs(self) -> dict[str, Floats]:
        actor, worth = self.actor or 0, self._play.worth
        met = self._met(actor)
        met = np.where((met > 0) & (self._play.root.reach[actor] > 0), met, np.nan)
        giving_up = worth.of_giving_up(self.state, actor)
        evs = {t: self.after(t)._won(actor) / met - giving_up for t in self.tokens}
        return {t: 0 * met if t == "f" else ev * worth.pot[actor] for t, ev in evs.items()}

    def _met(self, player: int) -> Floats:
        """The opposing weight that each combo meets. What rounding leaves of none is none."""
        opposing = self.reach[1 - player]
        met = compatible_weight(opposing)
        return np.where(met > 1e-12 * opposing.sum(), met, 0.0)

    def _won(self, player: int) -> Floats:
        """Each combo's payoff from here, in pots, summed over the opposing weight that it meets."""
        play = self._play
        if self.actor is not None:
            own = self.actor == player
            parts = [
                self.after(t)._won(player) * (s if own else 1) for t, s in self.strategy.items()
            ]
            won: Floats = np.sum(parts, axis=0)
            return won
        if len(self.state.live) < 2:
            return play.worth.ending(self.state).payoffs[player].win * self._met(player)
        ev = unpacked(play.hands[player], play.stored.ends[self.line][player])
        payoff = ev * play.stored.step / WHOLE + play.worth.of_giving_up(self.state, player)
        return payoff * self._met(player)
