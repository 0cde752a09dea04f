"""Bet sizes as players write them, and the chips that they come to at a decision."""

import re
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Annotated

from ..formats.errors import InputError, quoted
from ..formats.numbers import decimal_text, is_number, parse_number
from ..formats.records import Parsed
from .state import ZERO, State, Street


class Unit(Enum):
    POT = "%"  # of the pot after calling, on top of the bet faced
    MULTIPLE = "x"  # of the bet faced
    BIG_BLINDS = "bb"
    GEOMETRIC = "e"  # the same share of the pot on each street, all-in on the river
    ALL_IN = "a"
    CHIPS = ""


@dataclass(frozen=True)
class Size:
    unit: Unit
    number: Fraction = ZERO  # as written: 60 for 60%, and 2 bets for 2e
    cap: Fraction = ZERO  # of a geometric size, in percent of the pot: 50 for e50

    def __str__(self) -> str:
        return (decimal_text(self.number) if self.number else "") + self.suffix

    @property
    def suffix(self) -> str:
        return self.unit.value + (decimal_text(self.cap) if self.cap else "")

    def total(self, state: State) -> Fraction:
        """The actor's total for the street at this size, before any limit of the rules.

        >>> from .setup import heads_up
        >>> start = heads_up(pot=Fraction(100), stack=Fraction(500))
        >>> facing_50 = start.act(start.wager(Fraction(50)))
        >>> [int(parse_size(size).total(facing_50)) for size in ("3x", "55%", "a")]
        [150, 160, 500]
        """
        match self.unit:
            case Unit.POT:
                return state.top_bet + self.number / 100 * state.called_pot
            case Unit.MULTIPLE:
                return self.number * state.top_bet
            case Unit.BIG_BLINDS:
                return self.number * state.big_blind
            case Unit.GEOMETRIC:
                return state.top_bet + _geometric_bet(state, self)
            case Unit.ALL_IN:
                return state.all_in_to
            case Unit.CHIPS:
                return self.number


ALL_IN = Size(Unit.ALL_IN)
_LEAST_BARE_PERCENT = 5  # 0.5 is likelier half the pot, and 3 a raise to three times the bet


def parse_size(text: str) -> Size:
    """`60%`, `3x`, `2.5bb`, `e`, `a`, an amount of chips, or a part of the pot.

    >>> [str(parse_size(size)) for size in ("1/2", "1.5 pot", "pot", "75/2")]
    ['50%', '150%', '100%', '37.5']
    """
    written = text.strip().lower()
    part = written.removesuffix("pot").strip() or "1"
    is_fraction = re.fullmatch("[0-9]+/[0-9]+", part) and is_number(part) and parse_number(part) < 1
    if (is_fraction or written.endswith("pot")) and is_number(part) and parse_number(part) > 0:
        return Size(Unit.POT, 100 * parse_number(part))
    return parse_line_size(text)


def parse_line_size(text: str) -> Size:
    """A size in a line, which writes every exact amount: `b1/3` is a third of a chip."""
    written = text.strip().lower().replace("×", "x")
    if written == Unit.ALL_IN.value:
        return ALL_IN
    # A cap is at least 10, so that 1e3 stays a thousand chips.
    if geometric := re.fullmatch(r"([1-9])?e(?:([1-9][0-9]{1,3}(?:\.[0-9]{1,9})?)%?)?", written):
        return Size(Unit.GEOMETRIC, Fraction(geometric[1] or 0), Fraction(geometric[2] or 0))
    numbered = (Unit.POT, Unit.MULTIPLE, Unit.BIG_BLINDS, Unit.CHIPS)
    unit = next(unit for unit in numbered if written.endswith(unit.value))
    try:
        number = parse_number(written.removesuffix(unit.value))
    except InputError:
        raise InputError(f"{quoted(text)} is not a size such as 60%, 3x, 2.5bb, e or a") from None
    least = 1 if unit is Unit.MULTIPLE else 0
    if number <= least:
        raise InputError(f"{quoted(text)} must be more than {least}{unit.value}")
    return Size(unit, number)


def split_sizes(text: str, usual: Unit) -> list[str]:
    """A list as it is typed into a form, where a bare number has the field's `usual` unit.

    A comma before a single digit is a decimal comma, and a fraction is a part of the pot.

    >>> split_sizes("33,5 %, 100,a 2x,3X 1/2 3/2 pot", Unit.POT)
    ['33.5%', '100%', 'a', '2x', '3x', '1/2pot', '3/2pot']
    """
    text = re.sub(r"(?<=\d)\s+(?=%|x|×|bb)", "", text.lower())
    text = re.sub(r"(?<![\d.])(\d(?:[./]\d+)?) +pot", r"\1pot", text)
    words = re.findall(r"[^\s,;]+", re.sub(r"(?<!/\d)(?<=\d),(?=\d(?![\d/]))", ".", text))
    return [_with_unit(word, usual) if word[-1].isdigit() else word for word in words]


def _with_unit(number: str, usual: Unit) -> str:
    if not is_number(number):
        return number
    value = parse_number(number)
    if re.fullmatch("[1-9]/[1-9]", number) and (usual is Unit.POT or value < 1):
        return number + "pot"
    if usual is Unit.POT and 0 < value < _LEAST_BARE_PERCENT:
        other = f"{number}x" if value >= 2 else f"{decimal_text(100 * value)}%"
        raise InputError(f"{quoted(number)} is ambiguous: write {other} or {number}%")
    return number + usual.value


WrittenSize = Annotated[Size, Parsed(parse_size)]


def _geometric_bet(state: State, size: Size) -> Fraction:
    """The root is seldom rational, so the bet is rounded up to a hundredth of a big blind."""
    pot, behind = state.called_pot, state.effective_to - state.top_bet
    streets = int(size.number) or Street.RIVER - state.street + 1
    step = state.big_blind / 100
    low, high = 0, max(0, -(-behind // step))
    while low < high:
        middle = (low + high) // 2
        if pot * (1 + 2 * middle * step / pot) ** streets >= pot + 2 * behind:
            high = middle
        else:
            low = middle + 1
    return min(low * step, behind, size.cap / 100 * pot or behind)
