"""How far the other players' profiles, and prize money, move the library's EVs (A1, A2, I3).

The rest of the preflop betting is valued three times by one rough model: as the library plays it,
the same in prize money, and as these players really play it. Only the differences are used, so most
of the model's error cancels. A solution that is for prizes already is valued in them throughout.
"""

from enum import Enum, auto
from functools import cached_property

import numpy as np

from ...solver.preflop.classes import COMBO_COUNTS
from ...solver.preflop.flop_model.realisation import Meeting, Stance, fitted
from ...solver.preflop.solution import Point
from ..edits import ByToken
from ..shares import TINY, Floats
from ..tournament import Pressure, PrizeCurve, SeatedPressure
from .branches import Branch, ClassRange, Root
from .players import Players, in_whole_shares


class World(Enum):
    LIBRARY = auto()  # its play, in chips
    PRIZES = auto()  # its play, in prize money
    ACTUAL = auto()  # these players' play, in whichever they play for


class Lookahead:
    """One decision's future. `reach` is each seat's range so far, as the actor understands it."""

    def __init__(
        self,
        players: Players,
        pressure: Pressure | SeatedPressure | None,
        point: Point,
        reach: Floats,
    ) -> None:
        self._players, self._pressure, self._start = players, pressure, Root(point)
        self._shifts = isinstance(pressure, Pressure)
        self._hero = point.state.actor or 0
        self._library = {self._start.trunk: tuple(map(ClassRange, point.reach))}
        pairs = zip(self._library[self._start.trunk], reach, strict=True)
        known = tuple(h if np.array_equal(h.reach, own) else ClassRange(own) for h, own in pairs)
        self._actual = {self._start.trunk: known}
        self._parents: dict[Branch, tuple[Branch, str]] = {}
        self._values: dict[tuple[Branch, int, World], Floats | float] = {}
        self._answers: dict[Branch, ByToken] = {}
        self._winnings: dict[tuple[object, ...], Floats] = {}
        self._curves: dict[tuple[int, int], PrizeCurve] = {}

    def from_prizes(self) -> ByToken:
        """I3: what each action's EV gains by being counted in prize money."""
        return self._changes(self._start.trunk, World.PRIZES)

    def from_opponents(self) -> ByToken:
        """A1, A2: what it gains beyond that, from their ranges and their answers."""
        actual, prizes = self._changes(self._start.trunk, World.ACTUAL), self.from_prizes()
        return {token: actual[token] - prizes[token] for token in actual}

    def folds(self, token: str, world: World, trust: float = 1.0) -> Floats | None:
        """For each class, how often an action wins the pot at once; None if it cannot.

        Short of full `trust`, the answer lies that far from the library's.
        """
        branch, chance = self._after(self._start.trunk, token), np.ones(len(COMBO_COUNTS))
        while (actor := branch.actor) is not None and "f" in branch.edges:
            before = self._ranges(branch, world)[actor]
            folding = ClassRange(before.reach * self._answer(branch, world)["f"])
            chance = chance * folding.odds / np.maximum(before.odds, 1.0)
            branch = self._after(branch, "f")
        if branch.live != (self._hero,):
            return None
        usual = self.folds(token, World.LIBRARY) if trust < 1 else None
        return chance if usual is None else usual + trust * (chance - usual)

    def main_curve(self) -> PrizeCurve:
        """The actor's, against the opponent that he has most to fear from."""
        return self._curve(self._hero, self._feared)

    def equity(self) -> Floats:
        """Each class's, against that opponent's range."""
        return self._ranges(self._start.trunk, World.ACTUAL)[self._feared].equity

    @cached_property
    def _feared(self) -> int:
        return self._rival(self._start.trunk, self._hero)

    def _changes(self, branch: Branch, world: World, tokens: list[str] | None = None) -> ByToken:
        seat = branch.actor or 0

        def ev(token: str, world: World) -> Floats | float:
            after = self._value(self._after(branch, token), seat, world)
            return after - self._given_up(branch, seat, world)

        unchanged = world is World.PRIZES and not self._shifts
        nothing = np.zeros(len(COMBO_COUNTS), dtype=np.float64)
        return {
            t: nothing if t == "f" or unchanged else nothing + ev(t, world) - ev(t, World.LIBRARY)
            for t in tokens or branch.edges
        }

    def _value(self, branch: Branch, seat: int, world: World) -> Floats | float:
        """What each class of a seat ends the hand with, over what it began with."""
        if (key := (branch, seat, world)) not in self._values:
            self._values[key] = self._fresh_value(branch, seat, world)
        return self._values[key]

    def _fresh_value(self, branch: Branch, seat: int, world: World) -> Floats | float:
        if seat not in branch.live:
            return self._given_up(branch, seat, world)
        if (actor := branch.actor) is None:
            return self._ending(branch, seat, world)
        if actor == seat:
            evs = [branch.ev[token] for token in branch.taken]
            if world is not World.LIBRARY:
                changes = self._changes(branch, world, branch.taken).values()
                evs = [ev + change for ev, change in zip(evs, changes, strict=True)]
            best: Floats = np.maximum.reduce(evs)
            return best + self._given_up(branch, seat, world)
        mixed, whole = np.zeros(len(COMBO_COUNTS)), np.full(len(COMBO_COUNTS), TINY)
        for token, shares in self._answer(branch, world).items():
            if shares.any():
                child = self._after(branch, token)
                odds = self._ranges(child, world)[actor].odds
                mixed, whole = mixed + odds * self._value(child, seat, world), whole + odds
        value: Floats = mixed / whole
        return value

    def _ending(self, branch: Branch, seat: int, world: World) -> Floats | float:
        """A flop is valued as a gamble for the pot and a later stake, with the model's mean."""
        bets, start = branch.bets, self._start
        matched = min(bets[seat], max(bets[:seat] + bets[seat + 1 :]))
        pot = start.dead + float(np.sum(np.minimum(bets, matched)))
        if len(branch.live) == 1:
            return self._worth(branch, seat, pot - matched, world)
        behind = (min(start.depths[s] for s in branch.live) - matched) * branch.sees_a_flop
        later = min(self._players.assumptions.later_stake * pot, behind)
        win = self._worth(branch, seat, pot - matched + later - start.rake(pot + 2 * later), world)
        lose = self._worth(branch, seat, -matched - later, world)
        slope = (win - lose) / (pot + 2 * later)
        return self._pots_won(branch, seat, behind / pot, world) * (pot * slope) + (
            lose + later * slope
        )

    def _pots_won(self, branch: Branch, seat: int, spr: float, world: World) -> Floats:
        rivals = [other for other in branch.live if other != seat]
        ranges = [self._ranges(branch, world)[rival] for rival in rivals]
        if (key := (branch, seat, *ranges)) not in self._winnings:
            equity = ranges[0].equity
            for other in ranges[1:]:
                # Odds against winning add up, which is near enough for a difference.
                both = equity * other.equity
                equity = both / np.maximum(equity + other.equity - both, TINY)
            if spr:
                state = self._start.point.state
                position = 2 * sum(state.acts_after(seat, r) for r in rivals) / len(rivals) - 1
                own, his = (self._library_of(branch, each) for each in (seat, rivals[0]))
                single, stance = ranges[0].equity, Stance(spr, position, initiative=0)
                won = fitted().won(single, Meeting(own.reach, his.reach), stance)
                # Multiway, a hand realises the same part of its equity as against one rival.
                equity = won if equity is single else won * equity / np.maximum(single, TINY)
            self._winnings[key] = equity
        return self._winnings[key]

    def _answer(self, branch: Branch, world: World) -> ByToken:
        """The strategy of whoever acts. The hero's own is what is being sought."""
        seat, players = branch.actor or 0, self._players
        if world is not World.ACTUAL or seat == self._hero:
            return branch.strategy
        if branch not in self._answers:
            strategy: ByToken = branch.strategy
            ev: ByToken = branch.ev
            reach = self._ranges(branch, world)[seat].reach
            strategy = players.by_habit(seat, branch.path, strategy, ev, reach)
            self._answers[branch] = players.by_hand(branch.path, strategy, ev)
        return self._answers[branch]

    def _after(self, branch: Branch, token: str) -> Branch:
        child = branch.after(token)
        self._parents[child] = branch, token
        return child

    def _ranges(self, branch: Branch, world: World) -> tuple[ClassRange, ...]:
        known = self._actual if world is World.ACTUAL else self._library
        if branch not in known:
            parent, token = self._parents[branch]
            before, actor = self._ranges(parent, world), parent.actor or 0
            answer = self._answer(parent, world)
            if answer is not parent.strategy:
                after = ClassRange(before[actor].reach * answer[token])
            elif known is self._actual and before[actor] is self._library_of(parent, actor):
                after = self._library_of(branch, actor)
            else:
                after = ClassRange(before[actor].reach * parent.shares[token])
            known[branch] = (*before[:actor], after, *before[actor + 1 :])
        return known[branch]

    def _library_of(self, branch: Branch, seat: int) -> ClassRange:
        return self._ranges(branch, World.LIBRARY)[seat]

    def _given_up(self, branch: Branch, seat: int, world: World) -> float:
        return self._worth(branch, seat, -branch.bets[seat], world)

    def _worth(self, branch: Branch, seat: int, won_bb: float, world: World) -> float:
        if not self._pressure or (world is World.LIBRARY and self._shifts):
            return won_bb
        return self._curve(seat, self._rival(branch, seat))(won_bb)

    def _rival(self, branch: Branch, seat: int) -> int:
        """The largest stack among the others who are in, or else the last seat that is left."""
        others = [other for other in branch.entered if other != seat and other in branch.live]
        pressure = self._pressure
        others = others or [other for other in self._start.trunk.live if other != seat][-1:]
        return max(sorted(others), key=pressure.size) if pressure else others[0]

    def _curve(self, seat: int, rival: int) -> PrizeCurve:
        if (seat, rival) not in self._curves:
            pressure, start = self._pressure, self._start
            if pressure is None:
                raise ValueError("chips have no curve")
            depth = min(start.depths[seat], start.depths[rival])
            pot = float(start.point.solution.root.state.pot)
            self._curves[seat, rival] = pressure.curve(seat, rival, depth, pot)
        return self._curves[seat, rival]


