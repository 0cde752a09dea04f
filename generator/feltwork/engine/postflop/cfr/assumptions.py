"""The numbers of the CFR policy."""

from dataclasses import dataclass
from typing import Annotated

from ...about import SHARE, About


@dataclass(frozen=True)
class CfrAssumptions:
    buckets: Annotated[
        int,
        About(
            "B1",
            "The buckets of similar hands in a range. With 0, the rule model plays instead.",
            (0, 200),
            key="hand_kinds",
        ),
    ] = 48
    sizing_iterations: Annotated[
        int, About("B1", "Iterations with every size of bet.", (1, 500), key="sizing_rounds")
    ] = 24
    settling_iterations: Annotated[
        int,
        About(
            "B1", "Further iterations with the one size chosen.", (1, 500), key="settling_rounds"
        ),
    ] = 48
    least_share: Annotated[
        float, About("B1", "A bucket drops an action that it takes less often than this.", SHARE)
    ] = 0.01
    mixing_margin: Annotated[
        float,
        About(
            "B4",
            "Before the river, actions within this many pots of the best are mixed.",
            SHARE,
            key="doubt",
        ),
    ] = 0.035
    flop_lean: Annotated[
        float, About("B4", "On the flop, a bet counts for this many pots more than a check.", SHARE)
    ] = 0.006
    blocker_margin: Annotated[
        float,
        About(
            "B5",
            "The gap in EV, in pots, at which a combo starts to call or fold unlike its bucket.",
            (0.01, 10),
            key="clear_error",
        ),
    ] = 0.08
    trust_in_habits: Annotated[
        float,
        About(
            "R3", "How often a player with a profile is expected to answer a raise by habit.", SHARE
        ),
    ] = 0.6
