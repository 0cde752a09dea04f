"""The numbers of the rule model."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Annotated

from ....formats.errors import InputError
from ...about import SHARE, About, check_size_count

_NEVER_FOLD = ((0.5, 0.5), (1.0, 0.6), (2.0, 0.72))
_Realised = tuple[float, float, float]


@dataclass(frozen=True)
class RuleAssumptions:
    c_bet_defence: Annotated[
        float, About("P3", "A further factor on the share that continues against a flop c-bet.")
    ] = 0.8
    draw_bonus: Annotated[
        float, About("P3", "How much of a draw's gain in equity counts as strength.")
    ] = 1.0
    never_fold: Annotated[
        tuple[tuple[float, float], ...],
        About(
            "P4",
            "Bet sizes, each with the share of the bettor's range that a hand must beat to "
            "always continue.",
        ),
    ] = _NEVER_FOLD
    raise_share: Annotated[
        float, About("P5", "The share of the continuing hands that raise.", SHARE)
    ] = 0.25
    out_of_position: Annotated[
        _Realised,
        About("P6", "The equity realised out of position by draws, made hands and weak hands."),
    ] = (0.8, 0.92, 0.75)
    in_position: Annotated[
        _Realised,
        About("P6", "The equity realised in position by draws, made hands and weak hands."),
    ] = (1.0, 1.0, 0.95)
    weak_equity: Annotated[float, About("P6", "Below this equity, a hand is weak.")] = 0.35
    flop_check_behind: Annotated[
        float, About("P9", "The share of its EV that a flop check gives up in position.", SHARE)
    ] = 0.25
    flop_check: Annotated[
        float, About("P9", "The share of its EV that a flop check gives up out of position.", SHARE)
    ] = 0.6
    limped_check: Annotated[
        float,
        About("P9", "The share that a flop check gives up out of position in a limped pot.", SHARE),
    ] = 0.4
    three_bet_check: Annotated[
        float,
        About("P9", "The share that a flop check gives up out of position in a 3-bet pot.", SHARE),
    ] = 0.5
    turn_check: Annotated[
        float, About("P9", "The share of its EV that a turn check gives up.", SHARE)
    ] = 0.3
    advantage_defence: Annotated[
        float, About("P10", "How fast defence falls with the bettor's range advantage.")
    ] = 1.0
    advantage_raises: Annotated[
        float, About("P10", "How fast raises fall with the bettor's range advantage.", (0, 100))
    ] = 12.0
    raise_limits: Annotated[
        tuple[float, float],
        About("P10", "The least and the most that range advantage multiplies raises by."),
    ] = (0.3, 3.0)
    bluff_cost: Annotated[
        float, About("P16", "The most that a bluff raise gives up for balance, in pots.")
    ] = 0.25
    carry_cost: Annotated[
        float, About("P11", "The most that a thin value bet gives up to carry bluffs, in pots.")
    ] = 0.04
    flop_future: Annotated[
        float, About("P13", "The pots that a sure winner goes on to win after the flop.")
    ] = 1.5
    turn_future: Annotated[
        float, About("P13", "The pots that a sure winner goes on to win after the turn.")
    ] = 0.75
    air_equity: Annotated[float, About("P13", "Below this equity, a hand is air.")] = 0.25
    air_out_of_position: Annotated[
        float,
        About("P13", "How much of the opponent's air counts after a check out of position.", SHARE),
    ] = 0.5
    deep_pots: Annotated[
        Fraction, About("P14", "With more than this many pots behind, stacks are deep.", (0, 1000))
    ] = Fraction(4)
    deep_bet_future: Annotated[
        float, About("P14", "The share of its future value that a bet keeps with deep stacks.")
    ] = 0.5
    deep_check_future: Annotated[
        float, About("P14", "The share of its future value that a check keeps with deep stacks.")
    ] = 0.7
    almost_all_in: Annotated[
        float, About("P16", "How much less than all-in, in pots, a raise may earn and be taken.")
    ] = 0.05

    def __post_init__(self) -> None:
        check_size_count(self.never_fold, "never_fold")
        if any(small[0] >= large[0] for small, large in pairwise(self.never_fold)):
            raise InputError("must list its sizes from the smallest up", "never_fold")
