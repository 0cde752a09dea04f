"""One seat's jam and another's call, solved twice: for chips, and for prize money."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

import numpy as np

from ....formats.errors import InputError, located
from ....formats.records import Amount, PositiveAmount
from ....icm.bounties import BountyModel
from ....icm.exact import MAX_EXACT_PLAYERS
from ....solver.preflop.classes import range_share, unblocked
from ....solver.preflop.matchups import matchups
from ....solver.preflop.push_fold import PushFold, all_in_seats
from ....solver.preflop.solution import Point, Solution
from ....solver.preflop.tournament.event import Event
from ....table.setup import find_seat, seat_names
from ....table.state import ZERO
from ...kind import Kind, WithAttachments
from ...notations import Prizes
from ...page.pictures.canvas import Picture
from ...page.pictures.decisions import grid_panel
from ...page.pictures.grid import grid_picture
from ...page.tags import Ref, Words
from ...parts.actions import stacks
from ...parts.all_in import Seat
from ...parts.grid import Grid
from ...parts.preflop import ChartHand, plays, point_grid, spaced
from ...parts.showdowns import HandClass
from ...parts.tournament import (
    MAX_PLAYERS,
    Hunt,
    WithBounties,
    bounty_layout,
    bounty_rules,
    hunt_of,
)
from ...questions import Option, Question, decision, listed, number

MAX_HANDS, MARGIN = 4, 0.02
CHARTS = ("jam-chips", "jam-prizes", "call-chips", "call-prizes")

_LEAST_STACK = 2
_CHANCE_STEPS = 1_000_000


@dataclass(frozen=True, kw_only=True)
class PushOrFold(WithBounties):
    """Stacks are in big blinds, before the blinds and the antes."""

    stacks: tuple[PositiveAmount, ...] = ()  # of the table, in acting order
    sb: PositiveAmount | None = None  # these two, in place of `stacks`, are a table of two
    bb: PositiveAmount | None = None
    shover: str = "SB"  # all fold to him
    caller: str = "BB"  # and those between them fold too
    others: tuple[PositiveAmount, ...] = ()
    payouts: Prizes
    bounty_model: BountyModel = "proportional"
    jams: tuple[HandClass, ...]
    calls: tuple[HandClass, ...]
    ante: Amount = ZERO
    bb_ante: Amount = ZERO

    def __post_init__(self) -> None:
        for name in ("sb", "bb"):
            if bool(getattr(self, name)) == bool(self.stacks):
                cause = (
                    "is given by stacks already" if self.stacks else "is missing; or give stacks"
                )
                raise InputError(cause, name)
        seats = len(self.table)
        if not 2 <= seats <= MAX_PLAYERS:
            raise InputError(f"must hold 2 to {MAX_PLAYERS} stacks, not {seats}", "stacks")
        for seat, stack in enumerate(self.table):
            if stack - self.ante - self.bb_ante * (seat == seats - 1) < _LEAST_STACK:
                name = f"stacks[{seat}]" if self.stacks else ("sb", "bb")[seat]
                raise InputError(f"must be at least {_LEAST_STACK} big blinds, ante aside", name)
        if seats + len(self.others) > MAX_EXACT_PLAYERS:
            raise InputError(
                f"bring the players left past {MAX_EXACT_PLAYERS}, the limit", "others"
            )
        if self.seat("caller") <= self.seat("shover"):
            raise InputError(f"must act after the shover, {self.shover}", "caller")
        if not self.payouts:
            raise InputError("needs at least one prize", "payouts")
        if not self.bounties:
            self.heads(self.table)
        for name in ("jams", "calls"):
            if not 1 <= len(getattr(self, name)) <= MAX_HANDS:
                raise InputError(f"must hold 1 to {MAX_HANDS} hands", name)

    @property
    def table(self) -> tuple[Fraction, ...]:
        return self.stacks or (self.sb or ZERO, self.bb or ZERO)

    def seat(self, key: str) -> int:
        with located(key):
            return find_seat(getattr(self, key), seat_names(len(self.table)))

    @property
    def event(self) -> Event:
        return Event(
            payouts=self.payouts,
            others=self.others,
            bounties=self.bounties,
            knockout=self.knockout,
            bounty_model=self.bounty_model,
        )


@dataclass(frozen=True)
class Chart:
    actor: str
    unit: str
    gain: float  # of a best response here, for each hand that comes to the shover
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
    seats: tuple[Seat, ...]
    shover: Seat
    caller: Seat
    ante: Fraction
    bb_ante: Fraction
    others: tuple[Fraction, ...]
    prizes: tuple[Fraction, ...]
    hunt: Hunt | None
    needs: Fraction  # the equity at which the call breaks even in chips, if nobody else comes in
    margin: float  # a choice that loses no more, in either unit, is right
    charts: tuple[Chart, ...]  # in the order of CHARTS
    jams: tuple[Answer, ...]
    calls: tuple[Answer, ...]
    hands: tuple[ChartHand, ...]


def compute(fixture: PushOrFold) -> WithAttachments:
    for_chips = PushFold(stacks=fixture.table, ante=fixture.ante, bb_ante=fixture.bb_ante)
    games = {"bb": for_chips, "prize money": replace(for_chips, event=fixture.event)}
    solutions = {unit: game.solve() for unit, game in games.items()}
    shover, caller = fixture.seat("shover"), fixture.seat("caller")
    lines = "f " * shover, "f " * shover + "a " + "f " * (caller - shover - 1)
    charts: list[Chart] = []
    held, shares = [], []
    for (seat, line), unit in product(zip((shover, caller), lines, strict=True), games):
        point, scale = solutions[unit].at(line), games[unit].unit(seat)
        if point.unreached:
            cause = f"lead to a line that is never played: counting {unit}, {point.unreached}"
            raise InputError(cause, "stacks" if unit == "bb" else "payouts")
        held.append(plays(len(charts), point, scale))
        gain = round(_missed(point, shover) * scale, 4)
        charts.append(Chart(point.seat, unit, gain, point_grid(point)))
        shares.append(spaced(point.strategy[1]))

    def answers(hands: tuple[int, ...], chart: int) -> tuple[Answer, ...]:
        pairs = ((held[chart][hand], held[chart + 1][hand]) for hand in hands)
        token = charts[chart].grid.actions[1].token
        return tuple(Answer(chips.hand, chips.ev[token], money.ev[token]) for chips, money in pairs)

    seats = tuple(map(Seat, seat_names(len(fixture.table)), fixture.table))
    hunt, everyone = None, fixture.table + fixture.others
    if bounties := fixture.event.heads(fixture.table):
        hunt = hunt_of(bounties, everyone, fixture.payouts, fixture.bounty_model)
    results = Comparison(
        sb=fixture.table[-2],
        bb=fixture.table[-1],
        seats=seats,
        shover=seats[shover],
        caller=seats[caller],
        ante=fixture.ante,
        bb_ante=fixture.bb_ante,
        others=fixture.others,
        prizes=fixture.payouts[: len(everyone)],
        hunt=hunt,
        needs=_price(solutions["bb"].at(lines[1]), shover),
        margin=MARGIN,
        charts=tuple(charts),
        jams=answers(fixture.jams, 0),
        calls=answers(fixture.calls, 2),
        hands=tuple(play for chart in held for play in chart.values()),
    )
    wins = np.rint(matchups().wins / matchups().deals * _CHANCE_STEPS)
    evidence = {"format": 1, "all_in": shares, "wins_per_million": [spaced(row) for row in wins]}
    if len(seats) == 2:
        return WithAttachments(results, {"solution.json": evidence})
    evidence["elsewhere"] = [_elsewhere(solution, lines) for solution in solutions.values()]
    return WithAttachments(results, {"solution.json": evidence}, labels=("heuristic",))


def _missed(point: Point, shover: int) -> float:
    """What the actor's best action gains over his strategy, times the chance of meeting it."""
    loss = np.maximum(point.ev[1], 0.0) - point.strategy[1] * point.ev[1]
    if point.state.actor != shover:
        loss *= np.sum(unblocked() * point.reach[shover], axis=1) / np.sum(unblocked()[0])
    return range_share(loss)


