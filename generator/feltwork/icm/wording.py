"""An ICM record as the terminal and the page both show it."""

from decimal import Decimal
from fractions import Fraction
from itertools import groupby

from ..formats.numbers import decimal_text, rounded_text, trimmed_text
from .bounties import KNOCKOUT_RULES
from .record import BountyRecord, IcmRecord


def equal_runs(record: IcmRecord) -> list[list[int]]:
    """The players of each row. Beyond a final table, equal unnamed neighbours share one."""
    runs: list[list[int]] = []
    heads = record.with_bounties.bounties if record.with_bounties else record.stacks
    for player, stack in enumerate(record.stacks):
        is_named = record.names and record.names[player - 1] != record.names[player]
        is_alike = record.stacks[player - 1] == stack and heads[player - 1] == heads[player]
        if not (record.exact or is_named) and runs and is_alike:
            runs[-1].append(player)
        else:
            runs.append([player])
    return runs


def bounty_terms(record: BountyRecord) -> str:
    """How the bounties are paid, and what each model makes of them."""
    return (
        f"{KNOCKOUT_RULES[record.knockout]} By the proportional model, a stack is worth its ICM "
        f"value and its share of the {money(float(sum(record.bounties)))} in bounties. By bounty "
        f"power, 1 in money is {grouped(trimmed_text(record.power.chips_per_unit, 6))} in chips. "
        "Both are models."
    )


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


def prizes_by_place(record: IcmRecord) -> list[tuple[str, str]]:
    """The prizes as they were read, with equal neighbours together: ("2-3", "200")."""
    spans, first = [], 1
    for prize, equal in groupby(record.payouts):
        last = first + len(list(equal)) - 1
        spans.append(
            (f"{first}-{last}" if last > first else str(first), grouped(decimal_text(prize)))
        )
        first = last + 1
    return spans
