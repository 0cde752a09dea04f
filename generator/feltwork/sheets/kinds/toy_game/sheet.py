"""A game small enough to solve by hand: derived by algebra, and confirmed by the solver."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from ....formats.errors import InputError
from ....formats.records import PositiveAmount
from ...kind import Fixture, Kind
from ...notations import Share
from ...page.tags import Ref, fraction, value_of
from ...questions import Option, Question, Slip, decision, number

if TYPE_CHECKING:
    from ...page.pictures.canvas import Picture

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
    defence: Fraction  # the calls that make a bluff break even
    average: Fraction  # hand, on a scale from zero to one
    value: Fraction  # to the first player, less his half of the pot
    solver_value: float
    slip: Fraction  # what the usual mistake costs
    slip_hand: Fraction | None  # the number that makes it
    bet_over_check: Fraction | None  # with the middling hand, where the game has one
    answers: tuple[Answer, ...]
    bands: tuple[Band, ...]


def compute(fixture: ToyGame) -> SolvedGame:
    from . import derivations, solves
    from .derivations import at, formula

    derive, confirm, bands = {
        "clairvoyance": (derivations.clairvoyance, solves.clairvoyance, _clairvoyance_bands),
        "kuhn": (derivations.kuhn, solves.kuhn, _kuhn_bands),
        "zero-one": (derivations.zero_one, solves.zero_one, _zero_one_bands),
    }[fixture.game]
    pot, size, any_size = fixture.pot, fixture.bet, fixture.game != "kuhn"
    derived, (found, won) = derive(), confirm(float(size))
    exact = {name: at(answer, size) for name, answer in derived.answers.items()}
    slip = at(derived.slip, size) * pot
    return SolvedGame(
        game=fixture.game,
        pot=pot,
        bet=size * pot,
        size=size,
        doubled_bet=2 * size * pot,
        price=size / (1 + 2 * size),
        defence=1 / (1 + size),
        average=HALF,
        value=(at(derived.value, size) - HALF) * pot,
        solver_value=float(round(Fraction(won), 6) * pot),
        slip=slip,
        slip_hand=(exact["call"] + exact["value"]) / 2 if fixture.game == "zero-one" else None,
        bet_over_check=None if fixture.game == "clairvoyance" else -slip,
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


def questions(r: Ref) -> Iterator[Question]:
    ask = {"clairvoyance": _ask_clairvoyance, "kuhn": _ask_kuhn, "zero-one": _ask_zero_one}
    return ask[value_of(r.game)](r)


def _ask_clairvoyance(r: Ref) -> Iterator[Question]:
    bluff, call, bluff_share = (answer.exact for answer in r.answers)
    game = (
        f"On the river one player has the nuts or nothing, and may bet {r.bet} into {r.pot}. The "
        "other has a bluff-catcher, and may call or fold."
    )
    yield number(
        "call",
        f"{game} How often must the bet be called, so that a bluff gains nothing?",
        call,
        "share",
        f"Folds × {r.pot} = calls × {r.bet}, so the calls are {call:both}.",
        [
            Slip(
                r.price, "Calling as often as the pot odds", "They set the bluffs, not the calls."
            ),
            Slip(bluff, "Giving the folds for the calls"),
        ],
    )
    yield number(
        "bluffs-per-value",
        f"{game} How many bluffs for each value bet make a call and a fold earn the same?",
        bluff,
        "ratio",
        f"Bluffs × ({r.pot} + {r.bet}) = value bets × {r.bet}: {bluff:fraction} for each.",
        [Slip(bluff_share, "Giving the bluffs' share of all bets")],
    )
    yield number(
        "bluff-share",
        f"{game} At equilibrium, what share of all the bets are bluffs?",
        bluff_share,
        "share",
        f"There is {bluff:fraction} of a bluff for each value bet, so bluffs are "
        f"{bluff_share:both} of the two together.",
        [
            Slip(bluff, "Taking bluffs per value bet for the bluff share", "Divide by all bets."),
            Slip(call, "Giving the caller's frequency"),
        ],
    )


def _ask_kuhn(r: Ref) -> Iterator[Question]:
    bluff, call = r.answers[0].exact, r.answers[1].exact
    game = (
        f"The deck is a king, a queen and a jack. Two players get one card each, the pot is "
        f"{r.pot}, and the one bet is {r.bet}, with no raise."
    )
    yield _bet_or_check(
        f"{game} You act first, with the queen, against perfect play.",
        r,
        "Betting the middle card",
        "The king calls and the jack folds, so no worse card pays and no better card leaves.",
    )
    yield number(
        "bluff",
        f"{game} You act second and are checked to. You bet every king. How often should you "
        "bluff the jack?",
        bluff,
        "share",
        f"The queen must gain nothing by calling: bluffs × ({r.pot} + {r.bet}) = {r.bet}, so "
        f"{bluff:both}.",
        [Slip(r.price, "Giving the bluffs' share of all bets", "Count them for each king.")],
    )
    yield number(
        "call",
        f"{game} You act second and face a bet. How often should you call with the queen?",
        call,
        "share",
        f"A bluffing jack must be called {r.defence:fraction} of the time. Half of the time it "
        f"meets the king, which always calls, so the queen adds calls of {call:both}.",
        [Slip(r.defence, "Making the queen do all of the defending", "Your kings call too.")],
    )


def _ask_zero_one(r: Ref) -> Iterator[Question]:
    bluff, call, value = (answer.exact for answer in r.answers)
    game = (
        "Each player gets a number from zero to one, and the higher wins. The first may check it "
        f"down or bet {r.bet} into {r.pot}; the second may call or fold."
    )
    above_average = "Betting anything above average"
    yield _bet_or_check(
        f"{game} You are first, with {r.slip_hand:fraction}, against perfect play.",
        r,
        above_average,
        f"Only numbers above {call:fraction} call, and three in four of those beat you.",
    )
    yield number(
        "value",
        f"{game} The second calls above {call:fraction}. Above what number should the first bet "
        "for value?",
        value,
        "share",
        f"A value bet must beat half of the calls. Halfway from {call:fraction} to one is "
        f"{value:fraction}.",
        [
            Slip(r.average, above_average, "Compare with the hands that call, not with all."),
            Slip(call, "Betting whatever beats the worst call", "It must beat half of the calls."),
        ],
    )
    yield number(
        "bluff",
        f"{game} The first bets for value above {value:fraction}. Below what number should he "
        "bluff, so that a bluff-catcher gains nothing by calling?",
        bluff,
        "share",
        f"Bluffs × ({r.pot} + {r.bet}) = value bets × {r.bet}, and the value bets are all above "
        f"{value:fraction}. So he bluffs below {bluff:fraction}.",
        [Slip(r.price, "Giving the bluffs' share of all bets", "Count them among all hands.")],
    )


def _bet_or_check(spot: str, r: Ref, mistake: str, why: str) -> Question:
    return decision(
        "bet-or-check",
        f"{spot} What do you do?",
        [Option("Check", None), Option("Bet", r.bet_over_check, mistake)],
        "chips",
        f"{why} A bet earns {r.slip:fraction} less than a check.",
    )


def pictures(r: Ref) -> "dict[str, Picture]":
    from ...page.pictures.bars import Bar, Part, bar_chart
    from ...page.pictures.canvas import BET, CALL, FOLD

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
    results=SolvedGame,
    questions=questions,
    pictures=pictures,
    tables={"answers.csv": "results.answers"},
    labels=("exact", "bounded"),
    terms={"one": "1"},
    standalone=False,
)
