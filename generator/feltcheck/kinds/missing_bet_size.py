"""Check the ledgers of a recorded flop bet and of the sizes that stand in for it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ..audit import Audit
from ..claims import Asked, Field, amount, row, shaded, work_out
from ..poker.betting import tokens
from ..poker.trees import Walk
from ..reading import bet, number, share

LEDGER = {
    "flop_bet": "Flop bet",
    "turn_pot": "Turn pot",
    "turn_stack": "Stack behind on the turn",
    "turn_bet": "Turn bet",
    "river_pot": "River pot, before the all-in",
    "river_call": "River call",
    "final_pot": "Final pot",
    "break_even": "Break-even share",
}


def check(inputs: dict[str, Any], audit: Audit) -> None:
    if inputs.get("tree") is None:
        pot, stack = number(inputs["pot"]), number(inputs["stack"])
        bets = [bet(size, pot) for size in (inputs["recorded"], *inputs["substitutes"])]
    else:
        pot, stack, bets = in_tree(inputs["tree"], inputs["line"])
        audit.recomputed("the flop, by replaying the line, and the tree's sizes beside its bet")
    turn = share(inputs["turn"])
    branches = [branch(pot, stack, flop_bet, turn) for flop_bet in bets]
    for index, ledger in enumerate(branches):
        ledger["role"] = "substitute" if index else "recorded"
        ledger["break_even_drift"] = ledger["break_even"] - branches[0]["break_even"]
        audit.require(ledger["river_call"] > 0, "a branch is all-in before the river")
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

    ledger = {"flop_size": flop_bet / pot, "flop_bet": flop_bet}
    bet_and_call(flop_bet)
    ledger |= {"turn_pot": chips["pot"], "turn_stack": chips["caller"]}
    ledger |= {"turn_spr": chips["caller"] / chips["pot"], "turn_bet": turn * chips["pot"]}
    bet_and_call(ledger["turn_bet"])
    ledger |= {"river_pot": chips["pot"], "river_call": chips["caller"]}
    ledger |= {"river_spr": chips["caller"] / chips["pot"]}
    bet_and_call(chips["bettor"])
    return ledger | {"final_pot": chips["pot"], "break_even": ledger["river_call"] / chips["pot"]}


def questions(r: Field) -> Iterator[Asked]:
    real, *substitutes = r.branches
    hand = f"… You call a bet of {real.flop_size} of the pot, then {r.turn_size} …"
    yield work_out("recorded-price", f"{hand} What equity …", real.break_even, "share")
    yield work_out("final-pot", f"{hand} How large is the pot …", real.final_pot, "bb")
    for letter, b in zip("abc", substitutes, strict=False):
        prompt = f"{hand} {b.flop_size} instead. What does the river call need there?"
        yield work_out(f"substitute-price-{letter}", prompt, b.break_even, "share")


def worked_key(r: Field) -> Iterator[str]:
    real, *substitutes = r.branches
    yield row("In big blinds", *(f"{b.role().capitalize()}, {b.flop_size}" for b in r.branches))
    for name, heading in LEDGER.items():
        yield shaded(row(heading, *(b[name] for b in r.branches)), name == "break_even")
    yield f"Yes. … = {real.final_pot} bb, …"
    for b in substitutes:
        looks, early = ("dearer", "Less") if amount(b.break_even_drift) > 0 else ("cheaper", "More")
        prices = f"{b.break_even} against {real.break_even}"
        yield f"After {b.flop_size} it looks {looks}: {prices}. {early} went in early, …"
    here, there = (
        ("call", "fold") if amount(substitutes[0].break_even_drift) > 0 else ("fold", "call")
    )
    yield f"They disagree. … the real hand is a {here} and the substitute is a {there}."
