"""Check pot odds and minimum defence, by solving for where each choice breaks even."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ..audit import Audit
from ..claims import Asked, Field, decide, row, shaded, work_out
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


def questions(r: Field) -> Iterator[Asked]:
    p = r.example
    spot = f"… {p.bet} bb into a pot of {r.pot} bb…"
    yield decide("call-or-fold", f"{spot} wins {r.equity} …", {"Fold": None, "Call": p.call_ev})
    for name, asks, answer in (
        ("equity-needed", "How often must your hand win", p.equity_needed),
        ("folds-needed", "How often must your opponent fold", p.folds_needed),
        ("minimum-defence", "What share of your range must continue", p.defence),
        ("bluff-share", "What share of your bets must be bluffs", p.equity_needed),
    ):
        yield work_out(name, f"{spot} {asks}…", answer, "share")
    if r.largest_call:
        prompt = f"The pot is {r.pot} … wins {r.equity} … largest bet that you can call…"
        yield work_out("largest-call", prompt, r.largest_call, "bb")


def worked_key(r: Field) -> Iterator[str]:
    def across(heading: str, name: str) -> str:
        return row(heading, *(p[name] for p in r.prices))

    yield across("Bet, as a share of the pot", "size")
    yield across("Bet, in bb", "bet")
    yield across("Final pot, if you call", "final_pot")
    yield shaded(across("Equity needed", "equity_needed"))
    yield across("Folds that a bluff needs", "folds_needed")
    yield shaded(across("Minimum defence", "defence"))
    yield across("Bet, as a share of the pot", "size")
    yield across("Value of a call, in bb", "call_ev")
    yield across("Call or fold?", "verdict")
    e = r.example
    yield f"Against {e.size}: {r.equity} × {e.final_pot} − {e.bet} = {e.call_ev} bb."
    yield "There is no such bet. …" if r.largest_call() is None else f"… at {r.largest_call} bb."
    yield f"… needs {e.bet} ÷ {e.final_pot} = {e.equity_needed}, … and not {e.folds_needed}.…"
    yield f"Equity needed is about one hand… {e.equity_needed}. … your range… {e.defence}. …"