def _price(point: Point, shover: int) -> Fraction:
    state, caller = point.state, point.state.actor or 0
    stake = min(state.depths[caller], state.depths[shover])
    dead = state.pot - state.bets[caller] - state.bets[shover]
    return (stake - state.bets[caller]) / (2 * stake + dead)


def _elsewhere(solution: Solution, lines: tuple[str, str]) -> dict[str, str]:
    """The other decisions that the charts depend on, each named by its seat and those all-in."""
    first = solution.at(lines[0])
    before = (solution.at("f " * folds) for folds in range(len(first.path)))
    charted, names = {" ".join(line.split()) for line in lines}, first.state.names
    return {
        " ".join([point.seat, *(names[seat] for seat in all_in_seats(point))]): spaced(
            point.strategy[1]
        )
        for point in (*before, *first.below())
        if len(point.tokens) > 1 and point.line not in charted
    }


def pictures(r: Ref) -> dict[str, Picture]:
    def about(chart: Ref) -> Words:
        return "The hands that ", chart.actor, " puts all-in, counting ", chart.unit, "."

    last, notes = (
        r.charts[3],
        [
            (
                r.shover.name,
                " jams with ",
                r.shover.stack,
                " bb; ",
                r.caller.name,
                " has ",
                r.caller.stack,
                ".",
            )
        ],
    )
    cover = grid_picture("Calling for prize money", about(last), last.grid, notes)
    panels = zip(CHARTS, r.charts, strict=True)
    return {"cover.svg": cover, **{f"{n}.svg": grid_panel(about(c), c.grid) for n, c in panels}}


