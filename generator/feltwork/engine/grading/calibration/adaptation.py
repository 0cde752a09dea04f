"""How much of what a profile gives away the engine wins, with the profile's play locked in."""

from ....table.setup import SPOT_SEATS
from ...config import Config
from ...postflop.line import PostflopLine
from ...replay import replay_spot
from .locked import locked_job, plays_of
from .losses import Solve

PROFILES = ("loose,passive", "tight,passive", "loose,aggressive", "tight,aggressive")


def adaptation_gains(
    solve: Solve, unaware: PostflopLine, config: Config, rival: int, profile: str, gap: float
) -> dict[str, float]:
    """In pots: what the adapted strategy and a best response gain over the unadapted one.

    The `rival` plays this street wholly by habit. The solver plays both seats' later streets.
    """
    spot, seat = unaware.street_spot, 1 - rival
    known = [f"{SPOT_SEATS[rival]}={profile}"]
    aware = replay_spot(spot, "", known, config)
    habits = plays_of(replay_spot(spot, "", known, config.changed({"trust_in_habits": 1})), rival)
    answers = [plays_of(unaware, seat), plays_of(aware, seat), []]
    jobs = [locked_job(spot, gap, profile, [*habits, *plays]) for plays in answers]
    unadapted, adapted, best = (score.values[seat] for score in solve(jobs))
    return {"adapted": round(adapted - unadapted, 5), "best": round(best - unadapted, 5)}
