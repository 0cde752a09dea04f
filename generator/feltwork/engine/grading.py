"""What the engine's strategy loses against a solver that knows it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ..formats.errors import InputError
from ..solver.postflop.holdem import FixedPlay
from ..solver.postflop.solve import solve
from ..table.setup import IP, OOP, SPOT_SEATS
from ..table.sizes import Size, Unit
from ..tree.postflop import PotSizes, SideSizes, StreetSizes
from ..tree.sizing import Limits
from ..tree.spot import Spot
from .advice import PLACES
from .assumptions import DEFAULT, Assumptions
from .decisions import Decision
from .lines import follow
from .narrowing import read_action

# Each solve aims at the finer of these, which keeps the error bar under 0.025 bb.
_TARGET_PCT, _TARGET_BB = 0.02, 0.005


@dataclass(frozen=True, kw_only=True)
class Grade:
    """In big blinds a hand. In a tournament they are scaled prize equity, as in `advise`."""

    format: Literal[1] = 1
    loss: dict[str, float]
    error: float  # the most by which the solves' own gaps can move either loss
    total: float
    total_pct: float  # of the pot
    value: dict[str, float]  # of each seat, when the solver plays both


def grade(
    spot: Spot, line: str = "", profiles: Sequence[str] = (), assumptions: Assumptions = DEFAULT
) -> Grade:
    """Solve the spot, then once more for each player with the engine's strategy locked in."""
    followed = follow(spot, line, profiles, assumptions)
    if followed.readings or not followed.decision:
        raise InputError("must end at the start of a street, so for a river leave it out", "line")
    locks = list(engine_locks(followed.decision))
    graded, pot_bb = graded_spot(spot, assumptions), float(spot.pot / spot.bb)
    target = min(_TARGET_PCT, 100 * _TARGET_BB / pot_bb)
    free = solve(graded, target)
    locked = [
        solve(graded, target, locks=[lock for actor, lock in locks if actor == seat])
        for seat in (OOP, IP)
    ]
    losses = [free.values[seat] - locked[seat].values[seat] for seat in (OOP, IP)]
    gaps = max(free.gains_pct) + max(max(solution.gains_pct) for solution in locked)

    def in_bb(pots: float) -> float:
        return round(pots * pot_bb, PLACES) + 0.0

    return Grade(
        loss=dict(zip(SPOT_SEATS, map(in_bb, losses), strict=True)),
        error=in_bb(gaps / 100),
        total=in_bb(losses[OOP] + losses[IP]),
        total_pct=round(100 * (losses[OOP] + losses[IP]), 2) + 0.0,
        value=dict(zip(SPOT_SEATS, map(in_bb, free.values), strict=True)),
    )


def graded_spot(spot: Spot, rules: Assumptions) -> Spot:
    """The spot with a tree of all the engine's sizes, for both players, and with no locks."""
    side = SideSizes(
        bet=tuple(Size(Unit.POT, 100 * size) for size in rules.bet_sizes),
        raise_=(Size(Unit.MULTIPLE, rules.raise_multiple),),
    )
    sizes = PotSizes(river=StreetSizes(side, side))
    return replace(spot, sizes=sizes, limits=Limits(add_all_in_spr=rules.all_in_spr), locks=())


def engine_locks(
    decision: Decision, line: str = "", playing: tuple[int, ...] = (OOP, IP)
) -> Iterator[tuple[int, FixedPlay]]:
    """Each seat's strategy at every decision that it can reach, whatever the other does.

    `playing` holds the seats that have kept to the engine's strategy so far.
    """
    hero = decision.situation.hero
    if hero in playing:
        strategy = {action.token: shares for action, shares in decision.strategy.items()}
        yield hero, FixedPlay(line, strategy)
    for action in decision.ev:
        still = tuple(seat for seat in playing if seat != hero or decision.takes(action))
        if still and (following := read_action(decision, action).next_decision()):
            yield from engine_locks(following, f"{line} {action.token}".lstrip(), still)
