"""Preflop play: the library's, moved by prizes, opponents, profiles and edits, in that order."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np

from ...solver.preflop.classes import COMBO_COUNTS
from ...solver.preflop.solution import UNSETTLED, Point
from ...table.pots import Rake
from ..edits import ByToken, is_wager
from ..shares import Floats, Ranking, proportions
from ..tournament import Pressure, PrizeCurve, SeatedPressure
from .branches import entered_seats
from .ceilings import trust_within, trusted, with_value_kept
from .lookahead import Lookahead, World, shifted
from .players import Players, TreePath
from .prizes import answering
from .translation import point_at


@dataclass(frozen=True, eq=False)
class PreflopSituation:
    """A point of the tree, with the ranges that these players bring there (F3)."""

    players: Players
    point: Point  # with its solution's own ranges: the library's, or one for the prizes
    reach: Floats  # [seat, class]; a seat that has folded keeps the range that it had
    unreached: str = ""  # names the first action of the line that no hand takes
    pressure: Pressure | SeatedPressure | None = None

    @property
    def is_solved_for_prizes(self) -> bool:
        return isinstance(self.pressure, SeatedPressure)

    @property
    def as_played(self) -> Point:
        return replace(self.point, reach=self.reach, unreached=self.unreached)

    def frequencies(self, strategy: ByToken) -> dict[str, float]:
        """Each action's share of the actor's range."""
        combos = self.reach[self.point.state.actor or 0] * COMBO_COUNTS
        return {
            t: float(np.sum(shares * combos) / np.sum(combos)) for t, shares in strategy.items()
        }

    @cached_property
    def unusual(self) -> tuple[int, ...]:
        """A1 to A3: the opponents with a profile or an edit, of those that the actor must mind."""
        point, players, hero = self.point, self.players, self.point.state.actor
        minded = [seat for seat in entered_seats(point) if seat != hero] or point.state.live
        edited = {point_at(players.solution, path).state.actor for path, _ in players.edits}
        return tuple(
            seat
            for seat in minded
            if seat != hero and (players.profiles[seat].traits or seat in edited)
        )


@dataclass(frozen=True, eq=False)
class PreflopDecision:
    """A decision, with each stage on the way from the library's strategy to the one played."""

    situation: PreflopSituation
    solved: ByToken
    adapted: ByToken  # to opponents and to prizes
    habitual: ByToken  # under his profile or sliders
    strategy: ByToken  # with the painted hands
    ev: ByToken
    from_opponents: ByToken = field(default_factory=dict)  # the part of each EV that is A1 or A2
    from_prizes: ByToken = field(default_factory=dict)  # and that is I3
    folds: ByToken = field(default_factory=dict)  # how often each raise wins the pot at once
    curve: PrizeCurve | None = None  # of prize money, against the opponent he has most to fear from

    @property
    def seat(self) -> int:
        return self.situation.point.state.actor or 0

    @property
    def vs(self) -> tuple[int, ...]:
        """A3: the opponents that it has adapted to."""
        has_adapted = any(change.any() for change in self.from_opponents.values())
        return self.situation.unusual if has_adapted else ()

    @property
    def bubble_factor(self) -> float | None:
        return self.curve.bubble_factor if self.curve else None

    @property
    def rake(self) -> Rake | None:
        return self.situation.point.solution.summary.spec.table.rake

    @property
    def is_facing(self) -> bool:
        """Whether he has to pay to go on against someone who has come in."""
        point = self.situation.point
        return bool(point.state.to_call and set(entered_seats(point)) - {self.seat})

    @cached_property
    def price(self) -> Fraction:
        """A call's share of the pot that it can win."""
        state = self.situation.point.state
        own = state.bets[self.seat] + state.to_call
        uncalled = sum(bet - own for bet in state.bets if bet > own)
        return state.to_call / (state.called_pot - uncalled)

    @cached_property
    def needs(self) -> float:
        """The equity at which a call equals a fold if no more goes in, in what he plays for."""
        state = self.situation.point.state
        if not state.to_call:
            return 0.0
        if not self.curve:
            pot, rake = state.to_call / self.price, self.rake or Rake()
            return float(state.to_call / (pot - rake.of(pot)))
        staked = state.bets[self.seat] + state.to_call
        ends = state.to_call / self.price - staked, -state.bets[self.seat], -staked
        win, fold, lose = (self.curve(float(chips)) for chips in ends)
        return (fold - lose) / (win - lose)


def situation_at(players: Players, path: TreePath) -> PreflopSituation:
    """The end of a line of the tree's own tokens."""
    solution, pressure = answering(players, path)
    point = point_at(solution, path)
    reach, unreached = np.ones_like(point.reach), ""
    for depth, token in enumerate(path):
        # Nobody looks at a folded range, so the decisions behind those are never worked out.
        if token != "f":
            decision = decide_preflop(players, path[:depth])
            reach = reach.copy()
            reach[decision.seat], is_taken = _range_after(decision, token)
            if not (is_taken or unreached):
                before = decision.situation.point
                where = f'after "{before.line}"' if depth else "at the start"
                unreached = f"{before.seat} never plays {token} {where}"
    if point.unreached == UNSETTLED:
        unreached = unreached or UNSETTLED
    return PreflopSituation(players.as_seen_from(path), point, reach, unreached, pressure)


