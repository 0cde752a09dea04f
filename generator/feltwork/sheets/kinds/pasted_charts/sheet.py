"""A coach's own preflop charts, from pasted ranges. They have no EVs, so the chart is the key."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_lowercase
from typing import Annotated

from ....cards.deck import CLASS_NAMES, COMBO_CLASS
from ....cards.ranges import CLASS_COMBOS, range_text
from ....formats.errors import InputError, located, quoted, suggestion
from ....formats.records import Amount, PositiveAmount
from ....solver.preflop.course_tables import CourseTable, require_plain
from ....solver.preflop.pasted import ByClass, Chart, read_chart, to_a_decision
from ....solver.preflop.tables import table_format
from ....table.state import ZERO, State
from ....tree.spec import Seating
from ....tree.spot import WrittenRange
from ...kind import Fixture, Kind, WithAttachments
from ...notations import one_line
from ...page.pictures.canvas import Picture
from ...page.pictures.decisions import grid_panel
from ...page.pictures.grid import grid_picture
from ...page.tags import Ref, Words, value_of
from ...parts.grid import Grid, strategy_grid
from ...parts.hand_questions import table_words
from ...parts.showdowns import HandClass
from ...questions import Option, Question, listed, number, pick

MAX_CHARTS, MAX_HANDS = 12, 4
RIGHT_FROM = Fraction(1, 10)  # a choice is right if the chart makes it so often with the hand
GUESS_WITHIN = Fraction(1, 20)
_FAULTS = {
    "f": "Folding a hand that the chart plays",
    "x": "Checking a hand that the chart raises",
    "c": "Calling where the chart does not",
    "r": "Raising where the chart does not",
    "a": "Going all-in where the chart does not",
}


@dataclass(frozen=True, kw_only=True)
class Asked:
    stack: PositiveAmount | None = None
    line: str = ""
    ranges: Mapping[str, WrittenRange] | None = None  # by action
    hands: tuple[HandClass, ...] = ()
    note: Annotated[str, one_line(200)] | None = None

    def __post_init__(self) -> None:
        if not len(set(self.hands)) == len(self.hands) <= MAX_HANDS:
            raise InputError(f"must hold up to {MAX_HANDS} different hands", "hands")


@dataclass(frozen=True, kw_only=True)
class PastedCharts(Fixture):
    table: str | None = None  # one of the course's, which holds the game and the ranges
    players: int | None = None
    stack: PositiveAmount | None = None
    ante: Amount | None = None
    charts: tuple[Asked, ...]

    def __post_init__(self) -> None:
        if not 1 <= len(self.charts) <= MAX_CHARTS:
            raise InputError(f"must hold 1 to {MAX_CHARTS} charts", "charts")
        if (self.table is None) == (self.players is None):
            raise InputError('give either "players", or a "table" of your course')
        if self.table and self.ante is not None:
            raise InputError("is the table's own, so leave it out", "ante")
        for index, asked in enumerate(self.charts):
            if (asked.ranges is None) == (self.table is None):
                cause = "are the table's own, so leave them out" if self.table else "is missing"
                raise InputError(cause, f"charts[{index}].ranges")


@dataclass(frozen=True)
class Step:
    seat: str
    token: str


@dataclass(frozen=True)
class Answer:
    hand: str
    share: dict[str, Fraction]
    usual: str  # its commonest action
    right: dict[str, bool]


@dataclass(frozen=True)
class Printed:
    stack: Fraction
    line: str
    steps: tuple[Step, ...]  # folds left out
    actor: str
    pot: Fraction
    to_call: Fraction
    plays: Fraction  # the share of his range that puts chips in
    grid: Grid
    answers: tuple[Answer, ...]
    note: str | None


@dataclass(frozen=True)
class Charts:
    players: int
    ante: Fraction
    right_from: Fraction
    within: Fraction
    charts: tuple[Printed, ...]


Book = dict[tuple[Fraction, str], Chart]  # by stack and line


def compute(fixture: PastedCharts) -> Charts | WithAttachments:
    table = _table(fixture.table) if fixture.table else None
    players = table.players if table else fixture.players or 0
    ante = table.ante if table else fixture.ante or ZERO
    usual = Fraction(table.stacks[0]) if table and len(table.stacks) == 1 else None
    book: Book = {
        (Fraction(stack), chart.played.text): chart
        for stack, charts in (table.charts.items() if table else ())
        for chart in charts
    }
    keys = []
    Seating(players)  # refuses a table that cannot be
    for index, asked in enumerate(fixture.charts):
        with located(f"charts[{index}]"):
            if not (stack := asked.stack or fixture.stack or usual):
                raise InputError("is missing; give it here, or once for the whole sheet", "stack")
            keys.append(
                (stack, _entered(book, Seating(players, stack, pot=ante).start(), stack, asked))
            )
    printed = []
    for index, (asked, key) in enumerate(zip(fixture.charts, keys, strict=True)):
        with located(f"charts[{index}]"):
            printed.append(_printed(asked, key[0], book[key], _reach(book, *key)))
    results = Charts(players, ante, RIGHT_FROM, GUESS_WITHIN, tuple(printed))
    return WithAttachments(results, {"table.json": _copy(results, book)}) if table else results


def _table(name: str) -> CourseTable:
    table = table_format(name)
    if not isinstance(table, CourseTable) or not table.charts:
        cause = f'{quoted(name)} is a solved table, so its sheet is of the kind "preflop-charts"'
        raise InputError(cause, "table")
    require_plain(table)
    return table


def _entered(book: Book, start: State, stack: Fraction, asked: Asked) -> str:
    """The chart's line, under which the book now has it."""
    line = to_a_decision(start, asked.line).text
    if asked.ranges is not None:
        if (stack, line) in book:
            raise InputError(f"{quoted(line)} has an earlier chart", "line")
        book[stack, line] = read_chart(start, asked.line, asked.ranges)
    elif (stack, line) not in book:
        lines = [own for depth, own in book if depth == stack]
        hint = suggestion(line, lines) if lines else "it has none at this stack"
        raise InputError(f"the table has no chart after {quoted(line)}; {hint}", "line")
    return line


