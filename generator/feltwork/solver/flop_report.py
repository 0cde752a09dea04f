"""One spot solved on many flops, each as a job, and the averages over them."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import fsum
from pathlib import Path
from typing import Literal

import numpy as np

from ..cards.deck import RANKS, cards_text
from ..cards.evaluator import live_combos
from ..cards.runouts import suit_symmetries
from ..formats.errors import InputError
from ..formats.records import dump, load
from ..formats.text import parse_json
from ..table.line import play
from ..table.setup import IP, OOP, SPOT_SEATS
from ..tree.builder import Node
from ..tree.spot import Spot
from .flops import PAIRINGS, SUITINGS, Flop, pair_weight
from .jobs import Job, run_jobs, usable_cores
from .postflop.room import free_memory
from .postflop.solution import View
from .postflop.solve import estimate_memory, solve

MAX_SIZES = 8
PLACES = 6
Selection = Literal["list", "sample", "all"]


@dataclass(frozen=True)
class FlopSolve:
    """The inputs of one job."""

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


def solve_flop(inputs: str) -> bytes:
    """A job. It keeps every decision of the flop, so that any line can be reported from it."""
    job = load(FlopSolve, parse_json(inputs))
    solution = solve(job.spot, job.target, runouts=job.runouts)
    root = solution.root
    equity = np.nan_to_num(root.equity(OOP)) * root.presence(OOP)
    result = {
        "oop_equity": fsum(equity.tolist()),
        "oop_value": solution.values[OOP],
        "ip_value": solution.values[IP],
        "exploitability": solution.score.exploitability,
        "lines": {
            view.line: [pair_weight(*view.reach) / pair_weight(*root.reach), view.frequencies]
            for view in _flop_decisions(root)
        },
    }
    return json.dumps(result).encode()


def _flop_decisions(view: View) -> Iterator[View]:
    if view.tokens:
        yield view
    for token in view.tokens:
        yield from _flop_decisions(view.after(token))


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
    """Solve `spot` with each flop as its board. `line` defaults to the first real choice."""
    node = _decision(spot, line)
    if sum(action.is_wager for action in node.actions) > MAX_SIZES:
        raise InputError(f"a report tells at most {MAX_SIZES} apart at its decision", "sizes")
    ranges = spot.ranges.oop, spot.ranges.ip
    locked = [hands for lock in spot.locks for hands in lock.strategy.values()]
    weights = [hands.whole_weights() for hands in (*ranges, *locked)]
    if selection != "list" and len(suit_symmetries([], weights)) < 24:
        cause = "name suits, so one flop cannot stand for its twins in other suits; list the flops"
        raise InputError(cause, "ranges")
    oop, ip = (np.array(hands.weights, dtype=np.float64) for hands in ranges)
    deals = {f: pair_weight(oop * live_combos(f.cards), ip * live_combos(f.cards)) for f in flops}
    dealt = [flop for flop in flops if deals[flop] > 1e-9 * oop.max() * ip.max()]
    if not dealt:
        raise InputError("cannot be dealt on any of these flops", "ranges")
    # A flop with no two suits or ranks alike needs the most memory.
    memory = estimate_memory(replace(spot, board=max(dealt, key=_variety).cards), runouts=runouts)
    workers = workers or max(1, min(usable_cores(), free_memory() // memory))
    template = dump(FlopSolve(spot, target, runouts))
    jobs = [
        Job(solve_flop, json.dumps(template | {"spot": template["spot"] | {"board": board}}), board)
        for board in (cards_text(flop.cards) for flop in dealt)
    ]
    results = run_jobs(jobs, store, workers=workers, scheduler=scheduler, report=report)
    whole = fsum(flop.deals * deals[flop] for flop in dealt)
    rows = {}
    for flop, result in zip(dealt, map(json.loads, results), strict=True):
        reached, actions = result.pop("lines")[node.line]
        weight = flop.deals * deals[flop] / whole
        rows[flop] = Row(
            cards_text(flop.cards), 1, weight, **result, reached=reached, actions=actions
        )
    return FlopReport(
        selection=selection,
        label="sampled" if selection == "sample" or runouts else "bounded",
        line=node.line,
        actor=SPOT_SEATS[node.state.actor or 0],
        tokens=tuple(action.token for action in node.actions),
        average=_average("all", list(rows.values())),
        textures=tuple(_textures(rows)),
        flops=tuple(_average(row.name, [row]) for row in rows.values()),
        left_out=tuple(cards_text(flop.cards) for flop in flops if flop not in rows),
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


def _textures(rows: dict[Flop, Row]) -> Iterator[Row]:
    highs = [*(f"{rank}-high" for rank in "AKQJT"), "lower"]
    traits = {
        flop: (highs[min(len(RANKS) - 1 - flop.ranks[0], 5)], flop.suiting, flop.pairing)
        for flop in rows
    }
    for name in (*highs, *SUITINGS, *PAIRINGS):
        if group := [row for flop, row in rows.items() if name in traits[flop]]:
            yield _average(name, group)


def _average(name: str, rows: list[Row]) -> Row:
    """Each flop counts by its deals, and its actions by how often play gets to them as well."""

    def mean(values: list[float], weights: list[float]) -> float:
        total = fsum(value * weight for value, weight in zip(values, weights, strict=True))
        return round(total / fsum(weights), PLACES) + 0.0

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
