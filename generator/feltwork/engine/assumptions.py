"""Every number in the engine's rules, and the two presets."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

from ..formats.errors import InputError, quoted, suggestion

# The limits of a number, or of each in a list. Those not named run from 0 to 10.
_LIMITS: dict[str, tuple[float, float]] = {
    "bet_sizes": (0.05, 10),
    "all_in_spr": (0, 1000),
    "raise_multiple": (2, 10),
    "defence": (0.8, 1.2),
    "mixed_in_after_bet": (0, 0.99),
    "mixed_in_after_check": (0, 0.99),
    "advantage_raises": (0, 100),
    "most_bluffs": (0, 0.99),
    "deep_pots": (0, 1000),
    "limped_lead_spr": (0, 100_000),
    "surprise_share": (0.01, 0.5),
    "clear_error": (0.01, 10),
    "hand_kinds": (0, 200),
    "sizing_rounds": (1, 500),
    "settling_rounds": (1, 500),
    "paid_share": (0.01, 0.9),
    "short_stack": (0.05, 1),
    "big_stack": (1, 10),
} | dict.fromkeys(
    (
        *("raise_share", "other_size_after_bet", "checks_after_bet", "bets_after_check"),
        *("flop_check_behind", "flop_check", "limped_check", "three_bet_check", "turn_check"),
        *(
            "bluff_equity",
            "least_share",
            "doubt",
            "flop_lean",
            "trust_in_habits",
            "air_out_of_position",
        ),
    ),
    (0, 1),
)
MAX_SIZES = 6
# The first field of each group that a weighing (B1) has no use for.
PLAIN_RULES_ONLY = (
    *("c_bet_defence", "never_fold", "raise_share", "out_of_position", "flop_check_behind"),
    *("advantage_defence", "flop_bluffs", "air_equity", "deep_pots", "almost_all_in"),
)


@dataclass(frozen=True)
class Assumptions:
    """The defaults are the preset `default`. Sizes, costs and margins are in pots."""

    # P2: the sizes on offer.
    bet_sizes: tuple[Fraction, ...] = (Fraction(1, 4), Fraction(1, 2), Fraction(3, 4), Fraction(1))
    all_in_spr: Fraction = Fraction(3)
    raise_multiple: Fraction = Fraction(3)
    least_raise: Fraction = Fraction(1, 2)
    # P3: a factor on the share of the opponent's range that continues.
    defence: float = 1.0
    # P3: a further factor against a flop c-bet, and how much of a draw's gain counts as strength.
    c_bet_defence: float = 0.8
    draw_bonus: float = 1.0
    # P4: the share of the bettor's range that a hand beats if it never folds, by size of bet.
    never_fold: tuple[tuple[float, float], ...] = ((0.5, 0.5), (1.0, 0.6), (2.0, 0.72))
    # P5: the share of the continuing hands that raise.
    raise_share: float = 0.25
    # P6: the equity that draws, made hands and weak hands realise, and the most that is weak.
    out_of_position: tuple[float, float, float] = (0.8, 0.92, 0.75)
    in_position: tuple[float, float, float] = (1.0, 1.0, 0.95)
    weak_equity: float = 0.35
    # P7: how far a draw's equity lies above how often it is ahead now.
    draw_margin: float = 0.08
    # P8: the weight kept by hands that chose otherwise, and the most of the range they make up.
    other_size_after_bet: float = 0.35
    checks_after_bet: float = 0.25
    bets_after_check: float = 0.85
    mixed_in_after_bet: float = 0.03
    mixed_in_after_check: float = 0.05
    # P9: the share of its worth that a check gives up.
    flop_check_behind: float = 0.25
    flop_check: float = 0.6
    limped_check: float = 0.4
    three_bet_check: float = 0.5
    turn_check: float = 0.3
    # P10: how defence and raises fall with the bettor's advantage, and the limits for raises.
    advantage_defence: float = 1.0
    advantage_raises: float = 12.0
    raise_limits: tuple[float, float] = (0.3, 3.0)
    # P11: the most equity that a bluff has, and what balance may cost a bluff and a value hand.
    bluff_equity: float = 0.5
    bluff_cost: float = 0.25
    carry_cost: float = 0.04
    # P11, P16: factors on the bluffs' share before the river, and the most that it becomes.
    flop_bluffs: float = 2.0
    turn_bluffs: float = 1.5
    most_bluffs: float = 0.7
    # P13: a switch, and the pots that a sure winner goes on to win.
    future_value: bool = True
    flop_future: float = 1.5
    turn_future: float = 0.75
    # P13: the most equity that air has, and how much of it counts after a check out of position.
    air_equity: float = 0.25
    air_out_of_position: float = 0.5
    # P14: the pots behind that make stacks deep, and the future value that is then kept.
    deep_pots: Fraction = Fraction(4)
    deep_bet_future: float = 0.5
    deep_check_future: float = 0.7
    # P15: whether the limper bets his whole range.
    limper_bets_all: bool = False
    # P15: above this SPR, the big blind may lead into the limper.
    limped_lead_spr: Fraction = Fraction(15)
    # P16: how much less than all-in the usual raise may earn and still be taken.
    almost_all_in: float = 0.05
    # P17
    donk_bets: bool = False
    # R3: factors on the share that continues, and on the number of bluffs.
    loose_defence: float = 2.0
    tight_defence: float = 0.6
    aggressive_air: float = 1.5
    passive_air: float = 0.6
    # R3: how often a player is trusted to answer a raise by habit, and not as well as he can.
    trust_in_habits: float = 0.6
    # B1: the kinds of hand in a range, or 0 to play by the plain rules.
    hand_kinds: int = 48
    # B1: rounds of weighing with every size and then with one, and the least share that is played.
    sizing_rounds: int = 24
    settling_rounds: int = 48
    least_share: float = 0.01
    # B4: hands mix the actions whose EVs lie within this of the best.
    doubt: float = 0.035
    # B4: on the flop, a bet counts for this much more than a check.
    flop_lean: float = 0.006
    # B5: a combo starts to change between folding and calling when its EV is this far out of line.
    clear_error: float = 0.08
    # B3: whether a size not chosen is read as its own plan, and the least of the range in that.
    read_any_size: bool = True
    surprise_share: float = 0.05
    # F5: a raise that the library lacks is played as its nearest, if that is within this factor.
    nearest_size: Fraction = Fraction(2)
    # R1, R2: preflop, factors on every action that puts money in, and further on raises.
    tight_range: float = 0.75
    loose_range: float = 1.35
    passive_raises: float = 0.6
    aggressive_raises: float = 1.5
    # A1, A2: how much of the change from an opponent's play counts.
    adaptation: float = 0.5
    # A4: the most that adapting multiplies a re-raise's share of the range by.
    most_reraises: float = 1.5
    # A1, A2, I3: the lead over another action at which a hand has left that action altogether.
    shift_margin: float = 0.04
    # I1, I2: the share of the field that is paid, and two stack classes over the average stack.
    paid_share: Fraction = Fraction(15, 100)
    short_stack: Fraction = Fraction(1, 2)
    big_stack: Fraction = Fraction(2)
    # I3: what each player goes on to stake after the flop.
    later_stake: float = 0.75
    # I7, A4: the share of a range by which any wager may grow, and a value hand's least equity.
    pressure_slack: float = 0.02
    value_equity: float = 0.55

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            least, most = _LIMITS.get(name, (0, 10))
            for number in _numbers(value):
                if not least <= number <= most:
                    raise InputError(f"{number:g} is outside {least:g} to {most:g}", name)
        for name in ("bet_sizes", "never_fold"):
            if not 1 <= len(getattr(self, name)) <= MAX_SIZES:
                raise InputError(f"must list from 1 to {MAX_SIZES} sizes", name)
        if any(small[0] >= large[0] for small, large in pairwise(self.never_fold)):
            raise InputError("must list its sizes from the smallest up", "never_fold")


def _numbers(value: Any) -> list[float]:
    return [n for part in value for n in _numbers(part)] if type(value) is tuple else [float(value)]


DEFAULT = Assumptions()
CLASSIC = Assumptions(
    mixed_in_after_bet=0.15,
    mixed_in_after_check=0.25,
    limper_bets_all=True,
    limped_lead_spr=Fraction(100_000),
    hand_kinds=0,
    read_any_size=False,
)
PRESETS = {"default": DEFAULT, "classic": CLASSIC}


def preset(name: str) -> Assumptions:
    """The assumptions of a preset, by its name."""
    if name not in PRESETS:
        raise InputError(f"{quoted(name)} is unknown; {suggestion(name, PRESETS)}", "preset")
    return PRESETS[name]
