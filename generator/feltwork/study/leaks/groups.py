"""Decisions grouped by spot. A leak is a group that chance and the model's error cannot explain."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import fsum
from typing import Literal, TypeVar

from ...engine.margins import LIBRARY_FLOOR
from .decision import Decision
from .intervals import Interval, share_interval, total_interval
from .spots import SPOTS, fault_words, verb

# The fewest for which a count's interval lies above 1, so that the mistake should come again.
LEAST_MISTAKES = 4
MOST_LINES = 8

Doubt = Literal["too few", "within the error"]
TOO_FEW: Doubt = "too few"
WITHIN_ERROR: Doubt = "within the error"
_Key = TypeVar("_Key")


@dataclass(frozen=True)
class Fault:
    """The mistakes of one sort. A move is the first letter of its token."""

    played: str
    better: str
    words: str
    count: int
    loss_bb: float


@dataclass(frozen=True)
class Habit:
    """How often he takes a move in the spot, and the model would with the same cards."""

    move: str
    share: float
    model: float


@dataclass(frozen=True)
class Practice:
    """The table at which the spot cost most, and his costliest lines there."""

    table: str
    stack: int
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Leak:
    spot: str
    street: str
    title: str
    words: str  # of the first fault
    count: int  # of graded decisions in the spot
    mistakes: int
    loss_bb: float  # by those mistakes
    interval: Interval  # for as many decisions again, with every loss off by its whole margin
    per_100: float  # that loss, for every hundred of his hands
    close_bb: float  # by other decisions, each within its margin
    doubt: Doubt | None
    faults: tuple[Fault, ...]  # of the mistakes, or of the close losses where those tell more
    habits: tuple[Habit, ...]
    hands: tuple[str, ...]  # of the mistakes, the costliest first
    practice: Practice


def ranked_groups(decisions: Iterable[Decision], hands: int, has_every_pot: bool) -> list[Leak]:
    """The spots in which he lost anything worth a word, the costliest first."""
    by_spot: dict[str, list[Decision]] = defaultdict(list)
    for decision in decisions:
        by_spot[decision.spot].append(decision)
    leaks = (leak for group in by_spot.values() if (leak := _leak(group, hands, has_every_pot)))
    return sorted(leaks, key=lambda leak: (-leak.loss_bb, -leak.close_bb, leak.spot))


def _leak(group: Sequence[Decision], hands: int, has_every_pot: bool) -> Leak | None:
    group = sorted(group, key=lambda decision: -decision.loss_bb)
    mistakes = [each for each in group if each.is_mistake]
    close = [each for each in group if each.loss_bb and not each.is_mistake]
    usual = fsum(each.usual_loss_bb for each in group)
    beyond = [each.loss_bb - each.margin_bb for each in mistakes]
    low = total_interval(beyond)[0]
    high = total_interval([each.loss_bb + each.margin_bb for each in mistakes])[1]
    first, faults, doubt = group[0], _faults(mistakes), None
    # The largest pots are those in which he bet and called, so they misstate how often he does.
    shows_habits = has_every_pot or first.street == "preflop" or first.spot == "river-defend"
    has_recurred = len(mistakes) >= LEAST_MISTAKES and low > usual
    is_habit = shows_habits and fsum(beyond) > usual and _is_habit(group, faults[0])
    if not has_recurred and not is_habit:
        # Many small losses all one way are worth a word, though no one of them is sure.
        if shows_habits and close and _is_habit(group, _faults(close)[0]):
            faults, doubt = _faults(mistakes + close), WITHIN_ERROR
        elif mistakes:
            doubt = TOO_FEW if len(mistakes) < LEAST_MISTAKES else WITHIN_ERROR
        else:
            return None
    return Leak(
        spot=first.spot,
        street=first.street,
        title=SPOTS[first.spot],
        words=faults[0].words,
        count=len(group),
        mistakes=len(mistakes),
        loss_bb=_total(mistakes),
        interval=(round(low, 2), round(high, 2)),
        per_100=round(100 * _total(mistakes) / hands, 2),
        close_bb=_total(close),
        doubt=doubt,
        faults=faults,
        habits=_habits(group) if shows_habits else (),
        hands=tuple(dict.fromkeys(each.hand for each in mistakes)),
        practice=_practice(mistakes + close, group),
    )


def _is_habit(group: Sequence[Decision], fault: Fault) -> bool:
    """Whether he takes the better move less often than the model, by more than chance.

    Most hands that should 3-bet lose little by calling, so a count of mistakes is slow to tell.
    Where the table's drift could explain his choice, the model is taken to agree with him.
    """
    moves = "bra" if fault.better in "bra" and fault.played not in "bra" else fault.better
    own = sum(each.played[0] in moves for each in group)
    model = fsum(
        each.played[0] in moves
        if each.street == "preflop" and each.drift.ev_bb > each.loss_bb + LIBRARY_FLOOR
        else fsum(share for token, share in each.strategy.items() if token[0] in moves)
        for each in group
    )
    return model >= max(own + LEAST_MISTAKES, len(group) * share_interval(own, len(group))[1])


def _total(decisions: Iterable[Decision]) -> float:
    return round(fsum(each.loss_bb for each in decisions), 2)


def _faults(decisions: Sequence[Decision]) -> tuple[Fault, ...]:
    """The surest first, so that a misclick or two with aces do not hide a steady habit."""
    by_moves: dict[tuple[str, str], list[Decision]] = defaultdict(list)
    for each in decisions:
        by_moves[each.played[0], each.better[0]].append(each)
    least = {moves: total_interval([d.loss_bb for d in of])[0] for moves, of in by_moves.items()}
    return tuple(
        Fault(*moves, fault_words(alike[0].spot, *moves), len(alike), _total(alike))
        for moves, alike in sorted(by_moves.items(), key=lambda pair: -least[pair[0]])
    )


def _habits(group: Sequence[Decision]) -> tuple[Habit, ...]:
    own = Counter(each.played[0] for each in group)
    model: dict[str, float] = defaultdict(float)
    for each in group:
        for token, share in each.strategy.items():
            model[token[0]] += share
    return tuple(
        Habit(
            verb(group[0].spot, move), *(round(n / len(group), 3) for n in (own[move], model[move]))
        )
        for move in "fxcbra"
        if own[move] or model[move] >= 0.005 * len(group)
    )


def _practice(costly: Sequence[Decision], group: Sequence[Decision]) -> Practice:
    table, stack = _ranked(((each.table, each.stack), each.loss_bb) for each in costly)[0]
    there = (each for each in group if (each.table, each.stack) == (table, stack))
    lines = _ranked((each.line, each.loss_bb) for each in there if each.line is not None)
    return Practice(table, stack, tuple(lines[:MOST_LINES]))


def _ranked(losses: Iterable[tuple[_Key, float]]) -> list[_Key]:
    totals: dict[_Key, float] = defaultdict(float)
    for key, loss in losses:
        totals[key] += loss
    return sorted(totals, key=lambda key: -totals[key])
