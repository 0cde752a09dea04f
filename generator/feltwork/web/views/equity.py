"""Each player's equity, with a picture of his range and what it holds (static/tools/equity.js)."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ...cards.deck import COMBO_NAMES, parse_cards
from ...cards.ranges import Range, parse_range, range_text
from ...cards.record import EquityRecord, range_record
from ...formats.numbers import percent_text, rounded_text
from .parts.proof import Proof
from .parts.strategy import CellView, range_cells_view

_LONGEST_FRACTION = 13


@dataclass(frozen=True)
class HoldingView:
    name: str  # as "Top pair"
    share: str  # of the range


@dataclass(frozen=True, kw_only=True)
class PlayerView:
    cards: str | None  # where the range is one combo
    combos: str
    equity: str
    exact: str | None  # as a fraction, where that is short
    error: str | None
    wins: str
    ties: str
    cells: Sequence[CellView]
    holds: Sequence[HoldingView]


@dataclass(frozen=True, kw_only=True)
class EquityView:
    board: str
    samples: int | None
    players: Sequence[PlayerView]
    notes: Sequence[str]
    proof: Proof | None


def equity_view(record: EquityRecord, proof: Proof | None) -> EquityView:
    ranges = _possible_ranges(record)
    return EquityView(
        board=record.board,
        samples=record.samples,
        players=[_player(record, player, left) for player, left in enumerate(ranges)],
        notes=record.notes,
        proof=proof,
    )


def _possible_ranges(record: EquityRecord) -> list[Range]:
    """Each range less the board, the dead cards and any hand that another player surely holds."""
    ranges = [
        parse_range(text).without(parse_cards(record.board + record.dead)) for text in record.ranges
    ]
    known = "".join(COMBO_NAMES[each.combos[0]] for each in ranges if len(each.combos) == 1)
    return [each if len(each.combos) == 1 else each.without(parse_cards(known)) for each in ranges]


def _player(record: EquityRecord, player: int, left: Range) -> PlayerView:
    held = range_record(range_text(left), record.board)
    exact = record.exact[player] if record.exact else None
    places = 2 if record.exact else 1
    return PlayerView(
        cards=COMBO_NAMES[left.combos[0]] if len(left.combos) == 1 else None,
        combos=rounded_text(held.weight, 1).removesuffix(".0"),
        equity=percent_text(Fraction(record.equity[player]) if exact is None else exact, places),
        exact=str(exact) if exact and len(str(exact)) <= _LONGEST_FRACTION else None,
        error=percent_text(Fraction(record.error[player])) if record.error else None,
        wins=percent_text(Fraction(record.wins[player]), 1),
        ties=percent_text(Fraction(record.ties[player]), 1),
        cells=range_cells_view([float(weight) for weight in left.weights]),
        holds=[
            HoldingView(name.capitalize(), percent_text(weight / held.weight, 1))
            for name, weight in (held.made | held.draws).items()
        ],
    )