def questions(r: Ref) -> Iterator[Question]:
    shover, caller = r.shover.name, r.caller.name
    given = f"{stacks(r.seats)} They are in big blinds."
    given += f" Everyone has paid an ante of {r.ante} from his." if r.ante else ""
    given += f" The big blind has paid an ante of {r.bb_ante} from his." if r.bb_ante else ""
    given += f" {shover} is first into the pot."
    yield number(
        "price",
        f"{given} He goes all-in, and nobody else will come in. In chips, what equity does "
        f"{caller} need to call?",
        r.needs,
        "share",
        f"What he posted is in the pot, so the call is {r.needs:both} of the final pot.",
    )
    stakes = {"chips": "Count chips.", "prizes": _prize_words(r)}
    seats = (
        ("jam", r.jams, f"You are {shover}, and may only go all-in or fold.", "All-in"),
        ("call", r.calls, f"You are {caller}, and only {shover} is all-in.", "Call"),
    )
    for (name, hands, seat, verb), (unit, stake) in product(seats, stakes.items()):
        for letter, hand in zip("abcd", hands, strict=False):
            in_prizes = f", and {hand.prizes:signed} in prize money" if unit == "prizes" else ""
            yield decision(
                f"{name}-{unit}-{letter}",
                f"{given} {stake} {seat} What do you do with {hand.hand}?",
                [
                    Option(verb, hand[unit], "Risking the stack with too weak a hand"),
                    Option("Fold", None, "Folding a hand that is worth the risk"),
                ],
                "bb" if unit == "chips" else "prize",
                f"Compared with a fold, it is worth {hand.chips:signed} bb in chips{in_prizes}.",
                r.margin,
            )


def _prize_words(r: Ref) -> str:
    prizes, others = ([f"{amount}" for amount in part] for part in (r.prizes, r.others))
    words = f"The others have {listed(others)}" if others else "Nobody else is left"
    words += f"; the prizes are {listed(prizes)}."
    if r.hunt:
        heads = listed(f"{head}" for head in r.hunt.heads)
        words += f" The bounties are {heads}. {bounty_rules(r.hunt)}"
    return words


KIND = Kind(
    title="Push or fold, for chips and for prizes",
    summary="The same all-in and the same call, solved for chips and then for prize money.",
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
    layout=bounty_layout,
    labels=("bounded",),
    standalone=False,
)
