"""An ICM record as the terminal and the page both show it."""

from decimal import Decimal
from fractions import Fraction

from ..formats.numbers import rounded_text
from .record import IcmRecord


def equal_runs(record: IcmRecord) -> list[list[int]]:
    """The players of each row. Beyond a final table, neighbours with equal stacks share one."""
    runs: list[list[int]] = []
    for player, stack in enumerate(record.stacks):
        if not record.exact and runs and record.stacks[player - 1] == stack:
            runs[-1].append(player)
        else:
            runs.append([player])
    return runs


def grouped(digits: str) -> str:
    """
    >>> grouped("28100000"), grouped("1234.50"), grouped("10/3")
    ('28,100,000', '1,234.50', '10/3')
    """
    return digits if "/" in digits else f"{Decimal(digits):,f}"


def money(value: float) -> str:
    """
    >>> money(0.145), money(1234.5)
    ('0.15', '1,234.50')
    """
    return grouped(rounded_text(shortest(value)))


def shortest(number: float) -> Fraction:
    """A float by its shortest digits, so that it rounds as the exact value does."""
    return Fraction(repr(number))
