"""The record of `feltwork advise` before the flop, read from a solved tree (F1 to F4)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TypedDict

import numpy as np

from ..cards.deck import CLASS_NAMES, COMBO_CLASS, COMBO_NAMES, cards_text
from ..cards.equity import equities
from ..formats.errors import located
from ..solver.preflop.classes import COMBO_COUNTS, Floats, range_share, unblocked
from ..solver.preflop.export import class_range, exported
from ..solver.preflop.handover import to_the_flop
from ..solver.preflop.library import library_solution, stack_note
from ..solver.preflop.matchups import matchups
from ..solver.preflop.outline import Ending
from ..solver.preflop.solution import Point, Solution
from .advice import PLACES, Advice, HandAdvice, rounded_shares, significant
from .wording import compared, percent

_SAMPLES = 100_000
_NOUNS = {"f": "a fold", "x": "a check", "c": "a call", "r": "a raise to ", "a": "all-in"}
_VERBS = {"f": "folds", "x": "checks", "c": "calls", "r": "raises to ", "a": "goes all-in"}


class SeatRange(TypedDict):
    range: str  # scaled so that its heaviest hand is 1
    share: float  # of all hands, before that scaling
    equity: float | None  # once the preflop betting is over


class PreflopAdvice(Advice):
    players: int
    stack: str  # the largest, in the solution that answered
    reached: bool  # false after an action that no hand takes
    left_out: str | None  # why the tree lacks an action here
    ranges: dict[str, SeatRange]  # of the seats that are in by choice, or see the flop


def advise_preflop(players: int, stack: Fraction, line: str = "") -> PreflopAdvice:
    """What the library plays after `line`, at the depth nearest to `stack` big blinds."""
    return advise_solution(library_solution(players, stack), line, stack_note(stack))


def advise_solution(solution: Solution, line: str = "", note: str = "") -> PreflopAdvice:
    """What a solution plays after `line`. One that ends the betting may name the flop too."""
    with located("line"):
        point, board = to_the_flop(solution, line)
        ranges, how = _ranges(point, board)
    state, table = point.state, solution.summary.spec.table
    return PreflopAdvice(
        format=1,
        label="heuristic",
        board=cards_text(board),
        line=f"{point.line} {cards_text(board)}".strip(),
        pot=str(state.pot if state.actor is not None else state.gathered().pot),
        to_call=str(state.to_call),
        actor=None if state.actor is None else state.names[state.actor],
        summary=[sentence for sentence in (note, *_summary(point), how) if sentence],
        options=list(point.tokens),
        actions=rounded_shares(point.frequencies) if point.tokens else {},
        hands=_hands(point) if point.tokens else {},
        players=table.players,
        stack=str(max(table.all_stacks)),
        reached=not point.unreached,
        left_out=point.left_out or None,
        ranges=ranges,
    )


def _summary(point: Point) -> Iterator[str]:
    state = point.state
    yield point.warning
    if point.ending is Ending.FOLDED:
        yield f"The hand is over: {state.names[state.live[0]]} takes the pot."
    elif point.ending is Ending.ALL_IN:
        yield "The betting is over: the cards are shown."
    elif point.ending and len(state.live) > 2:
        yield f"{len(state.live)} players see the flop. Play there is heads-up, so it stops (F4)."
    elif point.ending:
        yield "Two players see the flop, with these ranges (F3)."
    elif len(point.tokens) == 1:
        yield (
            f"The tree has no choice here: {point.left_out or 'it offers one action'}. That is a "
            f"limit of the tree, not advice; go on with {point.tokens[0]}."
        )
    else:
        plays = [f"{_words(_VERBS, t, point)} {f:.1%}" for t, f in point.frequencies.items() if f]
        yield f"{state.names[state.actor or 0]} {', '.join(reversed(plays))} of the time (F1)."
        if point.left_out:
            yield f"The tree leaves an action out: {point.left_out}."


def _hands(point: Point) -> dict[str, HandAdvice]:
    """Every combo of the actor's range, from AsAh down. A forced fold is no advice: it has none."""
    if len(point.tokens) == 1:
        return {}
    actor = point.state.actor or 0
    weights, by_class = point.reach[actor], {}
    # With nobody in yet, a hand is measured against one random hand.
    rivals = [point.reach[seat] for seat in _entered(point) if seat != actor]
    equity = matchups().equity_against(rivals or [np.ones_like(weights)])
    for hand in np.flatnonzero(weights).tolist():
        shares = dict(zip(point.tokens, point.strategy[:, hand].tolist(), strict=True))
        evs = dict(zip(point.tokens, point.ev[:, hand].tolist(), strict=True))
        by_class[hand] = HandAdvice(
            weight=significant(weights[hand]),
            hand=CLASS_NAMES[hand],
            equity=round(float(equity[hand]), PLACES),
            strategy={token: share for token, share in shares.items() if share},
            ev={token: round(ev, PLACES) + 0.0 for token, ev in evs.items()},
            why=_why(point, shares, evs),
            rules=["F1"],
        )
    combos = reversed(list(zip(COMBO_NAMES, COMBO_CLASS, strict=True)))
    return {name: by_class[hand] for name, hand in combos if hand in by_class}


def _why(point: Point, shares: dict[str, float], evs: dict[str, float]) -> str:
    main, other = sorted(shares, key=lambda token: (-shares[token], -evs[token]))[:2]
    often = "" if shares[main] == 1 else f" {percent(shares[main])} of the time"
    gain = compared(evs[main] - evs[other], _words(_NOUNS, other, point))
    return f"It {_words(_VERBS, main, point)}{often}, which {gain} (F1)."


def _words(kind: dict[str, str], token: str, point: Point) -> str:
    words = kind[token[0]] + token[1:]
    unraised = point.state.top_bet == point.solution.root.state.top_bet
    return words.replace("call", "limp") if unraised else words


def _entered(point: Point) -> list[int]:
    state, start = point.state, point.solution.root.state
    return [seat for seat in state.live if point.ending or state.bets[seat] > start.bets[seat]]


def _ranges(point: Point, board: Sequence[int]) -> tuple[dict[str, SeatRange], str]:
    """The ranges in the pot, and a sentence on their equities if they have any."""
    seats = _entered(point)
    scaled = [point.reach[seat] / point.reach[seat].max() for seat in seats]
    shares: Sequence[float | None] = [None] * len(seats)
    how = ""
    if point.ending and len(seats) > 1:
        shares, how = _equities(scaled, board)
    return {
        point.state.names[seat]: SeatRange(
            range=exported(weights, "compact"),
            share=significant(range_share(point.reach[seat])),
            equity=None if equity is None else round(equity, PLACES),
        )
        for seat, weights, equity in zip(seats, scaled, shares, strict=True)
    }, how


def _equities(ranges: list[Floats], board: Sequence[int]) -> tuple[list[float], str]:
    if len(ranges) == 2 and not board:
        deals = (ranges[0] * COMBO_COUNTS)[:, None] * unblocked() * ranges[1]
        first = float(np.sum(deals * matchups().equity) / np.sum(deals))
        return [first, 1 - first], "The equities are exact."
    result = equities([class_range(weights) for weights in ranges], board, samples=_SAMPLES)
    how = f"sampled, to ±{2 * max(result.error):.1%}" if result.error else "exact"
    return [float(share) for share in result.equity], f"The equities are {how}."
