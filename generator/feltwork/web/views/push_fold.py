"""A table's jams and calls (static/tools/push-fold.js). It holds every decision, ready to draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ...formats.errors import InputError
from ...formats.numbers import decimal_text, trimmed_text
from ...formats.records import load
from ...icm.wording import grouped
from ...sheets.kinds.push_or_fold.sheet import KIND, PushOrFold
from ...sheets.questions import listed
from ...solver.preflop.export import exported
from ...solver.preflop.push_fold import Choice, PushFold, PushFoldRecord
from ...solver.preflop.solution import Point, Solution
from .charts import HandCell, StrategyRows, hand_cells, strategy_rows
from .parts.offer import Offer, offer
from .parts.proof import Proof

_SLIVER = 0.02  # a hand this near to always or never is written so


@dataclass(frozen=True, kw_only=True)
class SeatView:
    seat: str
    name: str | None
    stack: str  # in big blinds
    bounty: str | None
    value: str
    gain: str


@dataclass(frozen=True, kw_only=True)
class DecisionView:
    seat: str
    facing: Sequence[str]  # the seats that are all-in
    title: str
    percent: str  # of hands, that go all-in
    share: float
    hands: str
    caution: str
    strategy: StrategyRows


@dataclass(frozen=True, kw_only=True)
class PushFoldView:
    proof: Proof
    label: str
    unit: str
    seats: Sequence[SeatView]
    decisions: Sequence[DecisionView]
    hands: Sequence[HandCell]
    notes: Sequence[str]
    method: str
    worksheets: Sequence[Offer]


def push_fold_view(
    game: PushFold,
    solution: Solution,
    record: PushFoldRecord,
    proof: Proof,
    names: Sequence[str],
    notes: Sequence[str],
) -> PushFoldView:
    """`names` are the players', if they have any, and `notes` tell how the lists were read."""
    points = {point.line: point for point in solution.root.below()}
    return PushFoldView(
        proof=proof,
        label=record.label,
        unit=record.unit,
        seats=[
            SeatView(
                seat=seat.seat,
                name=name if name not in ("", seat.seat) else None,
                stack=trimmed_text(seat.stack),
                bounty=None if seat.bounty is None else grouped(trimmed_text(seat.bounty)),
                value=f"{seat.value:+,.3f}".replace("-", "−"),
                gain=f"{seat.gain:,.4f}",
            )
            for seat, name in zip(record.seats, names or [""] * len(record.seats), strict=True)
        ],
        decisions=[_decision(choice, points[choice.line]) for choice in record.decisions],
        hands=hand_cells(),
        notes=[*notes, *record.notes],
        method=_method(record),
        worksheets=_worksheets(game, record),
    )


def _decision(choice: Choice, point: Point) -> DecisionView:
    does = f"calls {listed(choice.facing)}" if choice.facing else "is first in"
    return DecisionView(
        seat=choice.seat,
        facing=choice.facing,
        title=f"{choice.seat} {does}",
        percent=f"{choice.pct:.1f}%",
        share=choice.pct / 100,
        hands=_range_text(point),
        caution=point.warning,
        strategy=strategy_rows(point, with_copies=False),
    )


def _range_text(point: Point) -> str:
    shares = 1 - point.strategy[0]
    is_whole = np.abs(shares - np.rint(shares)) <= _SLIVER
    return exported(np.where(is_whole, np.rint(shares), shares), "compact").replace(",", ", ")


def _method(record: PushFoldRecord) -> str:
    words = "Equities are exact, so the best-response gains bound the error."
    if record.label == "heuristic":
        words = (
            "At most three players go all-in. Three-way pots and the cards of those who fold are "
            "modelled, and the best-response gains are within that model."
        )
    if record.unit != "bb":
        words += " A hand's EV is money, counted in what a big blind is worth to its player."
    return words


def _worksheets(game: PushFold, record: PushFoldRecord) -> list[Offer]:
    """Each seat's jam and the big blind's call, where a sheet can hold this game."""
    if not (event := game.event) or game.small_blind != Fraction(1, 2):
        return []
    lists = {"stacks": game.stacks, "others": event.others, "payouts": event.payouts}
    fixture: dict[str, object] = {
        key: [decimal_text(amount) for amount in amounts]
        for key, amounts in (lists | {"bounties": event.bounties}).items()
        if amounts
    }
    fixture |= {
        key: decimal_text(ante) for key in ("ante", "bb_ante") if (ante := getattr(game, key))
    }
    if event.bounties:
        fixture |= {"knockout": event.knockout, "bounty_model": event.bounty_model}
    fixture |= {key: KIND.example[key] for key in ("jams", "calls")}
    try:
        load(PushOrFold, {"format": 1, "kind": "push-or-fold", **fixture})
    except InputError:
        return []
    return [
        offer(
            f"{choice.facing[0]} jams, BB calls",
            "push-or-fold",
            fixture | {"shover": choice.facing[0]},
        )
        for choice in record.decisions
        if choice.seat == "BB" and len(choice.facing) == 1 and choice.reached
    ]
