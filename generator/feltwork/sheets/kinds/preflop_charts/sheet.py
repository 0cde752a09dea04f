"""Charts from the preflop library or a course's solved tree, with a few hands to decide in each."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_lowercase
from typing import Annotated

from markupsafe import Markup

from ....engine.margins import LIBRARY_FLOOR, best_of, library_margin, loss
from ....formats.errors import InputError, located
from ....solver.preflop.course_tables import CourseTable, require_plain
from ....solver.preflop.library import library_solution
from ....solver.preflop.solution import Point
from ....solver.preflop.tables import TableFormat, chosen_table
from ....solver.preflop.uncertainty import model_error
from ....table.pots import Rake
from ...kind import Fixture, Kind, WithAttachments
from ...notations import one_line
from ...page.pictures.canvas import Picture
from ...page.pictures.decisions import grid_panel
from ...page.pictures.grid import grid_picture
from ...page.tags import Ref, Words
from ...parts.grid import Grid
from ...parts.hand_questions import Choices, hand_decision, rake_words, table_words
from ...parts.preflop import ChartHand, play, plays, point_grid, spaced
from ...parts.showdowns import HandClass
from ...questions import Question, number
from .tournament import Tournament, tournament_of, tournament_words

MAX_CHARTS = 12
MAX_HANDS = 3


@dataclass(frozen=True, kw_only=True)
class Asked:
    stack: int | None = None  # a table with one stack needs none
    line: str = ""
    hands: tuple[HandClass, ...]

    def __post_init__(self) -> None:
        if not 1 <= len(set(self.hands)) == len(self.hands) <= MAX_HANDS:
            raise InputError(f"must hold 1 to {MAX_HANDS} different hands", "hands")


@dataclass(frozen=True, kw_only=True)
class PreflopCharts(Fixture):
    table: str | None = None
    players: int | None = None
    charts: tuple[Asked, ...]
    lesson: Annotated[str, one_line(400)] | None = None

    def __post_init__(self) -> None:
        if not 1 <= len(self.charts) <= MAX_CHARTS:
            raise InputError(f"must hold 1 to {MAX_CHARTS} charts", "charts")
        if isinstance(self.game, CourseTable) and self.game.charts:
            cause = f'{self.table} holds pasted charts, so its sheet is of the kind "pasted-charts"'
            raise InputError(cause, "table")
        stacks = self.game.stacks
        if not (isinstance(self.game, CourseTable) and self.game.event):
            require_plain(self.game)
        for index, asked in enumerate(self.charts):
            if asked.stack not in stacks and (asked.stack is not None or len(stacks) > 1):
                cause = f"must be one of the table's: {', '.join(map(str, stacks))}"
                raise InputError(cause, f"charts[{index}].stack")

    @property
    def game(self) -> TableFormat:
        return chosen_table(self.table, self.players)


@dataclass(frozen=True)
class Step:
    seat: str
    token: str


@dataclass(frozen=True)
class Answer(ChartHand):
    right: dict[str, bool]
    margin: float  # the most that a right choice loses


@dataclass(frozen=True)
class Chart:
    stack: int | Fraction  # the actor's
    line: str
    steps: tuple[Step, ...]  # folds left out
    actor: str
    pot: Fraction
    to_call: Fraction
    needs: Fraction | None  # the share of the pot at which a call breaks even, against a raise
    grid: Grid
    errors: dict[str, float]  # of each action's EVs
    answers: tuple[Answer, ...]
    # The library improves between releases, so a line or a hand that it drops is still asked.
    is_reached: bool = True


@dataclass(frozen=True)
class Charts:
    players: int
    ante: Fraction
    rake: Rake | None
    tournament: Tournament | None  # if it is for prizes, with a stack for each seat
    model_error: float  # as a share of the flop's pot
    margin: float
    lesson: str | None
    charts: tuple[Chart, ...]
    hands: tuple[ChartHand, ...]


def compute(fixture: PreflopCharts) -> WithAttachments:
    charts: list[Chart] = []
    hands: list[ChartHand] = []
    evidence, table = [], fixture.game
    for index, asked in enumerate(fixture.charts):
        solution = library_solution(table, asked.stack or table.stacks[0])
        with located(f"charts[{index}]"), located("line"):
            trail = _trail(solution.at(asked.line))
        charts.append(_chart(index, asked, trail, table.rake or Rake()))
        hands += plays(index, trail[-1]).values()
        evidence.append(_evidence(trail))
    results = Charts(
        players=table.players,
        ante=table.ante,
        rake=table.rake,
        tournament=tournament_of(solution),
        model_error=model_error(),
        margin=LIBRARY_FLOOR,
        lesson=fixture.lesson,
        charts=tuple(charts),
        hands=tuple(hands),
    )
    return WithAttachments(results, {"solution.json": {"format": 1, "charts": evidence}})


def _trail(end: Point) -> list[Point]:
    """Every point from the start of the hand to a decision."""
    if len(end.tokens) < 2:
        raise InputError(f"must end at a choice, but {end.left_out or 'the betting is over'}")
    trail = [end.solution.root]
    for token in end.path:
        trail.append(trail[-1].child(token))
    return trail


def _chart(index: int, asked: Asked, trail: list[Point], rake: Rake) -> Chart:
    point, state = trail[-1], trail[-1].state
    steps = (Step(at.seat, token) for at, token in zip(trail, point.path, strict=False))
    stack = point.solution.summary.spec.table.all_stacks[state.actor or 0]
    # For prizes, the pot's odds are not the price.
    raised = state.top_bet > trail[0].state.top_bet and not point.solution.event
    return Chart(
        stack=stack if point.solution.event else int(stack),
        line=point.line,
        steps=tuple(step for step in steps if step.token != "f"),
        actor=point.seat,
        pot=state.pot,
        to_call=state.to_call,
        needs=state.to_call / (state.called_pot - rake.of(state.called_pot)) if raised else None,
        grid=point_grid(point),
        errors=point.errors,
        answers=tuple(_marked(play(index, point, h), point.errors) for h in asked.hands),
        is_reached=not point.unreached,
    )


def _marked(row: ChartHand, errors: dict[str, float]) -> Answer:
    best, margin = best_of(row.ev, row.ev), library_margin(row.ev, errors)
    right = {token: loss(row.ev, best, token) <= margin for token in row.ev}
    return Answer(**vars(row), right=right, margin=margin)


def _evidence(trail: list[Point]) -> dict[str, object]:
    """The last decision, and the shares of the actions that brought its actor there."""
    point = trail[-1]
    own = ((at, t) for at, t in zip(trail, point.path, strict=False) if at.seat == point.seat)
    return {
        "earlier": [spaced(at.strategy[at.tokens.index(token)]) for at, token in own],
        "shares": dict(zip(point.tokens, map(spaced, point.strategy), strict=True)),
        "ev": dict(zip(point.tokens, map(spaced, point.ev), strict=True)),
    }


def pictures(r: Ref) -> dict[str, Picture]:
    def about(chart: Ref) -> Words:
        return "How ", chart.actor, " plays each hand with ", chart.stack, " bb."

    first = r.charts[0]
    notes: list[Words] = [(first.actor, " with ", first.stack, " bb, pot ", first.pot)]
    panels = zip(ascii_lowercase, r.charts, strict=False)
    return {
        "cover.svg": grid_picture("Before the flop", about(first), first.grid, notes),
        **{f"chart-{letter}.svg": grid_panel(about(c), c.grid) for letter, c in panels},
    }


def questions(r: Ref) -> Iterator[Question]:
    """`price-a` is the first chart's price, and `hand-a-b` its second hand."""
    rake, paid_out = (f"{rake_words(r.rake)}. ", ", less the rake") if r.rake else ("", "")
    for letter, chart in zip(ascii_lowercase, r.charts, strict=False):
        story = " ".join(f"{step.seat} {step.token:deed}." for step in chart.steps)
        table = tournament_words(r.tournament) if r.tournament else table_words(r, chart.stack)
        given = (
            f"{table}. {rake}"
            f"{story or 'Nobody has come in.'} You are {chart.actor}, "
            f"with {chart.pot} in the pot and {chart.to_call} to call."
        )
        if chart.needs:
            ask = f"{given} If no more money went in, what equity would a call need?"
            working = f"The call is {chart.needs:both} of the pot after it{paid_out}."
            yield number(f"price-{letter}", ask, chart.needs, "share", working)
        for own, hand in zip(ascii_lowercase, chart.answers, strict=False):
            yield hand_decision(
                f"hand-{letter}-{own}",
                f"{given} You hold {hand.hand}. What do you do?",
                "In big blinds, the EVs are",
                Choices(chart.grid, hand.ev, "bb", hand.margin, chart.errors),
            )


KIND = Kind(
    title="Preflop charts",
    summary="Decide a few hands before the flop, then see the whole range.",
    topic="Ranges",
    fixture=PreflopCharts,
    example={
        "players": 8,
        "charts": [
            {"stack": 30, "line": "f f f f f", "hands": ["K5o", "96s", "J4o"]},
            {"stack": 30, "line": "f f f f f r2 f", "hands": ["A5o", "74s", "92o"]},
        ],
    },
    compute=compute,
    results=Charts,
    pictures=pictures,
    tables={"hands.csv": "results.hands"},
    questions=questions,
    layout=lambda r: {"event": Markup(tournament_words(r.tournament)) if r.tournament else ""},
    labels=("heuristic",),
    standalone=False,
)
