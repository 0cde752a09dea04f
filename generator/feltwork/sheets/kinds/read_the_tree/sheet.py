"""Preflop lines to read against a tree's rules: position, cold calls and sizes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from string import ascii_lowercase
from typing import TYPE_CHECKING

from ....formats.errors import InputError, located
from ....table.sizes import Size
from ....table.state import CALL, Street
from ....tree.builder import Node
from ....tree.preflop import ColdCalls, Level, OverLimps, Preflop, Squeeze
from ....tree.sizing import Limits
from ....tree.spec import TreeSpec
from ...kind import Fixture, Kind
from ...page.tags import Ref
from ...parts.tree_fixture import SheetTree
from ...questions import Option, Question, listed, pick

if TYPE_CHECKING:
    from ...page.pictures.canvas import Picture

MAX_LINES = 8
_CLOSES = {False: "but your call would close the action", True: "and someone is still to act"}


@dataclass(frozen=True, kw_only=True)
class ReadTheTree(Fixture):
    tree: SheetTree = field(default_factory=TreeSpec)
    lines: tuple[str, ...]  # each ends at a preflop decision

    def __post_init__(self) -> None:
        if not 1 <= len(self.lines) <= MAX_LINES:
            raise InputError(f"must hold 1 to {MAX_LINES} lines", "lines")


@dataclass(frozen=True)
class Written:
    """A size as the tree has it: 2.5 and bb."""

    number: Fraction
    unit: str


@dataclass(frozen=True)
class SeatSizes:
    seat: str
    sizes: tuple[Written, ...]


@dataclass(frozen=True)
class Row:
    """A row of the printed tree."""

    name: str
    ip: tuple[Written, ...]
    oop: tuple[Written, ...]
    seats: tuple[SeatSizes, ...]
    per_caller: Fraction
    call: str


@dataclass(frozen=True)
class Step:
    seat: str
    options: tuple[str, ...]
    taken: str | None  # None at the decision that is asked about


@dataclass(frozen=True)
class Answer:
    line: str
    seat: str
    position: str
    raiser: str | None
    faced: Fraction
    pot: Fraction
    entered: bool  # the seat has voluntary chips in
    cold: bool
    cold_calls: int  # made so far
    call_rule: str | None  # of the raise that he faces
    may_call: bool  # or check
    row: str  # of the printed tree, which sizes his raise
    raises: str  # tokens, with spaces between


@dataclass(frozen=True)
class Reading:
    players: int
    stacks: tuple[Fraction, ...]  # one, where all are equal
    first_pot: Fraction
    straddle: Fraction
    rows: tuple[Row, ...]
    limps: tuple[str, ...]
    cold_calls: ColdCalls
    max_flop_players: int | None
    max_entering: int | None
    limits: Limits
    answers: tuple[Answer, ...]
    walks: tuple[tuple[Step, ...], ...]  # for each answer, the decisions on its line


def compute(fixture: ReadTheTree) -> Reading:
    spec, answers, walks = fixture.tree, [], []
    root, rules, stacks = spec.tree(), spec.preflop, spec.table.all_stacks
    for index, line in enumerate(fixture.lines):
        with located(f"lines[{index}]"):
            node = root.follow(line)
            answers.append(_answer(node, rules))
        walks.append(_walk(root, node))
    return Reading(
        players=spec.table.players,
        stacks=stacks if len(set(stacks)) > 1 else stacks[:1],
        first_pot=root.state.pot,
        straddle=spec.table.straddle,
        rows=_rows(rules),
        limps=rules.limps,
        cold_calls=rules.cold_calls,
        max_flop_players=rules.max_flop_players,
        max_entering=rules.max_entering,
        limits=rules.limits,
        answers=tuple(answers),
        walks=tuple(walks),
    )


def _answer(node: Node, rules: Preflop) -> Answer:
    state, story, seat = node.state, node.story, node.state.actor
    if seat is None or state.street is not Street.PREFLOP:
        raise InputError("must end before the flop, with a player to act")
    faced = None if story.raiser is None else rules.level(story.level, story.cold_raise)[1]
    return Answer(
        line=node.line,
        seat=state.names[seat],
        position="IP" if story.in_position(state, seat) else "OOP",
        raiser=None if story.raiser is None else state.names[story.raiser],
        faced=state.top_bet,
        pot=state.pot,
        entered=seat in story.entered,
        cold=story.call_is_cold(state),
        cold_calls=story.cold_calls,
        call_rule=faced.call.value if faced else None,
        may_call=CALL in node.actions or not state.to_call,
        row=rules.cells(state, story, seat)[0],
        raises=" ".join(action.token for action in node.actions if action.is_wager),
    )


def _walk(node: Node, last: Node) -> tuple[Step, ...]:
    steps = []
    for action in (*last.path, None):
        options = tuple(option.token for option in node.actions)
        seat = node.state.names[node.state.actor or 0]
        steps.append(Step(seat, options, action.token if action else None))
        node = node.child(action) if action else node
    return tuple(steps)


def _rows(rules: Preflop) -> tuple[Row, ...]:
    def written(sizes: tuple[Size, ...]) -> tuple[Written, ...]:
        return tuple(Written(size.number, size.suffix) for size in sizes)

    def row(name: str, cells: Level | OverLimps | Squeeze, level: Level, caller: str = "") -> Row:
        ip, oop = (written(getattr(cells, side + caller)) for side in ("ip", "oop"))
        named = sorted(cells.seats.items())
        seats = tuple(SeatSizes(seat, written(sizes)) for seat, sizes in named)
        return Row(
            name, ip, oop, seats, getattr(cells, "per_caller", Fraction(0)), level.call.value
        )

    return (
        row("open", rules.open, rules.open),
        row("raise over limps", rules.over_limps, rules.open),
        row("3-bet", rules.three_bet, rules.three_bet),
        row("squeeze over an IP caller", rules.squeeze, rules.three_bet, "_vs_ip"),
        row("squeeze over an OOP caller", rules.squeeze, rules.three_bet, "_vs_oop"),
        row("4-bet", rules.four_bet, rules.four_bet),
        row("cold 4-bet", rules.cold_four_bet, rules.cold_four_bet),
        row("5-bet", rules.five_bet, rules.five_bet),
        row("6-bet", rules.six_bet, rules.six_bet),
    )


def questions(r: Ref) -> Iterator[Question]:
    for letter, a, walk in zip(ascii_lowercase, r.answers, r.walks, strict=False):
        if not a.raiser:
            continue
        told = listed(f"{step.seat} {step.taken:deed}" for step in walk if step.taken)
        line = f"At a table of {r.players}, {told}. You are {a.seat}."
        blind = a.seat in ("SB", "BB")
        assumed = "Taking a blind to be always out of position" if blind else ""
        yield pick(
            f"position-{letter}",
            f"{line} Will you have position on the last raiser?",
            a.position,
            [
                Option("Yes, I am in position", "IP", "Going by the order before the flop"),
                Option("No, out of position", "OOP", assumed or "Misreading the order of play"),
            ],
            f"On the flop {a.seat} acts {'after' if a.position == 'IP' else 'before'} {a.raiser}.",
        )
        if a.entered:
            why = "You have already put chips in by choice."
        else:
            why = f"You have put no chips in by choice, {_CLOSES[bool(a.cold)]}."
        yield pick(
            f"cold-{letter}",
            f"{line} A call is cold if you have put no chips in by choice, and it does not close "
            "the action. Would yours be cold?",
            a.cold,
            [
                Option("Yes", True, "Treating every call of a raise as cold"),
                Option("No", False, "Overlooking the players who are still to act"),
            ],
            why,
        )


def pictures(r: Ref) -> "dict[str, Picture]":
    from ...page.pictures.branches import branch_chart

    longest = max(r.walks, key=lambda walk: sum(step.taken != "f" for step in walk))
    return {"cover.svg": branch_chart("A line through the tree", list(longest))}


KIND = Kind(
    title="Read the tree",
    summary="A solver offers only the actions that its tree allows. For each preflop line, work "
    "out who has position, whether a call is cold, and what the raise goes to.",
    topic="Sizes and trees",
    fixture=ReadTheTree,
    example={
        "tree": {"table": {"players": 3, "stack": 40}, "preflop": {"open": {"ip": ["2bb"]}}},
        "lines": ["r2", "r2 c", "f r3.5", "r2 f r8"],
    },
    compute=compute,
    results=Reading,
    questions=questions,
    pictures=pictures,
    tables={"answers.csv": "results.answers"},
)