def decide_preflop(players: Players, path: TreePath) -> PreflopDecision:
    """The decision at the end of a line. Those of the last few hands are remembered."""
    return _decide(players.as_seen_from(path), path)


@lru_cache(maxsize=128)
def _decide(players: Players, path: TreePath) -> PreflopDecision:
    situation = situation_at(players, path)
    point, assumptions, seat = (
        situation.point,
        players.assumptions,
        situation.point.state.actor or 0,
    )
    solved, ev = _by_token(point)
    if len(solved) == 1:
        return PreflopDecision(situation, solved, solved, solved, solved, ev)

    # A range that has only adapted, or been shifted, is taken for the solution's.
    seen = [other in situation.unusual for other in range(len(point.reach))]
    reach = np.where(np.array(seen)[:, None], situation.reach, point.reach)
    ahead = Lookahead(players, situation.pressure, point, reach)
    adapted, trust = solved, dict.fromkeys(solved, 1.0)
    opponents: ByToken = {}
    prizes: ByToken = {}
    if any(seen) or isinstance(situation.pressure, Pressure):
        opponents = {t: assumptions.adaptation * gain for t, gain in ahead.from_opponents().items()}
        prizes = ahead.from_prizes()
        if any(seen) and (most := _ceilings(situation)):
            opponents, trust = _restrained(situation, ahead, opponents, prizes, most)
        adapted = _moved(situation, opponents, prizes)
        ev = {token: ev[token] + (opponents[token] + prizes[token]) for token in solved}
    if point.solution is not players.solution:
        solved, in_chips = _by_token(point_at(players.solution, path))
        prizes = {token: own - in_chips[token] for token, own in _by_token(point)[1].items()}
        opponents = opponents or {token: np.zeros_like(own) for token, own in ev.items()}
    habitual = players.by_habit(seat, path, adapted, ev, situation.reach[seat])
    world = World.ACTUAL if any(seen) else World.LIBRARY
    folds = {t: ahead.folds(t, world, trust[t]) for t in filter(is_wager, solved)}
    return PreflopDecision(
        situation,
        solved,
        adapted,
        habitual,
        players.by_hand(path, habitual, ev),
        ev,
        opponents,
        prizes,
        {token: chance for token, chance in folds.items() if chance is not None},
        ahead.main_curve() if situation.pressure else None,
    )


def _by_token(point: Point) -> tuple[ByToken, ByToken]:
    """The solution's strategy, and its EVs."""
    strategy, ev = (
        dict(zip(point.tokens, part, strict=True)) for part in (point.strategy, point.ev)
    )
    return strategy, ev


def _moved(situation: PreflopSituation, opponents: ByToken, prizes: ByToken) -> ByToken:
    """The solution's strategy, once its EVs have changed by so much."""
    point = situation.point
    solved, ev = _by_token(point)
    margin = situation.players.assumptions.shift_margin * float(point.state.pot)
    return shifted(solved, ev, {token: opponents[token] + prizes[token] for token in ev}, margin)


def _ceilings(situation: PreflopSituation) -> dict[str, float]:
    """A4: the most of his range that takes each re-raise."""
    players, point = situation.players, situation.point
    slack = players.assumptions.pressure_slack
    if not any(map(is_wager, point.path)):
        return {}
    solved = situation.frequencies(_by_token(point)[0])
    return {
        t: slack + players.assumptions.most_reraises * solved[t] for t in filter(is_wager, solved)
    }


def _restrained(
    situation: PreflopSituation,
    ahead: Lookahead,
    gains: ByToken,
    prizes: ByToken,
    most: dict[str, float],
) -> tuple[ByToken, dict[str, float]]:
    """The gains from the opponents that he acts on, and how far he trusts each."""
    players = situation.players
    # What a stronger range costs a call, it costs a raise too, however little that is trusted.
    loss = np.minimum(gains.get("c", 0.0), 0.0)
    gains = {token: gain - loss for token, gain in gains.items()}

    def acted_on(gains: ByToken) -> ByToken:
        gains = {token: gain + loss for token, gain in gains.items()}
        if "c" not in gains:
            return gains
        return with_value_kept(gains, prizes, ahead.equity() >= players.assumptions.value_equity)

    def frequencies(gains: ByToken) -> dict[str, float]:
        return situation.frequencies(_moved(situation, acted_on(gains), prizes))

    trust = trust_within(most, gains, frequencies)
    return acted_on(trusted(gains, trust)), trust


def _range_after(decision: PreflopDecision, token: str) -> tuple[Floats, bool]:
    """The actor's range, and whether any hand takes the action. If none does, others stand in."""
    situation, seat = decision.situation, decision.seat
    before, point = situation.reach[seat], situation.point
    if (after := before * decision.strategy[token]).any():
        return after, True
    if not _by_token(point)[0][token].any() and np.array_equal(before, point.reach[seat]):
        return point_at(point.solution, (*point.path, token)).reach[seat], False
    loss = np.max(list(decision.ev.values()), axis=0) - decision.ev[token]
    share = situation.players.assumptions.surprise_share
    return before * Ranking(loss).bottom(
        proportions(before * COMBO_COUNTS), max(share, 0.01)
    ), False
