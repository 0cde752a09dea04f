"""A game small enough to solve by hand: derived by algebra, and confirmed by the solver."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from ...formats.errors import InputError
from ...formats.records import PositiveAmount
from ..kind import Fixture, Kind, Share

if TYPE_CHECKING:
    from ..pictures.canvas import Picture
    from ..tags import Ref

Name = Literal["clairvoyance", "kuhn", "zero-one"]
HALF, WHOLE = Fraction(1, 2), Fraction(1)
SMALLEST_BET, LARGEST_BET = Fraction(1, 10), Fraction(5)


@dataclass(frozen=True, kw_only=True)
class ToyGame(Fixture):
    game: Name
    pot: PositiveAmount
    bet: Share

    def __post_init__(self) -> None:
        if self.game == "kuhn" and self.bet != HALF:
            raise InputError('must be "50%": in Kuhn poker the bet is one ante', "bet")
        if not SMALLEST_BET <= self.bet <= LARGEST_BET:
            raise InputError("must be from 10% to 500% of the pot", "bet")


@dataclass(frozen=True)
class Answer:
    name: str
    formula: str | None  # in the size s; Kuhn poker has one size only
    exact: Fraction
    doubled: Fraction | None  # at twice the bet
    solver: float


@dataclass(frozen=True)
class Plan:
    plan: str
    share: Fraction


@dataclass(frozen=True)
class Band:
    """How one hand, or a whole range in order, is played."""

    seat: str
    hand: str
    parts: tuple[Plan, ...]


@dataclass(frozen=True)
class SolvedGame:
    game: Name
    pot: Fraction
    bet: Fraction
    size: Fraction
    doubled_bet: Fraction
    price: Fraction  # the equity that a call needs
    value: Fraction  # to the first player, less his half of the pot
    solver_value: float
    slip: Fraction  # what the usual mistake costs
    slip_hand: Fraction | None  # the number that makes it
    answers: tuple[Answer, ...]
    bands: tuple[Band, ...]


def compute(fixture: ToyGame) -> SolvedGame:
    from .. import derivations, toy_solves
    from ..derivations import at, formula

    derive, confirm, bands = {
        "clairvoyance": (derivations.clairvoyance, toy_solves.clairvoyance, _clairvoyance_bands),
        "kuhn": (derivations.kuhn, toy_solves.kuhn, _kuhn_bands),
        "zero-one": (derivations.zero_one, toy_solves.zero_one, _zero_one_bands),
    }[fixture.game]
    pot, size, any_size = fixture.pot, fixture.bet, fixture.game != "kuhn"
    derived, (found, won) = derive(), confirm(float(size))
    exact = {name: at(answer, size) for name, answer in derived.answers.items()}
    return SolvedGame(
        game=fixture.game,
        pot=pot,
        bet=size * pot,
        size=size,
        doubled_bet=2 * size * pot,
        price=size / (1 + 2 * size),
        value=(at(derived.value, size) - HALF) * pot,
        solver_value=float(round(Fraction(won), 6) * pot),
        slip=at(derived.slip, size) * pot,
        slip_hand=(exact["call"] + exact["value"]) / 2 if fixture.game == "zero-one" else None,
        answers=tuple(
            Answer(
                name,
                formula(answer) if any_size else None,
                exact[name],
                at(answer, 2 * size) if any_size else None,
                round(found[name], 4),
            )
            for name, answer in derived.answers.items()
        ),
        bands=tuple(bands(exact)),
    )


def _band(seat: str, hand: str, rest: str, **plans: Fraction) -> Band:
    """The named plans in their order, and then `rest` for what they leave."""
    plans[rest] = WHOLE - sum(plans.values())
    return Band(seat, hand, tuple(Plan(plan, share) for plan, share in plans.items()))


def _clairvoyance_bands(exact: dict[str, Fraction]) -> list[Band]:
    return [
        _band("Bettor", "the nuts", "bet"),
        _band("Bettor", "nothing", "check", bet=exact["bluff"]),
        _band("Caller", "bluff-catcher", "fold", call=exact["call"]),
    ]


def _kuhn_bands(exact: dict[str, Fraction]) -> list[Band]:
    """Of the first player's equilibria, the one that bets half of his kings."""
    bluff = HALF * exact["first_bluffs_per_value"]
    calls = bluff + exact["first_call_less_bluff"]
    return [
        _band("First", "king", "check-call", bet=HALF),
        _band("First", "queen", "check-fold", **{"check-call": calls}),
        _band("First", "jack", "check-fold", bet=bluff),
        _band("Second", "jack, checked to", "check", bet=exact["second_bluff"]),
        _band("Second", "queen, bet into", "fold", call=exact["second_call"]),
    ]


def _zero_one_bands(exact: dict[str, Fraction]) -> list[Band]:
    bluff, value = exact["bluff"], exact["value"]
    return [
        _band("Bettor", "worst to best", "bet", bluff=bluff, check=value - bluff),
        _band("Caller", "worst to best", "call", fold=exact["call"]),
    ]


def pictures(r: "Ref") -> "dict[str, Picture]":
    from ..pictures.bars import Bar, Part, bar_chart
    from ..pictures.canvas import BET, CALL, FOLD
    from ..tags import fraction, value_of

    fills = {"bet": BET, "bluff": BET, "check": CALL, "call": CALL, "fold": FOLD}
    bars = []
    for band in r.bands:
        parts = [
            Part(
                p.share,
                fills[value_of(p.plan).removeprefix("check-")],
                (p.plan, " ", fraction(p.share)) if p.share < 1 else p.plan,
            )
            for p in band.parts
        ]
        bars.append(Bar(band.seat, parts, band.hand))
    about = ("How each hand is played, with a bet of ", r.bet, " into ", r.pot, ".")
    legend = {BET: "Bet", CALL: "Check or call", FOLD: "Fold to a bet"}
    return {"cover.svg": bar_chart("The equilibrium", about, bars, legend)}


KIND = Kind(
    title="A game to solve by hand",
    summary="Find the equilibrium of the clairvoyance game, Kuhn poker or the zero-to-one game, "
    "and see the solver arrive at the same answer.",
    topic="Solved games",
    fixture=ToyGame,
    example={"game": "clairvoyance", "pot": 100, "bet": "75%"},
    compute=compute,
    pictures=pictures,
    tables={"answers.csv": "results.answers"},
    labels=("exact", "bounded"),
    terms={"one": "1"},
    standalone=False,
)
