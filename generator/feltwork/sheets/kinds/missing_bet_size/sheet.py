"""A flop bet that a solver's tree lacks, and what each size that stands in for it leads to."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from ....formats.errors import InputError, located
from ....formats.numbers import decimal_text
from ....formats.records import PositiveAmount
from ....table.line import play
from ....table.setup import heads_up
from ....table.sizes import Size, Unit
from ....table.state import CALL, CHECK, Move, State
from ....tree.spec import TreeSpec
from ...kind import Fixture, Kind
from ...notations import Bet, Share
from ...page.tags import Ref, both, percent
from ...parts.tree_fixture import SheetTree
from ...questions import Question, Slip, number

if TYPE_CHECKING:
    from ...page.pictures.canvas import Picture

MAX_SUBSTITUTES = 3
_STATED = ("pot", "stack", "recorded", "substitutes")


@dataclass(frozen=True, kw_only=True)
class MissingBetSize(Fixture):
    """Either the flop and its sizes are stated, or a tree and a line give them."""

    pot: PositiveAmount | None = None  # in big blinds, at the start of the flop
    stack: PositiveAmount | None = None
    recorded: Bet | None = None
    substitutes: tuple[Bet, ...] | None = None
    tree: SheetTree | None = None
    line: str | None = None  # from the blinds to the recorded bet
    turn: Share  # of each branch's own turn pot

    def __post_init__(self) -> None:
        if self.substitutes is not None and not 1 <= len(self.substitutes) <= MAX_SUBSTITUTES:
            raise InputError(f"must hold 1 to {MAX_SUBSTITUTES} sizes", "substitutes")
        if (self.tree is None) != (self.line is None):
            cause = "is missing; tree and line go together"
            raise InputError(cause, "tree" if self.tree is None else "line")
        for key in _STATED:
            if self.tree is not None and getattr(self, key) is not None:
                raise InputError("comes from the tree and the line; leave it out", key)


@dataclass(frozen=True)
class Branch:
    role: Literal["recorded", "substitute"]
    flop_size: Fraction
    flop_bet: Fraction
    turn_pot: Fraction
    turn_stack: Fraction
    turn_spr: Fraction
    turn_bet: Fraction
    river_pot: Fraction
    river_call: Fraction
    river_spr: Fraction
    final_pot: Fraction
    break_even: Fraction
    break_even_drift: Fraction  # from the recorded branch


@dataclass(frozen=True)
class Branches:
    pot: Fraction
    stack: Fraction
    turn_size: Fraction
    branches: tuple[Branch, ...]  # the recorded one first


@dataclass(frozen=True)
class _Case:
    pot: Fraction
    stack: Fraction
    recorded: Size
    substitutes: tuple[Size, ...]
    turn: Fraction


def _case(fixture: MissingBetSize) -> _Case:
    if fixture.tree is not None and fixture.line is not None:
        with located("line"):
            return _case_in_tree(fixture.tree, fixture.line, fixture.turn)
    if fixture.pot and fixture.stack and fixture.recorded and fixture.substitutes:
        return _Case(
            fixture.pot, fixture.stack, fixture.recorded, fixture.substitutes, fixture.turn
        )
    raise InputError("is missing", next(key for key in _STATED if not getattr(fixture, key)))


def _case_in_tree(spec: TreeSpec, line: str, turn: Fraction) -> _Case:
    """The line's last bet, and the tree's nearest sizes below and above it."""
    steps = play(spec.tree().state, line).steps
    moves = [step.action.move for step in steps if step.action and step.before.street]
    state, bet = (steps[-1].before, steps[-1].action) if steps else (None, None)
    if not (state and bet and moves == [Move.CHECK, Move.BET] and len(state.live) == 2):
        raise InputError('must end in a heads-up flop check and bet, like "r2.5 c / x b60%"')
    node = spec.tree().follow(" ".join(step.token for step in steps[:-1]))
    if bet in node.actions:
        raise InputError(f"ends in {bet.token}, which the tree has; no size is missing")
    sized = [action.to for action in node.actions if action.is_wager and not action.all_in]
    near = [to for to in sized if to < bet.to][-1:] + [to for to in sized if to > bet.to][:1]
    if not near:
        raise InputError("ends where the tree has no bet size to stand in for it")
    recorded, *substitutes = (Size(Unit.CHIPS, to) for to in (bet.to, *near))
    return _Case(state.pot, state.effective_to, recorded, tuple(substitutes), turn)


def compute(given: MissingBetSize) -> Branches:
    fixture = _case(given)
    branches = [_branch(fixture, fixture.recorded, "recorded", None)]
    for index, size in enumerate(fixture.substitutes):
        field = f"substitutes[{index}]"
        branch = _branch(fixture, size, field, branches[0])
        if any(branch.flop_bet == other.flop_bet for other in branches):
            raise InputError(f"{size} is the same bet as another branch", field)
        branches.append(branch)
    return Branches(fixture.pot, fixture.stack, fixture.turn, tuple(branches))


def _branch(fixture: _Case, size: Size, field: str, recorded: Branch | None) -> Branch:
    flop = heads_up(fixture.pot, fixture.stack)
    with located(field):
        flop_bet, turn = _bet_and_call(flop, size)
    with located("turn"):
        turn_bet, river = _bet_and_call(turn, Size(Unit.POT, 100 * fixture.turn))
    river_call = river.stacks[0]
    final_pot = river.pot + 2 * river_call
    break_even = river_call / final_pot
    return Branch(
        role="substitute" if recorded else "recorded",
        flop_size=flop_bet / flop.pot,
        flop_bet=flop_bet,
        turn_pot=turn.pot,
        turn_stack=turn.stacks[0],
        turn_spr=turn.stacks[0] / turn.pot,
        turn_bet=turn_bet,
        river_pot=river.pot,
        river_call=river_call,
        river_spr=river_call / river.pot,
        final_pot=final_pot,
        break_even=break_even,
        break_even_drift=break_even - recorded.break_even if recorded else Fraction(0),
    )


def _bet_and_call(street: State, size: Size) -> tuple[Fraction, State]:
    """OOP checks, IP bets and OOP calls: the bet, and the start of the next street."""
    checked = street.act(CHECK)
    bet = checked.wager(size.total(checked))
    if bet.all_in:
        raise InputError(
            f"a {street.street.label} bet of {size} takes all of the {decimal_text(bet.to)} "
            "behind, and leaves no river bet; use a smaller size or a deeper stack"
        )
    return bet.to, checked.act(bet).act(CALL).next_street()


def questions(r: Ref) -> Iterator[Question]:
    recorded, *substitutes = r.branches

    def hand(b: Ref) -> str:
        return (
            f"The flop pot is {r.pot} bb, with {r.stack} bb behind. You call a bet of "
            f"{b.flop_size:percent} of the pot, then {r.turn_size:percent} of the pot on the turn, "
            "and on the river you face an all-in."
        )

    def price(b: Ref) -> str:
        return (
            f"The bets are {b.flop_bet} and {b.turn_bet}, so the river call is {b.river_call} for "
            f"a final pot of {b.final_pot}: {b.break_even:both}."
        )

    yield number(
        "recorded-price",
        f"{hand(recorded)} What equity does that call need?",
        recorded.break_even,
        "share",
        price(recorded),
        [
            Slip(recorded.river_spr, "Dividing by the pot before the bet"),
            *(Slip(b.break_even, "Following a nearby size") for b in substitutes),
        ],
    )
    yield number(
        "final-pot",
        f"{hand(recorded)} How large is the pot if you call?",
        recorded.final_pot,
        "bb",
        f"Both stacks go in, whatever the sizes: {r.pot} + {r.stack} + {r.stack} = "
        f"{recorded.final_pot} bb.",
        [Slip(recorded.river_pot, "Stopping before the all-in")],
    )
    for letter, b in zip("abc", substitutes, strict=False):
        yield number(
            f"substitute-price-{letter}",
            f"{hand(recorded)} That call needs {recorded.break_even:percent:2}. Your solver has a "
            f"flop bet of {b.flop_size:percent} instead. What does the river call need there?",
            b.break_even,
            "share",
            price(b),
            [
                Slip(
                    recorded.break_even,
                    "Taking the same final pot for the same decision",
                    "The final pot is the same, but the part of it that is left to call is not.",
                ),
                Slip(b.river_spr, "Dividing by the pot before the bet"),
            ],
        )


def pictures(r: Ref) -> "dict[str, Picture]":
    from ...page.pictures.bars import Bar, Part, bar_chart
    from ...page.pictures.canvas import BET, CALL, FOLD
    from ...page.pictures.flow import Lane, Stop, flow_chart

    bars, lanes = [], []
    for b in r.branches:
        label, note = (percent(b.flop_size), " flop bet"), b.role
        chips = ((b.river_pot, FOLD), (b.river_call, BET), (b.river_call, CALL))
        bars.append(Bar(label, [Part(c, fill, c) for c, fill in chips], note, both(b.break_even)))
        stops = [
            Stop(("Pot ", r.pot), (r.stack, " behind"), ("bet ", b.flop_bet)),
            Stop(("Pot ", b.turn_pot), (b.turn_stack, " behind"), ("bet ", b.turn_bet)),
            Stop(("Pot ", b.river_pot), (b.river_call, " behind"), "all-in"),
            Stop(("Pot ", b.final_pot), ("call needs ", percent(b.break_even, 2))),
        ]
        lanes.append(Lane(percent(b.flop_size), note, stops, stressed=b.role == "recorded"))
    return {
        "hero-source.svg": bar_chart(
            "The same final pot, at different prices",
            ("Every branch ends in a pot of ", r.branches[0].final_pot, " bb, with its own call."),
            bars,
            {FOLD: "River pot, in bb", BET: "All-in bet", CALL: "Call"},
            result_heading="Share needed",
        ),
        "state-map.svg": flow_chart(
            "Pot and stack, street by street",
            "Each flop bet leads to its own turn pot, river pot and price, in big blinds.",
            ("Flop", "Turn", "River", "Showdown"),
            lanes,
        ),
    }


KIND = Kind(
    title="A missing bet size",
    summary="A solver's tree lacks the flop bet that was really made. Follow each nearby size to "
    "the river: the final pot is the same, and the price of the last call is not.",
    topic="Sizes and trees",
    fixture=MissingBetSize,
    example={
        "pot": 12,
        "stack": 94,
        "recorded": "50%",
        "substitutes": ["25%", "75%"],
        "turn": "50%",
    },
    compute=compute,
    results=Branches,
    questions=questions,
    pictures=pictures,
    tables={"ledger.csv": "results.branches"},
    cover="hero-source.svg",
)
