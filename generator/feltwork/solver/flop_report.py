"""One spot solved on many flops, each as a job, and the averages over them."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import fsum
from pathlib import Path
from typing import Literal

import numpy as np

from ..cards.deck import cards_text
from ..cards.evaluator import live_combos
from ..cards.ranges import Range
from ..cards.runouts import suit_symmetries
from ..formats.errors import InputError
from ..formats.records import dump, load
from ..formats.text import parse_json
from ..table.line import play
from ..table.setup import OOP, SPOT_SEATS
from ..tree.builder import Node
from ..tree.spot import Spot
from .flop_play import FlopPlay, FlopView
from .flops import TEXTURES, Flop, pair_weight
from .jobs import Job, run_jobs, usable_cores
from .postflop.room import free_memory
from .postflop.solution import Solution, View
from .postflop.solve import estimate_memory, solve

MAX_SIZES = 8
PLACES = 6
Selection = Literal["list", "sample", "all"]


@dataclass(frozen=True)
class _JobInputs:
    spot: Spot
    target: float
    runouts: int | None


@dataclass(frozen=True)
class Row:
    """One flop, or the average of a group. Equity and values are shares of the pot."""

    name: str
    flops: int
    weight: float  # its share of the deals in the report, with the ranges' cards removed
    oop_equity: float
    oop_value: float
    ip_value: float
    exploitability: float
    reached: float  # how often play gets to the line
    actions: dict[str, float]  # how often each is taken there


@dataclass(frozen=True, kw_only=True)
class FlopReport:
    format: Literal[1] = 1
    selection: Selection
    label: Literal["bounded", "sampled"]
    line: str
    actor: str
    tokens: tuple[str, ...]
    average: Row
    textures: tuple[Row, ...]
    flops: tuple[Row, ...]
    left_out: tuple[str, ...]  # the flops on which the ranges cannot be dealt


@dataclass(frozen=True)
class Figures:
    """What a report takes from one flop's solve."""

    oop_equity: float
    oop_value: float
    ip_value: float
    exploitability: float
    lines: dict[str, tuple[float, dict[str, float]]]  # each one's `reached` and `actions`


@dataclass(frozen=True)
class FlopSet:
    """The flops on which a spot is studied, and the decision in question."""

    selection: Selection
    decision: Node
    weights: dict[Flop, float]  # shares of the deals, with the ranges' cards removed
    left_out: tuple[Flop, ...]

    @property
    def textures(self) -> dict[str, list[Flop]]:
        groups = {name: [f for f in self.weights if name in f.traits] for name in TEXTURES}
        return {name: flops for name, flops in groups.items() if flops}


def flop_set(spot: Spot, flops: Sequence[Flop], selection: Selection, line: str | None) -> FlopSet:
    """Check and weigh the flops, before any is solved. `line` defaults to the first real choice."""
    node = _decision(spot, line)
    if sum(action.is_wager for action in node.actions) > MAX_SIZES:
        raise InputError(f"a report tells at most {MAX_SIZES} apart at its decision", "sizes")
    ranges = spot.ranges.oop, spot.ranges.ip
    locked = [hands for lock in spot.locks for hands in lock.strategy.values()]
    if selection != "list" and names_suits([*ranges, *locked]):
        cause = "name suits, so one flop cannot stand for its twins in other suits; list the flops"
        raise InputError(cause, "ranges")
    oop, ip = (np.array(hands.weights, dtype=np.float64) for hands in ranges)
    deals = {f: pair_weight(oop * live_combos(f.cards), ip * live_combos(f.cards)) for f in flops}
    dealt = [flop for flop in flops if deals[flop] > 1e-9 * oop.max() * ip.max()]
    if not dealt:
        raise InputError("cannot be dealt on any of these flops", "ranges")
    whole = fsum(flop.deals * deals[flop] for flop in dealt)
    weights = {flop: flop.deals * deals[flop] / whole for flop in dealt}
    return FlopSet(selection, node, weights, tuple(f for f in flops if f not in weights))


def names_suits(ranges: Sequence[Range]) -> bool:
    return len(suit_symmetries([], [hands.whole_weights() for hands in ranges])) < 24


def flop_figures(solution: Solution | FlopPlay) -> Figures:
    """They cover every decision of the flop, so that any line can be reported from them."""
    root = solution.root
    equity = np.nan_to_num(root.equity(OOP)) * root.presence(OOP)
    lines = {
        view.line: (pair_weight(*view.reach) / pair_weight(*root.reach), view.frequencies)
        for view in _flop_decisions(root)
    }
    return Figures(fsum(equity.tolist()), *solution.values, solution.score.exploitability, lines)


