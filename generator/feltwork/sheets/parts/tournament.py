"""The limits that the kinds about prize money share."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise

from ...formats.errors import InputError

MAX_PLAYERS = 9
LONGEST_NAME = 20
# Python will not write a whole number of more than 4,300 digits.
MAX_FRACTION_DIGITS = 4000


def check_table(stacks: Sequence[Fraction], payouts: Sequence[Fraction]) -> None:
    """Refuse a table that a sheet cannot hold, or at which nothing is left to play for."""
    if not 2 <= len(stacks) <= MAX_PLAYERS:
        raise InputError(f"must hold 2 to {MAX_PLAYERS} stacks, not {len(stacks)}", "stacks")
    if any(lower > higher for higher, lower in pairwise(payouts)):
        raise InputError("must run from first place down, and never rise", "payouts")
    if not payouts or (len(payouts) >= len(stacks) and payouts[0] == payouts[len(stacks) - 1]):
        raise InputError("must pay first place more than last", "payouts")


def check_length(values: Iterable[Fraction]) -> None:
    """Refuse exact results that are too long to write down."""
    if max(value.denominator for value in values) >= 10**MAX_FRACTION_DIGITS:
        cause = (
            f"give fractions of over {MAX_FRACTION_DIGITS:,} digits; round them to fewer figures"
        )
        raise InputError(cause, "stacks")
