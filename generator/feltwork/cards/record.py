"""The records behind `feltwork range` and `feltwork equity`, built from text as people type it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..formats.errors import InputError, located
from .deck import COMBO_NAMES, COMBOS, cards_text, parse_board, parse_cards
from .enumeration import Report
from .equity import DEFAULT_SAMPLES, equities
from .holdings import Draw, Made, holdings
from .ranges import Range, dialect_notes, parse_range, range_text


@dataclass(frozen=True)
class RangeRecord:
    """A range after card removal. `made` and `draws` split its weight by class, given a board."""

    combos: int
    weight: Fraction
    share: float
    text: str
    board: str
    made: dict[str, Fraction]
    draws: dict[str, Fraction]
    hands: dict[str, Fraction]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class EquityRecord:
    """Either `exact` is given, or `error` (standard errors), `samples` and `seed` are."""

    equity: tuple[float, ...]
    exact: tuple[Fraction, ...] | None
    wins: tuple[float, ...]
    ties: tuple[float, ...]
    error: tuple[float, ...] | None
    samples: int | None
    seed: int | None
    ranges: tuple[str, ...]
    board: str
    dead: str
    notes: tuple[str, ...]


def range_record(text: str, board: str = "") -> RangeRecord:
    """Count a range, and on a board say what it holds.

    >>> range_record("AA,KK:0.5,AQ", "Kd8c3s").made
    {'set': Fraction(3, 2), 'overpair': Fraction(6, 1), 'ace high': Fraction(16, 1)}
    """
    with located("range"):
        written = parse_range(text)
    with located("board"):
        cards = parse_board(board)
    hands = written.without(cards)
    if written.combos and not hands.combos:
        raise InputError(f"no hand is left, with {cards_text(cards)} on the board", "range")
    made, draws = _classes(hands, cards) if cards else ({}, {})
    possible = sum(set(cards).isdisjoint(combo) for combo in COMBOS)
    return RangeRecord(
        combos=len(hands.combos),
        weight=hands.total,
        share=float(hands.total / possible),
        text=range_text(written),
        board=cards_text(cards),
        made=made,
        draws=draws,
        hands={COMBO_NAMES[combo]: hands.weights[combo] for combo in reversed(hands.combos)},
        notes=tuple(dialect_notes(text)),
    )


def equity_record(
    ranges: Sequence[str],
    board: str = "",
    dead: str = "",
    samples: int = DEFAULT_SAMPLES,
    seed: int = 0,
    report: Report = lambda share: None,
) -> EquityRecord:
    """The all-in equity of each range.

    >>> equity_record(["KhKd", "AA:0.25,QQ"], "2c3d7h8sJc").equity
    (0.8, 0.2)
    """
    hands = []
    for number, text in enumerate(ranges, start=1):
        with located(f"range {number}"):
            hands.append(parse_range(text))
    with located("board"):
        shared = parse_board(board)
    with located("dead"):
        gone = parse_cards(dead)
    result = equities(hands, shared, gone, samples=samples, seed=seed, report=report)
    is_exact = result.error is None
    return EquityRecord(
        equity=tuple(map(float, result.equity)),
        exact=result.equity if is_exact else None,
        wins=tuple(map(float, result.wins)),
        ties=tuple(map(float, result.ties)),
        error=result.error,
        samples=None if is_exact else samples,
        seed=None if is_exact else seed,
        ranges=tuple(map(range_text, hands)),
        board=cards_text(shared),
        dead=cards_text(gone),
        notes=tuple(
            f"range {number}: {note}"
            for number, text in enumerate(ranges, start=1)
            for note in dialect_notes(text)
        ),
    )


def _classes(hands: Range, board: Sequence[int]) -> tuple[dict[str, Fraction], dict[str, Fraction]]:
    weights = dict.fromkeys([*Made, *Draw], Fraction(0))
    for holding, weight in zip(holdings(board), hands.weights, strict=True):
        if holding and weight:
            for name in (holding.made, *holding.draws):
                weights[name] += weight
    made = {name.value: weights[name] for name in Made if weights[name]}
    return made, {name.value: weights[name] for name in Draw if weights[name]}
