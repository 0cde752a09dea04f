"""Check pot odds and minimum defence, by solving for where each choice breaks even."""

from fractions import Fraction
from typing import Any

from ..audit import Audit
from ..poker.break_even import root
from ..reading import bet, number, share


def call_ev(pot: Fraction, amount: Fraction, equity: Fraction) -> Fraction:
    """A win takes the pot and the bet; a loss costs the call."""
    return equity * (pot + amount) - (1 - equity) * amount


def slip(pot: Fraction, amount: Fraction, equity: Fraction) -> Fraction:
    """The value of a call to one who forgets that a win brings the call back."""
    return equity * (pot + amount) - amount


def price(pot: Fraction, amount: Fraction, equity: Fraction) -> dict[str, Any]:
    ev = call_ev(pot, amount, equity)
    return {
        "size": amount / pot,
        "bet": amount,
        "final_pot": pot + amount + amount,
        "equity_needed": root(lambda wins: call_ev(pot, amount, wins)),
        "folds_needed": root(lambda folds: folds * pot - (1 - folds) * amount),
        "defence": root(lambda calls: (1 - calls) * pot - calls * amount),
        "call_ev": ev,
        "verdict": "call" if ev > 0 else "fold" if ev < 0 else "either",
    }


def check(inputs: dict[str, Any], audit: Audit) -> None:
    pot, equity = number(inputs["pot"]), share(inputs["equity"])
    prices = [price(pot, bet(size, pot), equity) for size in inputs["bets"]]
    misled = [row for row in prices if row["verdict"] == "call" and equity < row["folds_needed"]]
    always_calls = 2 * equity >= 1
    audit.expect(
        "results",
        {
            "pot": pot,
            "equity": equity,
            "prices": prices,
            "largest_call": None if always_calls else root(lambda b: call_ev(pot, b, equity)),
            "largest_call_left_out": None if always_calls else root(lambda b: slip(pot, b, equity)),
            "example": (misled or prices)[0],
        },
    )
    audit.recomputed("every price and frequency, as the point where two choices are worth the same")
