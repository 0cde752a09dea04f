"""How far a player's results stray from his win rate, by the normal approximation."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from statistics import NormalDist
from typing import TYPE_CHECKING

from ....formats.errors import InputError
from ....formats.records import PositiveAmount
from ...kind import Fixture, Kind
from ...page.tags import Ref, percent
from ...parts.problem import Form, Problems
from ...questions import Question, Slip, number

if TYPE_CHECKING:
    from ...page.pictures.canvas import Picture

MAX_SAMPLES, FEWEST_HANDS, MOST_HANDS = 3, 1_000, 100_000_000


@dataclass(frozen=True, kw_only=True)
class Variance(Fixture):
    win_rate: Fraction  # in big blinds a hundred hands
    deviation: PositiveAmount  # of the result of a hundred hands
    hands: tuple[int, ...]

    def __post_init__(self) -> None:
        if not 1 <= len(self.hands) <= MAX_SAMPLES:
            raise InputError(f"must hold 1 to {MAX_SAMPLES} numbers of hands", "hands")
        if not all(FEWEST_HANDS <= hands <= MOST_HANDS for hands in self.hands):
            raise InputError(f"must each be from {FEWEST_HANDS:,} to {MOST_HANDS:,}", "hands")


@dataclass(frozen=True)
class Sample:
    win_rate: Fraction
    deviation: Fraction
    hands: int
    hundreds: Fraction
    expected: Fraction
    spread: float
    spreads_added: Fraction
    lead: float  # the expected result, in spreads
    down: float
    up: float
    type: str = "sample"


@dataclass(frozen=True)
class Table:
    """The chance that a normal result falls this many spreads short of its mean, or more."""

    lead: Fraction
    down: float


@dataclass(frozen=True)
class Samples:
    problems: tuple[Sample, ...]
    table: tuple[Table, ...]


def compute(fixture: Variance) -> Samples:
    samples, below = [], NormalDist().cdf
    for hands in fixture.hands:
        hundreds = Fraction(hands, 100)
        expected, spread = fixture.win_rate * hundreds, fixture.deviation * sqrt(hundreds)
        lead = float(expected) / spread
        given = fixture.win_rate, fixture.deviation, hands, hundreds, expected
        chances = round(below(-lead), 4), round(below(lead), 4)
        added = fixture.deviation * hundreds
        samples.append(Sample(*given, round(spread, 2), added, round(lead, 4), *chances))
    # The sheet's own leads are in the table, so that no reader has to interpolate.
    leads = {Fraction(n, 4) for n in range(0, 9, 2)} | {Fraction(f"{s.lead:.2f}") for s in samples}
    table = (Table(lead, round(below(-float(lead)), 4)) for lead in sorted(leads))
    return Samples(tuple(samples), tuple(table))


def story(p: Ref) -> str:
    you = "You truly win" if p.win_rate > 0 else "Your true win rate is"
    return (
        f"{you} {p.win_rate} bb a hundred hands, with a standard deviation of "
        f"{p.deviation} bb a hundred hands. You play {p.hands} hands."
    )


def ask(p: Ref) -> Iterator[Question]:
    yield number(
        "expected",
        "How many big blinds do you expect to win?",
        p.expected,
        "bb",
        f"{p.win_rate} × {p.hundreds} = {p.expected} bb.",
    )
    yield number(
        "spread",
        "What is the standard deviation of your result, in big blinds?",
        p.spread,
        "bb",
        f"{p.deviation} × √{p.hundreds} = {p.spread:fixed:0} bb.",
        [
            Slip(
                p.spreads_added,
                "Adding the deviations",
                "Luck partly cancels; only its square adds.",
            )
        ],
    )
    falls = "falls that far short" if p.win_rate > 0 else "with that mean is a loss"
    yield number(
        "down",
        "What is the chance that you are behind at the end?",
        p.down,
        "share",
        f"You expect {p.expected} ÷ {p.spread:fixed:0} = {p.lead:fixed} deviations of profit, and "
        f"a normal result {falls} {p.down:percent:1} of the time.",
        [Slip(p.up, "Giving the chance of being ahead")],
    )


def pictures(r: Ref) -> "dict[str, Picture]":
    return {"cover.svg": _picture(*r.problems)}


def _picture(*samples: Ref) -> "Picture":
    from ...page.pictures.bars import Bar, Part, bar_chart
    from ...page.pictures.canvas import BET, CALL

    bars = [
        Bar(p.hands, [Part(p.down, BET), Part(p.up, CALL)], "hands played", percent(p.down, 1))
        for p in samples
    ]
    wins = all(p.win_rate > 0 for p in samples)
    player = "a winning player" if wins else "the player"
    about = f"The chance that {player} is behind, and ahead, after each number of hands."
    title = "A winner is often behind" if wins else "Luck can hide the lack of an edge"
    return bar_chart(title, about, bars, {BET: "Behind", CALL: "Ahead"}, "Behind")


_RULE = (
    "<b>Winnings add up, and luck grows only as a square root.</b> Over n hundreds of hands you "
    "expect n times the win rate, and the standard deviation is √n times that of one hundred."
)
_SHEET = Problems({"sample": Form(_RULE, story, ask, _picture)})

KIND = Kind(
    title="Variance",
    summary="A winning player can be behind for a long time. Work out how long, and how often.",
    topic="Review",
    fixture=Variance,
    example={"win_rate": 4, "deviation": 90, "hands": [10_000, 90_000]},
    compute=compute,
    results=Samples,
    questions=_SHEET.questions,
    pictures=pictures,
    layout=_SHEET.layout,
    tables={"samples.csv": "results.problems"},
    labels=("heuristic",),
)
