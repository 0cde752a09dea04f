"""A solved spot for the terminal: its value, a decision's grid, and its hands by class."""

from collections.abc import Mapping

from rich.table import Table

from ...cards.deck import cards_text
from ...formats.numbers import decimal_text
from ...solver.postflop.record import ClassPlay, SolveRecord
from ...solver.postflop.solution import Solution, View
from ...solver.postflop.wording import (
    RARE_LINE,
    SMALLEST_CLASS,
    accuracy,
    amount_text,
    line_warning,
)
from ...table.setup import SPOT_SEATS
from ..output import console, plain_table
from .grid import strategy_text


def print_report(solution: Solution, record: SolveRecord, line: str) -> None:
    spot = solution.spot
    seconds = f" in {record.solve_seconds:,.2f} s" if record.solve_seconds else ""
    console.print(
        f"{cards_text(spot.board)}, pot {decimal_text(spot.pot)}, stack {decimal_text(spot.stack)}"
        f": {record.decision_nodes:,} decisions, {record.iterations:,} iterations{seconds}.\n"
    )
    console.print(_values(solution, record), "", f"[{record.label}] {accuracy(solution)}", sep="\n")
    if held := record.held_fixed:
        before = f"OOP had {held.oop_value:.2%} of this pot, and IP {held.ip_value:.2%}"
        console.print(f"\n[earlier play held fixed] {held.note} Without the locks, {before}.")
    view = solution.at(line)
    if view.actor is None:
        due = "Add the next card to the line." if view.next_cards else "The hand is over."
        console.print(f"\nAfter {record.line} nobody is to act. {due}")
        return
    _print_decision(solution, view, record)
    _print_replies(solution, view)


def _values(solution: Solution, record: SolveRecord) -> Table:
    table = plain_table("Player", "Of the pot", f"EV in {record.ev_unit}", "Best response gains")
    for seat, value, gain in zip(SPOT_SEATS, solution.values, solution.gains_pct, strict=True):
        ev = value * record.pot_worth[seat]
        table.add_row(seat.upper(), f"{value:.2%}", amount_text(ev, solution), f"{gain:.3f}%")
    return table


def _print_decision(solution: Solution, view: View, record: SolveRecord) -> None:
    state, actor = view.state, view.actor or 0
    where = f"after {record.line}" if record.line else "first to act"
    price = f", {decimal_text(state.to_call)} to call" if state.to_call else ""
    console.print(f"\n{_seat(view)} {where}: pot {decimal_text(state.pot)}{price}\n", style="bold")
    if warning := line_warning(view):
        console.print(warning, "")
    if not record.hands:
        return
    strategy = {token: shares.tolist() for token, shares in view.strategy.items()}
    console.print(strategy_text(view.presence(actor).tolist(), strategy))
    for heading, plays in (("Made hand", record.made), ("Draw", record.draws)):
        if plays:
            console.print("", _classes(heading, plays, solution, view), sep="\n")


def _classes(heading: str, plays: Mapping[str, ClassPlay], solution: Solution, view: View) -> Table:
    table = plain_table(heading, "Combos", "Range", "Equity", "EV", *view.tokens)
    table.collapse_padding = True
    for name, play in plays.items():
        if play.share >= SMALLEST_CLASS:
            table.add_row(
                name,
                f"{play.combos:.1f}",
                f"{play.share:.1%}",
                "-" if play.equity is None else f"{play.equity:.0%}",
                "-" if play.ev is None else amount_text(play.ev, solution),
                *(f"{share:.0%}" if share >= 0.005 else "·" for share in play.actions.values()),
            )
    return table


def _print_replies(solution: Solution, view: View) -> None:
    """How the other player answers each action that is really taken."""
    replies = [view.after(t) for t, share in view.frequencies.items() if share >= RARE_LINE]
    if replies := [reply for reply in replies if reply.tokens]:
        console.print(f"\n{_seat(replies[0])} answers", style="bold")
        for reply in replies:
            mix = ", ".join(f"{token} {share:.1%}" for token, share in reply.frequencies.items())
            console.print(f"  --line '{solution.whole_line(reply)}': {mix}")


def _seat(view: View) -> str:
    return SPOT_SEATS[view.actor or 0].upper()
