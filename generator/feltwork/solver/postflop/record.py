"""What `feltwork solve` reports: the result, and the strategy at one decision."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...cards.deck import COMBO_NAMES, cards_text
from ...cards.holdings import Draw, Made, holdings
from ...formats.errors import InputError, located
from ...table.line import play
from ...table.setup import SPOT_SEATS
from ...tree.spot import Spot
from .game import Floats
from .solution import Solution, View
from .wording import held_note

_PLACES = 6
_LEAST_WEIGHT = 5e-7  # what rounds to nothing


@dataclass(frozen=True)
class HandPlay:
    """One combo. It has no equity or EV where the opponent never comes with a hand it can meet."""

    weight: float
    hand: str
    equity: float | None
    strategy: Mapping[str, float]
    ev: Mapping[str, float]


@dataclass(frozen=True)
class ClassPlay:
    """All the combos of one class, such as top pair, weighted by how often each is held."""

    combos: float
    share: float  # of the actor's range
    equity: float | None
    ev: float | None
    actions: Mapping[str, float]


@dataclass(frozen=True)
class HeldFixed:
    """The line before a subtree that was solved alone, and its values without the new locks."""

    line: str
    oop_value: float
    ip_value: float
    note: str


@dataclass(frozen=True, kw_only=True)
class SolveRecord:
    format: Literal[1] = 1
    label: Literal["bounded", "sampled"]
    held_fixed: HeldFixed | None = None
    decision_nodes: int
    oop_value: float
    ip_value: float
    exploitability_pct: float
    gains_pct: Mapping[str, float]
    pot_worth: Mapping[str, float]
    ev_unit: Literal["chips", "prize money"]
    converged: bool
    iterations: int
    solve_seconds: float | None
    line: str
    board: str
    actor: str | None
    actions: Mapping[str, float]
    made: Mapping[str, ClassPlay]
    draws: Mapping[str, ClassPlay]
    hands: Mapping[str, HandPlay]


def check_line(spot: Spot, line: str) -> None:
    """Refuse a line that no solution could show, before any time is spent on one."""
    with located("line"):
        spot.tree().follow(line, spot.board)
        if any(step.token == "/" for step in play(spot.start(), line, spot.board).steps):
            raise InputError("a strategy depends on the card, so name it in place of /")


def solve_record(solution: Solution, line: str = "", timed: bool = True) -> SolveRecord:
    """Without its time, a record is the same on every machine."""
    with located("line"):
        view = solution.at(line)
    decision = _ActorRange(view) if view.tokens else None
    return SolveRecord(
        label="sampled" if solution.is_sampled else "bounded",
        held_fixed=_held_fixed(solution),
        decision_nodes=solution.holdem.decision_nodes,
        oop_value=_short(solution.values[0]),
        ip_value=_short(solution.values[1]),
        exploitability_pct=_short(solution.exploitability_pct),
        gains_pct=dict(zip(SPOT_SEATS, map(_short, solution.gains_pct), strict=True)),
        pot_worth=dict(zip(SPOT_SEATS, map(_short, solution.pot_worth), strict=True)),
        ev_unit="prize money" if solution.spot.tournament else "chips",
        converged=solution.converged,
        iterations=solution.iterations,
        solve_seconds=_short(solution.seconds) if timed else None,
        line=solution.whole_line(view),
        board=cards_text(view.board),
        actor=None if view.actor is None else SPOT_SEATS[view.actor],
        actions={token: _short(share) for token, share in view.frequencies.items()},
        made=decision.classes(Made) if decision else {},
        draws=decision.classes(Draw) if decision else {},
        hands=decision.hands() if decision else {},
    )


def _held_fixed(solution: Solution) -> HeldFixed | None:
    if not (held := solution.held):
        return None
    return HeldFixed(held.line, _short(held.values[0]), _short(held.values[1]), held_note(held))


class _ActorRange:
    """The actor's range at a view, by combo and by class."""

    def __init__(self, view: View) -> None:
        self._view, actor = view, view.actor or 0
        self._reach, self._chances = view.reach[actor], view.presence(actor)
        self._equity = view.equity(actor)
        self._ev = np.sum([view.strategy[t] * view.action_evs[t] for t in view.tokens], axis=0)
        held = holdings(view.board)
        self._held = {
            combo: holding
            for combo in np.flatnonzero(self._reach >= _LEAST_WEIGHT)[::-1].tolist()
            if (holding := held[combo])
        }

    def hands(self) -> dict[str, HandPlay]:
        strategy, evs = self._view.strategy, self._view.action_evs
        return {
            COMBO_NAMES[combo]: HandPlay(
                weight=_short(self._reach[combo]),
                hand=str(holding),
                equity=None if np.isnan(self._equity[combo]) else _short(self._equity[combo]),
                strategy={token: _short(shares[combo]) for token, shares in strategy.items()},
                ev={t: _short(ev[combo]) for t, ev in evs.items() if not np.isnan(ev[combo])},
            )
            for combo, holding in self._held.items()
        }

    def classes(self, kinds: type[Made] | type[Draw]) -> dict[str, ClassPlay]:
        plays = {}
        for kind in kinds:
            combos = [c for c, held in self._held.items() if kind in (held.made, *held.draws)]
            if self._chances[combos].any():
                plays[kind.value] = ClassPlay(
                    combos=_short(self._reach[combos].sum()),
                    share=_short(self._chances[combos].sum()),
                    equity=self._mean(self._equity, combos),
                    ev=self._mean(self._ev, combos),
                    actions={
                        t: self._mean(s, combos) or 0.0 for t, s in self._view.strategy.items()
                    },
                )
        return plays

    def _mean(self, values: Floats, combos: list[int]) -> float | None:
        weights = self._chances[combos] * ~np.isnan(values[combos])
        if not weights.any():
            return None
        return _short((weights * np.nan_to_num(values[combos])).sum() / weights.sum())


def _short(number: float) -> float:
    return round(float(number), _PLACES) + 0.0
