"""One hand's decisions. Those before the flop are graded at once, and the rest are set aside."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from ...cards.deck import COMBO_CLASS, COMBO_NAMES, combo_index
from ...engine.margins import PLACES, best_of, library_margin
from ...solver.preflop.solution import Point
from ...solver.preflop.tables import TableFormat
from ...table.history.replay import RecordedHand
from ...table.line import Step
from ...table.state import FOLD
from ..marking import PREFLOP_BLUNDER_BB
from .decision import AWAY, Decision, Figures, Pair, UnfairError, Ungraded
from .flops import Flop, Turn, flop_of
from .nearest import Nearest, Place, raised_to
from .spots import preflop_spot
from .statistics import preflop_steps


@dataclass
class GradedHand:
    decisions: list[Decision] = field(default_factory=list)
    ungraded: list[Ungraded] = field(default_factory=list)
    flop: Flop | None = None  # if he has decisions on it, or later, for the engine to grade
    # By step, how often the library's range takes each action at his decisions.
    frequencies: dict[int | None, Mapping[str, float]] = field(default_factory=dict)


def grade_hand(hand: RecordedHand, hero: int, table: TableFormat | None = None) -> GradedHand:
    """On the nearest of the library's tables, or else on `table`."""
    graded, nearest, preflop = GradedHand(), Nearest(hand, hero, table), preflop_steps(hand)

    def leave_out(turns: Sequence[Turn], cause: UnfairError) -> None:
        seat = hand.start.names[hero]
        held = hand.source.cards.get(seat)
        cards = COMBO_NAMES[combo_index(*held)] if held else None
        graded.ungraded += (Ungraded(hand.source.id, *t, str(cause), seat, cards) for t in turns)

    for at, step in enumerate(preflop):
        if step.before.actor == hero:
            try:
                place = nearest.place(preflop[:at])
                graded.frequencies[at] = place.point.frequencies
                graded.decisions.append(_decision(hand, nearest, place, step, at))
            except UnfairError as cause:
                leave_out([Turn("preflop", at)], cause)
    steps = enumerate(hand.played.steps[len(preflop) :], len(preflop))
    later = [Turn(step.before.street.label, at) for at, step in steps if step.before.actor == hero]
    try:
        graded.flop = _flop(hand, hero, nearest, preflop) if later else None
    except UnfairError as cause:
        leave_out(later, cause)
    return graded


def _decision(hand: RecordedHand, nearest: Nearest, place: Place, step: Step, at: int) -> Decision:
    point, state, seat = place.point, step.before, step.before.actor or 0
    combo = _combo(hand, seat)
    if at in hand.source.timeouts:
        raise UnfairError(AWAY)
    if len(point.tokens) == 1:
        raise UnfairError("more players enter the pot than the library has")
    token = "f" if step.action == FOLD else nearest.token(step, place)
    figures, equity = _figures(point, COMBO_CLASS[combo])
    size = None
    if token[0] == "r":
        size = Pair(round(nearest.in_bb(step.after.bets[seat]), 2), round(raised_to(token), 2))
    drift = nearest.drift(state, place, equity, size)
    mark = figures.mark(token, drift.ev_bb, PREFLOP_BLUNDER_BB)
    return Decision(
        hand=hand.source.id,
        street="preflop",
        loss_bb=mark.loss,
        margin_bb=mark.margin,
        verdict=mark.verdict,
        spot=preflop_spot(point),
        seat=state.names[seat],
        cards=COMBO_NAMES[combo],
        step=at,
        played=token,
        best=figures.best,
        strategy=figures.strategy,
        ev=figures.ev,
        table=place.table.id,
        stack=place.stack,
        line=point.line,
        drift=drift,
    )


def _flop(hand: RecordedHand, hero: int, nearest: Nearest, preflop: Sequence[Step]) -> Flop:
    combo, end = _combo(hand, hero), preflop[-1].after
    if len(end.live) > 2:
        raise UnfairError("three or more players see the flop")
    place = nearest.place(preflop)
    return flop_of(hand, hero, combo, place, nearest.drift(end, place, None, None))


def _combo(hand: RecordedHand, seat: int) -> int:
    if not (cards := hand.source.cards.get(hand.start.names[seat])):
        raise UnfairError("the history does not give the player’s cards")
    return combo_index(*cards)


@lru_cache(maxsize=1 << 13)
def _figures(point: Point, held: int) -> tuple[Figures, float | None]:
    """A class's, and the share of the pot that its call comes to."""
    shares, evs = point.strategy[:, held].tolist(), point.ev[:, held].tolist()
    strategy = {
        t: round(share, PLACES) for t, share in zip(point.tokens, shares, strict=True) if share
    }
    ev = {t: round(value, PLACES) + 0.0 for t, value in zip(point.tokens, evs, strict=True)}
    passive, state = ev.get("c", ev.get("x")), point.state
    equity = None if passive is None else (passive + float(state.to_call)) / float(state.called_pot)
    return Figures(strategy, ev, best_of(ev, ev), library_margin(ev, point.errors)), equity
