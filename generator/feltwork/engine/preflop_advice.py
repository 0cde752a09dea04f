"""The advice at a preflop decision, and the ranges where the preflop betting ends (F1, F3, F4)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypedDict

import numpy as np

from ..cards.deck import CLASS_NAMES, COMBO_CLASS, COMBO_NAMES
from ..cards.equity import MIN_SAMPLES, equities
from ..formats.errors import InputError
from ..solver.preflop.classes import COMBO_COUNTS, range_share, unblocked
from ..solver.preflop.export import class_range, exported
from ..solver.preflop.matchups import matchups
from ..solver.preflop.outline import Ending
from .advice import PLACES, HandAdvice, rounded_shares, significant
from .branches import entered_seats
from .edits import ByToken
from .preflop import Choice, Position
from .preflop_reasons import Explainer
from .shares import Floats

_FROM_THE_TOP = tuple(zip(COMBO_NAMES, COMBO_CLASS, strict=True))[::-1]


class SeatRange(TypedDict):
    range: str  # scaled so that its heaviest hand is 1
    share: float  # of all hands, before that scaling
    equity: float | None  # once the preflop betting is over


def class_advice(choice: Choice) -> dict[int, HandAdvice]:
    """Each class of the actor's range. A forced fold is no advice, and has none."""
    if len(choice.strategy) == 1:
        return {}
    weights, explainer, hands = choice.position.reach[choice.seat], Explainer(choice), {}
    strategy, evs = ({t: v.tolist() for t, v in p.items()} for p in (choice.strategy, choice.ev))
    for hand in np.flatnonzero(weights).tolist():
        reason = explainer.reason(hand)
        shares = rounded_shares({token: shares[hand] for token, shares in strategy.items()})
        hands[hand] = HandAdvice(
            weight=significant(weights[hand]),
            hand=CLASS_NAMES[hand],
            equity=round(float(explainer.equity[hand]), PLACES),
            strategy={token: share for token, share in shares.items() if share},
            ev={token: round(ev[hand], PLACES) + 0.0 for token, ev in evs.items()},
            why=reason.why,
            rules=list(reason.rules),
        )
    return hands


def combo_advice(choice: Choice) -> dict[str, HandAdvice]:
    """Every combo of the actor's range, from AsAh down."""
    by_class = class_advice(choice)
    return {name: by_class[hand] for name, hand in _FROM_THE_TOP if hand in by_class}


def decision_summary(choice: Choice) -> Iterator[str]:
    """What a coach would say first."""
    point, explainer = choice.position.point, Explainer(choice)
    if len(point.tokens) == 1:
        yield (
            f"The tree has no choice here: {point.left_out or 'it offers one action'}. That is a "
            f"limit of the tree, not advice; go on with {point.tokens[0]}."
        )
        return

    def plays(strategy: ByToken) -> str:
        shares = reversed(choice.position.frequencies(strategy).items())
        return ", ".join(f"{explainer.verb(token)} {share:.1%}" for token, share in shares if share)

    causes = list(_causes(choice))
    yield f"{point.seat} {plays(choice.strategy)} of the time{'' if causes else ' (F1)'}."
    if causes:
        yield f"In the library he {plays(choice.solved)} (F1)."
    yield from causes
    if point.left_out:
        yield f"The tree leaves an action out: {point.left_out}."


def _causes(choice: Choice) -> Iterator[str]:
    players, point = choice.position.players, choice.position.point
    names, edit = point.state.names, players.edit(point.path)
    if choice.vs:
        rule = "A1" if set(entered_seats(point)) - {choice.seat} else "A2"
        ways = (" and ".join(players.profiles[seat].traits) or "edited" for seat in choice.vs)
        rivals = ", ".join(f"{names[s]} ({way})" for s, way in zip(choice.vs, ways, strict=True))
        yield f"He adapts to {rivals}, by {players.rules.adaptation:.0%} of the change ({rule})."
    if choice.bubble_factor is not None:
        yield (
            f"In prize money, losing an all-in costs him {choice.bubble_factor:.2f} times what "
            "winning it gains (I1, I2)."
        )
    if traits := edit.profile(players.profiles[choice.seat]).traits:
        yield f"He is {' and '.join(traits)} (R1, R2)."
    changes = ["sliders"] * edit.has_sliders + ["painted hands"] * bool(edit.paint)
    if changes:
        yield f"Your {' and '.join(changes)} come on top (R4)."


def ending_summary(position: Position) -> str:
    state, ending = position.point.state, position.point.ending
    if ending is Ending.FOLDED:
        return f"The hand is over: {state.names[state.live[0]]} takes the pot."
    if ending is Ending.ALL_IN:
        return "The betting is over: the cards are shown."
    if len(state.live) > 2:
        return f"{len(state.live)} players see the flop. Play there is heads-up, so it stops (F4)."
    return "Two players see the flop, with these ranges (F3)."


def seat_ranges(position: Position, board: Sequence[int]) -> tuple[dict[str, SeatRange], str]:
    """The ranges in the pot, and a sentence on their equities if they have any."""
    seats, reach = entered_seats(position.point), position.reach
    scaled = [reach[seat] / reach[seat].max() for seat in seats]
    shares: Sequence[float | None] = [None] * len(seats)
    how = ""
    if position.point.ending and len(seats) > 1:
        try:
            shares, how = _equities(scaled, board)
        except InputError:
            how = "These cards leave no deal in which each player holds a hand of his range."
    return {
        position.point.state.names[seat]: SeatRange(
            range=_written(tuple(weights.tolist())),
            share=significant(range_share(reach[seat])),
            equity=None if equity is None else round(equity, PLACES),
        )
        for seat, weights, equity in zip(seats, scaled, shares, strict=True)
    }, how


@lru_cache(maxsize=32)
def _written(weights: tuple[float, ...]) -> str:
    return exported(np.array(weights), "compact")


def _equities(ranges: list[Floats], board: Sequence[int]) -> tuple[list[float], str]:
    if len(ranges) == 2 and not board:
        deals = (ranges[0] * COMBO_COUNTS)[:, None] * unblocked() * ranges[1]
        first = float(np.sum(deals * matchups().equity) / np.sum(deals))
        return [first, 1 - first], "The equities are exact."
    result = equities([class_range(weights) for weights in ranges], board, samples=MIN_SAMPLES)
    how = f"sampled, to ±{2 * max(result.error):.1%}" if result.error else "exact"
    return [float(share) for share in result.equity], f"The equities are {how}."
