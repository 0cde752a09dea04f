"""The numbers of the CFR policy."""

from dataclasses import dataclass
from typing import Annotated

from ...about import SHARE, About


@dataclass(frozen=True)
class CfrAssumptions:
    buckets: Annotated[
        int,
        About(
            "B1, B2",
            "The buckets of similar hands that speed up the solve of a flop or turn. "
            "With 0, the rule model plays instead.",
            (0, 200),
            key="hand_kinds",
        ),
    ] = 48
    sizing_iterations: Annotated[
        int,
        About(
            "B1",
            "Iterations with every size of bet, and for each size that is tried alone.",
            (1, 500),
            key="sizing_rounds",
        ),
    ] = 40
    settling_iterations: Annotated[
        int,
        About(
            "B1", "Further iterations with the one size chosen.", (1, 500), key="settling_rounds"
        ),
    ] = 120
    least_share: Annotated[
        float,
        About("B1", "A combo drops a worse action that it takes less often than this.", SHARE),
    ] = 0.01
    mixing_margin: Annotated[
        float,
        About(
            "B4",
            "On the flop, actions within this many pots of the best are mixed.",
            SHARE,
            key="doubt",
        ),
    ] = 0.015
    trust_in_habits: Annotated[
        float,
        About("R3", "How often a player with a profile answers a raise by habit.", SHARE),
    ] = 0.7
