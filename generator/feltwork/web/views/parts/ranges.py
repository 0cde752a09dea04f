"""The ranges in a pot: each as a grid, and the actor's by class of hand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np

from ....cards.deck import COMBO_NAMES
from ....cards.holdings import Draw, Made, holdings
from ....cards.ranges import Range, range_text
from ....engine.advice import ComboAdvice
from ....engine.hand_record import HandRecord
from ....engine.postflop.showdowns import Opposition
from ....engine.replay import Replay
from ....engine.shares import mean
from ....formats.rounding import rounded_parts
from ....solver.postflop.wording import SMALLEST_CLASS
from ..encoding import Inline
from .strategy import HAND_PLACES, RANGE_PLACES, CellView, ClassView, range_cells_view, whole_range

_STEPS = 1000
_WEIGHTS = tuple(Fraction(step, _STEPS) for step in range(_STEPS + 1))


@dataclass(frozen=True)
class RangeView(Inline):
    cells: Sequence[CellView]
    combos: float
    text: str  # to copy


@dataclass(frozen=True)
class SeatRangeView:
    seat: str
    equity: float | None
    range: RangeView


def seat_range_views(replay: Replay, record: HandRecord) -> list[SeatRangeView]:
    """Of each seat that has put chips in of its own accord and is still in the hand."""
    names = replay.played.state.names
    equities = range_equities(replay, record)
    if known := [equity for equity in equities.values() if equity is not None]:
        equities = dict(zip(equities, rounded_parts(known, RANGE_PLACES), strict=True))
    return [
        SeatRangeView(name, equity, _drawn(replay.weights(names.index(name)).tobytes()))
        for name, equity in equities.items()
        if names.index(name) in replay.played.state.live
    ]


def range_equities(replay: Replay, record: HandRecord) -> dict[str, float | None]:
    """By seat. Before the flop there are none until the betting is over."""
    return _equities(replay) or {name: held["equity"] for name, held in record["ranges"].items()}


def _equities(replay: Replay) -> dict[str, float | None]:
    if not replay.postflop or len(replay.played.state.live) < 2:
        return {}
    situation = replay.postflop.situation
    first = Opposition(situation.showdowns.in_the_end(0), situation.ranges[1])
    equity = mean(first.equity, situation.ranges[0] * first.unblocked)
    return dict(zip(situation.state.names, (round(equity, 4), round(1 - equity, 4)), strict=True))


@lru_cache(maxsize=16)
def _drawn(packed: bytes) -> RangeView:
    """Most steps leave most ranges as they were."""
    weights = np.frombuffer(packed, dtype=np.float64)
    steps = np.rint(_STEPS * weights / (weights.max() or 1)).astype(np.int64).tolist()
    return RangeView(
        cells=range_cells_view(weights.tolist()),
        combos=round(float(weights.sum()), 1),
        text=range_text(Range(tuple(_WEIGHTS[step] for step in steps))),
    )


def class_views(
    board: Sequence[int], tokens: Sequence[str], hands: Mapping[str, ComboAdvice]
) -> tuple[list[ClassView], list[ClassView]]:
    """The made hands and the draws of a range, and how each class plays."""
    members: dict[Made | Draw, list[ComboAdvice]] = {kind: [] for kind in (*Made, *Draw)}
    for name, held in zip(COMBO_NAMES, holdings(board) if board else (), strict=False):
        if held and name in hands:
            members[held.made].append(hands[name])
            for draw in held.draws:
                members[draw].append(hands[name])
    whole = sum(hand["weight"] for hand in hands.values())

    def rows(kinds: type[Made] | type[Draw]) -> list[ClassView]:
        return [
            _class_view(kind.value, weight / whole, members[kind], tokens)
            for kind in kinds
            if (weight := sum(hand["weight"] for hand in members[kind])) > SMALLEST_CLASS * whole
        ]

    return whole_range(rows(Made)), rows(Draw)


def _class_view(
    name: str, share: float, hands: Sequence[ComboAdvice], tokens: Sequence[str]
) -> ClassView:
    def average(values: Sequence[float]) -> float:
        return round(float(np.average(values, weights=[hand["weight"] for hand in hands])), 4)

    ev = average([sum(s * hand["ev"][t] for t, s in hand["strategy"].items()) for hand in hands])
    shares = [average([hand["strategy"].get(token, 0) for hand in hands]) for token in tokens]
    return ClassView(
        name=name.capitalize(),
        share=round(share, 4),
        equity=average([hand["equity"] for hand in hands]),
        ev=f"{round(ev, 2) + 0.0:.2f}".replace("-", "−"),
        shares=rounded_parts(shares, HAND_PLACES),
    )
