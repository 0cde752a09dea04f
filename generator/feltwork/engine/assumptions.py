"""The numbers that hold whichever policy plays. Each policy has its own beside it."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from ..solver.preflop.tournament.event import LATER_STAKE
from .about import SHARE, About, check_size_count

_BET_SIZES = (Fraction(1, 4), Fraction(1, 2), Fraction(3, 4), Fraction(1))


@dataclass(frozen=True)
class Assumptions:
    """The defaults are those of the preset `default`."""

    bet_sizes: Annotated[
        tuple[Fraction, ...], About("P2", "The bets on offer, in pots.", (0.05, 10))
    ] = _BET_SIZES
    all_in_spr: Annotated[
        Fraction, About("P2", "All-in is on offer up to this SPR.", (0, 1000))
    ] = Fraction(3)
    raise_multiple: Annotated[
        Fraction, About("P2", "A raise is to this many times the bet.", (2, 10))
    ] = Fraction(3)
    least_raise: Annotated[Fraction, About("P2", "The least that a raise adds, in pots.")] = (
        Fraction(1, 2)
    )
    defence: Annotated[
        float,
        About("P3", "A factor on the share of a range that continues against a bet.", (0.8, 1.2)),
    ] = 1.0
    draw_margin: Annotated[
        float, About("P7", "How far a draw's equity lies above its chance of being ahead now.")
    ] = 0.08
    other_size_after_bet: Annotated[
        float, About("P8", "After a bet, the weight kept by hands that bet another size.", SHARE)
    ] = 0.35
    checks_after_bet: Annotated[
        float, About("P8", "After a bet, the weight kept by hands that check.", SHARE)
    ] = 0.25
    bets_after_check: Annotated[
        float, About("P8", "After a check, the weight kept by hands that bet.", SHARE)
    ] = 0.85
    raises_after_call: Annotated[
        float, About("P8", "After a call, the weight kept by hands that raise.", SHARE)
    ] = 0.0
    mixed_in_after_bet: Annotated[
        float,
        About("P8", "The most of a betting range made of hands that chose otherwise.", (0, 0.99)),
    ] = 0.001
    mixed_in_after_check: Annotated[
        float, About("P8", "The most of a checking range made of hands that bet.", (0, 0.99))
    ] = 0.001
    bluff_equity: Annotated[float, About("P11", "The most equity that a bluff has.", SHARE)] = 0.5
    flop_bluffs: Annotated[
        float, About("P11, B3", "A factor on the share of bluffs in a flop bet.")
    ] = 2.0
    turn_bluffs: Annotated[
        float, About("P11, B3", "A factor on the share of bluffs in a turn bet.")
    ] = 1.5
    most_bluffs: Annotated[
        float,
        About("P11, B3", "The most that those factors raise the share of bluffs to.", (0, 0.99)),
    ] = 0.7
    future_value: Annotated[
        bool, About("P13, B2", "Whether the betting on later streets counts.")
    ] = True
    limper_bets_all: Annotated[
        bool, About("P15", "Whether the limper bets his whole range when checked to.")
    ] = False
    limped_lead_spr: Annotated[
        Fraction,
        About("P15", "Above this SPR, the big blind may lead into the limper.", (0, 100_000)),
    ] = Fraction(15)
    donk_bets: Annotated[
        bool, About("P17", "Whether a player may lead into the one with the initiative.")
    ] = False
    read_any_size: Annotated[
        bool, About("B3", "Whether a size that no hand chose is read as the hands it suits best.")
    ] = True
    surprise_share: Annotated[
        float, About("B3", "The share of a range behind an action that suits no hand.", (0.01, 0.5))
    ] = 0.05
    loose_defence: Annotated[
        float, About("R3", "A factor on the share that a loose player continues with.")
    ] = 2.0
    tight_defence: Annotated[
        float, About("R3", "A factor on the share that a tight player continues with.")
    ] = 0.6
    aggressive_air: Annotated[float, About("R3", "A factor on an aggressive player's bluffs.")] = (
        1.5
    )
    passive_air: Annotated[float, About("R3", "A factor on a passive player's bluffs.")] = 0.6
    nearest_size: Annotated[
        Fraction, About("F5", "A raise that the library lacks is played as one within this factor.")
    ] = Fraction(2)
    tight_range: Annotated[
        float, About("R1", "Preflop, a factor on how often a tight player puts money in.")
    ] = 0.75
    loose_range: Annotated[
        float, About("R1", "Preflop, a factor on how often a loose player puts money in.")
    ] = 1.35
    passive_raises: Annotated[
        float, About("R2", "Preflop, a factor on how often a passive player raises.")
    ] = 0.6
    aggressive_raises: Annotated[
        float, About("R2", "Preflop, a factor on how often an aggressive player raises.")
    ] = 1.5
    adaptation: Annotated[
        float, About("A1, A2", "How much of the change in EV from an opponent's play counts.")
    ] = 0.5
    most_reraises: Annotated[
        float, About("A4", "Adapting makes a re-raise at most this many times as frequent.")
    ] = 1.5
    shift_margin: Annotated[
        float,
        About("A1, A2, I3", "The lead in EV, in pots, at which a hand wholly changes its action."),
    ] = 0.04
    paid_share: Annotated[
        Fraction, About("I1", "The share of the field that is paid.", (0.01, 0.9))
    ] = Fraction(15, 100)
    short_stack: Annotated[Fraction, About("I2", "A short stack, over the average.", (0.05, 1))] = (
        Fraction(1, 2)
    )
    big_stack: Annotated[Fraction, About("I2", "A big stack, over the average.", (1, 10))] = (
        Fraction(2)
    )
    solve_for_prizes: Annotated[
        bool, About("I3", "Whether preflop play is solved for the prizes, or shifted in one step.")
    ] = True
    later_stake: Annotated[
        float, About("I3", "What each player goes on to risk after the flop, in pots.")
    ] = LATER_STAKE
    pressure_slack: Annotated[
        float,
        About("A4", "The share of a range by which a re-raise may grow, past its ceiling."),
    ] = 0.02
    value_equity: Annotated[
        float, About("A4", "Preflop, the least equity of a hand that raises for value.")
    ] = 0.55

    def __post_init__(self) -> None:
        check_size_count(self.bet_sizes, "bet_sizes")
