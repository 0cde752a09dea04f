"""Check the ledgers of a recorded flop bet and of the sizes that stand in for it."""

from fractions import Fraction
from typing import Any

from ..audit import Audit
from ..poker.betting import tokens
from ..poker.trees import Walk
from ..reading import bet, number, share


def check(inputs: dict[str, Any], audit: Audit) -> None:
    if inputs.get("tree") is None:
        pot, stack = number(inputs["pot"]), number(inputs["stack"])
        bets = [bet(size, pot) for size in (inputs["recorded"], *inputs["substitutes"])]
    else:
        pot, stack, bets = in_tree(inputs["tree"], inputs["line"])
        audit.recomputed("the flop, by replaying the line, and the tree's sizes beside its bet")
    turn = share(inputs["turn"])
    branches = [branch(pot, stack, flop_bet, turn) for flop_bet in bets]
    for index, row in enumerate(branches):
        row["role"] = "substitute" if index else "recorded"
        row["break_even_drift"] = row["break_even"] - branches[0]["break_even"]
        audit.require(row["river_call"] > 0, "a branch is all-in before the river")
    audit.expect("results", {"pot": pot, "stack": stack, "turn_size": turn, "branches": branches})
    audit.recomputed("every pot, stack and price, by moving chips one payment at a time")


def in_tree(tree: dict[str, Any], line: str) -> tuple[Fraction, Fraction, list[Fraction]]:
    """The flop's pot and stack; then the line's last bet, and its neighbours in the tree."""
    *before, last = tokens(line)
    walk = Walk(tree)
    walk.play(" ".join(before))
    if (walk.hand.street, len(walk.hand.live), before[-2:]) != (1, 2, ["/", "x"]):
        raise ValueError("the line does not end in a heads-up flop check and bet")
    rules, recorded, stack = walk.spec["postflop"], walk.total(last), walk.effective()
    listed = rules["three_bet" if len(walk.raises) > 1 else "single_raised"]["flop"]["ip"]["bet"]
    sizes = set(walk.wagers(listed, rules["limits"], 1, Fraction(0))) - {stack}
    below = max((size for size in sizes if size <= recorded), default=None)
    above = min((size for size in sizes if size >= recorded), default=None)
    return walk.hand.pot, stack, [recorded, *filter(None, (below, above))]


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
