"""Check the ledgers of a recorded flop bet and of the sizes that stand in for it."""

from fractions import Fraction
from typing import Any

from ..audit import Audit
from ..reading import bet, number, share


def check(inputs: dict[str, Any], audit: Audit) -> None:
    pot, stack, turn = number(inputs["pot"]), number(inputs["stack"]), share(inputs["turn"])
    bets = [bet(size, pot) for size in (inputs["recorded"], *inputs["substitutes"])]
    branches = [branch(pot, stack, flop_bet, turn) for flop_bet in bets]
    for index, row in enumerate(branches):
        row["role"] = "substitute" if index else "recorded"
        row["break_even_drift"] = row["break_even"] - branches[0]["break_even"]
        audit.require(row["river_call"] > 0, "a branch is all-in before the river")
    audit.expect("results", {"pot": pot, "stack": stack, "turn_size": turn, "branches": branches})
    audit.recomputed("every pot, stack and price, by moving chips one payment at a time")


def branch(pot: Fraction, stack: Fraction, flop_bet: Fraction, turn: Fraction) -> dict[str, Any]:
    chips = {"pot": pot, "bettor": stack, "caller": stack}

    def bet_and_call(amount: Fraction) -> None:
        for player in ("bettor", "caller"):
            chips[player] -= amount
            chips["pot"] += amount

    row = {"flop_size": flop_bet / pot, "flop_bet": flop_bet}
    bet_and_call(flop_bet)
    row |= {"turn_pot": chips["pot"], "turn_stack": chips["caller"]}
    row |= {"turn_spr": chips["caller"] / chips["pot"], "turn_bet": turn * chips["pot"]}
    bet_and_call(row["turn_bet"])
    row |= {"river_pot": chips["pot"], "river_call": chips["caller"]}
    row |= {"river_spr": chips["caller"] / chips["pot"]}
    bet_and_call(chips["bettor"])
    return row | {"final_pot": chips["pot"], "break_even": row["river_call"] / chips["pot"]}