def _reach(book: Book, stack: Fraction, line: str) -> ByClass:
    """How much of each class comes to a decision, by its player's earlier charts."""
    chart = book[stack, line]
    steps = chart.played.steps
    own = [at for at, step in enumerate(steps) if step.before.actor == chart.seat]
    if not own:
        return chart.listed or (Fraction(1),) * len(CLASS_NAMES)
    before, token = " ".join(step.token for step in steps[: own[-1]]), steps[own[-1]].token
    if (earlier := book.get((stack, before))) and any(earlier.shares.get(token, ())):
        pairs = zip(_reach(book, stack, before), earlier.shares[token], strict=True)
        return tuple(weight * share for weight, share in pairs)
    if not chart.listed:
        raise InputError(
            f"does not say which hands get here. Add the chart after {quoted(before)} with its "
            f'{token}, or list under "f" the hands that fold now',
            "line",
        )
    return chart.listed


def _printed(asked: Asked, stack: Fraction, chart: Chart, reach: ByClass) -> Printed:
    state = chart.played.state
    for hand in asked.hands:
        if not reach[hand]:
            raise InputError(f"{CLASS_NAMES[hand]} never plays this line", "hands")
    if not any(reach):
        raise InputError("is played by no hand", "line")
    combos = [weight * len(own) for weight, own in zip(reach, CLASS_COMBOS.values(), strict=True)]
    out = next(iter(chart.shares.values()))
    steps = (Step(state.names[s.before.actor or 0], s.token) for s in chart.played.steps)

    def by_combo(shares: ByClass) -> list[float]:
        return [float(shares[hand]) for hand in COMBO_CLASS]

    return Printed(
        stack=stack,
        line=chart.played.text,
        steps=tuple(step for step in steps if step.token != "f"),
        actor=state.names[chart.seat],
        pot=state.pot,
        to_call=state.to_call,
        plays=1
        - sum((n * share for n, share in zip(combos, out, strict=True)), ZERO) / sum(combos),
        grid=strategy_grid(by_combo(reach), {t: by_combo(s) for t, s in chart.shares.items()}),
        answers=tuple(_answer(chart, hand) for hand in asked.hands),
        note=asked.note,
    )


