"""Shares of a whole, rounded so that what a reader sees still adds up to 100%."""

from collections.abc import Sequence
from math import floor

# Absorbs a float's last digits, so that 0.575 counts as the half that it was meant to be.
_NUDGE = 1e-9


def rounded_parts(shares: Sequence[float], places: int, lead: int | None = None) -> list[float]:
    """The `lead`, by default the largest, is rounded as it would be alone, since words quote it.

    The others share what is left, by their largest remainders.

    >>> rounded_parts([0.375, 0.625], 2), rounded_parts([1 / 3, 1 / 3, 1 / 3, 0], 3)
    ([0.37, 0.63], [0.333, 0.334, 0.333, 0.0])
    """
    if not any(shares):
        return list(shares)
    whole = 10**places
    lead = shares.index(max(shares)) if lead is None else lead
    units = [floor(share * whole + _NUDGE) for share in shares]
    units[lead] = floor(shares[lead] * whole + 0.5 + _NUDGE)
    others = [at for at, share in enumerate(shares) if share and at != lead]
    others.sort(key=lambda at: units[at] - shares[at] * whole)
    for at in others[: max(whole - sum(units), 0)]:
        units[at] += 1
    return [count / whole for count in units]
