"""A solved turn or river, at one of its decisions (static/tools/solver.js)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...cards.deck import CARD_NAMES
from ...formats.rounding import rounded_parts
from ...solver.postflop.record import ClassPlay, SolveRecord
from ...solver.postflop.solution import Solution
from ...solver.postflop.solve import DEFAULT_ITERATIONS
from ...solver.postflop.wording import SMALLEST_CLASS, accuracy, amount_text, line_warning
from .parts.actions import action_view
from .parts.proof import Proof
from .parts.spot import SpotView, spot_view
from .parts.strategy import (
    HAND_PLACES,
    ClassView,
    StrategyView,
    solved_combos,
    strategy_view,
    whole_range,
)


@dataclass(frozen=True)
class ValueView:
    """What the whole spot is worth to one player."""

    name: str
    ev: str
    share: float  # of the pot


@dataclass(frozen=True, kw_only=True)
class SolveView:
    proof: Proof
    players: Sequence[ValueView]
    exploitability: str
    iterations: int
    decisions: int
    unit: str  # of the EVs
    accuracy: str
    spot: SpotView
    warning: str | None
    cards: Mapping[str, str]  # the line to which each card that may come leads
    strategy: StrategyView | None
    made: Sequence[ClassView]
    draws: Sequence[ClassView]


def solve_view(solution: Solution, record: SolveRecord, proof: Proof) -> SolveView:
    node, hands = solution.at(record.line), solved_combos(record)
    short = f"It stopped short of the target, at {DEFAULT_ITERATIONS:,} iterations."
    due = [CARD_NAMES[card] for card in node.next_cards]
    return SolveView(
        proof=proof,
        players=[
            ValueView(f"{seat.upper()} EV", amount_text(value * worth, solution), value)
            for (seat, worth), value in zip(record.pot_worth.items(), solution.values, strict=True)
        ],
        exploitability=f"{record.exploitability_pct:.3f}%",
        iterations=record.iterations,
        decisions=record.decision_nodes,
        unit=record.ev_unit,
        accuracy=accuracy(solution) + ("" if record.converged else f" {short}"),
        spot=spot_view(solution.spot, node.line, node.tokens),
        warning=line_warning(node),
        cards={card: f"{node.line} {card}".lstrip() for card in due},
        strategy=strategy_view(list(map(action_view, node.tokens)), hands) if hands else None,
        made=whole_range(_classes(record.made, solution)),
        draws=_classes(record.draws, solution),
    )


def _classes(plays: Mapping[str, ClassPlay], solution: Solution) -> list[ClassView]:
    return [
        ClassView(
            name=name.capitalize(),
            share=each.share,
            equity=each.equity,
            ev=None if each.ev is None else amount_text(each.ev, solution),
            shares=rounded_parts(list(each.actions.values()), HAND_PLACES),
        )
        for name, each in plays.items()
        if each.share >= SMALLEST_CLASS
    ]