def shifted(strategy: ByToken, ev: ByToken, changes: ByToken, margin: float) -> ByToken:
    """A solved strategy after some actions' EVs have changed. With no change it is the same.

    The actions that a hand mixes count as equal, whatever the solve's last digits say. A hand then
    moves to the better action in step with its lead, and wholly once that reaches `margin`.

    >>> mix, ev = {"f": np.array([0.5, 1]), "c": np.array([0.5, 0])}, np.array([0.0, -0.3])
    >>> gain = {"f": np.zeros(2), "c": np.array([0.025, 0.5])}
    >>> shifted(mix, {"f": np.zeros(2), "c": ev}, gain, 0.1)["c"].tolist()
    [0.75, 1.0]
    """
    shares, evs, gains = (np.array([part[t] for t in changes]) for part in (strategy, ev, changes))
    behind = np.minimum(evs - np.sum(shares * evs, axis=0), 0.0) * (shares == 0)
    wish = shares + (behind + gains) * (2 / max(margin, TINY))
    # The nearest shares that add up to 1: lower all wishes alike, and drop what falls below 0.
    counts = np.arange(1, len(wish) + 1, dtype=np.float64)[:, None]
    level = np.max((np.cumsum(np.sort(wish, axis=0)[::-1], axis=0) - 1) / counts, axis=0)
    moved = in_whole_shares(dict(zip(changes, np.maximum(wish - level, 0.0), strict=True)))
    return {token: moved.get(token, strategy[token]) for token in strategy}
