"""Break-even points, found without a formula for each."""

from collections.abc import Callable
from fractions import Fraction


def root(line: Callable[[Fraction], Fraction]) -> Fraction:
    """Where a straight line crosses zero."""
    at_zero, at_one = line(Fraction(0)), line(Fraction(1))
    return at_zero / (at_zero - at_one)
