"""The engine's view at the end of a line."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..formats.errors import located
from ..table.line import play
from ..table.setup import SPOT_SEATS
from ..tree.spot import Spot
from .assumptions import Assumptions
from .decisions import Decision, decide
from .narrowing import Reading, read_action
from .profiles import parse_profiles
from .situation import Situation, first_situation


@dataclass(frozen=True)
class Followed:
    """Each action of a line as it was read, and the decision after them unless the hand is over."""

    start: Situation
    readings: tuple[Reading, ...]
    decision: Decision | None

    @property
    def situation(self) -> Situation:
        return self.readings[-1].after if self.readings else self.start

    @property
    def line(self) -> str:
        """With every size as an amount."""
        return " ".join(reading.action.token for reading in self.readings)


def follow(spot: Spot, line: str, profiles: Sequence[str], rules: Assumptions) -> Followed:
    """Play any legal line, narrowing a range at each action."""
    start = first_situation(spot, parse_profiles(profiles, SPOT_SEATS), rules)
    with located("line"):
        steps = play(start.state, line, spot.board).steps
    readings = []
    decision: Decision | None = decide(start)
    for step in steps:
        if decision and step.action:
            readings.append(read_action(decision, step.action))
            decision = readings[-1].next_decision()
    return Followed(start, tuple(readings), decision)
