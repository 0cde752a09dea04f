"""One decision, laid out for the site's range grid (static/parts/strategy.js).

Shares are rounded here as they will be shown, so that each set of them adds up to 100%.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from ....cards.deck import CLASS_NAMES, COMBO_CLASS, COMBO_NAMES
from ....formats.rounding import rounded_parts
from ....sheets.parts.grid import PLACES, strategy_grid
from .actions import ActionView
from .copies import RangeText, combos_text, range_copies

if TYPE_CHECKING:
    from ....engine.advice import ComboAdvice
    from ....solver.postflop.record import SolveRecord

HAND_PLACES, RANGE_PLACES = 2, 3


@dataclass(frozen=True)
class ComboFigures:
    """What the engine or the solver says of one combo. Shares and EVs are by action token."""

    weight: float
    strategy: Mapping[str, float]
    ev: Mapping[str, float] = field(default_factory=dict)
    hand: str | None = None
    equity: float | None = None
    why: str | None = None


@dataclass(frozen=True, kw_only=True)
class ComboView:
    """Combos that are alike in every figure are sent once, as all are before the flop."""

    cards: str
    twins: Sequence[str]
    hand: str | None  # as "top pair"
    weight: float
    shares: Sequence[float]  # one for each action, as are the EVs
    ev: Sequence[float | None]
    equity: float | None
    why: str | None


@dataclass(frozen=True)
class CellView:
    name: str
    weight: float
    shares: Sequence[float]
    combos: Sequence[ComboView] = ()


@dataclass(frozen=True)
class LegendItem:
    """An action, and how much of the range takes it."""

    action: ActionView
    share: float
    combos: float
    error: float  # of its EVs, where that has been measured


@dataclass(frozen=True)
class StrategyView:
    actions: Sequence[LegendItem]  # the least aggressive first
    cells: Sequence[CellView]  # 169, by rows
    copies: Sequence[RangeText]


@dataclass(frozen=True, kw_only=True)
class ClassView:
    """How one class of hand, such as top pair, plays."""

    name: str
    share: float  # of the range
    equity: float | None
    ev: str | None
    shares: Sequence[float]


_ABSENT = ComboFigures(weight=0, strategy={})


def advised_combos(hands: Mapping[str, ComboAdvice]) -> dict[str, ComboFigures]:
    return {
        name: ComboFigures(h["weight"], h["strategy"], h["ev"], h["hand"], h["equity"], h["why"])
        for name, h in hands.items()
    }


def solved_combos(
    record: SolveRecord, weight: float = 1, unit: float = 1
) -> dict[str, ComboFigures]:
    """With their weights and EVs scaled by these factors."""
    return {
        name: ComboFigures(
            hand.weight * weight,
            hand.strategy,
            {token: value * unit for token, value in hand.ev.items()},
            hand.hand,
            hand.equity,
        )
        for name, hand in record.hands.items()
    }


def strategy_view(
    actions: Sequence[ActionView],
    hands: Mapping[str, ComboFigures],
    shares: Sequence[float] = (),
    errors: Sequence[float] = (),
) -> StrategyView:
    """`hands` is keyed by combo, as "AhKd"; a combo that is left out is not in the range.

    `shares` are the actions' shares of the range, where words beside the grid quote them, and
    `errors` those of their EVs.
    """
    tokens = [action.token for action in actions]
    combos = [hands.get(name, _ABSENT) for name in COMBO_NAMES]
    weights = [combo.weight for combo in combos]
    taking = {token: [combo.strategy.get(token, 0) for combo in combos] for token in tokens}
    grid = strategy_grid(weights, taking)
    shares = rounded_parts(shares or [action.share for action in grid.actions], RANGE_PLACES)
    members: list[list[tuple[ComboFigures, list[str]]]] = [[] for _ in CLASS_NAMES]
    for name, hand, combo in reversed(list(zip(COMBO_NAMES, COMBO_CLASS, combos, strict=True))):
        if twins := next((names for other, names in members[hand] if other == combo), None):
            twins.append(name)
        elif combo.weight > 0:
            members[hand].append((combo, [name]))
    held = {cell.hand: cell for cell in grid.cells}
    ranges = [[w * share for w, share in zip(weights, taking[t], strict=True)] for t in tokens]
    heaviest = max(weights)
    return StrategyView(
        [
            LegendItem(action, shares[at], _short(sum(ranges[at])), errors[at] if errors else 0)
            for at, action in enumerate(actions)
        ],
        [
            CellView(
                name,
                held[name].weight if name in held else 0,
                rounded_parts([*held[name].shares.values()], HAND_PLACES) if name in held else [],
                [_combo_view(names, combo, tokens) for combo, names in alike],
            )
            for name, alike in zip(CLASS_NAMES, members, strict=True)
        ],
        range_copies(actions, [[w / heaviest for w in taken] for taken in ranges], combos_text),
    )


def range_cells_view(weights: Sequence[float]) -> list[CellView]:
    """The 169 cells of a range with no strategy, from its 1,326 weights."""
    held = {cell.hand: cell.weight for cell in strategy_grid(weights, {}).cells}
    return [CellView(name, held.get(name, 0), [1]) for name in CLASS_NAMES]


def hand_shares(combo: ComboFigures, tokens: Sequence[str]) -> list[float]:
    """In whole per cents."""
    return rounded_parts([combo.strategy.get(token, 0) for token in tokens], HAND_PLACES)


def whole_range(classes: Sequence[ClassView]) -> list[ClassView]:
    """The made hands, with a last row for those too few to list, so that they add up."""
    rest = max(1 - sum(each.share for each in classes), 0) if classes else 0
    rows = [*classes, ClassView(name="Other", share=rest, equity=None, ev=None, shares=[])]
    shares = rounded_parts([row.share for row in rows], RANGE_PLACES)
    return [replace(row, share=share) for row, share in zip(rows, shares, strict=True) if share]


def _combo_view(names: Sequence[str], combo: ComboFigures, tokens: Sequence[str]) -> ComboView:
    return ComboView(
        cards=names[0],
        twins=names[1:],
        hand=combo.hand,
        weight=_short(combo.weight),
        shares=hand_shares(combo, tokens),
        ev=[_short(combo.ev[token]) if token in combo.ev else None for token in tokens],
        equity=None if combo.equity is None else _short(combo.equity),
        why=combo.why,
    )


def _short(number: float) -> float:
    return round(float(number), PLACES)