def _answer(chart: Chart, hand: int) -> Answer:
    share = {token: shares[hand] for token, shares in chart.shares.items()}
    right = {token: own >= RIGHT_FROM for token, own in share.items()}
    return Answer(CLASS_NAMES[hand], share, max(share, key=share.__getitem__), right)


def _copy(results: Charts, book: Book) -> dict[str, object]:
    """The table's charts that the sheet rests on, so that its folder can be checked alone."""
    charts = [
        {
            "stack": stack,
            "line": line,
            "ranges": {t: range_text(r) for t, r in chart.pasted.items()},
        }
        for (stack, line), chart in book.items()
        if any(c.stack == stack and c.line.startswith(line) for c in results.charts)
    ]
    return {"format": 1, "players": results.players, "ante": results.ante, "charts": charts}


def pictures(r: Ref) -> dict[str, Picture]:
    def about(chart: Ref) -> Words:
        return "How the chart plays each hand as ", chart.actor, " with ", chart.stack, " bb."

    first = r.charts[0]
    notes: list[Words] = [(first.actor, " with ", first.stack, " bb, pot ", first.pot)]
    panels = zip(ascii_lowercase, r.charts, strict=False)
    return {
        "cover.svg": grid_picture("The course's chart", about(first), first.grid, notes),
        **{f"chart-{letter}.svg": grid_panel(about(c), c.grid) for letter, c in panels},
    }


def questions(r: Ref) -> Iterator[Question]:
    """`range-a` is how much the first chart plays, and `hand-a-b` its second hand."""
    for letter, chart in zip(ascii_lowercase, r.charts, strict=False):
        story = " ".join(f"{step.seat} {step.token:deed}." for step in chart.steps)
        given = (
            f"{table_words(r, chart.stack)}. {story or 'Nobody has come in.'} "
            f"You are {chart.actor}, with {chart.pot} in the pot and {chart.to_call} to call."
        )
        actions = list(chart.grid.actions)
        split = listed(f"{a.token:action} {a.share:percent:1}" for a in actions if a.share)
        ask = f"{given} With what share of your range does the chart put chips in?"
        working = f"Counted in combos: {split}."
        yield number(f"range-{letter}", ask, chart.plays, "share", working, within=r.within)
        for own, hand in zip(ascii_lowercase, chart.answers, strict=False):
            # Every right choice stands for the usual one.
            options = [
                Option(f"{t:action}", hand.usual if hand.right[t] else t, _FAULTS[value_of(t)[0]])
                for t in (action.token for action in actions)
            ]
            taken = [(a.token, hand.share[a.token]) for a in actions if hand.share[a.token]]
            split = listed(f"{token:action} {share:percent:0}" for token, share in taken)
            ask = f"{given} You hold {hand.hand}. What does the chart do?"
            yield pick(
                f"hand-{letter}-{own}", ask, hand.usual, options, f"With this hand: {split}."
            )


KIND = Kind(
    title="Our preflop charts",
    summary="Decide a few hands before the flop, then see how the course's chart plays them all.",
    topic="Ranges",
    fixture=PastedCharts,
    example={
        "players": 6,
        "stack": 100,
        "charts": [
            {
                "line": "",
                "ranges": {"r2.5": "55+, A3s+, K9s+, Q9s+, JTs, T9s, 65s:0.5, ATo+, KJo+"},
                "hands": ["A9o", "K9s", "44"],
            },
            {
                "line": "r2.5 f f",
                "ranges": {
                    "r7.5": "QQ+, AK, AQs, A5s-A4s, KQs",
                    "c": "JJ-66, AJs-ATs, KJs, QJs, JTs",
                },
                "hands": ["A5s", "88", "KJo"],
            },
        ],
    },
    compute=compute,
    results=Charts,
    pictures=pictures,
    tables={},
    questions=questions,
    standalone=False,
)
