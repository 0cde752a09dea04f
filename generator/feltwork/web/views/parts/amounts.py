"""An exact amount of chips, as a page shows it."""

from fractions import Fraction

from ....formats.numbers import decimal_text, rounded_text


def amount_text(chips: Fraction) -> str:
    """Its decimal; or where that never ends, the fraction with a decimal beside it.

    >>> amount_text(Fraction(75, 2)), amount_text(Fraction(100, 3))
    ('37.5', '100/3 (33.33)')
    """
    exact = decimal_text(chips)
    return f"{exact} ({rounded_text(chips)})" if "/" in exact else exact