def _flop_decisions(view: View | FlopView) -> Iterator[View | FlopView]:
    if view.tokens:
        yield view
    for token in view.tokens:
        yield from _flop_decisions(view.after(token))


def solve_flop(inputs: str) -> bytes:
    """A job."""
    job = load(_JobInputs, parse_json(inputs))
    figures = flop_figures(solve(job.spot, job.target, runouts=job.runouts))
    return json.dumps(dump(figures)).encode()


def flop_report(
    spot: Spot,
    flops: Sequence[Flop],
    selection: Selection,
    store: Path,
    *,
    line: str | None = None,
    target: float = 0.5,
    runouts: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    report: Callable[[float, str], None] = lambda share, note: None,
) -> FlopReport:
    """Solve `spot` with each flop as its board, each as a job."""
    chosen = flop_set(spot, flops, selection, line)
    # A flop with no two suits or ranks alike needs the most memory.
    largest = replace(spot, board=max(chosen.weights, key=_variety).cards)
    memory = estimate_memory(largest, runouts=runouts)
    workers = workers or max(1, min(usable_cores(), free_memory() // memory))
    template = dump(_JobInputs(spot, target, runouts))
    jobs = [
        Job(solve_flop, json.dumps(template | {"spot": template["spot"] | {"board": board}}), board)
        for board in (cards_text(flop.cards) for flop in chosen.weights)
    ]
    results = run_jobs(jobs, store, workers=workers, scheduler=scheduler, report=report)
    figures = [Figures(**json.loads(result)) for result in results]
    return tabulate(chosen, figures, some_runouts=bool(runouts))


def tabulate(chosen: FlopSet, figures: Sequence[Figures], some_runouts: bool = False) -> FlopReport:
    """The report, from each flop's figures."""
    node, rows = chosen.decision, {}
    for (flop, weight), own in zip(chosen.weights.items(), figures, strict=True):
        values = own.oop_equity, own.oop_value, own.ip_value, own.exploitability
        rows[flop] = Row(cards_text(flop.cards), 1, weight, *values, *own.lines[node.line])
    return FlopReport(
        selection=chosen.selection,
        label="sampled" if chosen.selection == "sample" or some_runouts else "bounded",
        line=node.line,
        actor=SPOT_SEATS[node.state.actor or 0],
        tokens=tuple(action.token for action in node.actions),
        average=_average("all", list(rows.values())),
        textures=tuple(
            _average(name, [rows[flop] for flop in flops])
            for name, flops in chosen.textures.items()
        ),
        flops=tuple(_average(row.name, [row]) for row in rows.values()),
        left_out=tuple(cards_text(flop.cards) for flop in chosen.left_out),
    )


def _variety(flop: Flop) -> tuple[int, int]:
    return len({card % 4 for card in flop.cards}), len(set(flop.ranks))


def _decision(spot: Spot, line: str | None) -> Node:
    node = spot.tree()
    if line is None:
        while len(node.actions) == 1:
            node = node.child(node.actions[0])
        if not node.actions:
            raise InputError("give neither player a bet on the flop", "sizes")
        return node
    try:
        node = node.follow(line)
    except InputError as error:
        raise InputError(error.cause, "line") from None
    if not node.actions or any(step.action is None for step in play(spot.start(), line).steps):
        raise InputError("must end at a decision on the flop, and name no cards", "line")
    return node


def mean(values: Sequence[float], weights: Sequence[float]) -> float:
    """A weighted average as a record holds it; 0 where nothing has any weight."""
    total = fsum(value * weight for value, weight in zip(values, weights, strict=True))
    return round(total / (fsum(weights) or 1), PLACES) + 0.0


def _average(name: str, rows: list[Row]) -> Row:
    """Each flop counts by its deals, and its actions by how often play gets to them as well."""
    weights = [row.weight for row in rows]
    visits = [row.weight * row.reached for row in rows]
    visits = visits if any(visits) else weights
    return Row(
        name=name,
        flops=len(rows),
        weight=round(fsum(weights), PLACES),
        oop_equity=mean([row.oop_equity for row in rows], weights),
        oop_value=mean([row.oop_value for row in rows], weights),
        ip_value=mean([row.ip_value for row in rows], weights),
        exploitability=mean([row.exploitability for row in rows], weights),
        reached=mean([row.reached for row in rows], weights),
        actions={t: mean([row.actions[t] for row in rows], visits) for t in rows[0].actions},
    )
