"""One decision over many flops: how often each action is taken, by texture, flop and hand."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

import numpy as np

from ....cards.deck import COMBOS, Board, cards_text
from ....formats.errors import InputError, located
from ....solver.flop_play import FlopPlay
from ....solver.flop_report import PLACES, FlopSet, Row, flop_figures, tabulate
from ....solver.flops import Flop
from ....solver.postflop.game import Floats
from ....solver.stored_flop import flop_game
from ....table.setup import OOP
from ...kind import Kind, Solving, WithAttachments, slow
from ...notations import one_line
from ...page.pictures.action_bars import Column, action_bars
from ...page.pictures.canvas import COVER_SIZE, Picture
from ...page.pictures.decisions import grid_panel
from ...page.tags import Ref, percent
from ...parts.flop_hands import OTHERS, FlopHand, Rung, flop_hands
from ...parts.many_flops import (
    EXAMPLE_SPOT,
    FlopsFixture,
    Scene,
    boardless,
    hand_slice,
    require_reached,
    scene,
    scene_words,
    solver_names,
)
from ...parts.setting import Asked, Combo, Setting
from ...parts.solved import MAX_DECISIONS, Study, check_asked, study
from ...parts.solved_questions import hand_questions
from ...parts.solves import Shelf
from ...questions import Option, Question, listed, pick

LINE_UP = 5
# A frequency has no bound on its error, so only one that stands this far out is asked for.
CLEAR_LEAD = 0.1
LEAST_GROUP = 0.03
GROUPS: dict[str, Callable[[FlopHand], bool]] = {
    "Two pair or better": lambda hand: hand.rung >= Rung.TWO_PAIR,
    "Overpairs": lambda hand: hand.rung is Rung.OVERPAIR,
    "Top pair": lambda hand: hand.rung >= Rung.WEAK_KICKER,
    "Lower pairs": lambda hand: hand.rung >= Rung.UNDERPAIR,
    "Draws": OTHERS["a draw"],
    "Ace high": lambda hand: hand.rung is Rung.ACE_HIGH,
    "The rest": lambda hand: True,
}


@dataclass(frozen=True)
class AskedOnFlop:
    flop: Board
    hands: tuple[Combo, ...]
    note: Annotated[str, one_line(500)] | None = None


@dataclass(frozen=True, kw_only=True)
class FlopReportFixture(FlopsFixture):
    decisions: tuple[AskedOnFlop, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.decisions) > MAX_DECISIONS:
            raise InputError(f"must hold at most {MAX_DECISIONS} decisions", "decisions")


@dataclass(frozen=True)
class Line:
    """A flop, or an average of some. Equity and value are the actor's, as the flop is dealt."""

    name: str
    flops: int
    weight: float
    equity: float
    value: float
    exploitability: float
    reached: float
    actions: dict[str, float]
    active: float  # how often he does anything but check or fold


@dataclass(frozen=True)
class Group:
    """A hand is in the first group that it fits."""

    name: str
    share: float
    actions: dict[str, float]
    active: float


@dataclass(frozen=True)
class Standouts:
    """Each is None where nothing stands out enough to be asked for."""

    most_active: str | None  # these three are flops of the line-up
    least_active: str | None
    best: str | None
    quietest_group: str | None


@dataclass(frozen=True)
class Reported:
    setting: Setting
    target: Fraction
    solvers: tuple[str, ...]
    scene: Scene
    average: Line
    textures: tuple[Line, ...]
    flops: tuple[Line, ...]
    groups: tuple[Group, ...]
    line_up: tuple[Line, ...]  # a few flops that are played very differently
    standouts: Standouts
    studies: tuple[Study, ...]


def compute(fixture: FlopReportFixture, solving: Solving) -> WithAttachments:
    chosen, shelf = fixture.chosen(), Shelf(solving)
    asked = list(_asked(fixture, chosen))
    spots = [fixture.on(flop) for flop in chosen.weights]
    stored = shelf.solved([flop_game(spot, fixture.target) for spot in spots])
    plays = list(map(FlopPlay, spots, stored))
    require_reached(chosen, plays)
    report = tabulate(chosen, [flop_figures(play) for play in plays])
    is_oop = chosen.decision.state.actor == OOP
    flops = tuple(_line(row, is_oop) for row in report.flops)
    groups, line_up = tuple(_groups(chosen, plays)), _line_up(flops)
    results = Reported(
        setting=boardless(fixture.spot),
        target=fixture.target,
        solvers=solver_names(plays),
        scene=scene(fixture.spot, chosen),
        average=_line(report.average, is_oop),
        textures=tuple(_line(row, is_oop) for row in report.textures),
        flops=flops,
        groups=groups,
        line_up=line_up,
        standouts=_standouts(line_up, groups),
        studies=tuple(_studies(asked, plays, fixture.target)),
    )
    return WithAttachments(results, shelf.file)


def _asked(fixture: FlopReportFixture, chosen: FlopSet) -> Iterator[tuple[int, Asked]]:
    """Each decision's place among the flops, and its question."""
    flops = list(chosen.weights)
    boards = [flop.cards for flop in flops]
    for index, decision in enumerate(fixture.decisions):
        with located(f"decisions[{index}]"):
            if (board := tuple(sorted(decision.flop, reverse=True))) not in boards:
                cause = f"is not among this sheet's: {', '.join(map(cards_text, boards))}"
                raise InputError(cause, "flop")
            question = Asked(chosen.decision.line, decision.hands, decision.note)
            check_asked(fixture.on(flops[boards.index(board)]), question)
        yield boards.index(board), question


def _studies(
    asked: Sequence[tuple[int, Asked]], plays: Sequence[FlopPlay], target: Fraction
) -> Iterator[Study]:
    for index, (place, question) in enumerate(asked):
        try:
            yield study(plays[place], (question,), target)
        except InputError as error:
            raise InputError(error.cause, f"decisions[{index}]") from None


