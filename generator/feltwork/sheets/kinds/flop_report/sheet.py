"""One decision over many flops: how often each action is taken, by texture, flop and hand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ....solver.flop_play import FlopPlay
from ....solver.flop_report import PLACES, Row, flop_figures, tabulate
from ....solver.stored_flop import flop_game
from ....table.setup import OOP
from ...kind import Kind, Solving, WithAttachments, slow
from ...page.pictures.action_bars import Column, action_bars
from ...page.pictures.canvas import COVER_SIZE, Picture
from ...page.tags import Ref, percent
from ...parts import close_ups
from ...parts.close_ups import CLEAR_LEAD, CloseUp, Group, leader
from ...parts.many_flops import (
    EXAMPLE_SPOT,
    FlopsFixture,
    Scene,
    boardless,
    require_reached,
    scene,
    scene_words,
    solver_names,
)
from ...parts.setting import Setting
from ...parts.solved import Study
from ...parts.solves import Shelf
from ...questions import Option, Question, listed, pick

LINE_UP = 5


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
    close_ups: tuple[CloseUp, ...]  # of the same flops


def compute(fixture: FlopsFixture, solving: Solving) -> WithAttachments:
    chosen, shelf = fixture.chosen(), Shelf(solving)
    asked = list(close_ups.asked_on_flops(fixture, chosen))
    spots = [fixture.on(flop) for flop in chosen.weights]
    stored = shelf.solved([flop_game(spot, fixture.target) for spot in spots])
    plays = list(map(FlopPlay, spots, stored))
    require_reached(chosen, plays)
    report = tabulate(chosen, [flop_figures(play) for play in plays])
    is_oop = chosen.decision.state.actor == OOP
    flops = tuple(_line(row, is_oop) for row in report.flops)
    groups, line_up = tuple(close_ups.groups(chosen, plays)), _line_up(flops)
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
        studies=tuple(close_ups.studies(asked, plays, fixture.target)),
        close_ups=tuple(close_ups.close_ups(asked, chosen, plays)),
    )
    return WithAttachments(results, shelf.file)


def _line(row: Row, is_oop: bool) -> Line:
    equity = row.oop_equity if is_oop else round(1 - row.oop_equity, PLACES)
    value = row.oop_value if is_oop else row.ip_value
    figures = row.exploitability, row.reached, row.actions, close_ups.active(row.actions)
    return Line(row.name, row.flops, row.weight, equity, value, *figures)


def _line_up(flops: Sequence[Line]) -> tuple[Line, ...]:
    """Even steps from the quietest flop to the most active, in an order that gives nothing away."""
    ranked = sorted(flops, key=lambda flop: flop.active)
    taken = {ranked[step * (len(ranked) - 1) // (LINE_UP - 1)].name for step in range(LINE_UP)}
    return tuple(flop for flop in flops if flop.name in taken)


def _standouts(flops: Sequence[Line], groups: Sequence[Group]) -> Standouts:
    # Neither player's own gain is more than twice the mean of the two.
    error = 4 * max(flop.exploitability for flop in flops)
    return Standouts(
        most_active=leader({flop.name: flop.active for flop in flops}, CLEAR_LEAD),
        least_active=leader({flop.name: -flop.active for flop in flops}, CLEAR_LEAD),
        best=leader({flop.name: flop.value for flop in flops}, error),
        quietest_group=close_ups.quietest(groups),
    )


def questions(r: Ref) -> Iterator[Question]:
    spot, verb, out = scene_words(r), close_ups.verb(r), r.standouts
    slip = "Misreading the flop", "Ask whose range makes more of the very strong hands on it."
    flops = [Option(f"{flop.name:suits}", flop.name, *slip) for flop in r.line_up]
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
        prompt = f"{spot} Over all the flops, which hands does the solver {verb} least often?"
        yield close_ups.quietest_question("quietest-hands", prompt, out.quietest_group, r.groups)
    yield from close_ups.close_up_questions(r)


def pictures(r: Ref) -> dict[str, Picture]:
    columns: dict[str, Column] = {
        f"{close_ups.verb(r).capitalize()}s": lambda row: percent(row.active, 0),
        "Equity": lambda row: percent(row.equity, 0),
        "Flops": lambda row: row.flops,
    }
    note = ("How ", r.scene.actor, " plays, in a pot of ", r.scene.pot, ".")
    rows = {"": [r.average, *r.textures]}
    cover = action_bars("The solver, by texture", note, r.scene.tokens, rows, columns, COVER_SIZE)
    return {"cover.svg": cover, **dict(close_ups.close_up_pictures(r))}


KIND = Kind(
    title="One spot on many flops",
    summary="Guess how the solver plays one decision on different flops, then see its play by "
    "texture, by flop and by hand.",
    topic="Strategy",
    fixture=FlopsFixture,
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
