"""What the worksheets over many flops share: their fixture's keys, and how they state them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import fsum
from typing import Annotated

from ...cards.deck import Board, cards_text
from ...formats.errors import InputError, located
from ...formats.records import Parsed, dump, load
from ...solver.flop_play import FlopPlay, FlopView
from ...solver.flop_report import FlopSet, Selection, flop_set, mean
from ...solver.flops import Flop, pair_weight, parse_flops, sample_flops
from ...solver.postflop.game import Floats
from ...table.setup import SPOT_SEATS
from ...table.state import Street
from ...tree.overrides import Line
from ...tree.spot import Spot
from ..kind import Fixture
from ..notations import Share, one_line
from ..page.tags import Ref
from .hand_questions import both_ranges
from .setting import MAX_ACTIONS, Combo, Setting, setting
from .solved import FLOP_TARGET, MAX_DECISIONS, Step, check_chance, check_target
from .solved_questions import told

MAX_FLOPS = 200
_ANY_FLOP = "4h3d2c"
# For `feltwork new`: narrow ranges and a short stack, which take a second a flop.
EXAMPLE_SPOT = {
    "pot": 12,
    "stack": 14,
    "ranges": {"oop": "TT-66,AJs-ATs,KQs,QJs,JTs,T9s,98s", "ip": "JJ+,AK,AQs,A5s,KJs"},
    "sizes": {
        "flop": {"oop": {"raise": ["a"]}, "ip": {"bet": ["33%"]}},
        "turn": {"oop": {"bet": ["a"]}, "ip": {"bet": ["a"]}},
        "river": {},
    },
}


def _flops(written: str | tuple[str, ...]) -> tuple[Flop, ...]:
    return parse_flops(written if isinstance(written, str) else "\n".join(written))


def _written(flops: tuple[Flop, ...]) -> list[str]:
    return [f"{cards_text(flop.cards)}:{flop.deals}" for flop in flops]


# The spot needs no board, as each flop takes that place.
AnyFlop = Annotated[
    Spot, Parsed(lambda spot: load(Spot, {"board": _ANY_FLOP, **spot}), dump, Mapping[str, object])
]
Flops = Annotated[tuple[Flop, ...], Parsed(_flops, _written, str | tuple[str, ...])]


@dataclass(frozen=True)
class AskedOnFlop:
    flop: Board
    hands: tuple[Combo, ...]
    note: Annotated[str, one_line(500)] | None = None


@dataclass(frozen=True, kw_only=True)
class FlopsFixture(Fixture):
    spot: AnyFlop
    flops: Flops | None = None
    sample: int | None = None
    seed: int = 0
    line: Line | None = None
    target: Share = FLOP_TARGET
    decisions: tuple[AskedOnFlop, ...] = ()

    def __post_init__(self) -> None:
        check_target(self.target)
        if self.spot.street is not Street.FLOP:
            raise InputError("must be a flop, or be left out", "spot.board")
        for name in ("tournament", "locks", "rake"):
            if getattr(self.spot, name):
                cause = 'has no place on this sheet, which counts chips; see "spot-comparison"'
                raise InputError(cause, f"spot.{name}")
        if (self.flops is None) == (self.sample is None):
            raise InputError('needs either "flops", such as ["Ks7h2d"], or "sample", such as 12')
        if not 1 <= (len(self.flops) if self.flops else self.sample or 0) <= MAX_FLOPS:
            cause = f"a worksheet takes 1 to {MAX_FLOPS} flops; for more, use feltwork flops"
            raise InputError(cause, "flops" if self.flops else "sample")
        if len(self.decisions) > MAX_DECISIONS:
            raise InputError(f"must hold at most {MAX_DECISIONS} decisions", "decisions")

    def chosen(self) -> FlopSet:
        flops = self.flops or sample_flops(self.sample or 0, self.seed)
        try:
            chosen = flop_set(self.spot, flops, "list" if self.flops else "sample", self.line)
        except InputError as error:
            error.field = error.field if error.field == "line" else f"spot.{error.field}"
            raise
        if not 2 <= (count := len(chosen.decision.actions)) <= MAX_ACTIONS:
            cause = f"must end at a choice of 2 to {MAX_ACTIONS} actions, not {count}"
            raise InputError(cause, "line")
        return chosen

    def on(self, flop: Flop) -> Spot:
        with located("spot"):
            return replace(self.spot, board=flop.cards)


@dataclass(frozen=True)
class Scene:
    """The decision that is studied, and on which flops."""

    selection: Selection
    left_out: tuple[str, ...]  # the flops on which the ranges cannot be dealt
    steps: tuple[Step, ...]
    actor: str
    pot: Fraction
    to_call: Fraction
    tokens: tuple[str, ...]


def scene(spot: Spot, chosen: FlopSet) -> Scene:
    node, steps = spot.tree(), []
    for token in chosen.decision.line.split():
        steps.append(Step(SPOT_SEATS[node.state.actor or 0].upper(), token))
        node = node.follow(token)
    return Scene(
        selection=chosen.selection,
        left_out=tuple(cards_text(flop.cards) for flop in chosen.left_out),
        steps=tuple(steps),
        actor=SPOT_SEATS[node.state.actor or 0].upper(),
        pot=node.state.pot,
        to_call=node.state.to_call,
        tokens=tuple(action.token for action in node.actions),
    )


def boardless(spot: Spot) -> Setting:
    return replace(setting(spot), board="")


@dataclass(frozen=True)
class Slice:
    """Some of the actor's hands over all the flops, and how the solver plays them."""

    share: float  # of the hands that he holds at the decision
    actions: dict[str, float]


def hand_slice(chosen: FlopSet, plays: Sequence[FlopPlay], parts: Sequence[Floats]) -> Slice:
    """`parts` says, for each flop, how much of each combo belongs to the slice."""
    visits, held = [], []
    taken: dict[str, list[float]] = {action.token: [] for action in chosen.decision.actions}
    for weight, play, part in zip(chosen.weights.values(), plays, parts, strict=True):
        view = play.at(chosen.decision.line)
        visits.append(weight * reached(play, view))
        own = view.presence(view.actor or 0) * part
        held.append(fsum(own.tolist()))
        for token, shares in view.strategy.items():
            taken[token].append(fsum((own * shares).tolist()) / (held[-1] or 1))
    within = [visit * share for visit, share in zip(visits, held, strict=True)]
    return Slice(mean(held, visits), {token: mean(taken[token], within) for token in taken})


def reached(play: FlopPlay, view: FlopView) -> float:
    return pair_weight(*view.reach) / pair_weight(*play.root.reach)


def require_reached(chosen: FlopSet, plays: Sequence[FlopPlay]) -> None:
    chances = [reached(play, play.at(chosen.decision.line)) for play in plays]
    with located("line"):
        check_chance(mean(chances, list(chosen.weights.values())))


def scene_words(r: Ref) -> str:
    """The givens, for a question that is shown without its sheet."""
    before = f"{told(r.scene.steps, r.setting.board)}. " if r.scene.steps else ""
    return (
        f"{both_ranges(r.setting)} On the flop the pot is {r.setting.pot} and the effective stack "
        f"{r.setting.stack}. {before}You are {r.scene.actor}."
    )


def solver_names(plays: Iterable[FlopPlay]) -> tuple[str, ...]:
    return tuple(sorted({play.stored.solver for play in plays}))
