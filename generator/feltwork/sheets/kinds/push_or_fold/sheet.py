"""Jam or fold between the blinds, solved twice: for chips, and for prize money."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

import numpy as np

from ....formats.errors import InputError
from ....formats.records import Amount, PositiveAmount
from ....icm.exact import MAX_EXACT_PLAYERS
from ....solver.preflop.matchups import matchups
from ....solver.preflop.push_fold import PushFold
from ....table.state import ZERO
from ...kind import Fixture, Kind, WithAttachments
from ...notations import Prizes
from ...page.pictures.canvas import Picture
from ...page.pictures.decisions import grid_panel
from ...page.pictures.grid import grid_picture
from ...page.tags import Ref, Words
from ...parts.grid import Grid
from ...parts.preflop import ChartHand, HandClass, plays, point_grid, spaced
from ...questions import Option, Question, decision, listed, number

MAX_HANDS, MARGIN = 4, 0.02
CHARTS = ("jam-chips", "jam-prizes", "call-chips", "call-prizes")

_LEAST_STACK = 2
_CHANCE_STEPS = 1_000_000


@dataclass(frozen=True, kw_only=True)
class PushOrFold(Fixture):
    """Stacks are in big blinds, before the blinds and the ante."""

    sb: PositiveAmount
    bb: PositiveAmount
    others: tuple[PositiveAmount, ...]
    payouts: Prizes
    jams: tuple[HandClass, ...]
    calls: tuple[HandClass, ...]
    bb_ante: Amount = ZERO

    def __post_init__(self) -> None:
        for name, behind in (("sb", self.sb), ("bb", self.bb - self.bb_ante)):
            if behind < _LEAST_STACK:
                raise InputError(f"must be at least {_LEAST_STACK} big blinds, ante aside", name)
        if not 1 <= len(self.others) <= MAX_EXACT_PLAYERS - 2:
            raise InputError(f"must hold 1 to {MAX_EXACT_PLAYERS - 2} stacks", "others")
        if not self.payouts:
            raise InputError("needs at least one prize", "payouts")
        for name in ("jams", "calls"):
            if not 1 <= len(getattr(self, name)) <= MAX_HANDS:
                raise InputError(f"must hold 1 to {MAX_HANDS} hands", name)


@dataclass(frozen=True)
class Chart:
    actor: str
    unit: str
    gain: float  # of a best response, a hand
    grid: Grid


@dataclass(frozen=True)
class Answer:
    """What going all-in gains over a fold."""

    hand: str
    chips: float
    prizes: float


@dataclass(frozen=True)
class Comparison:
    sb: Fraction
    bb: Fraction
    bb_ante: Fraction
    others: tuple[Fraction, ...]
    prizes: tuple[Fraction, ...]
    needs: Fraction  # the equity at which the big blind's call breaks even in chips
    margin: float  # a choice that loses no more, in either unit, is right
    charts: tuple[Chart, ...]  # in the order of CHARTS
    jams: tuple[Answer, ...]
    calls: tuple[Answer, ...]
    hands: tuple[ChartHand, ...]


def compute(fixture: PushOrFold) -> WithAttachments:
    for_chips = PushFold(stacks=(fixture.sb, fixture.bb), bb_ante=fixture.bb_ante)
    for_prizes = replace(for_chips, payouts=fixture.payouts, others=fixture.others)
    solutions = {"bb": for_chips.solve(), "prize money": for_prizes.solve()}
    charts: list[Chart] = []
    held, shares = [], []
    for seat, line in enumerate(("", "a")):
        for unit, solution in solutions.items():
            point, gain = solution.at(line), round(solution.summary.gains[seat], 4)
            if point.unreached:
                raise InputError("make every jam a mistake, so there is nothing to call", "payouts")
            held.append(plays(len(charts), point))
            charts.append(Chart(point.state.names[seat], unit, gain, point_grid(point)))
            shares.append(spaced(point.strategy[1]))

    def answers(hands: tuple[int, ...], chart: int, token: str) -> tuple[Answer, ...]:
        pairs = ((held[chart][hand], held[chart + 1][hand]) for hand in hands)
        return tuple(Answer(chips.hand, chips.ev[token], money.ev[token]) for chips, money in pairs)

    stake = min(fixture.sb, fixture.bb - fixture.bb_ante)
    results = Comparison(
        sb=fixture.sb,
        bb=fixture.bb,
        bb_ante=fixture.bb_ante,
        others=fixture.others,
        prizes=fixture.payouts[: 2 + len(fixture.others)],
        needs=(stake - 1) / (2 * stake + fixture.bb_ante),
        margin=MARGIN,
        charts=tuple(charts),
        jams=answers(fixture.jams, 0, "a"),
        calls=answers(fixture.calls, 2, "c"),
        hands=tuple(play for chart in held for play in chart.values()),
    )
    wins = np.rint(matchups().wins / matchups().deals * _CHANCE_STEPS)
    evidence = {"format": 1, "all_in": shares, "wins_per_million": [spaced(row) for row in wins]}
    return WithAttachments(results, {"solution.json": evidence})


def pictures(r: Ref) -> dict[str, Picture]:
    def about(chart: Ref) -> Words:
        return "The hands that ", chart.actor, " puts all-in, counting ", chart.unit, "."

    last, notes = r.charts[3], [("SB jams with ", r.sb, " bb; BB has ", r.bb, ".")]
    cover = grid_picture("Calling for prize money", about(last), last.grid, notes)
    panels = zip(CHARTS, r.charts, strict=True)
    return {"cover.svg": cover, **{f"{n}.svg": grid_panel(about(c), c.grid) for n, c in panels}}


def questions(r: Ref) -> Iterator[Question]:
    ante = f" The big blind has paid an ante of {r.bb_ante} from his." if r.bb_ante else ""
    given = f"It folds to the blinds. SB has {r.sb} bb and BB {r.bb}.{ante}"
    yield number(
        "price",
        f"{given} SB goes all-in. In chips, what equity does BB need to call?",
        r.needs,
        "share",
        f"His blind is in the pot already, so the call is {r.needs:both} of the final pot.",
    )
    others, prizes = (listed(f"{amount}" for amount in part) for part in (r.others, r.prizes))
    stakes = {
        "chips": "Count chips.",
        "prizes": f"The others have {others}; the prizes are {prizes}.",
    }
    seats = (
        ("jam", r.jams, "You are SB, and may only go all-in or fold.", "All-in"),
        ("call", r.calls, "You are BB, and SB goes all-in.", "Call"),
    )
    for (name, hands, seat, verb), (unit, stake) in product(seats, stakes.items()):
        for letter, hand in zip("abcd", hands, strict=False):
            yield decision(
                f"{name}-{unit}-{letter}",
                f"{given} {stake} {seat} What do you do with {hand.hand}?",
                [
                    Option(verb, hand[unit], "Risking the stack with too weak a hand"),
                    Option("Fold", None, "Folding a hand that is worth the risk"),
                ],
                "bb" if unit == "chips" else "prize",
                f"Over a fold it gains {hand.chips:signed} bb in chips, and "
                f"{hand.prizes:signed} in prize money.",
                r.margin,
            )


KIND = Kind(
    title="Push or fold, for chips and for prizes",
    summary="The same all-in between the blinds, solved for chips and then for prize money.",
    topic="Tournaments",
    fixture=PushOrFold,
    example={
        "sb": 20,
        "bb": 10,
        "others": [12, 4],
        "payouts": [50, 30, 20],
        "jams": ["K5o", "72o"],
        "calls": ["A7o", "TT"],
    },
    compute=compute,
    results=Comparison,
    pictures=pictures,
    tables={"hands.csv": "results.hands"},
    questions=questions,
    labels=("bounded",),
    standalone=False,
)