def _active(actions: dict[str, float]) -> float:
    return round(1 - next(iter(actions.values())), PLACES) + 0.0


def _line(row: Row, is_oop: bool) -> Line:
    equity = row.oop_equity if is_oop else round(1 - row.oop_equity, PLACES)
    value = row.oop_value if is_oop else row.ip_value
    figures = row.exploitability, row.reached, row.actions, _active(row.actions)
    return Line(row.name, row.flops, row.weight, equity, value, *figures)


def _groups(chosen: FlopSet, plays: Sequence[FlopPlay]) -> Iterator[Group]:
    members = [_members(flop) for flop in chosen.weights]
    for name in GROUPS:
        hands = hand_slice(chosen, plays, [by_group[name] for by_group in members])
        if hands.share:
            yield Group(name, hands.share, hands.actions, _active(hands.actions))


def _members(flop: Flop) -> dict[str, Floats]:
    def group_of(hand: FlopHand) -> str:
        return next(name for name, fits in GROUPS.items() if fits(hand))

    members = {name: np.zeros(len(COMBOS), dtype=np.float64) for name in GROUPS}
    for hand in flop_hands(flop.cards):
        members[group_of(hand)][hand.combo] = 1
    return members


def _line_up(flops: Sequence[Line]) -> tuple[Line, ...]:
    """Even steps from the quietest flop to the most active, in an order that gives nothing away."""
    ranked = sorted(flops, key=lambda flop: flop.active)
    taken = {ranked[step * (len(ranked) - 1) // (LINE_UP - 1)].name for step in range(LINE_UP)}
    return tuple(flop for flop in flops if flop.name in taken)


def _standouts(flops: Sequence[Line], groups: Sequence[Group]) -> Standouts:
    common = [group for group in groups if group.share >= LEAST_GROUP]
    # Neither player's own gain is more than twice the mean of the two.
    error = 4 * max(flop.exploitability for flop in flops)
    return Standouts(
        most_active=_leader({flop.name: flop.active for flop in flops}, CLEAR_LEAD),
        least_active=_leader({flop.name: -flop.active for flop in flops}, CLEAR_LEAD),
        best=_leader({flop.name: flop.value for flop in flops}, error),
        quietest_group=_leader({group.name: -group.active for group in common}, CLEAR_LEAD),
    )


def _leader(scores: dict[str, float], lead: float) -> str | None:
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    return ranked[0] if ranked[1:] and scores[ranked[0]] - scores[ranked[1]] > lead else None


def _verb(r: Ref) -> str:
    return "continue" if r.scene.to_call else "bet"


def questions(r: Ref) -> Iterator[Question]:
    spot, verb, out = scene_words(r), _verb(r), r.standouts
    flops = [Option(f"{flop.name:suits}", flop.name, "Misreading the flop") for flop in r.line_up]
    often = listed(f"{flop.active:percent:0} on {flop.name:suits}" for flop in r.line_up)
    for name, answer in (("most", out.most_active), ("least", out.least_active)):
        if answer:
            prompt = f"{spot} On which flop does the solver {verb} {name} often?"
            yield pick(f"{name}-often", prompt, answer, flops, f"It {verb}s {often}.")
    if out.best:
        wins = listed(f"{flop.value:percent:0} on {flop.name:suits}" for flop in r.line_up)
        prompt = f"{spot} On which flop do you win the largest share of the pot?"
        yield pick("best-flop", prompt, out.best, flops, f"You win {wins}.")
    if out.quietest_group:
        common = [group for group in r.groups if not group.share < LEAST_GROUP]
        groups = [Option(f"{group.name}", group.name, "Misjudging the hands") for group in common]
        working = listed(f"{group.name}: {group.active:percent:0}" for group in common)
        prompt = f"{spot} Over all the flops, which hands does the solver {verb} least often?"
        yield pick("quietest-hands", prompt, out.quietest_group, groups, f"{working}.")
    for letter, own in zip("abc", r.studies, strict=False):
        yield from hand_questions(f"flop-{letter}", r.setting, own)


def pictures(r: Ref) -> dict[str, Picture]:
    columns: dict[str, Column] = {
        f"{_verb(r).capitalize()}s": lambda row: percent(row.active, 0),
        "Equity": lambda row: percent(row.equity, 0),
        "Flops": lambda row: row.flops,
    }
    note = ("How ", r.scene.actor, " plays, in a pot of ", r.scene.pot, ".")
    rows = {"": [r.average, *r.textures]}
    cover = action_bars("The solver, by texture", note, r.scene.tokens, rows, columns, COVER_SIZE)
    about = ("How ", r.scene.actor, " plays each hand on one flop.")
    return {"cover.svg": cover} | {
        f"flop-{letter}.svg": grid_panel(about, own.decisions[0].grid)
        for letter, own in zip("abc", r.studies, strict=False)
    }


KIND = Kind(
    title="One spot on many flops",
    summary="Guess how the solver plays one decision on different flops, then see its play by "
    "texture, by flop and by hand.",
    topic="Strategy",
    fixture=FlopReportFixture,
    example={
        "spot": EXAMPLE_SPOT,
        "flops": ["As7s2s", "Qs8s4h", "8h7h6h"],
        "decisions": [{"flop": "Qs8s4h", "hands": ["AhAd", "AhKd"]}],
    },
    compute=slow(compute),
    results=Reported,
    questions=questions,
    pictures=pictures,
    tables={
        "flops.csv": "results.flops",
        "textures.csv": "results.textures",
        "hands.csv": "results.groups",
    },
    labels=("bounded", "sampled"),
    standalone=False,
)
