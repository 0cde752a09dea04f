"""Bet sizes and amounts, as specs and lines write them."""

import re
from fractions import Fraction

from ..reading import as_percentage, number

UNITS = ("%", "x", "bb", "e", "", "a")
USUAL_BETS = {"flop": ["33%", "75%"], "turn": ["75%", "125%"], "river": ["75%", "125%"]}

GEOMETRIC = re.compile(r"([1-9]?)e(?:([1-9][0-9]+\.?[0-9]*)%?)?")  # bets, and a cap in percent

Size = tuple[str, Fraction]  # its unit, which holds the cap of "e50", and its number if it has one


def read_size(written: str, in_line: bool = False) -> Size:
    """
    >>> read_size("2.5BB"), read_size("a")
    (('bb', Fraction(5, 2)), ('a', Fraction(0, 1)))
    """
    text = written.strip().lower().replace("×", "x")
    if parts := GEOMETRIC.fullmatch(text):
        return "e" + (amount_text(number(parts[2])) if parts[2] else ""), number(parts[1] or 0)
    text = text if in_line else as_percentage(text)
    unit = max((unit for unit in UNITS if text.endswith(unit)), key=len)
    return unit, number(text.removesuffix(unit) or 0)


def size_order(size: Size) -> tuple[int, Fraction, Fraction]:
    """By unit, then by any cap, then by number."""
    unit, amount = size
    if unit.startswith("e"):
        return UNITS.index("e"), number(unit[1:] or 0), amount
    return UNITS.index(unit), Fraction(0), amount


def capped(bet: Fraction, unit: str, pot: Fraction) -> Fraction:
    """A geometric bet, held to the share of the pot that its unit names."""
    return min(bet, number(unit[1:]) * pot / 100) if unit[1:] else bet


def amount_text(amount: Fraction) -> str:
    """The shortest exact decimal, or else the fraction.

    >>> amount_text(Fraction(75, 2)), amount_text(Fraction(10, 3)), amount_text(Fraction(80))
    ('37.5', '10/3', '80')
    """
    for places in range(amount.denominator.bit_length()):
        if (amount * 10**places).denominator == 1:
            whole, part = divmod(int(amount * 10**places), 10**places)
            return f"{whole}.{part:0{places}}" if places else str(whole)
    return str(amount)


def written_sizes(listed: list[str]) -> list[tuple[Fraction, str]]:
    """Each size once, as a number and a unit, in order of unit and then of number."""
    found = sorted(set(map(read_size, listed)), key=size_order)
    return [(amount, unit) for unit, amount in found]
