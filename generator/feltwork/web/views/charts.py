"""A node of the preflop library, ready to draw (static/tools/charts.js).

The build writes thousands of these, so a node holds rows of 169 numbers and not 169 cells.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ...cards.deck import COMBO_NAMES
from ...cards.ranges import CLASS_COMBOS
from ...formats.numbers import trimmed_text
from ...formats.rounding import rounded_parts
from ...solver.preflop.classes import COMBO_COUNTS, Floats, range_share
from ...solver.preflop.outline import Ending
from ...solver.preflop.solution import UNSETTLED, Point
from ...solver.preflop.tables import rake_words
from .parts.actions import ActionView, action_view
from .parts.copies import RangeText, classes_text, range_copies
from .parts.strategy import HAND_PLACES, RANGE_PLACES
from .parts.tables import TableOption

_ENDINGS = {
    Ending.FOLDED: "All the others fold.",
    Ending.FLOP: "These ranges see the flop.",
    Ending.ALL_IN: "These ranges are all-in.",
}


@dataclass(frozen=True)
class TableChoice(TableOption):
    files: Mapping[str, str]  # by stack: the address of its ready nodes, under the site's assets


@dataclass(frozen=True)
class HandCell:
    name: str
    combos: Sequence[str]


@dataclass(frozen=True)
class CatalogueView:
    tables: Sequence[TableChoice]
    hands: Sequence[HandCell]  # in the order of every row


@dataclass(frozen=True)
class TurnAction:
    action: ActionView
    line: str  # to which it leads
    is_played: bool  # by some hand


@dataclass(frozen=True)
class TurnView:
    """One seat's column in the strip over the chart."""

    seat: str
    line: str
    actions: Sequence[TurnAction]


@dataclass(frozen=True, kw_only=True)
class ActionRows:
    action: ActionView
    share: float  # of the range
    combos: float
    shares: Sequence[float]
    ev: Sequence[float]
    error: float  # of those EVs


@dataclass(frozen=True, kw_only=True)
class StrategyRows:
    seat: str
    weights: Sequence[float]
    actions: Sequence[ActionRows]
    copies: Sequence[RangeText]


@dataclass(frozen=True)
class RangeRows:
    seat: str
    share: float  # of all hands
    weights: Sequence[float]  # next to the fullest
    text: str


@dataclass(frozen=True, kw_only=True)
class ChartView:
    line: str
    moves: str  # the line without its sizes, which means the same at any stack
    problem: str
    turns: Sequence[TurnView]  # those taken, the present one, and those that folds would bring
    title: str
    cautions: Sequence[str]
    strategy: StrategyRows | None
    ranges: Sequence[RangeRows]  # of the seats that are in, once the betting is over
    command: str


def chart_view(trail: Sequence[Point], command: str, problem: str = "") -> ChartView:
    """Of the last of the points along a line."""
    here = trail[-1]
    ante = f" with the {trimmed_text(here.state.dead)} bb ante" if here.state.dead else ""
    pot = f"pot {trimmed_text(here.state.pot)} bb{ante}"
    if rake := here.solution.summary.spec.table.rake:
        pot += f", with {rake_words(rake)}"
    return ChartView(
        line=here.line,
        moves=" ".join(token[0] for token in here.path),
        problem=problem,
        turns=[_turn(point) for point in (*trail, *_after_folds(here)) if not point.ending],
        title=_ENDINGS[here.ending] if here.ending else f"{here.seat} to act, {pot}",
        cautions=list(_cautions(trail)),
        strategy=strategy_rows(here) if len(here.tokens) > 1 else None,
        ranges=[_range(here, seat) for seat in here.state.live] if here.ending else [],
        command=command,
    )


@lru_cache(maxsize=1024)
def child(point: Point, token: str) -> Point:
    """Nodes near each other share most of their strips."""
    return point.child(token)


def _after_folds(point: Point) -> Iterator[Point]:
    while "f" in point.tokens:
        yield (point := child(point, "f"))


@lru_cache(maxsize=1024)
def _turn(point: Point) -> TurnView:
    actions = [
        TurnAction(_action(point, token), f"{point.line} {token}".lstrip(), bool(shares.any()))
        for token, shares in zip(point.tokens, point.strategy, strict=True)
    ]
    return TurnView(point.seat, point.line, actions)


def _action(point: Point, token: str) -> ActionView:
    view = action_view(token)
    if token == "c" and point.state.top_bet == point.state.big_blind:
        return replace(view, label="Limp")
    return replace(view, label=f"Raise {token[1:]}") if token[0] == "r" else view


def _cautions(trail: Sequence[Point]) -> Iterator[str]:
    point = trail[-1]
    if event := point.solution.event:
        yield event.words(point.solution.summary.spec.table)
    if point.unreached == UNSETTLED:
        yield point.warning
    elif point.unreached:
        seat = next(before.seat for before, after in pairwise(trail) if after.unreached)
        guide = "The hands that lose least by it stand in for that range, so this is only a guide."
        yield f"Unreached: {seat} never plays this line. {guide}"
    if len(point.tokens) == 1:
        limit = "That is a limit of the tree, not advice."
        yield f"The tree has no choice for {point.seat} here: {point.left_out}. {limit}"
    elif point.left_out:
        yield f"The tree leaves an action out: {point.left_out}."


def hand_cells() -> list[HandCell]:
    return [
        HandCell(name, [COMBO_NAMES[combo] for combo in reversed(combos)])
        for name, combos in CLASS_COMBOS.items()
    ]


def strategy_rows(point: Point, *, with_copies: bool = True) -> StrategyRows:
    reach = point.reach[point.state.actor or 0]
    ranges, is_held = point.strategy * reach, reach > 0
    of_range = rounded_parts(list(point.frequencies.values()), RANGE_PLACES)
    by_hand = _whole_per_cents(point.strategy * is_held)
    actions = [
        ActionRows(
            action=_action(point, token),
            share=of_range[at],
            combos=round(float(np.sum(ranges[at] * COMBO_COUNTS)), 4),
            shares=by_hand[at].tolist(),
            ev=_row(point.ev[at] * is_held, 2),
            error=point.errors[token],
        )
        for at, token in enumerate(point.tokens)
    ]
    views = [rows.action for rows in actions]
    copies = range_copies(views, ranges.tolist(), classes_text) if with_copies else []
    return StrategyRows(seat=point.seat, weights=_weights(reach), actions=actions, copies=copies)


def _whole_per_cents(strategy: Floats) -> Floats:
    """[action, hand]. Few hands mix, so the others are left as they are."""
    rounded = strategy.copy()
    for hand in np.flatnonzero(np.count_nonzero(strategy, axis=0) > 1):
        rounded[:, hand] = rounded_parts(strategy[:, hand].tolist(), HAND_PLACES)
    return rounded


def _range(point: Point, seat: int) -> RangeRows:
    reach = point.reach[seat]
    weights = reach / reach.max()
    share = round(range_share(reach), 6)
    return RangeRows(
        point.state.names[seat], share, _weights(weights), classes_text(weights.tolist())
    )


def _row(numbers: Floats, places: int) -> list[float]:
    # Adding zero turns −0.0 into 0.0.
    row: list[float] = (np.round(numbers, places) + 0.0).tolist()
    return row


def _weights(reach: Floats) -> list[float]:
    """A hand that the range holds at all is never rounded out of it."""
    return _row(np.where(reach > 0, np.maximum(reach, 1e-6), 0), 6)
